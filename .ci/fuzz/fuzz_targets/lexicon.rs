//! Any rows for the lexicon are refused, or give names for the first of their headwords.
#![no_main]

use std::sync::LazyLock;

use pokecorpus::{Corpus, Filters, Generator, Request, model::Trained, pun::Lexicon};

static CHAIN: LazyLock<Trained> = LazyLock::new(|| {
    let words = ["the", "quick", "brown", "fox", "jumps", "over", "lazy", "caterpillars"];
    Generator::markov(&Corpus::from_words(words).unwrap()).unwrap().trained().clone()
});

libfuzzer_sys::fuzz_target!(|rows: &str| {
    let mut lexicon = Lexicon::default();
    if lexicon.add_rows(rows, "rows").is_ok() {
        let headword = rows.split([':', ',', '\n']).next().unwrap_or_default();
        let generator = Generator::new(CHAIN.clone(), Filters::default()).with_puns(lexicon);
        _ = generator.generate(&Request::new(1).seed(1).theme(headword).theme("ox"));
    }
});
