//! What is asked of a [`super::Generator`], and what it answers when it cannot give it all.

use std::{collections::BTreeMap, fmt};

use super::{Constraints, Flaw, motif};
use crate::{Result, fresh_seed, spelling::Case};

/// An order for names. Set fields directly, or chain the methods.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// How many.
    pub count: u64,
    /// The same seed gives the same names.
    pub seed: u64,
    /// Below 1 is safer, above 1 wilder. By default the model's own best, or 1 for raw draws.
    pub temperature: Option<f64>,
    /// The model's own draws, with no filter and with repeats.
    pub raw: bool,
    /// Conditions that every name meets.
    pub constraints: Constraints,
    /// Words to build the names around.
    pub theme: Vec<String>,
    /// Types that the names should evoke; see [`super::elements`].
    pub elements: Vec<String>,
    /// The letter case of the result.
    pub case: Case,
}

impl Request {
    /// `count` names, different each time.
    pub fn new(count: u64) -> Self {
        let (constraints, case) = (Constraints::default(), Case::Title);
        Self {
            count,
            seed: fresh_seed(),
            temperature: None,
            raw: false,
            constraints,
            theme: Vec::new(),
            elements: Vec::new(),
            case,
        }
    }

    pub(crate) fn checked_elements(&self) -> Result<Vec<&'static str>> {
        self.elements.iter().map(|given| motif::element(given)).collect()
    }

    /// The same names each time.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Names that begin with `text`.
    pub fn starts_with(mut self, text: &str) -> Self {
        self.constraints.starts_with = Some(text.into());
        self
    }

    /// Names that end with `text`.
    pub fn ends_with(mut self, text: &str) -> Self {
        self.constraints.ends_with = Some(text.into());
        self
    }

    /// Names in which `regex` finds a match.
    pub fn matches(mut self, regex: &str) -> Self {
        self.constraints.matches = Some(regex.into());
        self
    }

    /// Names of `shortest` to `longest` characters.
    pub fn length(mut self, shortest: usize, longest: usize) -> Self {
        (self.constraints.min_length, self.constraints.max_length) = (Some(shortest), Some(longest));
        self
    }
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

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verdict = if self.is_exhaustive { "exist" } else { "could be found" };
        write!(f, "only {} of the {} names asked for {verdict}", self.found, self.asked)?;
        let reasons: Vec<_> =
            self.turned_down.iter().map(|(flaw, count)| format!("{count} {}", flaw.description())).collect();
        if !reasons.is_empty() {
            write!(f, "; the other candidates were {}", reasons.join(", "))?;
        }
        write!(f, ". For more, loosen the constraints, or use a larger corpus or a smoothed model of lower order")
    }
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    /// The names.
    pub names: Vec<String>,
    /// Set if there are fewer than were asked for.
    pub shortfall: Option<Shortfall>,
}
