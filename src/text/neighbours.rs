//! Finds whether any known name is within a few edits of another.

use std::ops::{Range, RangeInclusive};

use super::{
    Names,
    distance::{LetterSet, is_within},
};

/// A name cut into `edits + 1` segments keeps one of them whole through that many edits, so only the names that share a
/// segment need comparing (Li, Deng, Wang and Feng 2011, Pass-Join).
pub struct Neighbours {
    edits: usize,
    names: Names,
    /// By the hash of a segment: the letters and the index of each name that has it.
    buckets: Vec<Vec<(LetterSet, u32)>>,
}

impl Neighbours {
    /// An index with room for about `capacity` names.
    pub fn new(edits: usize, capacity: usize) -> Self {
        let buckets = (4 * capacity).clamp(64, 1 << 18).next_power_of_two();
        Self { edits, names: Names::default(), buckets: vec![Vec::new(); buckets] }
    }

    #[cfg(feature = "dex")]
    pub fn edits(&self) -> usize {
        self.edits
    }

    pub fn extend<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        let mut letters = Vec::new();
        for name in names {
            letters.clear();
            letters.extend(name.chars());
            for nth in 0..=self.edits {
                let segment = &letters[self.segment(letters.len(), nth)];
                let bucket = self.bucket(letters.len(), nth, segment);
                self.buckets[bucket].push((LetterSet::of(name.chars()), self.names.len() as u32));
            }
            self.names.push(name);
        }
    }

    /// A known name within the index's number of edits of `letters`.
    pub fn find(&self, letters: &[char]) -> Option<&str> {
        let own_set = LetterSet::of(letters.iter().copied());
        for length in letters.len().saturating_sub(self.edits)..=letters.len() + self.edits {
            for nth in 0..=self.edits {
                let segment = self.segment(length, nth);
                for start in self.starts(segment.start, nth, letters.len() as isize - length as isize) {
                    let Some(window) = letters.get(start as usize..start as usize + segment.len()) else { continue };
                    for &(set, index) in &self.buckets[self.bucket(length, nth, window)] {
                        if own_set.fewest_edits(set) > self.edits {
                            continue;
                        }
                        let name = self.names.get(index as usize);
                        if is_within(letters, name, self.edits) {
                            return Some(name);
                        }
                    }
                }
            }
        }
        None
    }

    /// The `nth` segment of a name of `length` characters.
    fn segment(&self, length: usize, nth: usize) -> Range<usize> {
        // Halves are the usual case, and need no division.
        let cut = |nth| if self.edits == 1 { length * nth / 2 } else { length * nth / (self.edits + 1) };
        cut(nth)..cut(nth + 1)
    }

    /// Where the `nth` segment of a known name can have moved from `start`, in a name that is `growth` characters
    /// longer. If it is the first whole one, at most `nth` edits come before it and the rest after it.
    fn starts(&self, start: usize, nth: usize, growth: isize) -> RangeInclusive<isize> {
        let start = start as isize;
        let edits_before = nth as isize;
        let edits_after = (self.edits - nth) as isize;
        let first = (start - edits_before).max(start + growth - edits_after).max(0);
        let last = (start + edits_before).min(start + growth + edits_after);
        first..=last
    }

    fn bucket(&self, length: usize, nth: usize, segment: &[char]) -> usize {
        // Fibonacci hashing: the multiplier is 2⁶⁴ over the golden ratio, and the high bits are the well-mixed ones.
        let mix = |hash: u64, value: u64| (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = segment.iter().fold(mix(0, (length * 16 + nth) as u64), |hash, &letter| mix(hash, letter.into()));
        (hash >> 40) as usize & (self.buckets.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn agrees_with_comparing_every_pair() {
        let mut random = crate::random::stream(0, 0);
        let mut word = || {
            (0..random.random_range(1..10))
                .map(|_| ['a', 'b', 'c', 'é', '安'][random.random_range(0..5)])
                .collect::<String>()
        };
        for edits in 0..4 {
            let known: Vec<_> = (0..200 >> (2 * edits)).map(|_| word()).collect();
            let mut index = Neighbours::new(edits, known.len());
            index.extend(known.iter().map(String::as_str));
            for name in (0..2000).map(|_| word()) {
                let expected = known.iter().any(|other| strsim::levenshtein(&name, other) <= edits);
                assert_eq!(index.find(&name.chars().collect::<Vec<_>>()).is_some(), expected, "{name}, {edits} edits");
            }
        }
    }
}
