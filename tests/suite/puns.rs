use std::collections::HashSet;

use pokecorpus::{Generator, Request, pun::Lexicon};
use regex::Regex;
use serde_json::Value;

use crate::sandbox::{Sandbox, share_run, species};

/// The headword and the roots in its row of a lexicon file.
fn row(file: &'static str, headword: &str) -> HashSet<&'static str> {
    let row = file.lines().find(|row| row.starts_with(&format!("{headword} ["))).unwrap();
    let (head, roots) = row.split_once(':').unwrap();
    roots.split([' ', '|', '<', '>']).chain(head.split(' ').take(1)).collect()
}

fn parts(record: &Value) -> Vec<&str> {
    record["parts"].as_array().unwrap().iter().map(|part| part.as_str().unwrap()).collect()
}

#[test]
fn a_name_draws_on_the_creature_and_on_what_is_special_about_it() {
    let sheep = row(include_str!("../../data/lexicon/mammals.txt"), "sheep");
    let sleepy = row(include_str!("../../data/lexicon/moods.txt"), "sleepy");
    let lightning = row(include_str!("../../data/lexicon/weather.txt"), "lightning");
    let records = Sandbox::new().records("generate -n 20 --seed 1 --theme 'a sleepy sheep that stores lightning'");
    // A few roots are borrowed from the rows of near ones.
    let draws_on = |roots: &HashSet<&str>| {
        records.iter().filter(|record| parts(record).iter().any(|part| roots.contains(part))).count()
    };
    assert!(draws_on(&sheep) >= 18 && draws_on(&(&sleepy | &lightning)) >= 18, "{records:?}");
    for record in &records {
        let name = record["name"].as_str().unwrap();
        assert!(parts(record).len() == 2 && parts(record).iter().all(|part| share_run(name, part, 2)), "{record}");
        assert!(name.to_lowercase().starts_with(&parts(record)[0][..1]), "{record}");
    }
    assert!(records[..5].iter().flat_map(parts).collect::<HashSet<_>>().len() >= 7, "{records:?}");
}

#[test]
fn puns_are_the_default_for_all_species_only() {
    let sandbox = Sandbox::new().with("elves.txt", include_str!("../../examples/elves.txt"));
    let has_parts =
        |options: &str| !parts(&sandbox.records(&format!("generate -n 1 --seed 1 {options}"))[0]).is_empty();
    assert!(
        ["", "--element fire", "--theme otter", "--theme sleepy", "--model pun --type water"]
            .into_iter()
            .all(has_parts)
    );
    assert!(!["--raw", "--order 2", "--model blend", "--type water", "--corpus elves.txt"].into_iter().any(has_parts));
}

#[test]
fn a_pipe_gets_names_alone_and_a_table_their_parts() {
    let sandbox = Sandbox::new();
    let names = sandbox.lines("generate --seed 1 --theme 'ghost cat'");
    let table = sandbox.lines("generate --seed 1 --theme 'ghost cat' --format table");
    assert!(Regex::new("^name +parts$").unwrap().is_match(&table[0]));
    for (name, row) in names.iter().zip(&table[1..]) {
        assert!(Regex::new(&format!(r"^{name} +[a-z]+ \+ [a-z]+$")).unwrap().is_match(row), "{row}");
    }
}

#[test]
fn an_element_supplies_the_trait() {
    let fire = row(include_str!("../../data/lexicon/types.txt"), "fire");
    let records = Sandbox::new().records("generate -n 20 --seed 1 --element fire");
    assert!(records.iter().all(|record| parts(record).iter().any(|part| fire.contains(part))), "{records:?}");
}

#[test]
fn constraints_and_filters_hold_for_puns() {
    let sandbox = Sandbox::new().with("block.txt", "oo\n");
    let theme = "generate -n 8 --seed 1 --case lower --theme 'electric sheep'";
    let first = sandbox.lines(theme);
    sandbox.write("used.txt", first.join("\n"));
    let records =
        sandbox.records(&format!("{theme} --avoid used.txt --block block.txt --max-length 8 --matches '^[a-m]'"));
    for record in records {
        let name = record["name"].as_str().unwrap();
        assert!(!parts(&record).is_empty() && name.len() <= 8 && name < "n" && !name.contains("oo"), "{name}");
        assert!(first.iter().chain(&species()).all(|known| strsim::levenshtein(known, name) > 1), "{name}");
    }
}

#[test]
fn the_blend_supplies_the_rest_when_puns_run_out() {
    let sandbox = Sandbox::new();
    let records = sandbox.records("generate -n 1500 --seed 1 --theme 'a sheep that stores lightning'");
    let puns = records.iter().take_while(|record| !parts(record).is_empty()).count();
    assert!(puns > 100 && puns < 1500 && records[puns..].iter().all(|record| parts(record).is_empty()));
    assert_eq!(records.iter().map(|record| record["name"].as_str()).collect::<HashSet<_>>().len(), 1500);
    assert_eq!(sandbox.lines("generate --seed 1 --matches '^zq.*x$'").len(), 10);
}

#[test]
fn a_seed_varies_the_choice_and_a_higher_temperature_varies_it_more() {
    let generator = Generator::species();
    let distinct = |temperature| {
        let request = |seed| Request::new(5).seed(seed).theme("pirate parrot").temperature(temperature);
        (0..10).flat_map(|seed| generator.generate(&request(seed)).unwrap().names).collect::<HashSet<_>>().len()
    };
    let [cold, usual, hot] = [0.1, 0.5, 5.0].map(distinct);
    assert!(cold <= usual && usual > 5 && 2 * usual < hot, "{cold}, {usual}, {hot}");
}

#[test]
fn with_no_theme_the_names_are_keepers_until_the_temperature_or_a_constraint_asks_for_others() {
    let ratings = include_str!("../../data/puns/idea-ratings.tsv");
    let generator = Generator::species();
    let keepers = |request: Request| {
        let generated = generator.generate(&request.seed(1)).unwrap();
        assert_eq!(generated.parts.len(), 20);
        let is_keeper =
            |name: &&String| [4, 5].iter().any(|n| ratings.contains(&format!("\n{}\t{n}", name.to_lowercase())));
        generated.names.iter().filter(is_keeper).count()
    };
    assert_eq!([keepers(Request::new(20)), keepers(Request::new(20).max_length(9))], [20, 20]);
    assert!(keepers(Request::new(20).temperature(1.0)) < 15 && keepers(Request::new(20).starts_with("Vol")) < 15);
}

#[test]
fn names_with_no_theme_hardly_ever_recur() {
    let generator = Generator::species();
    let names: HashSet<_> =
        (0..100).flat_map(|seed| generator.generate(&Request::new(10).seed(seed)).unwrap().names).collect();
    assert!(names.len() >= 990, "{}", names.len());
}

#[test]
fn an_unknown_word_is_used_as_it_is_until_a_lexicon_gives_it_roots() {
    let sandbox = Sandbox::new().with("own.csv", "My words\r\nheadword;roots\r\nZörblax;Quasar, nebula;comet\r\n");
    let command = "generate -n 10 --seed 1 --theme 'zorblax cat'";
    assert!(sandbox.run(command).err.contains("\"zorblax\" is not in the lexicon"));
    assert!(parts(&sandbox.records(command)[0]).contains(&"zorblax"));

    let command = format!("{command} --lexicon own.csv");
    assert_eq!(sandbox.run(&command).err, "");
    assert!(sandbox.records(&command).iter().flat_map(parts).any(|part| ["quasar", "nebula", "comet"].contains(&part)));
}

#[test]
fn a_bad_lexicon_is_refused_with_its_line() {
    let problem = |rows: &str| Lexicon::default().add_rows(rows, "own.txt").unwrap_err().to_string();
    assert!(problem("cat: purr\ndog\n").starts_with("own.txt, line 2: has no roots"));
    assert!(problem("cat\ndog\n").starts_with("own.txt, line 1: has no roots"));
    assert!(problem(&format!("cat: {}", "purr ".repeat(201))).contains("limit of 200 roots"));
}

#[test]
fn commands_that_need_a_letter_model_say_so() {
    let sandbox = Sandbox::new().with("own.txt", "cat: purr\n");
    for command in ["score Pikachu", "train -o m.safetensors", "evaluate", "generate --raw"] {
        sandbox.fails(&format!("{command} --model pun"), 2, "needs a letter model");
    }
    sandbox.fails("generate --model markov --lexicon own.txt", 2, "belongs to --model pun");
}

#[test]
fn a_dex_of_puns_keeps_to_the_theme_and_its_names_differ() {
    let rows =
        Sandbox::new().records("dex -n 9 --stages 3 --seed 1 --case lower --theme cat --element fire,water,grass");
    let cat = row(include_str!("../../data/lexicon/mammals.txt"), "cat");
    let names: Vec<_> = rows.iter().map(|row| row["name"].as_str().unwrap()).collect();
    for (index, name) in names.iter().enumerate() {
        assert!(cat.iter().any(|root| share_run(name, root, 3)), "{name}");
        assert!(names[..index].iter().all(|other| strsim::levenshtein(name, other) > 2), "{name}");
    }
}

#[test]
fn a_required_part_is_in_every_pun_even_when_the_theme_runs_out() {
    let generator = pokecorpus::Generator::species();
    for theme in ["electric sheep", ""] {
        let generated = generator.generate(&pokecorpus::Request::new(40).seed(1).theme(theme).part("Bleat")).unwrap();
        assert_eq!(generated.parts.len(), 40);
        assert!(generated.parts.iter().all(|parts| parts.contains(&"bleat".into())), "{generated:?}");
    }
}
