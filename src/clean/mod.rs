//! The built-in species, or the entries of files → a [`Corpus`].

mod built_in;
mod dash_split;
mod listed;
mod matcher;
mod report;
mod select;

use std::{path::Path, sync::OnceLock};

use matcher::Matcher;
pub use report::{Outcome, Step, Summary};
pub use select::{Generations, Selection};

use crate::{
    Corpus, Error, Result,
    corpus::{Builder, Entry},
    files, language, limits,
    pokedex::Pokedex,
    read::{self, Hints, Listing},
    spelling,
};

/// A set of cleaning rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Rules {
    /// Fold forms into their species, and harm nothing else
    #[default]
    Standard,
    /// Cut at the first dash, as the tutorials do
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
    /// See [`Hints::column`].
    pub column: Option<String>,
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
        let english = pokedex.species.iter().map(|species| spelling::ascii(&species.name)).collect();
        Self { pokedex, options, matcher: OnceLock::new(), english }
    }

    /// Reads the file at `path`, or standard input for `-`.
    pub fn read(&self, path: &Path) -> Result<Listing> {
        self.parse(&files::read(path)?, path)
    }

    /// Reads `bytes` as if they were the file at `path`.
    pub fn parse(&self, bytes: &[u8], path: &Path) -> Result<Listing> {
        let matcher = self.matcher();
        let hints = Hints {
            column: self.options.column.as_deref(),
            language: self.options.language.as_deref(),
            is_species: &|name| !limits::is_too_long(name) && matcher.find(name, &spelling::normalize(name)).is_some(),
            needs_row: &|name| matcher.needs_row(name),
        };
        read::parse(bytes, path, hints)
    }

    /// The entries of `listings` merged in their order or, with no listings, the species. `report` hears of every entry.
    pub fn clean(&self, listings: &[Listing], report: &mut dyn FnMut(&Step)) -> Result<Corpus> {
        if listings.is_empty() { self.built_in(report) } else { self.listed(listings, report) }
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

/// The last steps, the same for every source: `--ascii`, the selection, duplicates and the report.
struct Collector<'a> {
    options: &'a Options,
    corpus: Builder,
    report: &'a mut dyn FnMut(&Step),
    /// The types that the selection asks for and no entry has had so far.
    unseen_types: Vec<&'a String>,
}

impl<'a> Collector<'a> {
    fn new(options: &'a Options, capacity: usize, report: &'a mut dyn FnMut(&Step)) -> Self {
        Self {
            options,
            corpus: Builder::with_capacity(capacity),
            report,
            unseen_types: options.selection.types.iter().collect(),
        }
    }

    /// Takes `entry`, which `rule` made of what was `written` at `line` of `origin`.
    fn add(&mut self, origin: &str, line: usize, written: &str, entry: Entry, mut rule: &'static str) {
        let plain = self.options.ascii.then(|| [entry.text, entry.evolves_from].map(spelling::ascii));
        let mut entry = entry;
        if let Some([text, evolves_from]) = &plain {
            rule = if text == entry.text { rule } else { "ascii" };
            entry = Entry { text, evolves_from, ..entry };
        }
        self.unseen_types.retain(|wanted| !select::has_type(entry.types, wanted));
        let (outcome, rule) = if !entry.text.contains(char::is_alphabetic) {
            (Outcome::Dropped, "no letters")
        } else if limits::is_too_long(entry.text) {
            (Outcome::Dropped, "too long once spelled out")
        } else if !self.options.selection.keeps(&entry) {
            self.corpus.leave_out(&entry);
            (Outcome::Dropped, "not selected")
        } else {
            match (self.corpus.insert(&entry), entry.text == written) {
                (true, true) => (Outcome::Kept, ""),
                (true, false) => (Outcome::Changed, rule),
                (false, true) => (Outcome::Merged, "duplicate"),
                (false, false) => (Outcome::Merged, rule),
            }
        };
        let text = if outcome == Outcome::Dropped { "" } else { entry.text };
        (self.report)(&Step { origin, line, entry: written, outcome, text, rule });
    }

    fn drop(&mut self, origin: &str, line: usize, entry: &str, rule: &'static str) {
        (self.report)(&Step { origin, line, entry, outcome: Outcome::Dropped, text: "", rule });
    }

    fn finish(self) -> Result<Corpus> {
        if let Some(unknown) = self.unseen_types.first() {
            return Err(Error::request(
                "type",
                format!("no name has the type {unknown:?}; check its spelling, and that the list has types"),
            ));
        }
        self.corpus.finish().ok_or_else(|| {
            Error::Unworkable(match self.options.selection == Selection::default() {
                true => "no names are left after cleaning; give at least one with a letter in it".into(),
                false => "no name is in the selection; widen --generation or --type".into(),
            })
        })
    }
}

impl Corpus {
    /// The bundled species, in English.
    pub fn species() -> Self {
        Cleaner::new(&Pokedex::bundled(), Options::default())
            .built_in(&mut |_| {})
            .expect("the bundled table has names")
    }

    /// A corpus of `words`, cleaned by the standard rules.
    pub fn from_words(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut listing = Listing::new("the word list".into());
        for (line, word) in (1..).zip(words) {
            listing.push(line, &Entry { name: word.as_ref().trim(), ..Entry::default() })?;
        }
        Cleaner::new(&Pokedex::bundled(), Options::default()).listed(&[listing], &mut |_| {})
    }

    /// The corpus in a file of any supported kind, cleaned by the standard rules.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let pokedex = Pokedex::bundled();
        let cleaner = Cleaner::new(&pokedex, Options::default());
        cleaner.listed(&[cleaner.read(path.as_ref())?], &mut |_| {})
    }
}
