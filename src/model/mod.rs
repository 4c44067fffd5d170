//! Models of names. Each answers one question: for a batch of names in progress, how likely is each next token?

mod alphabet;
pub mod blend;
mod cache;
pub(crate) mod chain;
mod file;
pub mod lstm;
mod markov;
mod naive;
mod recipe;

use rayon::prelude::*;

pub use alphabet::{Alphabet, END, Token, Tokens};
pub(crate) use alphabet::{UNIT_BYTES, each_name};
pub use cache::Cache;
pub use chain::Chain;
pub use file::Precision;
pub use markov::Smoothing;
pub use recipe::{Recipe, Trained};

use crate::Names;

/// A probability distribution over names.
pub trait Model: Send + Sync {
    /// A batch of one row: the name with no letters yet.
    fn batch(&self) -> Box<dyn Batch + '_>;

    /// The model as a finite-state chain, if it is one. Such a model is sampled exactly, and from tables.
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

/// The natural log of each name's probability, its end included. A name outside the alphabet gets minus infinity.
pub fn log_probabilities(model: &dyn Model, alphabet: &Alphabet, names: &Names) -> Vec<f64> {
    const BATCH: usize = 256;
    let score = |first: usize, scores: &mut [f64]| {
        let (mut tokens, mut live) = (Vec::new(), Vec::new());
        for (index, score) in scores.iter_mut().enumerate() {
            let start = tokens.len();
            match alphabet.encode(names.get(first + index), &mut tokens) {
                Ok(()) => live.push((index, start, 0)),
                Err(_) => *score = f64::NEG_INFINITY,
            }
        }
        let (mut batch, mut moves) = (model.batch(), Vec::new());
        while !live.is_empty() {
            moves.clear();
            live.retain_mut(|(index, position, row)| {
                let token = tokens[*position];
                scores[*index] += batch.probability(*row, token).ln();
                if token != END {
                    moves.push(Move { row: *row, token });
                    (*position, *row) = (*position + 1, moves.len() - 1);
                }
                token != END
            });
            batch.advance(&moves);
        }
    };
    let mut scores = vec![0.0; names.len()];
    if names.len() <= BATCH {
        score(0, &mut scores);
    } else {
        scores.par_chunks_mut(BATCH).enumerate().for_each(|(chunk, scores)| score(chunk * BATCH, scores));
    }
    scores
}

/// Nats a letter, given the log-probability of each name. The end of a name counts as a letter.
pub fn loss(scores: &[f64], names: &Names) -> f64 {
    -scores.iter().sum::<f64>() / names.lines().chars().count() as f64
}
