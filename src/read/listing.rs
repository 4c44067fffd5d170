//! What was found in one file.

use std::collections::BTreeMap;

use crate::{
    Error, Names, Result,
    corpus::{Details, Entry},
    limits,
};

/// How the names of a [`Listing`] are spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// Any way at all.
    #[default]
    Free,
    /// As PokéAPI's slugs, where whatever follows a species is a form.
    Slugs,
}

/// The entries of one file, as written there. An entry has a `text` only if the file is `clean`'s own output.
#[derive(Debug, Default)]
pub struct Listing {
    /// What messages call the file.
    pub origin: String,
    /// What the reader decided, such as the column that it took.
    pub notes: Vec<String>,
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

    /// The tab-separated cells beside the entry at `index`, kept only where [`super::Hints::needs_row`] asked.
    pub fn row(&self, index: usize) -> &str {
        self.rows.get(&index).map_or("", String::as_str)
    }

    /// Adds an entry, unless it is past a limit.
    pub fn push(&mut self, line: usize, entry: &Entry) -> Result<()> {
        if let Some(long) = [entry.name, entry.text].into_iter().find(|name| limits::is_too_long(name)) {
            let start: String = long.chars().take(30).collect();
            let problem = format!(
                "{start:?}… is longer than the limit of {} characters for a name; shorten or remove it",
                limits::NAME_CHARS
            );
            return Err(self.error(line, problem));
        }
        if self.lines.len() == limits::ENTRIES {
            return Err(self.error(line, format!("has more than the limit of {} entries; split it", limits::ENTRIES)));
        }
        self.texts.put(self.lines.len(), entry.text);
        self.details.push(entry);
        self.lines.push(line as u32);
        Ok(())
    }

    /// Keeps `row` for the entry added last.
    pub(super) fn keep_row(&mut self, row: String) {
        self.rows.insert(self.lines.len() - 1, row);
    }

    pub(super) fn skip(&mut self, line: usize, text: &str) {
        self.skipped.push((line, text.trim().chars().take(limits::NAME_CHARS).collect()));
    }

    pub(super) fn error(&self, line: usize, problem: impl Into<String>) -> Error {
        Error::line(&self.origin, line, problem)
    }
}
