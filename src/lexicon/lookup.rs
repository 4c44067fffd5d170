//! From a word as it was typed to a row of the lexicon.

use std::collections::BTreeMap;

use super::{
    bundled::BUNDLED,
    entries::{Entry, Kind},
    own_rows::{self, Line},
    table::Table,
};
use crate::{Error, Result, error::Fault, text};

/// The nearest headword of other words.
const RELATED: Table = Table(include_str!("../../data/words/related.tsv"));
/// The headword of each irregular form.
const INFLECTIONS: Table = Table(include_str!("../../data/words/inflections.tsv"));

/// Regular endings, and what the stem has in their place.
const INFLECTING: [(&str, &str); 9] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", "e"),
    ("ed", ""),
    ("ied", "y"),
    ("ing", "e"),
    ("ing", ""),
    ("men", "man"),
];
/// Endings that make a word from another. They are tried last, since a word such as `corner` only seems to have one.
const DERIVING: [(&str, &str); 11] = [
    ("y", ""),
    ("y", "e"),
    ("er", "e"),
    ("er", ""),
    ("est", ""),
    ("ly", ""),
    ("ily", "y"),
    ("ish", ""),
    ("like", ""),
    ("ness", ""),
    ("ful", ""),
];

/// The words that puns are made of: the bundled rows, and any of the user's own.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    /// The roots of each of the user's headwords, in the bundled spelling.
    own: BTreeMap<String, String>,
}

/// The row that a word leads to.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    pub entry: Entry<'a>,
    /// Whether the word is the headword or a form of it, rather than something near it.
    pub is_exact: bool,
}

impl Lexicon {
    /// Adds rows such as `gumiho: fox, spirit, kitsune, tails`, with the nearest roots first. Where a headword is known
    /// already, its new roots come before the old. Messages call the text `origin`.
    pub fn add_rows(&mut self, rows: &str, origin: &str) -> Result<()> {
        let mut has_rows = false;
        for (number, line) in (1..).zip(text::lines(rows)) {
            let at_line = |fault| Error::at_line(origin, number, fault);
            match own_rows::parse(line).map_err(at_line)? {
                Line::Row { headword, roots } => {
                    let old = self.own.get(&headword).map(String::as_str);
                    let roots = own_rows::merge(&headword, &roots, old).map_err(at_line)?;
                    self.own.insert(headword, roots);
                    has_rows = true;
                }
                // Above the first row it is a title.
                Line::Lone if has_rows => return Err(at_line(Fault::NoRoots)),
                Line::Lone | Line::Skipped => {}
            }
        }
        if has_rows { Ok(()) } else { Err(Error::at_line(origin, 1, Fault::NoRoots)) }
    }

    pub(crate) fn entry(&self, headword: &str) -> Option<Entry<'_>> {
        let bundled = BUNDLED.get(headword);
        let Some((headword, roots)) = self.own.get_key_value(headword) else { return bundled };
        // A new word is most likely a creature.
        Some(Entry { headword, roots, ..bundled.unwrap_or(Entry { headword, kind: Kind::Myth, types: "", roots }) })
    }

    /// The row for a lower-case word or pair of words, in any inflection.
    pub(crate) fn find(&self, word: &str) -> Option<Found<'_>> {
        let irregular = INFLECTIONS.get(word.as_bytes()).map(String::from);
        let forms: Vec<_> = [word.to_owned()].into_iter().chain(irregular).chain(stems(word, &INFLECTING)).collect();
        if let Some(entry) = forms.iter().find_map(|form| self.entry(form)) {
            return Some(Found { entry, is_exact: true });
        }
        let derived = stems(word, &DERIVING);
        let related = |form: &String| self.entry(RELATED.get(form.as_bytes())?);
        let by_stem = || derived.iter().find_map(|stem| self.entry(stem).or_else(|| related(stem)));
        forms.iter().find_map(related).or_else(by_stem).map(|entry| Found { entry, is_exact: false })
    }
}

/// `word` and what it may be an inflection of.
pub fn base_forms(word: &str) -> impl Iterator<Item = String> {
    [word.to_owned()].into_iter().chain(stems(word, &INFLECTING))
}

/// What `word` may be without one of `endings`.
fn stems(word: &str, endings: &[(&str, &str)]) -> Vec<String> {
    const SHORTEST_STEM: usize = 3;
    let mut stems = Vec::new();
    for (ending, replacement) in endings {
        let Some(stem) = word.strip_suffix(ending) else { continue };
        stems.push(format!("{stem}{replacement}"));
        // As in `digging`.
        if let [.., before, last] = stem.as_bytes()
            && before == last
            && last.is_ascii()
        {
            stems.push(stem[..stem.len() - 1].into());
        }
    }
    stems.retain(|stem| stem.len() >= SHORTEST_STEM);
    stems
}
