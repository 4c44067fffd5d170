//! Turns the user's constraints into one pattern, or finds why no name can meet them.

use std::ops::RangeInclusive;

#[cfg(feature = "regex")]
use super::regex::pattern as regex_pattern;
use super::{
    Constraints, Literal,
    automaton::Automaton,
    pattern::Pattern,
    placement::{Placement, Position},
};
use crate::{Error, Field, Result, error::Unit, lexicon::Anchor, model::Alphabet};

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
            let piece = text.clone();
            let placement = match anchor {
                Anchor::Start => Placement::At { piece, position: Position::Start },
                Anchor::End => Placement::At { piece, position: Position::End },
                Anchor::Anywhere => Placement::Somewhere { piece },
            };
            let pattern = placement.pattern(alphabet, longest).ok_or(Error::TooComplex { fields: vec![field] })?;
            parts.push(Part { field, value: text, pattern });
        }
        if let Some(regex) = &self.matches {
            let pattern = regex_pattern(regex, alphabet, longest)?;
            parts.push(Part { field: Field::Matches, value: regex.clone(), pattern });
        }
        Ok(parts)
    }
}

#[cfg(not(feature = "regex"))]
fn regex_pattern(_regex: &str, _alphabet: &Alphabet, _longest: usize) -> Result<Pattern> {
    Err(Error::MissingFeature { feature: "regex" })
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
