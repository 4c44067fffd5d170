//! The words that no name may hold.
//!
//! A name is searched by its sound, so that `Phucky` needs no entry of its own. What is found is excused if it lies
//! wholly within a harmless word, as in `Nightor` and `Titanaut`. For a near miss, any English word is harmless.

use std::ops::Range;

use aho_corasick::AhoCorasick;

use super::{
    is_harmless, is_word_or_name,
    patterns::{self, Gravity, sounds},
};
use crate::{Error, Field, Names, Result, error::Unit, limits, text};

static PATTERNS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/offensive.patterns"));
/// No harmless word is longer.
const LONGEST_HARMLESS: usize = 16;

/// The offensive words that are plain enough for a misspelling, such as `Annal` or `Ponis`, to be read as one.
pub fn obscene_words() -> impl Iterator<Item = &'static str> {
    let is_plain = |entry: &&str| (4..=8).contains(&entry.len()) && !entry.contains(['^', '$']);
    include_str!("../../data/obscene.txt").lines().filter(is_plain)
}

/// Where a piece of text is bound to stand in a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    End,
    Anywhere,
}

/// Offensive words, and those that the user adds.
#[derive(Default)]
pub struct Blocklist {
    /// Found by their spelling alone, and never excused.
    added: Option<AhoCorasick>,
}

/// Buffers that outlive one search.
#[derive(Default)]
pub struct Spellings {
    /// The name with a space at each edge of a word, and with accents taken off Latin letters.
    marked: String,
    sounded: Vec<u8>,
}

impl Blocklist {
    /// Blocks `added` anywhere in a name.
    pub fn new(added: &Names) -> Result<Self> {
        let mut words = Vec::new();
        let mut marked = String::new();
        for word in added.iter() {
            mark(&text::normalize(word), &mut marked);
            words.extend(Some(marked.trim().to_owned()).filter(|word| !word.is_empty()));
        }
        if words.is_empty() {
            return Ok(Self::default());
        }
        let too_large = |_| Error::PastLimit { field: Field::Block, limit: limits::FILE_BYTES, unit: Unit::Bytes };
        Ok(Self { added: Some(AhoCorasick::new(words).map_err(too_large)?) })
    }

    /// `name` is in lower case. `is_asked_for` tells whether the user chose the letters at some indices.
    pub fn blocks(&self, name: &str, is_asked_for: impl Fn(Range<usize>) -> bool, spellings: &mut Spellings) -> bool {
        mark(name, &mut spellings.marked);
        // The marked spelling begins with a space, and may have two letters for one that is accented.
        let index = |place: usize| (place - 1).min(name.chars().count());
        if self.finds(spellings, |found| is_asked_for(index(found.start)..index(found.end))) {
            return true;
        }
        // A space hides nothing offensive: `Shi Ton`.
        let words = spellings.marked.trim_ascii();
        if !words.as_bytes().contains(&b' ') {
            return false;
        }
        spellings.marked = format!(" {} ", words.replace(' ', ""));
        self.finds(spellings, |_| true)
    }

    /// Whether `piece` is blocked at `anchor`, whatever else the name has.
    pub fn blocks_piece(&self, piece: &str, anchor: Anchor) -> bool {
        let mut spellings = Spellings::default();
        mark(piece, &mut spellings.marked);
        if anchor != Anchor::End {
            spellings.marked.pop();
        }
        if anchor != Anchor::Start {
            spellings.marked.remove(0);
        }
        self.finds(&mut spellings, |_| true)
    }

    fn finds(&self, spellings: &mut Spellings, excuses_near_miss: impl Fn(Range<usize>) -> bool) -> bool {
        let Spellings { marked, sounded } = spellings;
        if self.added.as_ref().is_some_and(|added| added.is_match(marked.as_str())) {
            return true;
        }
        sounded.clear();
        sounded.extend(sounds(marked));
        let marked = marked.as_bytes();
        patterns::any(PATTERNS, sounded, |found, gravity| {
            // An entry that is tied to an edge has the space in it.
            let first = found.start + usize::from(marked[found.start] == b' ');
            let last = found.end - usize::from(marked[found.end - 1] == b' ');
            let mut around = stretches_around(marked, first..last);
            if gravity == Gravity::Offensive {
                return !around.any(is_harmless);
            }
            let is_longer_word = |word: &[u8]| word.len() > last - first && is_word_or_name(word);
            !around.any(|word| is_longer_word(word) || is_harmless(word)) && !excuses_near_miss(first..last)
        })
    }
}

fn mark(name: &str, marked: &mut String) {
    marked.clear();
    marked.push(' ');
    for letter in name.chars() {
        match letter {
            'a'..='z' => marked.push(letter),
            'À'..='ɏ' => marked.push_str(&text::latin(letter)),
            _ => marked.push(if text::is_letter(letter) { letter } else { ' ' }),
        }
    }
    marked.push(' ');
}

/// Each stretch of `text` that holds `inner` and could be a word.
fn stretches_around(text: &[u8], inner: Range<usize>) -> impl Iterator<Item = &[u8]> {
    (inner.end.saturating_sub(LONGEST_HARMLESS)..=inner.start).flat_map(move |start| {
        let furthest = text.len().min(start + LONGEST_HARMLESS);
        (inner.end..=furthest).map(move |end| &text[start..end])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blocked<'a>(list: &Blocklist, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
        names.into_iter().filter(|name| list.blocks(name, |_| false, &mut Spellings::default())).collect()
    }

    #[test]
    fn stems_sound_alikes_and_split_words_are_blocked() {
        let names = [
            "fuckachu",
            "dumbass",
            "bullshîtor",
            "iron slut",
            "hitlor",
            "phucky",
            "snigron",
            "mantard",
            "pedorus",
            "shi ton",
            "kuntle",
            "shytle",
            "titanus",
            "grasshit",
            "sphitler",
            "chiink",
            "fuuckle",
        ];
        assert_eq!(blocked(&Blocklist::default(), names), names);
    }

    #[test]
    fn a_harmless_word_is_not_blamed_for_what_lies_within_it() {
        let list = Blocklist::default();
        assert_eq!(blocked(&list, ["nightor", "titanaut", "cocoonix", "mowgrass", "grapeon", "pikachu"]), [""; 0]);
        assert!(!list.blocks_piece("night", Anchor::Start) && !list.blocks_piece("grass", Anchor::End));
        assert!(list.blocks_piece("ass", Anchor::End) && !list.blocks_piece("ass", Anchor::Anywhere));
    }

    #[test]
    fn a_near_miss_is_excused_by_any_word_or_by_asking_for_it() {
        let list = Blocklist::default();
        assert_eq!(blocked(&list, ["rapod", "rapidox", "magina", "flitler"]), ["rapod", "magina", "flitler"]);
        assert!(!list.blocks("rapod", |letters| letters == (0..4), &mut Spellings::default()));
        assert!(!list.blocks_piece("rapo", Anchor::Start));
    }

    #[test]
    fn an_added_word_is_blocked_as_spelled_and_never_excused() {
        let list = Blocklist::new(&["Grump", "nigh", "cat"].into_iter().collect()).unwrap();
        assert_eq!(blocked(&list, ["grumpig", "nightor", "katron", "gru mpo"]), ["grumpig", "nightor", "gru mpo"]);
    }

    #[test]
    #[cfg(feature = "species")]
    fn at_most_three_species_in_a_hundred_are_blocked() {
        let species = crate::Corpus::species();
        let tripped = blocked(&Blocklist::default(), species.texts().iter());
        assert!(100 * tripped.len() <= 3 * species.texts().len(), "{tripped:?}");
    }

    #[test]
    #[cfg(feature = "puns")]
    fn the_lexicon_is_clean() {
        let entries = &crate::lexicon::BUNDLED.entries;
        let roots = entries.iter().flat_map(|entry| entry.roots().map(|root| root.text).chain([entry.headword]));
        // A headword of several words, such as `sperm whale`, is never part of a name.
        assert_eq!(blocked(&Blocklist::default(), roots.filter(|root| !root.contains(' '))), [""; 0]);
    }
}
