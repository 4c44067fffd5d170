//! Names as they were written, with what is known about them: what readers give and cleaning takes.

mod entry;
mod types;

use std::collections::BTreeMap;

pub(crate) use entry::Details;
pub use entry::Entry;
pub use types::Types;

use crate::{Error, Names, Result, error::Fault, limits};

/// How the names of a [`Listing`] are spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// Any way at all.
    #[default]
    Free,
    /// As PokéAPI's slugs, where whatever follows a species is a form.
    Slugs,
}

/// An encoding that a file does not state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// Such as `windows-1252`.
    pub encoding: &'static str,
    /// A name that another encoding would spell differently.
    pub example: String,
}

/// The entries of one file, as written there. An entry has a `text` only if the file is `clean`'s own output.
#[derive(Debug, Default)]
pub struct Listing {
    /// What messages call the file.
    pub origin: String,
    /// What the reader decided, such as the column that it took.
    pub notes: Vec<String>,
    /// Set if the encoding was guessed, and that matters to any name.
    pub guess: Option<Guess>,
    /// The line and text of each title, heading or header passed over.
    pub skipped: Vec<(usize, String)>,
    /// How the names are spelled.
    pub spelling: Spelling,
    /// The ID of each section of a PBS file.
    pub ids: Names,
    texts: Names,
    details: Details,
    lines: Vec<u32>,
    rows: BTreeMap<usize, String>,
}

impl Listing {
    /// An empty listing.
    pub fn new(origin: String) -> Self {
        Self { origin, ..Self::default() }
    }

    /// A listing of just these names.
    pub fn of_words(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut listing = Self::new("the word list".into());
        for (line, word) in (1..).zip(words) {
            listing.push(line, &Entry { name: word.as_ref().trim(), ..Entry::default() })?;
        }
        Ok(listing)
    }

    /// The names, as written.
    pub fn names(&self) -> &Names {
        &self.details.names
    }

    /// The entry at `index`.
    pub fn entry(&self, index: usize) -> Entry<'_> {
        self.details.entry(index, self.texts.get(index))
    }

    /// The line of the entry at `index`.
    pub fn line(&self, index: usize) -> usize {
        self.lines[index] as usize
    }

    /// The tab-separated cells beside the entry at `index`, kept only for a name that they must settle.
    pub fn row(&self, index: usize) -> &str {
        self.rows.get(&index).map_or("", String::as_str)
    }

    /// Adds an entry, unless it is past a limit.
    pub fn push(&mut self, line: usize, entry: &Entry) -> Result<()> {
        for name in [entry.name, entry.text] {
            check_length(name).map_err(|fault| self.error(line, fault))?;
        }
        if self.lines.len() == limits::ENTRIES {
            return Err(self.error(line, Fault::TooManyEntries { limit: limits::ENTRIES }));
        }
        self.texts.put(self.lines.len(), entry.text);
        self.details.push(entry);
        self.lines.push(line as u32);
        Ok(())
    }

    /// Keeps `row` for the entry added last.
    #[cfg(feature = "read")]
    pub(crate) fn keep_row(&mut self, row: String) {
        self.rows.insert(self.lines.len() - 1, row);
    }

    /// For entries that were read from a conversion of `source`: gives each the line on which its name comes next there.
    #[cfg(feature = "read")]
    pub(crate) fn locate_in(&mut self, source: &str) {
        /// A name that is not this near was escaped. Looking further for each would take quadratic time.
        const REACH: usize = 8192;
        let mut rest = source.as_bytes();
        let mut line = 1;
        for (name, own_line) in self.details.names.iter().zip(&mut self.lines) {
            let offset = memchr::memmem::find(&rest[..rest.len().min(REACH)], name.as_bytes()).unwrap_or(0);
            line += memchr::memchr_iter(b'\n', &rest[..offset]).count() as u32;
            rest = &rest[offset..];
            *own_line = line;
        }
    }

    /// Notes a title, heading or header that was passed over.
    #[cfg(feature = "read")]
    pub(crate) fn skip(&mut self, line: usize, text: &str) {
        self.skipped.push((line, text.trim().chars().take(limits::NAME_CHARS).collect()));
    }

    pub(crate) fn error(&self, line: usize, fault: Fault) -> Error {
        Error::at_line(&self.origin, line, fault)
    }
}

/// Refuses a name past the limit.
pub(crate) fn check_length(name: &str) -> Result<(), Fault> {
    /// Enough of a name to find it by.
    const SHOWN: usize = 30;
    if limits::is_too_long(name) {
        return Err(Fault::NameTooLong { start: name.chars().take(SHOWN).collect(), limit: limits::NAME_CHARS });
    }
    Ok(())
}
