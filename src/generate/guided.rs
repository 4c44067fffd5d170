//! Draws a batch of names from any model, each perhaps steered by the look-ahead of a chain.

use rand::RngExt;

use super::{
    job::Plan,
    lookahead::{Lookahead, Place, weigh},
};
use crate::{
    limits,
    model::{Alphabet, Batch, END, Model, Move, Token, chain::Context},
    random::Random,
};

pub struct Guided<'a> {
    batch: Box<dyn Batch + 'a>,
    alphabet: &'a Alphabet,
    temperature: f64,
}

/// A finished name.
#[derive(Clone, Default)]
pub struct Draw {
    pub name: String,
    /// Under the model itself, with no steering and at temperature 1.
    probability: f64,
}

impl Draw {
    /// Its log-probability a letter.
    pub fn fluency(&self) -> f64 {
        self.probability.ln() / (self.name.chars().count() + 1) as f64
    }
}

/// A name in progress.
struct Draft {
    index: usize,
    /// Its row in the batch, and the token drawn there.
    step: Move,
    place: Place,
}

impl<'a> Guided<'a> {
    pub fn new(model: &'a dyn Model, alphabet: &'a Alphabet, temperature: f64) -> Self {
        Self { batch: model.batch(), alphabet, temperature }
    }

    /// One name for each of `plans`; an empty one where the model cannot follow it. Names that begin alike
    /// share a row of the batch.
    pub fn draw<'p>(&mut self, plans: impl Iterator<Item = Option<&'p Plan<'p>>>, random: &mut Random) -> Vec<Draw> {
        let guides: Vec<_> = plans.map(|plan| plan?.lookahead()).collect();
        let symbols = self.alphabet.size();
        let mut draws = vec![Draw { name: String::new(), probability: 1.0 }; guides.len()];
        let start = |(index, guide): (usize, &Option<Lookahead>)| Draft {
            index,
            step: Move { row: 0, token: END },
            place: guide.as_ref().map(Lookahead::start).unwrap_or_default(),
        };
        let mut drafts: Vec<_> = guides.iter().enumerate().map(start).collect();
        let (mut probabilities, mut weights, mut steered) =
            (vec![0.0; symbols], vec![0.0; symbols], vec![0.0; symbols]);
        let (mut contexts, mut moves): (Vec<Context>, Vec<Move>) = (vec![0; symbols], Vec::new());
        self.batch.restart();
        for _ in 0..=limits::NAME_CHARS {
            for family in drafts.chunk_by_mut(|a, b| a.step.row == b.step.row) {
                self.batch.probabilities(family[0].step.row, &mut probabilities);
                for (weight, &probability) in weights.iter_mut().zip(&probabilities) {
                    *weight = if self.temperature == 1.0 {
                        probability.into()
                    } else {
                        f64::from(probability).powf(self.temperature.recip())
                    };
                }

                let total = weights.iter().sum();
                for draft in family.iter_mut() {
                    let token = match &guides[draft.index] {
                        None => choose(&weights, total, random),
                        Some(guide) => {
                            let (context, stage) = draft.place;
                            guide.chain.spread(context, 1.0, &mut |edge, _| contexts[edge.token as usize] = edge.next);
                            let follow = |token: Token| guide.follow(stage, token, contexts[token as usize]);
                            (0..)
                                .zip(&mut steered)
                                .zip(&weights)
                                .for_each(|((token, out), &weight)| *out = weigh(weight, follow(token).1));
                            let token = choose(&steered, steered.iter().sum(), random);
                            token.inspect(|&token| draft.place = (contexts[token as usize], follow(token).0))
                        }
                    };
                    let draw = &mut draws[draft.index];
                    match token {
                        Some(token) => {
                            draw.name += &self.alphabet.units()[token as usize];
                            draw.probability *= f64::from(probabilities[token as usize]);
                        }
                        None => draw.name.clear(),
                    }
                    draft.step.token = token.unwrap_or(END);
                }
                family.sort_unstable_by_key(|draft| (draft.step.token, draft.index));
            }
            moves.clear();
            drafts.retain(|draft| draft.step.token != END);
            for draft in &mut drafts {
                if moves.last() != Some(&draft.step) {
                    moves.push(draft.step);
                }
                draft.step.row = moves.len() - 1;
            }
            if moves.is_empty() {
                break;
            }
            self.batch.advance(&moves);
        }
        draws
    }
}

/// A token by its share of `total`; None if none has any weight.
fn choose(weights: &[f64], total: f64, random: &mut Random) -> Option<Token> {
    let mut left = random.random::<f64>() * total;
    let chosen = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    chosen.or_else(|| weights.iter().rposition(|&weight| weight > 0.0)).map(|token| token as Token)
}
