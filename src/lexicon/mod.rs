//! What is known about words: which are English, which are offensive, and which evoke a type.

mod elements;
mod fingerprints;
mod offence;
#[cfg(feature = "networks")]
mod runs;

pub use elements::Element;
pub use offence::{Anchor, Blocklist};
#[cfg(feature = "networks")]
pub use runs::{Code, Known, Recent, Runs};

/// Whether a lower-case `name` is a plain English word.
pub fn is_english(name: &str) -> bool {
    fingerprints::contains(include_bytes!(concat!(env!("OUT_DIR"), "/english.words")), name)
}

/// The runs of letters in English words.
#[cfg(feature = "networks")]
pub fn english_runs() -> Runs {
    Runs::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/english.runs")))
}

#[cfg(all(test, feature = "networks"))]
mod tests {
    /// A saved blend is scored against this table and does not hold it, so a new word list must not change it.
    #[test]
    fn the_english_runs_are_those_that_saved_blends_rely_on() {
        assert_eq!(xxhash_rust::xxh3::xxh3_64(&super::english_runs().to_bytes()), 0xa714_5b09_54cf_246c);
    }
}
