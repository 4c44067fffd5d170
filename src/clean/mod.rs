//! The built-in species, or the entries of files → the names of a [`crate::Corpus`].

mod built_in;
mod collector;
mod dash_split;
mod decorations;
mod listed;
mod matcher;
mod report;
mod select;

#[cfg(feature = "read")]
use std::path::Path;
use std::sync::OnceLock;

pub(crate) use collector::Cleaned;
use matcher::Matcher;
pub use report::{Outcome, Step, Summary};
pub use select::{Generations, Selection};

#[cfg(feature = "read")]
use crate::{
    Result, files, limits,
    listing::Listing,
    read::{self, Purpose},
};
use crate::{
    listing::Entry,
    pokedex::Pokedex,
    text::{self, language},
};

/// A set of cleaning rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Rules {
    /// Fold forms into their species, and harm nothing else
    #[default]
    Standard,
    /// Cut at the first dash, as many tutorials on name generators do
    DashSplit,
}

/// How to clean.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The rules.
    pub rules: Rules,
    /// Keep forms as names of their own.
    pub keep_forms: bool,
    /// Force a to z and space.
    pub ascii: bool,
    /// The language of the names, by PokéAPI's code or by name. English if none.
    pub language: Option<String>,
    /// The column or field with the names, by header or by number from 1; `all` for every cell, `line` for whole lines.
    pub column: Option<String>,
    /// A regular expression for any text: each match, or its first group, is a name.
    pub extract: Option<String>,
    /// The encoding of text files, such as `windows-1252`. By default it is guessed.
    pub encoding: Option<String>,
    /// Which entries to keep.
    pub selection: Selection,
}

/// Cleans names with the help of a Pokédex.
pub struct Cleaner<'a> {
    pokedex: &'a Pokedex,
    options: Options,
    matcher: OnceLock<Matcher<'a>>,
    /// Each species' English training spelling.
    english: Vec<String>,
}

impl<'a> Cleaner<'a> {
    /// A cleaner that knows the species of `pokedex`.
    pub fn new(pokedex: &'a Pokedex, mut options: Options) -> Self {
        options.language =
            options.language.map(|given| language::code(&given).map_or(given.to_lowercase(), Into::into));
        let english = pokedex.species.iter().map(|species| text::ascii(&species.name)).collect();
        Self { pokedex, options, matcher: OnceLock::new(), english }
    }

    /// Reads the file at `path`, or standard input for `-`.
    #[cfg(feature = "read")]
    pub fn read(&self, path: &Path) -> Result<Listing> {
        self.parse(&files::read(path)?, path)
    }

    /// Reads `bytes` as if they were the file at `path`.
    #[cfg(feature = "read")]
    pub fn parse(&self, bytes: &[u8], path: &Path) -> Result<Listing> {
        self.parse_for(Purpose::Learn, bytes, path)
    }

    /// Like [`Self::parse`], for names to stay away from: every sheet of a workbook is read.
    #[cfg(feature = "read")]
    pub fn parse_avoided(&self, bytes: &[u8], path: &Path) -> Result<Listing> {
        self.parse_for(Purpose::Avoid, bytes, path)
    }

    /// The words to block in such a file. Spaces divide words too.
    #[cfg(feature = "read")]
    pub fn parse_blocked(&self, bytes: &[u8], path: &Path) -> Result<crate::Names> {
        let listing = self.parse_for(Purpose::Block, bytes, path)?;
        Ok(listing.names().iter().flat_map(str::split_whitespace).collect())
    }

    #[cfg(feature = "read")]
    fn parse_for(&self, purpose: Purpose, bytes: &[u8], path: &Path) -> Result<Listing> {
        let matcher = self.matcher();
        let hints = read::Hints {
            purpose,
            column: self.options.column.as_deref(),
            extract: self.options.extract.as_deref(),
            encoding: self.options.encoding.as_deref(),
            language: self.options.language.as_deref(),
            is_species: &|name| !limits::is_too_long(name) && matcher.find(name, &text::normalize(name)).is_some(),
            needs_row: &|name| matcher.needs_row(name),
        };
        read::parse(bytes, path, hints)
    }

    pub(crate) fn is_in_english(&self) -> bool {
        self.options.language.as_ref().is_none_or(|given| given == language::ENGLISH)
    }

    pub(crate) fn has_selection(&self) -> bool {
        self.options.selection != Selection::default()
    }

    fn matcher(&self) -> &Matcher<'a> {
        self.matcher.get_or_init(|| Matcher::new(self.pokedex))
    }

    /// The species at `index` as an entry, given every species' training spelling.
    fn species_entry<'e>(&'e self, index: usize, texts: &'e [String]) -> Entry<'e> {
        let species = &self.pokedex.species[index];
        let parent = species.evolves_from.and_then(|id| self.pokedex.position(id));
        Entry {
            text: &texts[index],
            name: &species.name,
            id: Some(species.id),
            generation: species.generation,
            types: &species.types,
            evolves_from: parent.map_or("", |parent| &texts[parent]),
        }
    }
}
