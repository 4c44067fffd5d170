//! Any constraints, given one a line, are refused or met.
#![no_main]

use std::sync::LazyLock;

use pokecorpus::{Case, Corpus, Generator, Request};

static GENERATOR: LazyLock<Generator> = LazyLock::new(|| {
    Generator::markov(&Corpus::from_words(["abra", "ka dabra", "zoë", "bark", "安a-b"]).unwrap()).unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('\n').map(|part| Some(part.to_owned()).filter(|part| !part.is_empty()));
    let (mut request, mut next) = (Request::new(2).seed(1), || parts.next().flatten());
    let wanted = &mut request.constraints;
    (wanted.matches, wanted.starts_with, wanted.ends_with) = (next(), next(), next());
    wanted.max_length = next().map(|part| part.len());
    (request.theme, request.case) = (next().into_iter().collect(), Case::Lower);
    for name in GENERATOR.generate(&request).into_iter().flat_map(|generated| generated.names) {
        assert!(name.chars().count() <= request.constraints.max_length.unwrap_or(8));
    }
});
