//! Cleaning a cleaned name changes nothing.
#![no_main]

use std::sync::LazyLock;

use pokecorpus::{
    clean::{Cleaner, Options},
    listing::{Entry, Listing},
    pokedex::Pokedex,
};

static POKEDEX: LazyLock<Pokedex> = LazyLock::new(Pokedex::bundled);
static CLEANERS: LazyLock<[Cleaner; 2]> =
    LazyLock::new(|| [false, true].map(|ascii| Cleaner::new(&POKEDEX, Options { ascii, ..Options::default() })));

fn cleaned(cleaner: &Cleaner, name: &str) -> Option<String> {
    let mut listing = Listing::default();
    listing.push(1, &Entry { name, ..Entry::default() }).ok()?;
    Some(cleaner.corpus(&[listing]).ok()?.texts().get(0).into())
}

libfuzzer_sys::fuzz_target!(|name: &str| {
    for cleaner in &*CLEANERS {
        if let Some(once) = cleaned(cleaner, name) {
            assert_eq!(cleaned(cleaner, &once), Some(once));
        }
    }
});
