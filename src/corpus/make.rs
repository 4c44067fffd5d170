//! The ways to get a corpus.

use super::Corpus;
use crate::{
    Result,
    clean::{Cleaner, Options, Step},
    listing::Listing,
    pokedex::Pokedex,
};

impl Cleaner<'_> {
    /// The entries of `listings` merged in their order or, with no listings, the species.
    pub fn corpus(&self, listings: &[Listing]) -> Result<Corpus> {
        self.clean(listings, &mut |_| {})
    }

    /// Like [`Self::corpus`], and tells `report` what became of every entry.
    pub fn clean(&self, listings: &[Listing], report: &mut dyn FnMut(&Step)) -> Result<Corpus> {
        let is_built_in = listings.is_empty();
        let cleaned = if is_built_in { self.built_in(report)? } else { self.listed(listings, report)? };
        let official_unselected = if is_built_in {
            cleaned.unselected.iter().chain(self.other_languages(&cleaned.texts).iter()).collect()
        } else {
            self.species_among(&cleaned.unselected)
        };
        Ok(Corpus {
            cleaned,
            is_built_in,
            is_english_species: is_built_in && self.is_in_english(),
            has_selection: self.has_selection(),
            official_unselected,
        })
    }
}

impl Corpus {
    /// The bundled species, in English.
    #[cfg(feature = "species")]
    pub fn species() -> Self {
        Cleaner::new(&Pokedex::bundled(), Options::default()).corpus(&[]).expect("the bundled table has names")
    }

    /// A corpus of `words`, cleaned by the standard rules. Those about Pokémon need the `species` feature.
    pub fn from_words(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Cleaner::new(&Pokedex::compiled_in(), Options::default()).corpus(&[Listing::of_words(words)?])
    }

    /// Like [`Self::from_words`], for a file of any supported kind.
    #[cfg(feature = "read")]
    pub fn from_file(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_file_bytes(&crate::files::read(path)?, path)
    }

    /// Like [`Self::from_file`], for the `bytes` of a file that messages call `path`.
    #[cfg(feature = "read")]
    pub fn from_file_bytes(bytes: &[u8], path: impl AsRef<std::path::Path>) -> Result<Self> {
        let pokedex = Pokedex::compiled_in();
        let cleaner = Cleaner::new(&pokedex, Options::default());
        cleaner.corpus(&[cleaner.parse(bytes, path.as_ref())?])
    }
}
