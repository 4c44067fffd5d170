//! Selecting by generation and by type.

use std::{ops::RangeInclusive, str::FromStr};

use crate::corpus::Entry;

/// Generations, written like `1-3,9`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generations(Vec<RangeInclusive<u32>>);

impl FromStr for Generations {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (0 < first && first <= last).then_some(first..=last)
        };
        let ranges = list.split(',').map(range).collect::<Option<_>>();
        ranges.map(Self).ok_or_else(|| "expected generations from 1 up, such as 1-3,9".into())
    }
}

/// Which entries to keep. The default keeps all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Only these generations.
    pub generations: Option<Generations>,
    /// Only entries with at least one of these types.
    pub types: Vec<String>,
}

impl Selection {
    pub(super) fn keeps(&self, entry: &Entry) -> bool {
        let is_in = |ranges: &Generations| {
            entry.generation.is_some_and(|number| ranges.0.iter().any(|range| range.contains(&number)))
        };
        self.generations.as_ref().is_none_or(is_in)
            && (self.types.is_empty() || self.types.iter().any(|wanted| has_type(entry.types, wanted)))
    }
}

pub(super) fn has_type(types: &str, wanted: &str) -> bool {
    types.split('/').any(|kind| kind.eq_ignore_ascii_case(wanted.trim()))
}
