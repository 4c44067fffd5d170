//! What a generator answers.

use std::{collections::BTreeMap, fmt};

use super::filter::Flaw;
use crate::{
    Field,
    error::{RustVocabulary, Vocabulary, Words},
};

/// The answer to a [`super::Request`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Generated {
    /// The names.
    pub names: Vec<String>,
    /// For each of the names that are puns, which come first: the words that it is made of, in order.
    pub parts: Vec<Vec<String>>,
    /// Set if there are fewer than were asked for.
    pub shortfall: Option<Shortfall>,
}

impl Generated {
    /// Adds the names of a stream's next `batch`.
    pub fn add(&mut self, batch: Batch) {
        self.names.extend(batch.lines.lines().map(str::to_owned));
        if !batch.parts.is_empty() {
            self.parts.push(batch.parts.into());
        }
    }
}

/// Some names of a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch<'a> {
    /// One name a line.
    pub lines: &'a str,
    /// The words that the name is made of, in order, if the batch is one pun. Empty from a letter model.
    pub parts: &'a [String],
}

/// Why there are fewer names than were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall {
    /// How many were asked for.
    pub asked: u64,
    /// How many were given.
    pub found: u64,
    /// True if every possible name was tried; false if the search gave up because usable ones were too rare.
    pub is_exhaustive: bool,
    /// How many candidates the search turned down, by reason.
    pub turned_down: BTreeMap<Flaw, u64>,
}

impl Shortfall {
    /// The reason and what to do about it, in the terms of one interface.
    pub fn worded(&self, vocabulary: &dyn Vocabulary) -> String {
        self.reason(vocabulary)
            + ". For more, loosen the constraints, or use a larger corpus or a smoothed model of lower order"
    }

    /// The reason alone.
    pub fn reason(&self, vocabulary: &dyn Vocabulary) -> String {
        let verdict = if self.is_exhaustive { "exist" } else { "could be found" };
        let mut sentence = format!("only {} of the {} names asked for {verdict}", self.found, self.asked);

        let reason = |(&flaw, count): (&Flaw, &u64)| {
            let hint = match flaw {
                Flaw::TooClose => Words(vocabulary).if_offered(Field::MinDistance, |field| format!(" (see {field})")),
                _ => String::new(),
            };
            format!("{count} {}{hint}", flaw.description())
        };
        let reasons: Vec<_> = self.turned_down.iter().map(reason).collect();
        if !reasons.is_empty() {
            sentence += &format!("; the other candidates were {}", reasons.join(", "));
        }
        sentence
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(&RustVocabulary))
    }
}
