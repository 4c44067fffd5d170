//! Finds whether any known name is within a few edits of another.

use std::ops::Range;

use crate::Names;

/// A name cut into `edits + 1` pieces keeps one of them whole through that many edits, so only the names that share a
/// piece need comparing (Li, Deng, Wang and Feng 2011, Pass-Join).
pub struct Neighbours {
    edits: usize,
    names: Names,
    /// By the hash of a piece: the [`letter_set`] and the index of each name that has it.
    buckets: Vec<Vec<(u32, u32)>>,
}

/// A bit for each character. One edit changes at most two bits, which rules out most candidates at once.
pub fn letter_set(letters: impl Iterator<Item = char>) -> u32 {
    letters.fold(0, |set, letter| set | 1 << (letter as u32 % 32))
}

/// The fewest edits that can lie between names with these letter sets.
pub fn fewest_edits(one: u32, other: u32) -> usize {
    (one & !other).count_ones().max((other & !one).count_ones()) as usize
}

impl Neighbours {
    /// An index with room for about `capacity` names.
    pub fn new(edits: usize, capacity: usize) -> Self {
        Self {
            edits,
            names: Names::default(),
            buckets: vec![Vec::new(); (4 * capacity).clamp(64, 1 << 18).next_power_of_two()],
        }
    }

    fn piece(&self, length: usize, nth: usize) -> Range<usize> {
        // Halves are the usual case, and need no division.
        let cut = |nth| if self.edits == 1 { length * nth / 2 } else { length * nth / (self.edits + 1) };
        cut(nth)..cut(nth + 1)
    }

    fn bucket(&self, length: usize, nth: usize, piece: &[char]) -> usize {
        let mix = |hash: u64, value: u64| (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = piece.iter().fold(mix(0, (length * 16 + nth) as u64), |hash, &letter| mix(hash, letter.into()));
        (hash >> 40) as usize & (self.buckets.len() - 1)
    }

    pub fn extend<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        let mut letters = Vec::new();
        for name in names {
            letters.clear();
            letters.extend(name.chars());
            for nth in 0..=self.edits {
                let bucket = self.bucket(letters.len(), nth, &letters[self.piece(letters.len(), nth)]);
                self.buckets[bucket].push((letter_set(name.chars()), self.names.len() as u32));
            }
            self.names.push(name);
        }
    }

    /// A known name within the index's number of edits of `letters`.
    pub fn find(&self, letters: &[char]) -> Option<&str> {
        let (edits, set) = (self.edits, letter_set(letters.iter().copied()));
        for length in letters.len().saturating_sub(edits)..=letters.len() + edits {
            for nth in 0..=edits {
                // At most `nth` edits come before the first whole piece, and the rest after it.
                let piece = self.piece(length, nth);
                let from_end = (piece.start + letters.len()) as isize - length as isize;
                let first = (piece.start as isize - nth as isize).max(from_end - (edits - nth) as isize).max(0);
                let last = ((piece.start + nth) as isize).min(from_end + (edits - nth) as isize);
                for window in
                    (first..=last).filter_map(|start| letters.get(start as usize..start as usize + piece.len()))
                {
                    let likely = self.buckets[self.bucket(length, nth, window)]
                        .iter()
                        .filter(|(other, _)| fewest_edits(set, *other) <= edits);
                    let mut names = likely.map(|&(_, index)| self.names.get(index as usize));
                    if let Some(name) = names.find(|name| is_within(letters, name, edits)) {
                        return Some(name);
                    }
                }
            }
        }
        None
    }
}

/// Whether the Levenshtein distance is at most `edits`. For so few, trying each edit beats filling a table.
fn is_within(mut letters: &[char], name: &str, edits: usize) -> bool {
    let mut rest = name.chars();
    loop {
        let before = rest.as_str();
        match (letters.split_first(), rest.next()) {
            (Some((&one, tail)), Some(other)) if one == other => letters = tail,
            (Some((_, tail)), Some(_)) => {
                let fewer = |letters, name| edits > 0 && is_within(letters, name, edits - 1);
                return fewer(tail, rest.as_str()) || fewer(tail, before) || fewer(letters, rest.as_str());
            }
            _ => return letters.len() + before.chars().count() <= edits,
        }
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
