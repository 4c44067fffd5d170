//! Turns the user's constraints into one pattern, or finds why no name can meet them.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::{
    Constraints, Literal,
    automaton::Automaton,
    pattern::{Pattern, RegexFault},
};
use crate::{Error, Field, Result, error::Unit, lexicon::Anchor, model::Alphabet};

const MOST_REGEX_BYTES: usize = 10_000;
const MOST_PIECES: usize = 10;

/// One constraint on the letters.
struct Part {
    field: Field,
    /// As messages show it.
    value: String,
    pattern: Pattern,
}

/// What some parts come to together.
enum Joined {
    Possible(Pattern),
    Impossible,
    TooComplex,
}

impl Constraints {
    /// All constraints as one pattern, or the smallest clash among them.
    pub(in crate::generate) fn compile(&self, alphabet: &Alphabet, lengths: &RangeInclusive<usize>) -> Result<Pattern> {
        let parts = self.parts(alphabet, *lengths.end())?;
        let parts: Vec<_> = parts.iter().collect();
        match join(&parts, alphabet, lengths) {
            Joined::Possible(pattern) => Ok(pattern),
            Joined::TooComplex => Err(self.too_complex()),
            Joined::Impossible => {
                let culprits = smallest_clash(parts, alphabet, lengths);
                Err(Error::Clash {
                    constraints: culprits.iter().map(|part| (part.field, part.value.clone())).collect(),
                    lengths: lengths.clone(),
                    alphabet: letters(alphabet),
                })
            }
        }
    }

    fn parts(&self, alphabet: &Alphabet, longest: usize) -> Result<Vec<Part>> {
        if self.contains.len() > MOST_PIECES {
            return Err(Error::PastLimit { field: Field::Contains, limit: MOST_PIECES as u64, unit: Unit::Pieces });
        }
        let mut parts = Vec::new();
        for Literal { field, text, anchor } in self.literals() {
            let length = text.chars().count();
            if length > longest {
                return Err(Error::PieceTooLong { field, length, longest, is_limit_given: self.max_length.is_some() });
            }
            check_letters(field, &text, alphabet)?;
            let escaped = regex_syntax::escape(&text);
            let regex = match anchor {
                Anchor::Start => format!("^{escaped}"),
                Anchor::End => format!("{escaped}$"),
                Anchor::Anywhere => escaped,
            };
            parts.push(Part::compile(field, text, &regex, alphabet, longest)?);
        }
        if let Some(regex) = &self.matches {
            if regex.len() > MOST_REGEX_BYTES {
                let limit = MOST_REGEX_BYTES as u64;
                return Err(Error::PastLimit { field: Field::Matches, limit, unit: Unit::Bytes });
            }
            // Names have their accents composed, so the regex must too.
            let composed: String = regex.nfc().collect();
            parts.push(Part::compile(Field::Matches, regex.clone(), &composed, alphabet, longest)?);
        }
        Ok(parts)
    }
}

impl Part {
    fn compile(field: Field, value: String, regex: &str, alphabet: &Alphabet, longest: usize) -> Result<Self> {
        match Pattern::from_regex(regex, alphabet, longest) {
            Ok(pattern) => Ok(Self { field, value, pattern }),
            Err(RegexFault::Invalid(detail)) => Err(Error::InvalidRegex { regex: value, detail }),
            Err(RegexFault::WordBoundary) => Err(Error::UnsupportedWordBoundary { regex: value }),
            Err(RegexFault::TooComplex) => Err(Error::TooComplex { fields: vec![field] }),
        }
    }
}

fn join(parts: &[&Part], alphabet: &Alphabet, lengths: &RangeInclusive<usize>) -> Joined {
    let mut pattern = Pattern::anything(alphabet.size());
    for part in parts {
        let Some(narrower) = pattern.intersect(&part.pattern, *lengths.end()) else { return Joined::TooComplex };
        pattern = narrower;
    }
    match Automaton::new(pattern.clone(), lengths.clone(), alphabet) {
        Some(_) => Joined::Possible(pattern),
        None => Joined::Impossible,
    }
}

/// Of `parts` that clash, leaves out each one without which the rest still do.
fn smallest_clash<'a>(mut parts: Vec<&'a Part>, alphabet: &Alphabet, lengths: &RangeInclusive<usize>) -> Vec<&'a Part> {
    for index in (0..parts.len()).rev() {
        let mut others = parts.clone();
        others.remove(index);
        if matches!(join(&others, alphabet, lengths), Joined::Impossible) {
            parts = others;
        }
    }
    parts
}

/// Refuses `text` if the model cannot spell it.
pub fn check_letters(field: Field, text: &str, alphabet: &Alphabet) -> Result<()> {
    match text.chars().find(|&letter| alphabet.token(letter).is_none()) {
        Some(letter) => Err(Error::ForeignLetter { field, text: text.into(), letter, alphabet: letters(alphabet) }),
        None => Ok(()),
    }
}

/// The visible characters of an alphabet.
fn letters(alphabet: &Alphabet) -> String {
    alphabet.units()[1..=alphabet.letters()].concat().replace(' ', "")
}
