//! Draws a batch of names from any model, each perhaps steered by the look-ahead of a chain.

use rand::RngExt;

use super::{
    lookahead::{Lookahead, Place, weigh},
    plan::Plan,
};
use crate::{
    limits,
    model::{Alphabet, Batch, Context, END, Model, Move, Token},
    random::{self, Random},
};

/// A finished name, not yet judged.
#[derive(Clone)]
pub struct Candidate {
    /// Empty if the model could not follow its plan.
    pub name: String,
    /// Under the model itself, with no steering and at temperature 1.
    pub probability: f64,
}

pub struct Sampler<'a> {
    batch: Box<dyn Batch + 'a>,
    alphabet: &'a Alphabet,
    temperature: f64,
    // By token, for the row at hand: its probability, and that at the temperature.
    probabilities: Vec<f32>,
    weights: Vec<f64>,
    // By token, for the draft at hand: the guide's next context, and the weight times the chance of finishing.
    contexts: Vec<Context>,
    steered: Vec<f64>,
}

/// A name in progress.
struct Draft<'a> {
    /// Which candidate it will be.
    index: usize,
    /// Its row in the batch, and the token drawn there.
    step: Move,
    guide: Option<(Lookahead<'a>, Place)>,
}

/// Raw draws at temperature 1 from any model, such as one that is still in training.
pub fn sample(model: &dyn Model, alphabet: &Alphabet, count: usize, seed: u64) -> Vec<String> {
    let unsteered = std::iter::repeat_n(None, count);
    let candidates = Sampler::new(model, alphabet, 1.0).draw(unsteered, &mut random::stream(seed, 0));
    candidates.into_iter().map(|candidate| candidate.name).collect()
}

impl<'a> Sampler<'a> {
    pub fn new(model: &'a dyn Model, alphabet: &'a Alphabet, temperature: f64) -> Self {
        let symbols = alphabet.size();
        Self {
            batch: model.batch(),
            alphabet,
            temperature,
            probabilities: vec![0.0; symbols],
            weights: vec![0.0; symbols],
            contexts: vec![0; symbols],
            steered: vec![0.0; symbols],
        }
    }

    /// One candidate for each of `plans`. Names that begin alike share a row of the batch.
    pub fn draw<'p>(
        &mut self,
        plans: impl Iterator<Item = Option<&'p Plan<'p>>>,
        random: &mut Random,
    ) -> Vec<Candidate> {
        let begin = |(index, plan): (usize, Option<&'p Plan<'p>>)| {
            let guide = plan.and_then(Plan::lookahead).map(|lookahead| (lookahead, lookahead.start()));
            Draft { index, step: Move { row: 0, token: END }, guide }
        };
        let mut drafts: Vec<_> = plans.enumerate().map(begin).collect();
        let mut candidates = vec![Candidate { name: String::new(), probability: 1.0 }; drafts.len()];

        self.batch.restart();
        for _ in 0..=limits::NAME_CHARS {
            for same_row in drafts.chunk_by_mut(|one, other| one.step.row == other.step.row) {
                self.extend(same_row, &mut candidates, random);
                same_row.sort_unstable_by_key(|draft| (draft.step.token, draft.index));
            }
            drafts.retain(|draft| draft.step.token != END);
            if drafts.is_empty() {
                break;
            }
            self.batch.advance(&assign_rows(&mut drafts));
        }
        candidates
    }

    /// Draws the next token of each of `drafts`, which share a row.
    fn extend(&mut self, drafts: &mut [Draft], candidates: &mut [Candidate], random: &mut Random) {
        self.batch.probabilities(drafts[0].step.row, &mut self.probabilities);
        let exponent = self.temperature.recip();
        for (weight, &probability) in self.weights.iter_mut().zip(&self.probabilities) {
            *weight = if exponent == 1.0 { probability.into() } else { f64::from(probability).powf(exponent) };
        }
        let total = self.weights.iter().sum();

        for draft in drafts {
            let token = match &mut draft.guide {
                None => choose(&self.weights, total, random),
                Some((lookahead, place)) => self.choose_steered(lookahead, place, random),
            };
            let candidate = &mut candidates[draft.index];
            match token {
                Some(token) => {
                    candidate.name += &self.alphabet.units()[token as usize];
                    candidate.probability *= f64::from(self.probabilities[token as usize]);
                }
                None => candidate.name.clear(),
            }
            draft.step.token = token.unwrap_or(END);
        }
    }

    /// A token by its weight times the chance of finishing after it. Moves `place` on.
    fn choose_steered(&mut self, lookahead: &Lookahead, place: &mut Place, random: &mut Random) -> Option<Token> {
        lookahead.chain.spread(place.context, 1.0, &mut |edge, _| self.contexts[edge.token as usize] = edge.next);
        for (token, steered) in self.steered.iter_mut().enumerate() {
            let (_, chance) = lookahead.follow(place.node, token as Token, self.contexts[token]);
            *steered = weigh(self.weights[token], chance);
        }
        let token = choose(&self.steered, self.steered.iter().sum(), random)?;
        (*place, _) = lookahead.follow(place.node, token, self.contexts[token as usize]);
        Some(token)
    }
}

/// The distinct moves of `drafts`, which are sorted by them. Each draft gets the row that its move will have.
fn assign_rows(drafts: &mut [Draft]) -> Vec<Move> {
    let mut moves = Vec::with_capacity(drafts.len());
    for draft in drafts {
        if moves.last() != Some(&draft.step) {
            moves.push(draft.step);
        }
        draft.step.row = moves.len() - 1;
    }
    moves
}

/// A token by its share of `total`; None if none has any weight.
fn choose(weights: &[f64], total: f64, random: &mut Random) -> Option<Token> {
    let mut left = random.random::<f64>() * total;
    for (token, weight) in (0..).zip(weights) {
        left -= weight;
        if left < 0.0 {
            return Some(token);
        }
    }
    // Rounding can leave a little over.
    weights.iter().rposition(|&weight| weight > 0.0).map(|token| token as Token)
}
