//! How long the names of a corpus are.

use std::ops::RangeInclusive;

use crate::{Names, limits};

/// In characters.
pub(crate) struct Lengths {
    pub range: RangeInclusive<usize>,
    pub median: usize,
    /// By length, the share of a chain's names to keep. A chain has no sense of length, and spells far more stubs and
    /// run-ons than the corpus has.
    pub odds: Vec<f32>,
}

impl Lengths {
    pub fn of(names: &Names) -> Self {
        let mut counts = [0; limits::NAME_CHARS + 1];
        names.iter().for_each(|name| counts[name.chars().count().min(limits::NAME_CHARS)] += 1);
        let (is_used, mut so_far) = (|&count: &usize| count > 0, 0);
        let median = counts.iter().position(|count| {
            so_far += count;
            so_far > names.len() / 2
        });
        let most = counts.iter().copied().fold(1, usize::max) as f32;
        Self {
            range: counts.iter().position(is_used).unwrap_or(0)..=counts.iter().rposition(is_used).unwrap_or(0),
            median: median.unwrap_or(0),
            odds: counts.iter().map(|&count| (2.5 * count as f32 / most).clamp(0.05, 1.0)).collect(),
        }
    }

    /// Whether most names have four characters or fewer, as in Chinese and Korean. Nearly every such name is one edit
    /// from another.
    pub fn are_very_short(&self) -> bool {
        self.median <= 4
    }
}
