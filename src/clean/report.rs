//! The account of what happened to each entry.

use std::fmt;

#[cfg(feature = "files")]
use crate::records::Cell;

/// What became of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is in the corpus as it was written.
    Kept,
    /// It is in the corpus, spelled differently.
    Changed,
    /// An earlier entry gave the same name.
    Merged,
    /// It is not in the corpus.
    Dropped,
}

impl Outcome {
    /// The word for it in a report.
    pub fn word(self) -> &'static str {
        match self {
            Self::Kept => "kept",
            Self::Changed => "changed",
            Self::Merged => "merged",
            Self::Dropped => "dropped",
        }
    }
}

/// One row of the report.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    /// The file, or `built-in`.
    pub origin: &'a str,
    /// The line in the file, or the place in the built-in list.
    pub line: usize,
    /// The entry as written.
    pub entry: &'a str,
    /// What became of it.
    pub outcome: Outcome,
    /// Its name in the corpus; empty if it was dropped.
    pub text: &'a str,
    /// The rule that did it.
    pub rule: &'static str,
}

#[cfg(feature = "files")]
impl Step<'_> {
    /// The header of a report.
    pub const FIELDS: [&'static str; 6] = ["file", "line", "entry", "outcome", "text", "rule"];

    /// This step as a row under [`Self::FIELDS`].
    pub fn cells(&self) -> [Cell<'_>; 6] {
        [
            Cell::Text(self.origin),
            Cell::Count(self.line as u64),
            Cell::Text(self.entry),
            Cell::Text(self.outcome.word()),
            Cell::Text(self.text),
            Cell::Text(self.rule),
        ]
    }
}

/// How many entries had each outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    kept: usize,
    changed: usize,
    merged: usize,
    dropped: usize,
}

impl Summary {
    /// Counts one step.
    pub fn add(&mut self, step: &Step) {
        match step.outcome {
            Outcome::Kept => self.kept += 1,
            Outcome::Changed => self.changed += 1,
            Outcome::Merged => self.merged += 1,
            Outcome::Dropped => self.dropped += 1,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { kept, changed, merged, dropped } = self;
        let names = kept + changed;
        let entries = names + merged + dropped;
        write!(
            f,
            "{entries} entries → {names} names ({kept} kept, {changed} changed, {merged} merged, {dropped} dropped)"
        )
    }
}
