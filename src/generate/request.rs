//! What is asked of a generator.

use super::constraints::Constraints;
use crate::{Case, Result, fresh_seed, lexicon::Element};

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
    /// A word that every pun has among its parts. A letter model takes no notice of it.
    pub part: Option<String>,
    /// Types that the names should evoke; see [`super::elements`].
    pub elements: Vec<String>,
    /// The letter case of the result.
    pub case: Case,
}

/// Ten names, different each time.
impl Default for Request {
    fn default() -> Self {
        Self::new(10)
    }
}

impl Request {
    /// `count` names, different each time.
    pub fn new(count: u64) -> Self {
        Self {
            count,
            seed: fresh_seed(),
            temperature: None,
            raw: false,
            constraints: Constraints::default(),
            theme: Vec::new(),
            part: None,
            elements: Vec::new(),
            case: Case::Title,
        }
    }

    /// This many names.
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// The same names each time.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Safer names below 1 and wilder ones above, from 0.1 to 10.
    pub fn temperature(self, temperature: f64) -> Self {
        Self { temperature: Some(temperature), ..self }
    }

    /// The model's own draws, with no filter and with repeats.
    pub fn raw(self, raw: bool) -> Self {
        Self { raw, ..self }
    }

    /// Names in this letter case.
    pub fn case(self, case: Case) -> Self {
        Self { case, ..self }
    }

    /// Adds words to build the names around, such as `ember, fox`.
    pub fn theme(mut self, words: &str) -> Self {
        self.theme.push(words.into());
        self
    }

    /// Only puns that are made of `word`, such as `bleat`.
    pub fn part(self, word: &str) -> Self {
        Self { part: Some(word.into()), ..self }
    }

    /// Adds a type that the names should evoke, such as `fire`.
    pub fn element(mut self, element: &str) -> Self {
        self.elements.push(element.into());
        self
    }

    /// Replaces all constraints at once.
    pub fn constraints(self, constraints: Constraints) -> Self {
        Self { constraints, ..self }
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

    /// Adds a piece of text that names have somewhere.
    pub fn contains(mut self, text: &str) -> Self {
        self.constraints.contains.push(text.into());
        self
    }

    /// Names in which `regex` finds a match.
    #[cfg(feature = "regex")]
    pub fn matches(mut self, regex: &str) -> Self {
        self.constraints.matches = Some(regex.into());
        self
    }

    /// Names of at least `shortest` characters.
    pub fn min_length(mut self, shortest: usize) -> Self {
        self.constraints.min_length = Some(shortest);
        self
    }

    /// Names of at most `longest` characters.
    pub fn max_length(mut self, longest: usize) -> Self {
        self.constraints.max_length = Some(longest);
        self
    }

    /// Names of `shortest` to `longest` characters.
    pub fn length(self, shortest: usize, longest: usize) -> Self {
        self.min_length(shortest).max_length(longest)
    }

    pub(crate) fn checked_elements(&self) -> Result<Vec<Element>> {
        self.elements.iter().map(|given| given.parse()).collect()
    }

    /// Whether the names are to be built around a theme or an element.
    pub(crate) fn has_subject(&self) -> bool {
        !self.theme.is_empty() || !self.elements.is_empty()
    }
}
