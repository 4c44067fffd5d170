//! What is asked of every name, as an automaton over a model's tokens.

mod automaton;
mod compile;
mod pattern;
mod placement;
#[cfg(feature = "regex")]
mod regex;

use std::ops::RangeInclusive;

pub(super) use automaton::{Automaton, Node};
pub(super) use compile::check_letters;
pub(super) use pattern::Pattern;
pub(crate) use placement::{Placement, Position};

use crate::{
    Error, Field, Result,
    lexicon::Anchor,
    limits::{self, within},
    text,
};

/// Conditions on names. They combine freely and ignore letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Constraints {
    /// Names begin with this.
    pub starts_with: Option<String>,
    /// Names end with this.
    pub ends_with: Option<String>,
    /// Names have each of these in them.
    pub contains: Vec<String>,
    /// This regular expression finds a match in each name. It needs the `regex` feature.
    pub matches: Option<String>,
    /// The fewest characters; by default as in the corpus.
    pub min_length: Option<usize>,
    /// The most characters; by default as in the corpus.
    pub max_length: Option<usize>,
}

/// A piece of text that every name must have.
pub(super) struct Literal {
    pub field: Field,
    /// In training spelling.
    pub text: String,
    pub anchor: Anchor,
}

impl Constraints {
    pub(super) fn literals(&self) -> impl Iterator<Item = Literal> {
        let literal = |field, anchor| move |given: &String| Literal { field, text: text::fold(given), anchor };
        let starts = self.starts_with.iter().map(literal(Field::StartsWith, Anchor::Start));
        let ends = self.ends_with.iter().map(literal(Field::EndsWith, Anchor::End));
        let contains = self.contains.iter().map(literal(Field::Contains, Anchor::Anywhere));
        starts.chain(ends).chain(contains)
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether there is more to them than lengths.
    pub(super) fn restricts_letters(&self) -> bool {
        self.literals().next().is_some() || self.matches.is_some()
    }

    /// The fields that are set.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields: Vec<_> = self.literals().map(|literal| literal.field).collect();
        fields.extend(self.matches.is_some().then_some(Field::Matches));
        fields.extend(self.min_length.is_some().then_some(Field::MinLength));
        fields.extend(self.max_length.is_some().then_some(Field::MaxLength));
        fields
    }

    pub(super) fn too_complex(&self) -> Error {
        Error::TooComplex { fields: self.fields() }
    }

    /// The lengths asked for. A limit that is not given comes from `usual`, and gives way to one that is.
    pub(super) fn lengths(&self, usual: RangeInclusive<usize>) -> Result<RangeInclusive<usize>> {
        /// The room above a minimum that no usual name reaches.
        const LEEWAY: usize = 3;
        if let Some(min) = self.min_length {
            within(Field::MinLength, min, 0..=limits::NAME_CHARS)?;
        }
        let longest = match (self.min_length, self.max_length) {
            (_, Some(max)) => within(Field::MaxLength, max, 1..=limits::NAME_CHARS)?,
            (Some(min), None) if min > *usual.end() => limits::NAME_CHARS.min(min + LEEWAY),
            (_, None) => *usual.end(),
        };
        let shortest = self.min_length.unwrap_or(longest.min(*usual.start())).max(1);
        if shortest > longest {
            return Err(Error::LengthsCrossed { shortest, longest });
        }
        Ok(shortest..=longest)
    }
}
