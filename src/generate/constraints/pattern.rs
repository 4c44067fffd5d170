//! A set of names as a deterministic automaton over the tokens of one alphabet.

use std::hash::Hash;

use indexmap::IndexSet;

use crate::model::Token;

/// These keep any pattern, however contrived, to a few tens of megabytes.
const MOST_STATES: usize = 3_000;
const MOST_TRANSITIONS: usize = 8 << 20;

const DEAD: u32 = u32::MAX;

/// State 0 is the start.
#[derive(Clone)]
pub struct Pattern {
    symbols: usize,
    /// By state and token.
    next: Vec<u32>,
    accepting: Vec<bool>,
}

impl Pattern {
    pub fn anything(symbols: usize) -> Self {
        Self { symbols, next: vec![0; symbols], accepting: vec![true] }
    }

    /// The names that both accept; None if that takes too many states.
    pub fn intersect(&self, other: &Self, longest: usize) -> Option<Self> {
        let step = |(own, theirs), token| self.step(own, token).zip(other.step(theirs, token));
        let accepts = |(own, theirs)| self.accepts(own) && other.accepts(theirs);
        Self::explore((0, 0), self.symbols, longest, step, accepts)
    }

    /// Numbers the states within `longest` steps of `start`, breadth first. None if they are too many.
    pub(super) fn explore<S: Copy + Eq + Hash>(
        start: S,
        symbols: usize,
        longest: usize,
        step: impl Fn(S, Token) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Option<Self> {
        let mut states: IndexSet<S, foldhash::fast::RandomState> = [start].into_iter().collect();
        let mut depths = vec![0];
        let mut pattern = Self { symbols, next: Vec::new(), accepting: Vec::new() };
        while let Some(&state) = states.get_index(pattern.states()) {
            let depth = depths[pattern.states()];
            pattern.accepting.push(accepts(state));
            // Token 0 ends a name, and leads nowhere.
            pattern.next.push(DEAD);
            for token in 1..symbols as Token {
                let next = if depth < longest { step(state, token) } else { None };
                pattern.next.push(next.map_or(DEAD, |next| states.insert_full(next).0 as u32));
            }
            depths.resize(states.len(), depth + 1);
            if states.len() > MOST_STATES || states.len() * symbols > MOST_TRANSITIONS {
                return None;
            }
        }
        Some(pattern)
    }

    pub fn states(&self) -> usize {
        self.accepting.len()
    }

    pub fn step(&self, state: u32, token: Token) -> Option<u32> {
        Some(self.next[state as usize * self.symbols + token as usize]).filter(|&next| next != DEAD)
    }

    pub fn accepts(&self, state: u32) -> bool {
        self.accepting[state as usize]
    }
}
