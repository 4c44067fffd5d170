//! How long the names of a corpus are.

use std::ops::RangeInclusive;

use crate::{Names, limits};

/// A length is thinned out if it is less than this share as common as the commonest, but never below the least rate.
/// Rules of thumb.
const COMMON_ENOUGH: f32 = 0.4;
const LEAST_KEEP_RATE: f32 = 0.05;

/// In characters.
pub(crate) struct Lengths {
    pub range: RangeInclusive<usize>,
    pub median: usize,
    /// By length, the share of a chain's names to keep. A chain has no sense of length, and spells far more stubs and
    /// run-ons than the corpus has.
    pub keep_rates: Vec<f32>,
}

impl Lengths {
    pub fn of(names: &Names) -> Self {
        let mut counts = [0; limits::NAME_CHARS + 1];
        for name in names.iter() {
            counts[name.chars().count().min(limits::NAME_CHARS)] += 1;
        }
        let shortest = counts.iter().position(|&count| count > 0).unwrap_or(0);
        let longest = counts.iter().rposition(|&count| count > 0).unwrap_or(0);

        let mut so_far = 0;
        let median = counts.iter().position(|count| {
            so_far += count;
            so_far > names.len() / 2
        });

        let commonest = counts.iter().copied().fold(1, usize::max) as f32;
        let keep_rate = |&count: &usize| (COMMON_ENOUGH.recip() * count as f32 / commonest).clamp(LEAST_KEEP_RATE, 1.0);
        Self {
            range: shortest..=longest,
            median: median.unwrap_or(0),
            keep_rates: counts.iter().map(keep_rate).collect(),
        }
    }

    /// Whether no name has more than seven characters, which leaves little room beside a piece of another.
    pub fn are_all_short(&self) -> bool {
        *self.range.end() <= 7
    }

    /// Whether most names have four characters or fewer, as in Chinese and Korean. Nearly every such name is one edit
    /// from another.
    pub fn are_very_short(&self) -> bool {
        self.median <= 4
    }
}
