//! Lists the names that a chain can spell under an automaton, likeliest first, for when drawing finds no new ones.

use super::lookahead::{Lookahead, Place};
use crate::model::{Alphabet, END};

/// Each pass goes this much deeper than the last, in nats.
const BAND: f64 = 2.0;

/// How a pass ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Whole,
    OutOfBudget,
}

/// Takes a name and the budget, which it may change.
type Visitor<'a> = &'a mut dyn FnMut(&str, &mut usize);

/// Iterative deepening on probability: it needs no memory for the names not yet reached.
pub struct Enumerator<'a> {
    lookahead: Lookahead<'a>,
    alphabet: &'a Alphabet,
    /// This pass lists the names whose log-probability is from `floor` up to `ceiling`.
    floor: f64,
    ceiling: f64,
    /// The best log-probability that this pass left for later.
    skipped: f64,
    name: String,
}

/// The beginning of some names.
#[derive(Clone, Copy)]
struct Prefix {
    place: Place,
    log_probability: f64,
    /// No name that begins so has a higher log-probability.
    bound: f64,
}

impl<'a> Enumerator<'a> {
    pub fn new(lookahead: Lookahead<'a>, alphabet: &'a Alphabet) -> Self {
        let skipped = lookahead.chance(lookahead.start()).ln();
        Self { lookahead, alphabet, floor: f64::INFINITY, ceiling: f64::INFINITY, skipped, name: String::new() }
    }

    pub fn is_finished(&self) -> bool {
        self.skipped == f64::NEG_INFINITY
    }

    /// Gives `visit` the next likeliest names. Each token tried costs one of `budget`.
    pub fn pass(&mut self, budget: &mut usize, visit: Visitor) -> Pass {
        self.ceiling = self.floor;
        self.floor = self.skipped - BAND;
        self.skipped = f64::NEG_INFINITY;
        self.descend(Prefix { place: self.lookahead.start(), log_probability: 0.0, bound: f64::MAX }, budget, visit)
    }

    fn descend(&mut self, prefix: Prefix, budget: &mut usize, visit: Visitor) -> Pass {
        let Lookahead { chain, automaton, .. } = self.lookahead;
        let Place { context, node } = prefix.place;
        // A smoothed chain can take any token, and another only those that it has seen. One of these lists is empty.
        let allowed = if chain.is_smoothed() { automaton.allowed(node) } else { &[] };
        let seen = if chain.is_smoothed() { &[] } else { chain.edges(context) };
        let Some(left) = budget.checked_sub(allowed.len() + seen.len()) else { return Pass::OutOfBudget };
        *budget = left;

        for token in allowed.iter().copied().chain(seen.iter().map(|edge| edge.token)) {
            let (probability, next) = chain.step(context, token);
            let (place, chance) = self.lookahead.follow(node, token, next);
            let log_probability = prefix.log_probability + probability.ln();
            // Rounding must not lift a name above its own beginning, or it would fall between two passes.
            let bound = prefix.bound.min(log_probability + chance.ln());
            if bound < self.floor {
                self.skipped = self.skipped.max(bound);
            } else if token != END {
                let length = self.name.len();
                self.name += &self.alphabet.units()[token as usize];
                if self.descend(Prefix { place, log_probability, bound }, budget, visit) == Pass::OutOfBudget {
                    return Pass::OutOfBudget;
                }
                self.name.truncate(length);
            } else if bound < self.ceiling {
                visit(&self.name, budget);
            }
        }
        Pass::Whole
    }
}
