//! The words that no name may hold.

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::{Error, Field, Names, Result, error::Unit, limits, text};

/// One a line. `^` and `$` tie a word to the start and the end of a word in the name.
const OBSCENE: &str = include_str!("../../data/obscene.txt");

/// Where a piece of text is bound to stand in a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    End,
    Anywhere,
}

/// Obscene words, and those that the user adds.
pub struct Blocklist(AhoCorasick);

impl Blocklist {
    /// Blocks `added` anywhere in a name.
    pub fn new(added: &Names) -> Result<Self> {
        let mut words: Vec<_> = OBSCENE.lines().map(|word| word.replace(['^', '$'], " ")).collect();
        let mut buffer = String::new();
        for word in added.iter() {
            let word = mark_edges(&text::normalize(word), &mut buffer).trim_matches(' ');
            if !word.is_empty() {
                words.push(word.to_owned());
            }
        }
        // The kind that is quickest to build, since most runs check only a few names.
        let search = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).prefilter(false).build(words);
        let too_large = Error::PastLimit { field: Field::Block, limit: limits::FILE_BYTES, unit: Unit::Bytes };
        search.map(Self).map_err(|_| too_large)
    }

    pub fn blocks(&self, name: &str, buffer: &mut String) -> bool {
        self.0.is_match(mark_edges(name, buffer))
    }

    /// Whether every name with `piece` at `anchor` is blocked.
    pub fn blocks_piece(&self, piece: &str, anchor: Anchor) -> bool {
        match anchor {
            Anchor::Start => self.0.is_match(&format!(" {piece}")),
            Anchor::End => self.0.is_match(&format!("{piece} ")),
            Anchor::Anywhere => self.0.is_match(piece),
        }
    }
}

/// `name` with a space at each edge of a word, and with accents taken off Latin letters.
fn mark_edges<'a>(name: &str, marked: &'a mut String) -> &'a str {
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
    marked
}

#[cfg(all(test, feature = "species"))]
mod tests {
    use super::*;

    #[test]
    fn obscene_names_are_blocked_and_few_species_are() {
        let list = Blocklist::new(&["grump"].into_iter().collect()).unwrap();
        let blocks = |name: &str| list.blocks(name, &mut String::new());
        assert!(["fuckachu", "dumbass", "assmon", "bullshîtor", "iron slut", "grumpig"].into_iter().all(blocks));
        assert!(!["grassel", "pikachu", "petitan"].into_iter().any(blocks));
        let species = crate::Corpus::species();
        assert!(species.texts().iter().filter(|name| blocks(name)).count() * 50 <= species.texts().len());
    }
}
