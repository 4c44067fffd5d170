//! Any bytes, as a list and as a dex to revise, give a result or an error.
#![no_main]

use std::{path::Path, sync::LazyLock};

use pokecorpus::{
    clean::{Cleaner, Options},
    dex::Sheet,
    pokedex::Pokedex,
};

static POKEDEX: LazyLock<Pokedex> = LazyLock::new(Pokedex::bundled);
static CLEANER: LazyLock<Cleaner> = LazyLock::new(|| Cleaner::new(&POKEDEX, Options::default()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(listing) = CLEANER.parse(bytes, Path::new(["a.txt", "a.csv"][bytes.len() % 2])) {
        _ = CLEANER.clean(&[listing], &mut |_| {});
    }
    _ = Sheet::parse(bytes, "dex");
});
