//! What is known about the real species: the bundled table, or a fetched [`Snapshot`].

mod snapshot;
mod table;

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};

pub use snapshot::{Edition, Snapshot};

use crate::{Error, Result, language::ENGLISH, spelling};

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
    pub types: String,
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
    pub types: String,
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
    /// The snapshot in `home` or, before any fetch, the bundled table.
    pub fn load(home: Option<&Path>) -> Result<Self> {
        if let Some(home) = home
            && let Some(snapshot) = Snapshot::load(home)?
        {
            return Ok(snapshot.pokedex.with_form_words());
        }
        Ok(Self::bundled())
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
            None if self.varieties.is_empty() => Err(Error::Unworkable(format!(
                "the bundled species are in English only; run `pokecorpus fetch` for --language {language}"
            ))),
            None => {
                let known: Vec<_> = self.translations.keys().map(String::as_str).collect();
                let problem = format!("no species has a name in {language:?}; choose from en, {}", known.join(", "));
                Err(Error::request("language", problem))
            }
        }
    }

    /// Gives each species the words of its varieties, and those bundled for forms that differ only in looks.
    fn with_form_words(mut self) -> Self {
        for bundled in Self::bundled().species {
            if let Some(index) = self.position(bundled.id) {
                self.species[index].form_words = bundled.form_words;
            }
        }
        for variety in self.varieties.iter().filter(|variety| !variety.form.is_empty()) {
            let Some(index) = variety.species.and_then(|id| self.position(id)) else { continue };
            let known = &mut self.species[index].form_words;
            for word in variety.form.split('-') {
                if !known.split(' ').any(|other| other == word) {
                    spelling::push_words(word, known);
                }
            }
        }
        self
    }
}
