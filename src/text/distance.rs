//! Edit distance (Levenshtein's): the fewest letters to insert, delete or replace to turn one name into another.

use rapidfuzz::distance::levenshtein::{self, Args, BatchComparator};

use super::Names;

/// Roughly which characters a name has, a bit for each. Comparing two of these rules out most pairs of names at once.
#[derive(Clone, Copy, Default)]
pub struct LetterSet(u32);

impl LetterSet {
    pub fn of(letters: impl Iterator<Item = char>) -> Self {
        Self(letters.fold(0, |set, letter| set | 1 << (letter as u32 % u32::BITS)))
    }

    /// A lower bound on the distance: one edit adds at most one character, and removes at most one.
    pub fn fewest_edits(self, other: Self) -> usize {
        let removed = (self.0 & !other.0).count_ones();
        let added = (other.0 & !self.0).count_ones();
        removed.max(added) as usize
    }
}

#[cfg(feature = "puns")]
pub fn edit_distance(one: &[u8], other: &[u8]) -> usize {
    levenshtein::distance(one.iter().copied(), other.iter().copied())
}

/// Whether the distance is at most `edits`.
pub fn is_within(letters: &[char], name: &str, edits: usize) -> bool {
    let cutoff = Args::default().score_cutoff(edits);
    levenshtein::distance_with_args(letters.iter().copied(), name.chars(), &cutoff).is_some()
}

/// Finds the nearest of a list of names, however far away it is.
pub struct Nearest {
    names: Names,
    /// The length and the letters of each name.
    outlines: Vec<(usize, LetterSet)>,
}

impl Nearest {
    pub fn new(names: Names) -> Self {
        let outlines = names.iter().map(|name| (name.chars().count(), LetterSet::of(name.chars()))).collect();
        Self { names, outlines }
    }

    /// Of names that are equally near, the first in the list.
    pub fn to(&self, name: &str) -> &str {
        let length = name.chars().count();
        let set = LetterSet::of(name.chars());
        let comparer = BatchComparator::new(name.chars());
        let mut nearest = 0;
        let mut shortest = usize::MAX;
        for (index, &(other_length, other_set)) in self.outlines.iter().enumerate() {
            let lower_bound = length.abs_diff(other_length).max(set.fewest_edits(other_set));
            if lower_bound >= shortest {
                continue;
            }
            let distance = comparer.distance(self.names.get(index).chars());
            if distance < shortest {
                nearest = index;
                shortest = distance;
            }
        }
        self.names.get(nearest)
    }
}
