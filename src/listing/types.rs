//! The types of a creature.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Between two types as they are stored and shown. No type holds it.
const SEPARATOR: char = '/';

/// The types of the games. Beside one of them, a hyphen or a space divides two types; elsewhere it is part of one: `Sci-Fi`.
const OFFICIAL: [&str; 18] = [
    "normal", "fire", "water", "electric", "grass", "ice", "fighting", "poison", "ground", "flying", "psychic", "bug",
    "rock", "ghost", "dragon", "dark", "steel", "fairy",
];

/// Types in order, such as grass and poison, shown as `grass/poison`. A fan game may have its own, so any word is one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Types(String);

impl Types {
    /// The types in a cell as people write it: `Fire`, `GRASS,POISON` or `['ice', 'rock']`.
    pub fn parse(cell: &str) -> Self {
        let mut types = Self::default();
        types.push_cell(cell);
        types
    }

    /// The types, in lower case.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator(SEPARATOR)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `wanted` is among them, in any letter case.
    pub fn contains(&self, wanted: &str) -> bool {
        let wanted = || wanted.trim().chars().flat_map(char::to_lowercase);
        self.iter().any(|own| own.chars().eq(wanted()))
    }

    #[cfg(feature = "read")]
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Appends the types in a cell; see [`Self::parse`].
    pub(crate) fn push_cell(&mut self, cell: &str) {
        /// More words than this are a description rather than types.
        const MOST_IN_CELL: usize = 4;
        const BLANKS: [&str; 4] = ["none", "null", "nan", "na"];
        let is_type = |word: &&str| word.len() > 1 && !BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(word));
        const JOINERS: [char; 2] = ['-', ' '];
        let is_official = |word: &str| OFFICIAL.iter().any(|official| official.eq_ignore_ascii_case(word));
        let phrases = cell.split(|letter: char| !letter.is_alphabetic() && !JOINERS.contains(&letter));
        let words = phrases.map(|phrase| phrase.trim_matches(JOINERS)).flat_map(|phrase| {
            let is_one_type = phrase.split(JOINERS).count() <= 2 && !phrase.split(JOINERS).any(is_official);
            phrase.split(move |letter| !is_one_type && JOINERS.contains(&letter))
        });
        words.filter(is_type).take(MOST_IN_CELL).for_each(|word| self.push(word));
    }

    fn push(&mut self, word: &str) {
        if !self.is_empty() {
            self.0.push(SEPARATOR);
        }
        if word.is_ascii() {
            self.0.extend(word.chars().map(|letter| letter.to_ascii_lowercase()));
        } else {
            self.0 += &word.to_lowercase();
        }
    }
}

/// No types.
impl Default for &Types {
    fn default() -> Self {
        static NONE: Types = Types(String::new());
        &NONE
    }
}

impl<'a> FromIterator<&'a str> for Types {
    fn from_iter<I: IntoIterator<Item = &'a str>>(words: I) -> Self {
        let mut types = Self::default();
        words.into_iter().for_each(|word| types.push(word));
        types
    }
}

impl fmt::Display for Types {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_gives_its_types_however_it_is_written() {
        for cell in ["ice/rock", "ICE,ROCK", "['Ice', 'rock', None]"] {
            assert_eq!(Types::parse(cell).iter().collect::<Vec<_>>(), ["ice", "rock"]);
        }
        assert!(Types::parse("Électrik").contains("ÉLECTRIK"));
        assert_eq!(Types::parse("Sci-Fi, Grass-Poison").to_string(), "sci-fi/grass/poison");
        assert!(Types::parse("N/A").is_empty());
        assert_eq!(Types::parse("Ice Rock").to_string(), "ice/rock");
    }
}
