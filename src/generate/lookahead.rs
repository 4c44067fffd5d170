//! For each context of a chain and stage of an automaton, the probability that the name can still be finished.
//! Weighting each token by it draws from the chain conditioned on the automaton, exactly.

use foldhash::HashMap;

use super::automaton::{Automaton, Stage};
use crate::model::{
    Chain, END, Token,
    chain::{Context, Edge},
};

/// The least weight of anything possible, so that rounding never makes it impossible.
const FLOOR: f64 = 1e-280;

/// Where a name in progress stands.
pub type Place = (Context, Stage);

pub struct Lookahead<'a> {
    pub chain: &'a Chain,
    pub automaton: &'a Automaton,
    pub chances: &'a Chances,
}

/// Holds only the places that a name can reach.
#[derive(Default)]
pub struct Chances(HashMap<Place, f64>);

/// A product of probabilities that is zero only if a factor is.
pub fn weigh(probability: f64, chance: f64) -> f64 {
    if probability > 0.0 && chance > 0.0 { (probability * chance).max(FLOOR) } else { 0.0 }
}

impl Chances {
    /// None if there are too many places.
    pub fn compute(chain: &Chain, automaton: &Automaton) -> Option<Self> {
        let mut search =
            Search { chain, automaton, chances: HashMap::default(), budget: 10_000_000 + 300 * chain.edges.len() };
        search.chance((chain.start, Stage::default()))?;
        Some(Self(search.chances))
    }
}

impl Lookahead<'_> {
    pub fn start(&self) -> Place {
        (self.chain.start, Stage::default())
    }

    pub fn chance(&self, place: Place) -> f64 {
        self.chances.0.get(&place).copied().unwrap_or(0.0)
    }

    /// The stage after `token`, and the chance of finishing from there, where the context is `next`.
    pub fn follow(&self, stage: Stage, token: Token, next: Context) -> (Stage, f64) {
        match self.automaton.step(stage, token) {
            None => (stage, 0.0),
            Some(stage) if token == END => (stage, 1.0),
            Some(stage) => (stage, self.chance((next, stage))),
        }
    }
}

struct Search<'a> {
    chain: &'a Chain,
    automaton: &'a Automaton,
    chances: HashMap<Place, f64>,
    /// Steps left.
    budget: usize,
}

impl Search<'_> {
    /// Costs as much as the context has edges, not as the alphabet has tokens: the tokens without an edge are summed
    /// once, in the shorter context, and those with one are taken off again.
    fn chance(&mut self, place: Place) -> Option<f64> {
        if let Some(&chance) = self.chances.get(&place) {
            return Some(chance);
        }
        let ((context, stage), chain) = (place, self.chain);
        let state = chain.state(context);
        let (mut own, mut covered) = (0.0, 0.0);
        self.budget = self.budget.checked_sub(8 + state.edges.len())?;
        for edge in chain.edges(context) {
            let Some(next) = self.automaton.step(stage, edge.token) else { continue };
            own += self.through(edge, next)?;
            if state.backoff > 0.0 {
                covered += self.through(&chain.edges[edge.lower as usize], next)?;
            }
        }
        if state.backoff > 0.0 {
            let all = self.chance((state.shorter, stage))?;
            // When the difference is too small to trust, add it up instead.
            let rest = if all - covered > 1e-6 * all { all - covered } else { self.unseen(place)? };
            own += weigh(state.backoff, rest);
        }
        self.chances.insert(place, own);
        Some(own)
    }

    fn through(&mut self, edge: &Edge, next: Stage) -> Option<f64> {
        Some(weigh(edge.probability, if edge.token == END { 1.0 } else { self.chance((edge.next, next))? }))
    }

    fn unseen(&mut self, (context, stage): Place) -> Option<f64> {
        let (chain, automaton) = (self.chain, self.automaton);
        self.budget = self.budget.checked_sub(automaton.allowed(stage).len())?;
        let tokens = automaton.allowed(stage).iter().filter(|&&token| chain.edge(context, token).is_none());
        tokens
            .map(|&token| {
                let (probability, next) = chain.step(chain.state(context).shorter, token);
                self.through(&Edge { token, next, lower: 0, probability }, automaton.step(stage, token)?)
            })
            .sum()
    }
}
