//! What training tells of itself, beyond its [`Progress`].

use super::{Alphabet, Model};
use crate::progress::{Progress, Unwatched};

/// The state of training after a pass over the names.
pub struct Epoch<'a> {
    /// From 1, or 0 before the first pass.
    pub number: usize,
    /// How many there will be.
    pub total: usize,
    /// Nats a letter on the training names, averaged over the pass, with dropout on.
    pub training_loss: f64,
    /// Nats a letter on the held-out names, if there are any.
    pub held_out_loss: Option<f64>,
    /// The model as it is now.
    pub model: &'a dyn Model,
    /// Its alphabet.
    pub alphabet: &'a Alphabet,
}

/// Follows the training of a network.
pub trait Watcher: Progress {
    /// Called after each pass.
    fn epoch(&self, _epoch: &Epoch) {}

    /// Whether to be told of epoch 0 too, which costs a pass over the names.
    fn wants_epoch_zero(&self) -> bool {
        false
    }
}

impl Watcher for Unwatched {}
