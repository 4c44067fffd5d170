//! The cleaned names that every later stage learns from.

mod lengths;
mod make;
mod split;
#[cfg(feature = "files")]
mod write;

pub(crate) use lengths::Lengths;
pub use split::Split;

use crate::{
    Names,
    clean::Cleaned,
    listing::Entry,
    text::{Capitals, NameSet},
};

/// Distinct names in training spelling; never none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corpus {
    cleaned: Cleaned,
    /// Whether it is the built-in one, and not from a user's list.
    is_built_in: bool,
    /// Whether it is the built-in one in English.
    is_english_species: bool,
    has_selection: bool,
    official_unselected: Names,
}

impl Corpus {
    /// The names in training spelling.
    pub fn texts(&self) -> &Names {
        &self.cleaned.texts
    }

    /// Real names that a selection left out, or that the rules respelled. They are not learned from, and not passed off as new either.
    pub fn unselected(&self) -> &Names {
        &self.cleaned.unselected
    }

    /// The official names that it does not have: unselected species and, after a fetch, those of other languages.
    pub(crate) fn official_unselected(&self) -> &Names {
        &self.official_unselected
    }

    pub(crate) fn is_english_species(&self) -> bool {
        self.is_english_species
    }

    pub(crate) fn is_whole_english_species(&self) -> bool {
        self.is_english_species && !self.has_selection
    }

    pub(crate) fn capitals(&self) -> Capitals {
        if self.is_built_in { Capitals::default() } else { Capitals::of(&self.cleaned.details.names) }
    }

    /// Whether all that it knows about its names is public.
    #[cfg(feature = "quiz")]
    pub(crate) fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// Each unselected name with the one that it evolves from, which may link two selected ones.
    fn unselected_lineage(&self) -> impl Iterator<Item = (&str, &str)> {
        self.cleaned.unselected.iter().zip(self.cleaned.unselected_parents.iter())
    }

    /// The name at `index` with what is known about it.
    pub fn entry(&self, index: usize) -> Entry<'_> {
        self.cleaned.details.entry(index, self.cleaned.texts.get(index))
    }

    /// Every name with what is known about it.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        (0..self.cleaned.texts.len()).map(|index| self.entry(index))
    }

    /// For each name, the index of the one that it evolves from.
    pub fn parents(&self) -> Vec<Option<usize>> {
        if self.cleaned.details.parents.is_empty() {
            return vec![None; self.cleaned.texts.len()];
        }
        let texts: NameSet = self.cleaned.texts.iter().collect();
        self.entries().map(|entry| texts.position(entry.evolves_from)).collect()
    }
}
