//! Any bytes are refused as a PBS file, or can be merged into; and a second merge then changes nothing.
#![no_main]

use std::sync::LazyLock;

use pokecorpus::{
    Corpus, Generator, Request,
    dex::{Dex, Game, Outline, Sheet},
    progress::Unwatched,
};

const SHEET: &str =
    "name,types,evolves_from,method\nTeslamb,electric,,\nThunderam,electric/rock,Teslamb,Lv. 20\nFrosteon,ice,Eevee,\n";

static DEX: LazyLock<Dex> = LazyLock::new(|| {
    let species = Corpus::species();
    let outline = Outline { stages: None, keep: Sheet::parse(SHEET.as_bytes(), "sheet").ok() };
    Dex::new(&Generator::markov(&species).unwrap(), &species, &Request::new(0).seed(1), outline, &Unwatched).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let merged = |bytes: &[u8]| Game::with_file(bytes, "pokemon.txt").map(|game| DEX.export(&game).text);
    if let Ok(once) = merged(bytes) {
        assert_eq!(merged(once.as_bytes()).unwrap(), once);
    }
});
