//! The probability of whole names, under any model.

use rayon::prelude::*;

use super::{Alphabet, END, Model, Move};
use crate::Names;

/// Names that go through a model together.
const BATCH: usize = 256;

/// A name that is partly scored.
struct Cursor {
    /// Which name it is, within its batch.
    index: usize,
    /// Where its next token is.
    position: usize,
    /// Its row in the model's batch.
    row: usize,
}

/// The natural log of the probability of each name in training spelling, its end included. A name outside the alphabet
/// gets minus infinity.
pub fn log_probabilities(model: &dyn Model, alphabet: &Alphabet, names: &Names) -> Vec<f64> {
    let score = |(chunk, scores): (usize, &mut [f64])| {
        let first = chunk * BATCH;
        score_batch(model, alphabet, (first..first + scores.len()).map(|index| names.get(index)), scores);
    };
    let mut scores = vec![0.0; names.len()];
    // One batch is not worth starting threads for.
    if names.len() <= BATCH {
        score((0, &mut scores));
    } else {
        scores.par_chunks_mut(BATCH).enumerate().for_each(score);
    }
    scores
}

fn score_batch<'a>(model: &dyn Model, alphabet: &Alphabet, names: impl Iterator<Item = &'a str>, scores: &mut [f64]) {
    let mut tokens = Vec::new();
    let mut unfinished = Vec::new();
    for (index, name) in names.enumerate() {
        let position = tokens.len();
        match alphabet.encode(name, &mut tokens) {
            Ok(()) => unfinished.push(Cursor { index, position, row: 0 }),
            Err(_) => scores[index] = f64::NEG_INFINITY,
        }
    }

    let mut batch = model.batch();
    let mut moves = Vec::new();
    while !unfinished.is_empty() {
        moves.clear();
        unfinished.retain_mut(|cursor| {
            let token = tokens[cursor.position];
            scores[cursor.index] += batch.probability(cursor.row, token).ln();
            if token == END {
                return false;
            }
            moves.push(Move { row: cursor.row, token });
            cursor.row = moves.len() - 1;
            cursor.position += 1;
            true
        });
        batch.advance(&moves);
    }
}

/// Nats a letter, given the log-probability of each name. The end of a name counts as a letter.
pub fn loss(scores: &[f64], names: &Names) -> f64 {
    -scores.iter().sum::<f64>() / names.lines().chars().count() as f64
}
