//! What is known about words: which are English, which are offensive, how they sound and what they evoke.

#[cfg(feature = "puns")]
mod bundled;
mod elements;
#[cfg(feature = "puns")]
mod entries;
mod fingerprints;
#[cfg(feature = "puns")]
mod fragments;
#[cfg(feature = "puns")]
mod lookup;
mod offence;
#[cfg(feature = "puns")]
mod own_rows;
mod patterns;
#[cfg(feature = "puns")]
mod phones;
#[cfg(feature = "networks")]
mod runs;
#[cfg(feature = "puns")]
mod sounds;
#[cfg(feature = "puns")]
mod table;
mod word_set;

pub use elements::Element;
pub use offence::{Anchor, Blocklist, Spellings, obscene_words};
#[cfg(feature = "networks")]
pub use runs::{Code, Known, Recent, Runs};
use word_set::WordSet;

#[cfg(feature = "puns")]
pub use self::{
    bundled::{BUNDLED, HEADWORD_CLAIM, TIER_CLAIMS, claims_on},
    entries::{Age, Entry, Kind},
    fragments::LONGEST_RUN,
    lookup::{Found, Lexicon, base_forms},
    phones::{LIKENESS, Likeness, Phone, Stress},
    sounds::{Pronunciation, is_word, pronounce},
    table::Table,
};

static WORDS: &WordSet = &WordSet(*include_bytes!(concat!(env!("OUT_DIR"), "/english.words")));
static HARMLESS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/harmless.words"));

/// Whether a lower-case `name` is a plain English word, in either spelling, or a well-known proper noun.
pub fn is_english(name: &str) -> bool {
    is_word_or_name(name.as_bytes())
}

fn is_word_or_name(word: &[u8]) -> bool {
    WORDS.contains(word)
}

/// Whether `word` is one of those that hold an offensive word and give no offence, as `cocoon` is.
fn is_harmless(word: &[u8]) -> bool {
    fingerprints::get(HARMLESS, word).is_some()
}

/// The binary logarithm of the weight of the English words that have `fragment`, such as `^thun`. For a whole word,
/// such as `^thunder$`, that is its commonness from 0 to 7.
#[cfg(feature = "puns")]
pub fn fragment_weight(fragment: &[u8]) -> Option<f32> {
    static FRAGMENTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/english.fragments"));
    fingerprints::get(FRAGMENTS, fragment).map(|stored| f32::from(stored) / fragments::STEPS_PER_BIT)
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
