//! What is known about the real species: the bundled table, or a fetched snapshot.

#[cfg(all(feature = "files", feature = "species"))]
mod snapshot;
#[cfg(feature = "species")]
mod table;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[cfg(all(feature = "files", feature = "species"))]
pub use snapshot::{Edition, Snapshot};

use crate::{Error, Field, Result, listing::Types, text::language::ENGLISH};

/// One species.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Species {
    /// Its number in the national dex.
    pub id: u32,
    /// The official English name.
    pub name: String,
    /// The generation that introduced it.
    pub generation: Option<u32>,
    /// The types of its default variety, such as `grass/poison`.
    pub types: Types,
    /// The number of the species that it evolves from.
    pub evolves_from: Option<u32>,
    /// The words that name its forms, separated by spaces.
    #[serde(skip)]
    pub form_words: String,
}

/// One entry of PokéAPI's `pokemon` list: a species, or a form of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variety {
    /// Its name in PokéAPI, such as `charizard-mega-x`.
    pub slug: String,
    /// The number of the species that lists it.
    pub species: Option<u32>,
    /// The end of the slug that names the form, such as `mega-x`.
    pub form: String,
    /// Its own types, such as `fire/dragon`.
    pub types: Types,
}

/// All species, in dex order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pokedex {
    /// The species.
    pub species: Vec<Species>,
    /// Every `pokemon` entry. The bundled table has none.
    pub varieties: Vec<Variety>,
    /// For each language but English, each species' official name, or an empty one.
    pub translations: BTreeMap<String, Vec<String>>,
}

impl Pokedex {
    /// The bundled species, or none in a build without them.
    pub fn compiled_in() -> Self {
        #[cfg(feature = "species")]
        return Self::bundled();
        #[cfg(not(feature = "species"))]
        Self::default()
    }

    /// The index of the species numbered `id`.
    pub fn position(&self, id: u32) -> Option<usize> {
        self.species.binary_search_by_key(&id, |species| species.id).ok()
    }

    /// Each species' official name in `language`, or an empty one.
    pub fn names(&self, language: &str) -> Result<Vec<&str>> {
        if language == ENGLISH {
            return Ok(self.species.iter().map(|species| species.name.as_str()).collect());
        }
        match self.translations.get(language) {
            Some(names) => Ok(names.iter().map(String::as_str).collect()),
            None if self.varieties.is_empty() => Err(Error::NeedsSnapshot { field: Field::Language }),
            None => {
                let known = [ENGLISH.to_owned()].into_iter().chain(self.translations.keys().cloned()).collect();
                Err(Error::UnknownLanguage { given: language.into(), known })
            }
        }
    }
}
