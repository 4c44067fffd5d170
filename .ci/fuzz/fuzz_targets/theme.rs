//! Any theme is refused or gives names, and any two words can be offered to `join`.
#![no_main]

use std::sync::LazyLock;

use pokecorpus::{Corpus, Generator, Request, pun};

static GENERATOR: LazyLock<Generator> =
    LazyLock::new(|| Generator::markov(&Corpus::species()).unwrap().with_puns(pun::Lexicon::default()));

libfuzzer_sys::fuzz_target!(|theme: &str| {
    let request = Request::new(1).seed(1).theme(theme);
    _ = GENERATOR.unknown_words(&request);
    for name in GENERATOR.generate(&request).into_iter().flat_map(|generated| generated.names) {
        assert!((3..=12).contains(&name.chars().count()), "{name}");
    }
    if let Some((first, second)) = theme.split_once(' ') {
        _ = pun::portmanteaus(first, second, 1);
    }
});
