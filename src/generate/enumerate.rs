//! Lists the names that a chain can spell under an automaton, likeliest first, for when drawing finds no new ones.

use super::lookahead::{Lookahead, Place};
use crate::model::{Alphabet, END};

/// Each pass goes this much deeper than the last, in nats.
const BAND: f64 = 2.0;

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

impl<'a> Enumerator<'a> {
    pub fn new(lookahead: Lookahead<'a>, alphabet: &'a Alphabet) -> Self {
        let skipped = lookahead.chance(lookahead.start()).ln();
        Self { lookahead, alphabet, floor: f64::INFINITY, ceiling: f64::INFINITY, skipped, name: String::new() }
    }

    pub fn is_finished(&self) -> bool {
        self.skipped == f64::NEG_INFINITY
    }

    /// Gives `visit` the next likeliest names. Each token tried costs one of `budget`, which `visit` may change; the
    /// pass is cut short, with None, when it runs out.
    pub fn pass(&mut self, budget: &mut usize, visit: &mut dyn FnMut(&str, &mut usize)) -> Option<()> {
        (self.ceiling, self.floor) = (self.floor, self.skipped - BAND);
        self.skipped = f64::NEG_INFINITY;
        self.descend(self.lookahead.start(), 0.0, f64::MAX, budget, visit)
    }

    fn descend(
        &mut self,
        (context, stage): Place,
        so_far: f64,
        bound: f64,
        budget: &mut usize,
        visit: &mut dyn FnMut(&str, &mut usize),
    ) -> Option<()> {
        let (chain, automaton) = (self.lookahead.chain, self.lookahead.automaton);
        let (allowed, edges) =
            if chain.is_smoothed() { (automaton.allowed(stage), &[][..]) } else { (&[][..], chain.edges(context)) };
        *budget = budget.checked_sub(allowed.len() + edges.len())?;
        for token in allowed.iter().copied().chain(edges.iter().map(|edge| edge.token)) {
            let (probability, next) = chain.step(context, token);
            let (stage, chance) = self.lookahead.follow(stage, token, next);
            let so_far = so_far + probability.ln();
            // Rounding must not lift a name above its own beginning, or it would fall between two passes.
            let bound = bound.min(so_far + chance.ln());
            if bound < self.floor {
                self.skipped = self.skipped.max(bound);
            } else if token != END {
                let length = self.name.len();
                self.name += &self.alphabet.units()[token as usize];
                self.descend((next, stage), so_far, bound, budget, visit)?;
                self.name.truncate(length);
            } else if bound < self.ceiling {
                visit(&self.name, budget);
            }
        }
        Some(())
    }
}
