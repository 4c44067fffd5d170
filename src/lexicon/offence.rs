//! The words that no name may hold.
//!
//! A name is searched by its sound, so that `Phucky` needs no entry of its own. What is found is excused if it lies
//! wholly within a harmless word, as in `Nightor` and `Titanaut`.

use std::{ops::Range, sync::LazyLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind, BuildError};

use super::is_harmless;
use crate::{Error, Field, Names, Result, error::Unit, limits, text};

/// Between spaces. `^` and `$` tie an entry to the start and the end of a word in the name, and `#` begins a comment.
const LISTS: [&str; 2] = [include_str!("../../data/obscene.txt"), include_str!("../../data/stems.txt")];
/// No harmless word is longer.
const LONGEST_HARMLESS: usize = 16;

static OFFENSIVE: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let lines = LISTS.into_iter().flat_map(str::lines).filter(|line| !line.starts_with('#'));
    let entries = lines.flat_map(str::split_whitespace).map(|entry| entry.replace(['^', '$'], " "));
    let spellings = entries.flat_map(|entry| [entry.contains('f').then(|| entry.replace('f', "ph")), Some(entry)]);
    searcher(spellings.flatten().map(|spelling| sounds(&spelling).collect::<Vec<_>>())).expect("the lists are small")
});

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
        LazyLock::force(&OFFENSIVE);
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
        Ok(Self { added: Some(searcher(words).map_err(too_large)?) })
    }

    /// `name` is in lower case.
    pub fn blocks(&self, name: &str, spellings: &mut Spellings) -> bool {
        mark(name, &mut spellings.marked);
        if self.finds(spellings) {
            return true;
        }
        // A space hides nothing: `Shi Ton`.
        let words = spellings.marked.trim();
        if !words.contains(' ') {
            return false;
        }
        spellings.marked = format!(" {} ", words.replace(' ', ""));
        self.finds(spellings)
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
        self.finds(&mut spellings)
    }

    fn finds(&self, Spellings { marked, sounded }: &mut Spellings) -> bool {
        if self.added.as_ref().is_some_and(|added| added.is_match(marked.as_str())) {
            return true;
        }
        sounded.clear();
        sounded.extend(sounds(marked));
        OFFENSIVE
            .find_overlapping_iter(&sounded[..])
            .any(|found| !is_in_harmless_word(marked.as_bytes(), found.range()))
    }
}

/// Of the kind that is quickest to build, since most runs check only a few names.
fn searcher(words: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<AhoCorasick, BuildError> {
    AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).prefilter(false).build(words)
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

/// A byte for each byte of `text`, the same for letters that sound the same.
fn sounds(text: &str) -> impl Iterator<Item = u8> {
    let letters = text.as_bytes();
    (0..letters.len()).map(move |index| {
        let next = letters.get(index + 1).copied().unwrap_or_default();
        match (letters[index], next) {
            (b'c', b'e' | b'h' | b'i' | b'y') => b'c',
            (b'c' | b'q', _) => b'k',
            (b'y', _) => b'i',
            (letter, _) => letter,
        }
    })
}

fn is_in_harmless_word(marked: &[u8], found: Range<usize>) -> bool {
    // An entry that is tied to an edge has the space in it.
    let first = found.start + usize::from(marked[found.start] == b' ');
    let last = found.end - usize::from(marked[found.end - 1] == b' ');
    (last.saturating_sub(LONGEST_HARMLESS)..=first).any(|start| {
        let furthest = marked.len().min(start + LONGEST_HARMLESS);
        (last..=furthest).any(|end| is_harmless(&marked[start..end]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blocked<'a>(list: &Blocklist, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
        names.into_iter().filter(|name| list.blocks(name, &mut Spellings::default())).collect()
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
