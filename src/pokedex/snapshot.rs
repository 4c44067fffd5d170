//! The stored result of a fetch.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::Pokedex;
use crate::{
    Error, Result,
    error::{Fault, StoredFormat},
    files, text,
};

const VERSION: u64 = 1;

/// Tells one state of PokéAPI's data from another, at the cost of one request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    /// The service's hash of its data or, from a service without one, its address and a digest of its first page.
    pub stamp: String,
    /// How many `pokemon` entries it has.
    pub entries: usize,
}

/// Everything that one whole fetch found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    version: u64,
    /// The state of the service at the time.
    pub edition: Edition,
    /// The species and their varieties.
    pub pokedex: Pokedex,
}

/// All that can be read of a snapshot in another format.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

impl Snapshot {
    /// A snapshot in today's format.
    pub fn new(edition: Edition, pokedex: Pokedex) -> Self {
        Self { version: VERSION, edition, pokedex }
    }

    /// Where the snapshot lives in `home`.
    pub fn path(home: &Path) -> PathBuf {
        home.join("snapshot.json")
    }

    /// The snapshot in `home`, if there is one.
    pub fn load(home: &Path) -> Result<Option<Self>> {
        let path = Self::path(home);
        let bytes = match fs::read(&path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            read => read.map_err(Error::io("read", &path))?,
        };
        let detail = match serde_json::from_slice::<Self>(&bytes) {
            Ok(snapshot) if snapshot.is_consistent() => return Ok(Some(snapshot)),
            Ok(_) => "its parts disagree".to_owned(),
            Err(error) => error.to_string(),
        };
        let fault = match serde_json::from_slice(&bytes) {
            Ok(Versioned { version }) if version > VERSION => {
                Fault::NewerFormat { format: StoredFormat::Snapshot, found: version, known: VERSION }
            }
            _ => Fault::DamagedSnapshot { detail },
        };
        Err(Error::in_file(path.display(), fault))
    }

    /// Replaces the snapshot in `home`.
    pub fn save(&self, home: &Path) -> Result<()> {
        files::replace(&Self::path(home), |out| Ok(serde_json::to_writer(out, self)?))
    }

    fn is_consistent(&self) -> bool {
        let Pokedex { species, varieties, translations } = &self.pokedex;
        self.version == VERSION
            && varieties.len() == self.edition.entries
            && !species.is_empty()
            && species.is_sorted_by(|a, b| a.id < b.id)
            && translations.values().all(|names| names.len() == species.len())
    }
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
                    text::push_words(word, known);
                }
            }
        }
        self
    }
}
