//! The last steps, the same for every source: plain letters, the selection, duplicates and the report.

use super::{Options, Outcome, Selection, Step};
use crate::{
    Error, Names, Result, limits,
    listing::{Details, Entry},
    text::{self, NameSet},
};

/// What is left of some entries after cleaning.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cleaned {
    /// Distinct, and in training spelling.
    pub texts: Names,
    pub details: Details,
    /// The names that the selection left out, and what each evolves from.
    pub unselected: Names,
    pub unselected_parents: Names,
}

/// Collects entries, and keeps the first of each spelling.
pub struct Collector<'a> {
    options: &'a Options,
    report: &'a mut dyn FnMut(&Step),
    /// They move into `cleaned` at the end.
    texts: NameSet,
    cleaned: Cleaned,
    /// The types that the selection asks for and no entry has had so far.
    unseen_types: Vec<&'a String>,
}

impl<'a> Collector<'a> {
    pub fn new(options: &'a Options, capacity: usize, report: &'a mut dyn FnMut(&Step)) -> Self {
        Self {
            options,
            report,
            texts: NameSet::with_capacity(capacity),
            cleaned: Cleaned::default(),
            unseen_types: options.selection.types.iter().collect(),
        }
    }

    /// Takes `entry`, which `rule` made of what was `written` at `line` of `origin`.
    pub fn add(&mut self, origin: &str, line: usize, written: &str, entry: Entry, rule: &'static str) {
        if !self.options.ascii {
            return self.add_spelled(origin, line, written, entry, rule);
        }
        let text = text::ascii(entry.text);
        let evolves_from = text::ascii(entry.evolves_from);
        let rule = if text == entry.text { rule } else { "ascii" };
        self.add_spelled(origin, line, written, Entry { text: &text, evolves_from: &evolves_from, ..entry }, rule);
    }

    fn add_spelled(&mut self, origin: &str, line: usize, written: &str, entry: Entry, rule: &'static str) {
        self.unseen_types.retain(|wanted| !entry.types.contains(wanted));
        if !entry.text.contains(char::is_alphabetic) {
            return self.drop(origin, line, written, "no letters");
        }
        if limits::is_too_long(entry.text) {
            return self.drop(origin, line, written, "too long once spelled out");
        }
        if !self.options.selection.keeps(&entry) {
            self.leave_out(&entry);
            return self.drop(origin, line, written, "not selected");
        }

        let is_as_written = entry.text == written;
        let (outcome, rule) = if self.texts.insert(entry.text) {
            self.cleaned.details.push(&entry);
            if is_as_written { (Outcome::Kept, "") } else { (Outcome::Changed, rule) }
        } else {
            (Outcome::Merged, if is_as_written { "duplicate" } else { rule })
        };
        (self.report)(&Step { origin, line, entry: written, outcome, text: entry.text, rule });
    }

    /// See [`NameSet::prefetch`].
    pub fn prefetch<'t>(&self, texts: impl Iterator<Item = &'t str>) {
        self.texts.prefetch(texts);
    }

    pub fn drop(&mut self, origin: &str, line: usize, entry: &str, rule: &'static str) {
        (self.report)(&Step { origin, line, entry, outcome: Outcome::Dropped, text: "", rule });
    }

    /// Keeps `entry` as a real name that is not to be learned from.
    pub fn leave_out(&mut self, entry: &Entry) {
        self.cleaned.unselected_parents.put(self.cleaned.unselected.len(), entry.evolves_from);
        self.cleaned.unselected.push(entry.text);
    }

    /// Fails if no name is left.
    pub fn finish(self) -> Result<Cleaned> {
        if let Some(&unknown) = self.unseen_types.first() {
            return Err(Error::UnknownType { given: unknown.clone() });
        }
        let texts = self.texts.into_names();
        if texts.is_empty() {
            let has_selection = self.options.selection != Selection::default();
            return Err(if has_selection { Error::EmptySelection } else { Error::NoNames });
        }
        Ok(Cleaned { texts, ..self.cleaned })
    }
}
