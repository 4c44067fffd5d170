//! How common pieces of English words are. `build.rs` uses this file too.
//!
//! A fragment is written with `^` and `$` for the edges of its word: `^thun`, `nder$`, `unde`, `^thunder$`.

use std::collections::BTreeMap;

/// Runs of up to this many bytes are counted wherever they stand, and beginnings and endings up to that many.
pub const LONGEST_RUN: usize = 4;
const LONGEST_EDGE: usize = 9;
/// A weight is stored as its binary logarithm, in steps this fine.
pub const STEPS_PER_BIT: f32 = 8.0;

/// Each fragment with the stored weight of the words that have it. Each level of commonness doubles a word's weight.
#[allow(dead_code, reason = "only build.rs counts them")]
pub fn count<'a>(words: impl Iterator<Item = (&'a str, u8)>) -> Vec<(String, u8)> {
    #[derive(Default)]
    struct Tally {
        words: u32,
        weight: u32,
    }
    let mut tallies = BTreeMap::<String, Tally>::new();
    for (word, commonness) in words {
        let marked = format!("^{word}$");
        for start in 0..marked.len() {
            for end in start + 2..=marked.len() {
                let edges = usize::from(start == 0) + usize::from(end == marked.len());
                if end - start <= [LONGEST_RUN, LONGEST_EDGE, usize::MAX][edges] {
                    let tally = tallies.entry(marked[start..end].into()).or_default();
                    tally.words += 1;
                    tally.weight += 1 << commonness;
                }
            }
        }
    }
    // A long beginning or ending that only one word has tells as much by being absent.
    let is_whole = |fragment: &str| fragment.starts_with('^') && fragment.ends_with('$');
    tallies.retain(|fragment, tally| tally.words > 1 || fragment.len() <= LONGEST_RUN || is_whole(fragment));
    let stored = |tally: Tally| ((tally.weight as f32).log2() * STEPS_PER_BIT).round() as u8;
    tallies.into_iter().map(|(fragment, tally)| (fragment, stored(tally))).collect()
}
