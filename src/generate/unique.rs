//! Names one at a time, for a game that cannot know how many it will need.

use std::{borrow::Borrow, collections::VecDeque};

use super::{generator::Generator, request::Request};
use crate::{Result, limits, text::NameSet};

/// The names in the first batch.
const FIRST_BATCH: u64 = 16;

/// An iterator that never repeats a name, and ends when no new one can be found. See [`Generator::names`].
pub struct UniqueNames<G> {
    generator: G,
    /// The request for the last batch.
    request: Request,
    seen: NameSet,
    waiting: VecDeque<String>,
    is_last_batch: bool,
}

impl Generator {
    /// Names that suit `request`, each only once, for as long as there are new ones. Its `count` is ignored.
    ///
    /// ```
    /// # use pokecorpus::{Corpus, Generator, Request};
    /// let elves = Corpus::from_words(["Aelindra", "Caladwen", "Erevan", "Lorindel", "Sylvara", "Thalion"])?;
    /// let mut names = Generator::markov(&elves)?.into_names(&Request::default().max_length(8))?;
    /// assert_ne!(names.next(), names.next());
    /// # Ok::<(), pokecorpus::Error>(())
    /// ```
    pub fn names(&self, request: &Request) -> Result<UniqueNames<&Self>> {
        UniqueNames::new(self, request)
    }

    /// Like [`Self::names`], but the iterator owns the generator, so that it can be kept in a game's state.
    pub fn into_names(self, request: &Request) -> Result<UniqueNames<Self>> {
        UniqueNames::new(self, request)
    }
}

impl<G: Borrow<Generator>> UniqueNames<G> {
    /// Like [`Generator::names`], for a generator that is held in any way, such as an `Arc`.
    pub fn new(generator: G, request: &Request) -> Result<Self> {
        let mut names = Self {
            generator,
            request: request.clone().count(FIRST_BATCH),
            seen: NameSet::default(),
            waiting: VecDeque::new(),
            is_last_batch: false,
        };
        names.draw_batch()?;
        Ok(names)
    }

    fn draw_batch(&mut self) -> Result<()> {
        let generated = self.generator.borrow().generate(&self.request)?;
        self.waiting.extend(generated.names.into_iter().filter(|name| self.seen.insert(name)));
        let is_at_limit = self.request.count == limits::DISTINCT_NAMES;
        self.is_last_batch = generated.shortfall.is_some() || self.waiting.is_empty() || is_at_limit;
        Ok(())
    }
}

impl<G: Borrow<Generator>> Iterator for UniqueNames<G> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        if self.waiting.is_empty() && !self.is_last_batch {
            // A longer run of the same seed mostly begins with the names already given, which `seen` then skips.
            // Doubling keeps that waste to half.
            self.request.count = limits::DISTINCT_NAMES.min(2 * self.request.count);
            // Only the count has changed, so a request that was accepted once cannot be refused now.
            self.draw_batch().ok()?;
        }
        self.waiting.pop_front()
    }
}
