//! Finds whether any known name is within a few edits of another.

use std::ops::{Range, RangeInclusive};

use foldhash::HashMap;

use super::{
    Names,
    distance::{LetterSet, is_within},
};

/// A name cut into `edits + 1` segments keeps one of them whole through that many edits, so only the names that share a
/// segment need comparing (Li, Deng, Wang and Feng 2011, Pass-Join).
pub struct Neighbours {
    edits: usize,
    names: Names,
    /// By the hash of a segment: where the names that have it start in `holders`, and one more for the end of the last.
    starts: Vec<u32>,
    holders: Vec<Holder>,
    /// The same for names that were added later.
    added: HashMap<usize, Vec<Holder>>,
}

/// The letters and the index of a name.
type Holder = (LetterSet, u32);

impl Neighbours {
    pub fn new(edits: usize, names: Names) -> Self {
        let buckets = (16 * names.len()).clamp(1 << 12, 1 << 18).next_power_of_two();
        let mut index =
            Self { edits, names, starts: vec![0; buckets + 1], holders: Vec::new(), added: HashMap::default() };
        let mut segments = Vec::with_capacity(index.names.len() * (edits + 1));
        let mut letters = Vec::new();
        for number in 0..index.names.len() {
            index.each_segment(number, &mut letters, |bucket, holder| segments.push((bucket as u32, holder)));
        }

        // A counting sort, from the back so that each bucket's end moves down to its start.
        segments.iter().for_each(|&(bucket, _)| index.starts[bucket as usize] += 1);
        for bucket in 1..=buckets {
            index.starts[bucket] += index.starts[bucket - 1];
        }
        index.holders.resize(segments.len(), Holder::default());
        for &(bucket, holder) in segments.iter().rev() {
            index.starts[bucket as usize] -= 1;
            index.holders[index.starts[bucket as usize] as usize] = holder;
        }
        index
    }

    #[cfg(feature = "dex")]
    pub fn edits(&self) -> usize {
        self.edits
    }

    #[cfg(any(feature = "dex", test))]
    pub fn add(&mut self, name: &str) {
        self.names.push(name);
        let mut added = std::mem::take(&mut self.added);
        self.each_segment(self.names.len() - 1, &mut Vec::new(), |bucket, holder| {
            added.entry(bucket).or_default().push(holder)
        });
        self.added = added;
    }

    /// Calls `visit` with the bucket of each segment of the name at `number`. `letters` is a buffer.
    fn each_segment(&self, number: usize, letters: &mut Vec<char>, mut visit: impl FnMut(usize, Holder)) {
        letters.clear();
        letters.extend(self.names.get(number).chars());
        let holder = (LetterSet::of(letters.iter().copied()), number as u32);
        for nth in 0..=self.edits {
            visit(self.bucket(letters.len(), nth, &letters[self.segment(letters.len(), nth)]), holder);
        }
    }

    /// A known name within the index's number of edits of `letters`.
    pub fn find(&self, letters: &[char]) -> Option<&str> {
        let own_set = LetterSet::of(letters.iter().copied());
        for length in letters.len().saturating_sub(self.edits)..=letters.len() + self.edits {
            for nth in 0..=self.edits {
                let segment = self.segment(length, nth);
                for start in self.places(segment.start, nth, letters.len() as isize - length as isize) {
                    let Some(window) = letters.get(start as usize..start as usize + segment.len()) else { continue };
                    if let Some(name) = self.find_in(self.bucket(length, nth, window), letters, own_set) {
                        return Some(name);
                    }
                }
            }
        }
        None
    }

    #[inline]
    fn find_in(&self, bucket: usize, letters: &[char], own_set: LetterSet) -> Option<&str> {
        let if_near = |&(set, number): &Holder| {
            let name = (own_set.fewest_edits(set) <= self.edits).then(|| self.names.get(number as usize))?;
            is_within(letters, name, self.edits).then_some(name)
        };
        let holders = &self.holders[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        holders.iter().find_map(if_near).or_else(|| self.added.get(&bucket)?.iter().find_map(if_near))
    }

    /// The `nth` segment of a name of `length` characters.
    fn segment(&self, length: usize, nth: usize) -> Range<usize> {
        // Halves are the usual case, and need no division.
        let cut = |nth| if self.edits == 1 { length * nth / 2 } else { length * nth / (self.edits + 1) };
        cut(nth)..cut(nth + 1)
    }

    /// Where the `nth` segment of a known name can have moved from `start`, in a name that is `growth` characters
    /// longer. If it is the first whole one, at most `nth` edits come before it and the rest after it.
    fn places(&self, start: usize, nth: usize, growth: isize) -> RangeInclusive<isize> {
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
        (hash >> 40) as usize & (self.starts.len() - 2)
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
            let mut index = Neighbours::new(edits, known.iter().skip(2).collect());
            known[..2].iter().for_each(|name| index.add(name));
            for name in (0..2000).map(|_| word()) {
                let expected = known.iter().any(|other| strsim::levenshtein(&name, other) <= edits);
                assert_eq!(index.find(&name.chars().collect::<Vec<_>>()).is_some(), expected, "{name}, {edits} edits");
            }
        }
    }
}
