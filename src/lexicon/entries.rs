//! The rows of the lexicon: `sheep [normal]: lamb< ram> wool | fleece mutton | shepherd`.

use super::table::Table;

/// What sort of thing a headword is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Animal,
    Myth,
    /// A plant or a food.
    Plant,
    Object,
    Person,
    /// Weather, a place, a material, a part of the body, a pastime.
    Setting,
    /// A mood, a colour or another quality.
    Quality,
    Action,
    /// One of the 18 types.
    Element,
}

/// The stage of a line that a root suits best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Age {
    Young,
    Any,
    Mighty,
}

impl Age {
    /// That of a word which its row does not mark, by what it suggests anywhere.
    pub fn of(word: &str) -> Self {
        const AGES: Table = Table(include_str!("../../data/words/ages.tsv"));
        match AGES.get(word.as_bytes()) {
            Some("<") => Self::Young,
            Some(_) => Self::Mighty,
            None => Self::Any,
        }
    }
}

/// A headword and its roots.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub headword: &'a str,
    pub kind: Kind,
    /// The types that it suits, between spaces.
    pub(super) types: &'a str,
    pub(super) roots: &'a str,
}

/// A word that evokes a headword.
#[derive(Clone, Copy, Debug)]
pub struct Root<'a> {
    pub text: &'a str,
    /// From 0, for those that bring the headword to mind at once, to 2.
    pub tier: usize,
    pub age: Age,
}

impl<'a> Entry<'a> {
    /// A row in the bundled spelling; None for a comment or a blank line.
    pub(super) fn parse(row: &'a str, kind: Kind) -> Option<Self> {
        let (head, roots) = row.split_once(':').filter(|_| !row.starts_with('#'))?;
        let (headword, types) = head.split_once('[').unwrap_or((head, ""));
        Some(Self { headword: headword.trim(), kind, types: types.trim_end_matches(']'), roots })
    }

    pub fn suits(&self, element: &str) -> bool {
        self.types.split(' ').any(|own| own == element)
    }

    #[cfg(feature = "dex")]
    pub fn suits_best(&self, element: &str) -> bool {
        self.types.starts_with(element)
    }

    /// The types that it suits, best first.
    #[cfg(feature = "dex")]
    pub fn elements(&self) -> impl Iterator<Item = super::Element> + use<'a> {
        self.types.split(' ').filter_map(super::Element::named)
    }

    /// Nearest first.
    pub fn roots(&self) -> impl Iterator<Item = Root<'a>> + use<'a> {
        self.roots.split('|').enumerate().flat_map(|(tier, words)| {
            words.split_ascii_whitespace().map(move |word| {
                let (text, age) = match (word.strip_suffix('<'), word.strip_suffix('>')) {
                    (Some(text), _) => (text, Age::Young),
                    (_, Some(text)) => (text, Age::Mighty),
                    _ => (word, Age::Any),
                };
                Root { text, tier: tier.min(2), age }
            })
        })
    }
}
