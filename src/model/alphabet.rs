//! The tokens that a model spells names with.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::text;

/// The index of a letter or spelling unit in an [`Alphabet`].
pub type Token = u32;

/// Ends a name, and stands for the start as well.
pub const END: Token = 0;

/// Groups of letters that English reads as one sound. None is longer than [`UNIT_BYTES`].
const PHONEMES: &[&str] = &[
    "augh", "eigh", "ough", "air", "dge", "ear", "eer", "igh", "oar", "our", "sch", "tch", "ai", "ar", "au", "aw",
    "ay", "bb", "ch", "ck", "dd", "ea", "ee", "ei", "er", "ew", "ey", "ff", "gg", "gh", "ie", "ir", "kn", "ll", "mm",
    "ng", "nn", "oa", "oi", "oo", "or", "ou", "ow", "oy", "ph", "pp", "qu", "rr", "sh", "ss", "th", "tt", "ue", "ui",
    "ur", "wh", "wr", "zz",
];

/// The most bytes in one token.
pub(crate) const UNIT_BYTES: usize = 4;

/// The end of Unicode's Latin Extended-B block. Letters beyond it are taken for another script.
const LAST_LATIN: char = 'ɏ';

/// What counts as one token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Tokens {
    /// Single characters
    #[default]
    Letters,
    /// English spelling units such as ch, ar and igh, and single characters
    Phonemes,
}

/// [`END`], then every character of a corpus in code point order, then any longer units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    units: Vec<String>,
    /// By code point; [`END`] for a character that is absent.
    letters: Vec<Token>,
    /// The units of several characters.
    groups: HashMap<String, Token>,
}

impl Alphabet {
    /// The alphabet that `names` are written in.
    pub fn of<'a>(names: impl Iterator<Item = &'a str> + Clone, tokens: Tokens) -> Self {
        let mut is_used = vec![false; 128];
        for letter in names.clone().flat_map(str::chars) {
            if letter as usize >= is_used.len() {
                is_used.resize(letter as usize + 1, false);
            }
            is_used[letter as usize] = true;
        }
        let mut units = vec![String::new()];
        for (code, is_used) in (0..).zip(is_used) {
            if is_used && let Some(letter) = char::from_u32(code) {
                units.push(letter.into());
            }
        }
        if tokens == Tokens::Phonemes {
            for &unit in PHONEMES {
                if names.clone().any(|name| name.contains(unit)) {
                    units.push(unit.to_owned());
                }
            }
        }
        Self::from_units(units)
    }

    /// The alphabet of exported arrays. Names with no other letters get all of a to z and the space, so that each letter
    /// has the same number in every export.
    #[cfg(any(feature = "export", feature = "networks"))]
    pub(crate) fn for_export<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Self {
        const USUAL_LETTERS: &str = " abcdefghijklmnopqrstuvwxyz";
        let is_usual = names.clone().all(|name| name.bytes().all(|byte| byte == b' ' || byte.is_ascii_lowercase()));
        Self::of(names.chain(is_usual.then_some(USUAL_LETTERS)), Tokens::Letters)
    }

    pub(super) fn from_units(units: Vec<String>) -> Self {
        let mut letters = Vec::new();
        let mut groups = HashMap::default();
        for (token, unit) in (0..).zip(&units).skip(1) {
            if let Ok(letter) = unit.parse::<char>() {
                letters.resize(letters.len().max(letter as usize + 1), END);
                letters[letter as usize] = token;
            } else {
                groups.insert(unit.clone(), token);
            }
        }
        Self { units, letters, groups }
    }

    /// The spelling of each token; empty for [`END`].
    pub fn units(&self) -> &[String] {
        &self.units
    }

    /// How many tokens there are, [`END`] included.
    pub fn size(&self) -> usize {
        self.units.len()
    }

    /// How many tokens are single characters.
    pub fn letters(&self) -> usize {
        self.units.len() - 1 - self.groups.len()
    }

    /// The token of a single character.
    pub fn token(&self, letter: char) -> Option<Token> {
        self.letters.get(letter as usize).copied().filter(|&token| token != END)
    }

    /// Whether it has every character of `text`.
    pub fn can_spell(&self, text: &str) -> bool {
        text.chars().all(|letter| self.token(letter).is_some())
    }

    /// `name` in training spelling. Accents, marks and digits that this alphabet lacks are folded or spelled out, if
    /// that makes the name fit; another script is left as it is.
    pub fn spell(&self, name: &str) -> String {
        let fits = |text: &str| !text.is_empty() && self.can_spell(text);
        let text = text::normalize(name);
        if fits(&text) || text.chars().any(|letter| letter > LAST_LATIN && letter.is_alphabetic()) {
            return text;
        }
        let folded = text::ascii(&text);
        if fits(&folded) { folded } else { text }
    }

    /// Appends the tokens of `name`, longest unit first, and [`END`]. Fails with the first character that is absent.
    pub fn encode(&self, name: &str, tokens: &mut Vec<Token>) -> Result<(), char> {
        let mut rest = name;
        while let Some(letter) = rest.chars().next() {
            let (token, bytes) = match self.leading_group(rest) {
                Some(group) => group,
                None => (self.token(letter).ok_or(letter)?, letter.len_utf8()),
            };
            tokens.push(token);
            rest = &rest[bytes..];
        }
        tokens.push(END);
        Ok(())
    }

    /// The longest unit of several characters that `text` starts with, and its length in bytes.
    #[inline(always)]
    fn leading_group(&self, text: &str) -> Option<(Token, usize)> {
        if self.groups.is_empty() {
            return None;
        }
        for bytes in (2..=UNIT_BYTES).rev() {
            if let Some(start) = text.get(..bytes)
                && let Some(&token) = self.groups.get(start)
            {
                return Some((token, bytes));
            }
        }
        None
    }

    /// The tokens of all `names` that can be spelled, each name followed by [`END`].
    pub fn encode_all<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<Token> {
        let mut tokens = Vec::new();
        for name in names {
            let start = tokens.len();
            if self.encode(name, &mut tokens).is_err() {
                tokens.truncate(start);
            }
        }
        tokens
    }
}

/// The names in a run of tokens, each with its [`END`].
pub(crate) fn each_name(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split_inclusive(|&token| token == END)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phonemes_match_longest_first() {
        let names = ["charmander", "knight", "échoo"];
        let alphabet = Alphabet::of(names.into_iter(), Tokens::Phonemes);
        let split = |name| {
            let tokens = alphabet.encode_all([name].into_iter());
            tokens.iter().map(|&token| alphabet.units()[token as usize].as_str()).collect::<Vec<_>>().join("-")
        };
        assert_eq!(names.map(split), ["ch-ar-m-a-n-d-er-", "kn-igh-t-", "é-ch-oo-"]);
        assert!(PHONEMES.iter().all(|unit| unit.len() <= UNIT_BYTES));
    }
}
