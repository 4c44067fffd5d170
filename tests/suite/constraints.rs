use std::collections::HashMap;

use pokecorpus::{
    Case, Corpus, Generator, Names, Request,
    generate::Filters,
    model::{Recipe, Smoothing, Tokens, lstm::Unwatched},
};
use regex::Regex;

use crate::sandbox::Sandbox;

#[test]
fn constrained_draws_have_the_frequencies_that_brute_force_gives() {
    const DRAWS: f64 = 200_000.0;
    let corpus = Corpus::from_words(["abc", "abab", "cab", "bcca", "aac", "cb", "bab"]).unwrap();
    let spell = |length: u32, code: usize| {
        (0..length).map(|place| ['a', 'b', 'c'][code / 3usize.pow(place) % 3]).collect::<String>()
    };
    let all: Vec<_> = (3..=6).flat_map(|length| (0..3usize.pow(length)).map(move |code| spell(length, code))).collect();
    for (order, smoothing) in [(1, Smoothing::None), (2, Smoothing::KneserNey), (4, Smoothing::KneserNey)] {
        let trained =
            Recipe::Markov { order, smoothing, tokens: Tokens::Letters }.train(corpus.texts(), &Unwatched).unwrap();
        let generator = Generator::new(trained, Filters::default());
        for pattern in ["ab$", "^c.*ca", "b.b|cc"] {
            let regex = Regex::new(pattern).unwrap();
            let fitting: Names = all.iter().filter(|name| regex.is_match(name)).collect();
            let odds: Vec<_> = generator.trained().log_probabilities(&fitting).into_iter().map(f64::exp).collect();
            let mut request = Request::new(DRAWS as u64).seed(1).matches(pattern).length(3, 6);
            (request.raw, request.case) = (true, Case::Lower);
            let mut counts = HashMap::<String, f64>::new();
            generator
                .generate(&request)
                .unwrap()
                .names
                .into_iter()
                .for_each(|name| *counts.entry(name).or_default() += 1.0);
            let total: f64 = odds.iter().sum();
            for (name, odds) in fitting.iter().zip(&odds) {
                let (expected, drawn) = (DRAWS * odds / total, counts.remove(name).unwrap_or_default());
                assert!(
                    (drawn - expected).abs() <= 5.0 * expected.sqrt() + 2.0,
                    "{pattern}: {name} {drawn}, not {expected}"
                );
            }
            assert!(counts.is_empty(), "{counts:?}");
        }
    }
}

#[test]
fn constraints_combine_with_every_model() {
    let sandbox = Sandbox::new();
    for model in ["", "--model blend", "--model markov", "--tokens phonemes"] {
        for (options, pattern) in [
            ("--starts-with ZQ", "^Zq"),
            ("--matches '^pyro.{2,4}don$'", "^Pyro.{2,4}don$"),
            ("--starts-with ch --contains ar --ends-with Saur --min-length 13 --max-length 14", "^Ch.{7,8}saur$"),
        ] {
            let (names, regex) =
                (sandbox.lines(&format!("generate -n 20 --seed 1 {model} {options}")), Regex::new(pattern).unwrap());
            assert!(names.len() == 20 && names.iter().all(|name| regex.is_match(name)), "{model} {options}: {names:?}");
        }
    }
}

#[test]
fn when_few_names_exist_all_are_printed() {
    let run = Sandbox::new().run("generate --matches '^zorbl[aeo]x$'");
    let mut names: Vec<_> = run.out.lines().collect();
    names.sort_unstable();
    assert_eq!((run.status, names), (3, vec!["Zorblax", "Zorblex", "Zorblox"]));
}

#[test]
fn an_impossible_request_names_the_clash() {
    let sandbox = Sandbox::new();
    sandbox.fails("generate --starts-with ж", 2, "not in the corpus's alphabet");
    sandbox.fails("generate --starts-with abcdef --max-length 5", 2, "maximum length of 5");
    sandbox.fails("generate --min-length 9 --max-length 5", 2, "--min-length 9");
    sandbox.fails(
        "generate --starts-with a --ends-with x --matches ^b",
        2,
        "--starts-with 'a' together with --matches '^b'",
    );
    sandbox.fails("generate --matches '('", 2, "not a valid");
    sandbox.fails("generate --matches '[a-m].{30}$' --max-length 60", 2, "too complex");
}
