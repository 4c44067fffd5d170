//! Selecting by generation and by type.

use std::{ops::RangeInclusive, str::FromStr};

use crate::{Error, Result, listing::Entry};

/// Generations, written like `1-3,9`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generations(Vec<RangeInclusive<u32>>);

impl Generations {
    fn contains(&self, generation: u32) -> bool {
        let Self(ranges) = self;
        ranges.iter().any(|range| range.contains(&generation))
    }
}

impl FromStr for Generations {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self> {
        let ranges = list.split(',').map(parse_range).collect::<Option<_>>();
        ranges.map(Self).ok_or_else(|| Error::InvalidGenerations { given: list.into() })
    }
}

/// `1-3`, or `9` alone.
fn parse_range(part: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = part.split_once('-').unwrap_or((part, part));
    let first = first.trim().parse().ok()?;
    let last = last.trim().parse().ok()?;
    (0 < first && first <= last).then_some(first..=last)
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
        let generation_fits = match &self.generations {
            Some(wanted) => entry.generation.is_some_and(|generation| wanted.contains(generation)),
            None => true,
        };
        let type_fits = || self.types.is_empty() || self.types.iter().any(|wanted| entry.types.contains(wanted));
        generation_fits && type_fits()
    }
}
