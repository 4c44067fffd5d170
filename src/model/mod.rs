//! Models of names. Each answers one question: for a batch of names in progress, how likely is each next token?

mod alphabet;
#[cfg(feature = "networks")]
#[doc(hidden)]
pub mod blend;
mod cache;
mod chain;
mod choice;
mod file;
mod gram_index;
mod insight;
#[cfg(feature = "networks")]
pub mod lstm;
mod markov;
mod mixture;
mod naive;
mod recipe;
mod scoring;
mod settings;
mod trained;
mod watcher;

use std::ops::RangeInclusive;

pub(crate) use alphabet::UNIT_BYTES;
pub use alphabet::{Alphabet, END, Token, Tokens};
pub use cache::Cache;
pub(crate) use cache::CacheKey;
#[doc(hidden)]
pub use chain::Chain;
pub(crate) use chain::{Context, Edge};
pub use choice::{Kind, MarkovOptions};
pub use file::Precision;
#[cfg(feature = "networks")]
pub use file::{Array, StartInput, Weights};
pub use markov::Smoothing;
pub use recipe::Recipe;
pub use scoring::{log_probabilities, loss};
pub use settings::{Adjustments, Settings};
pub use trained::Trained;
pub use watcher::{Epoch, Watcher};

/// The orders that a chain can have.
const ORDERS: RangeInclusive<u8> = 1..=8;
/// The temperatures that a model can be sampled at.
pub(crate) const TEMPERATURES: RangeInclusive<f64> = 0.1..=10.0;

/// A probability distribution over names.
pub trait Model: Send + Sync {
    /// A batch of one row: the name with no letters yet.
    fn batch(&self) -> Box<dyn Batch + '_>;

    /// The model as a finite-state chain, if it is one. Such a model is sampled exactly, and from tables.
    #[doc(hidden)]
    fn chain(&self) -> Option<&Chain> {
        None
    }
}

/// The name in `row` followed by `token`, which is not [`END`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    /// A row of the batch before the move.
    pub row: usize,
    /// The next token.
    pub token: Token,
}

/// Names in progress, all of the same length.
pub trait Batch: Send {
    /// Goes back to the one empty name.
    fn restart(&mut self);

    /// Replaces the rows with one for each of `moves`, which are in the order of their rows.
    fn advance(&mut self, moves: &[Move]);

    /// Writes the probability of each token coming next in `row`.
    fn probabilities(&self, row: usize, out: &mut [f32]);

    /// The probability of one token coming next in `row`.
    fn probability(&self, row: usize, token: Token) -> f64;
}
