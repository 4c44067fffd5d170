//! The crate as a game uses it.

use std::collections::HashSet;

use pokecorpus::{
    Case, Corpus, Error, Field, Filters, Generator, Request,
    error::Vocabulary,
    generate::Constraints,
    model::{Cache, Recipe, lstm::Unwatched},
};

fn elves() -> Generator {
    Generator::markov(&Corpus::from_words(include_str!("../../examples/elves.txt").lines()).unwrap()).unwrap()
}

#[test]
fn each_builder_sets_its_field() {
    let built = Request::default().count(3).seed(4).temperature(0.5).raw(true).case(Case::Upper);
    let built = built.theme("ember").element("fire").starts_with("a").ends_with("z").contains("b").matches("c");
    let built = built.min_length(5).max_length(9);
    assert_eq!((built.count, built.seed, built.temperature), (3, 4, Some(0.5)));
    assert_eq!((built.raw, built.case), (true, Case::Upper));
    assert_eq!([built.theme, built.elements], [["ember"], ["fire"]]);
    let constraints = Constraints {
        starts_with: Some("a".into()),
        ends_with: Some("z".into()),
        contains: vec!["b".into()],
        matches: Some("c".into()),
        min_length: Some(5),
        max_length: Some(9),
    };
    assert_eq!(built.constraints, constraints);
}

#[test]
fn the_iterator_never_repeats_and_ends_when_names_run_out() {
    let names: Vec<_> = elves().into_names(&Request::default().seed(1)).unwrap().take(1000).collect();
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), 1000);

    let mut all: Vec<_> = elves().names(&Request::default().matches("^[lmnrt][ao]r[ao]diel$")).unwrap().collect();
    all.sort_unstable();
    all.dedup();
    assert_eq!(all.len(), 5 * 2 * 2);
    assert!(elves().names(&Request::default().length(9, 5)).is_err());
}

#[test]
fn a_generator_comes_back_from_bytes() {
    let request = Request::new(20).seed(1);
    let loaded = Generator::from_bytes(&elves().to_bytes().unwrap()).unwrap();
    let names = elves().generate(&request).unwrap().names;
    assert_eq!(loaded.generate(&request).unwrap().names, names);

    let filtered = loaded.with_filters(Filters::default().avoid(&names).block(["EL"])).generate(&request).unwrap();
    assert!(filtered.names.iter().all(|name| !names.contains(name) && !name.to_lowercase().contains("el")));
}

#[test]
fn names_are_scored_as_they_are_printed() {
    let generator = elves();
    let score = generator.log_probability("thalion");
    assert!(score.is_finite());
    assert_eq!(["Thalion", "THALION", " Thálion"].map(|name| generator.log_probability(name)), [score; 3]);
}

#[test]
fn one_call_gives_the_generator_of_the_species() {
    let species = Corpus::species();
    let blend = Cache::none().model(&Recipe::blend(species.texts()), &species, &Unwatched).unwrap();
    let request = Request::new(10).seed(1);
    let long_way = Generator::new(blend, Filters::default()).with_puns(Default::default()).generate(&request).unwrap();
    assert_eq!(Generator::species().generate(&request).unwrap(), long_way);
}

#[test]
fn an_error_is_data_that_each_interface_words() {
    struct Sliders;
    impl Vocabulary for Sliders {
        fn field(&self, field: Field) -> Option<String> {
            (field != Field::Raw).then(|| format!("the {field:?} slider"))
        }
    }

    let crossed = elves().generate(&Request::new(1).length(9, 5)).unwrap_err();
    assert!(matches!(crossed, Error::LengthsCrossed { shortest: 9, longest: 5 }));
    assert_eq!(crossed.fields(), [Field::MinLength, Field::MaxLength]);
    assert_eq!(crossed.to_string(), "`min_length` 9 is more than `max_length` 5");
    assert_eq!(crossed.worded(&Sliders), "the MinLength slider 9 is more than the MaxLength slider 5");

    let blocked = elves().with_filters(Filters::default().block(["el"])).generate(&Request::new(1).contains("el"));
    assert!(blocked.unwrap_err().worded(&Sliders).ends_with("blocked word; change it"));
}

#[test]
fn a_passing_duplicate_leaves_each_line_its_own_evolutions() {
    let rename = |row: usize, name: &str| serde_json::json!({ "set": { "row": row, "column": "name", "text": name } });
    let sheet = "name,line,stage,evolves_from\nFoxy,1,1,\nVulpyre,1,2,Foxy\nHootle,2,1,\nBrrowl,2,2,Hootle\n";
    let order = serde_json::json!({ "sheet": sheet.as_bytes(), "edits": [rename(4, "Foxy"), rename(4, "Owly")] });
    let order: pokecorpus::api::DexOrder = serde_json::from_value(order).unwrap();
    let species = pokecorpus::Corpus::species();
    let generator = pokecorpus::Generator::markov(&species).unwrap();
    let rows = order.fill(&generator, &species, &pokecorpus::progress::Unwatched).unwrap().rows;
    let parents: Vec<_> = rows.iter().map(|row| row.evolves_from.as_deref()).collect();
    assert_eq!(parents, [None, Some("Foxy"), None, Some("Owly")]);
}

#[test]
fn a_seed_gives_the_same_names_whatever_the_generator_did_before() {
    let requests =
        [Request::new(9), Request::new(6000), Request::new(6000).raw(true), Request::new(9).temperature(2.0)];
    let used = elves();
    for seed in 0..3 {
        for request in requests.clone().map(|request| request.seed(seed)) {
            assert_eq!(used.generate(&request).unwrap().names, elves().generate(&request).unwrap().names);
        }
    }
}

#[test]
fn a_misspelled_obscenity_is_turned_down() {
    let count = |pattern| elves().generate(&Request::new(1).matches(pattern).length(4, 9)).unwrap().names.len();
    assert_eq!(["^anius$", "^aniel$"].map(count), [0, 1]);
}
