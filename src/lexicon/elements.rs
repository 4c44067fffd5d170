//! The 18 types, and the roots that evoke each.

use std::str::FromStr;

use crate::{Error, Result};

/// A type, a tab, and its roots. A root that ends in `-` cannot end a name.
const TABLE: &str = include_str!("../../data/elements.tsv");

/// One of the 18 types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    name: &'static str,
    roots: &'static str,
}

/// A word, or the start of one, that evokes an element.
pub struct Root {
    pub text: &'static str,
    /// As `blaze` can, and `blaz` cannot.
    pub can_end_name: bool,
}

impl Element {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.lines().filter_map(|row| row.split_once('\t')).map(|(name, roots)| Self { name, roots })
    }

    /// The type called `given`, in any letter case.
    pub fn named(given: &str) -> Option<Self> {
        Self::all().find(|element| element.name.eq_ignore_ascii_case(given.trim()))
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn roots(self) -> impl Iterator<Item = Root> {
        let parse = |root: &'static str| Root { text: root.trim_end_matches('-'), can_end_name: !root.ends_with('-') };
        self.roots.split_whitespace().map(parse)
    }
}

impl FromStr for Element {
    type Err = Error;

    fn from_str(given: &str) -> Result<Self> {
        Self::named(given)
            .ok_or_else(|| Error::UnknownElement { given: given.into(), known: Self::all().map(Self::name).collect() })
    }
}
