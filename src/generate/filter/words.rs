//! The word lists that a name must stay clear of.

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::fingerprints;
use crate::{Error, Names, Result, spelling};

/// One a line. `^` and `$` tie a word to the start and the end of a word in the name.
const OBSCENE: &str = include_str!("../../../data/obscene.txt");

pub fn is_english(name: &str) -> bool {
    fingerprints::contains(include_bytes!(concat!(env!("OUT_DIR"), "/english.words")), name)
}

/// Obscene words, and those that the user adds.
pub struct Blocklist(AhoCorasick);

impl Blocklist {
    /// Blocks `added` anywhere in a name.
    pub fn new(added: &Names) -> Result<Self> {
        let mut marked = String::new();
        let added = added
            .iter()
            .map(|word| mark(word, &mut marked).trim_matches(' ').to_owned())
            .filter(|word| !word.is_empty());
        let bundled = OBSCENE.replace(['^', '$'], " ");
        let words = bundled.lines().map(str::to_owned).chain(added);
        let search = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).prefilter(false).build(words);
        search.map(Self).map_err(|error| Error::request("block", format!("--block has too many words: {error}")))
    }

    pub fn blocks(&self, name: &str, scratch: &mut String) -> bool {
        self.0.is_match(mark(name, scratch))
    }

    /// Whether `piece` is blocked wherever it stands, or wherever `anchors` (`^`, `$` or nothing) tie it.
    pub fn blocks_piece(&self, piece: &str, anchors: [&str; 2]) -> bool {
        let [before, after] = anchors.map(|anchor| if anchor.is_empty() { "" } else { " " });
        self.0.is_match(&format!("{before}{piece}{after}"))
    }
}

/// `name` with a space at each edge of a word, and with accents taken off Latin letters.
fn mark<'a>(name: &str, marked: &'a mut String) -> &'a str {
    marked.clear();
    marked.push(' ');
    for letter in name.chars() {
        match letter {
            'a'..='z' => marked.push(letter),
            'À'..='ɏ' => marked.push_str(deunicode::deunicode_char(letter).unwrap_or_default()),
            _ => marked.push(if spelling::is_letter(letter) { letter } else { ' ' }),
        }
    }
    marked.push(' ');
    marked
}

#[cfg(test)]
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
