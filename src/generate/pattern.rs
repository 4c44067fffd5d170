//! A regular expression as a deterministic automaton over the tokens of one alphabet.

use std::hash::Hash;

use indexmap::IndexSet;
use regex_automata::{
    Anchored,
    hybrid::{LazyStateID, dfa::DFA},
    nfa::thompson,
    util::{start, syntax},
};

use crate::model::{Alphabet, Token};

const MAX_STATES: usize = 3_000;
const MAX_TRANSITIONS: usize = 8 << 20;
const DEAD: u32 = u32::MAX;
pub const TOO_COMPLEX: &str =
    "is too complex: its automaton would be huge. Use fewer or shorter repeats, such as .{2,4}";

/// State 0 is the start.
#[derive(Clone)]
pub struct Pattern {
    symbols: usize,
    next: Vec<u32>,
    accepting: Vec<bool>,
}

impl Pattern {
    pub fn anything(symbols: usize) -> Self {
        Self { symbols, next: vec![0; symbols], accepting: vec![true] }
    }

    /// The names of up to `longest` characters in which `regex` finds a match, whatever the letter case. The regex is
    /// determinised lazily, so that only the states which this alphabet can reach are ever built.
    pub fn compile(regex: &str, alphabet: &Alphabet, longest: usize) -> Result<Self, String> {
        let dfa = DFA::builder()
            .syntax(syntax::Config::new().case_insensitive(true))
            .thompson(thompson::Config::new().nfa_size_limit(Some(2 << 20)))
            .configure(
                DFA::config().cache_capacity(6 << 20).minimum_cache_clear_count(Some(0)).unicode_word_boundary(true),
            )
            .build(regex)
            .map_err(|_| match syntax::parse(regex) {
                Err(error) => format!("is not a valid regular expression:\n{error}"),
                Ok(_) => TOO_COMPLEX.into(),
            })?;
        let mut cache = dfa.create_cache();
        let start =
            dfa.start_state(&mut cache, &start::Config::new().anchored(Anchored::No)).map_err(|_| TOO_COMPLEX)?;

        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Search {
            Going(LazyStateID),
            Found,
        }
        let mut failure = None;
        let pattern = Self::explore(Search::Going(start), alphabet.size(), longest, |search, token| {
            let Search::Going(mut state) = search else { return Some(Search::Found) };
            let mut bytes = token.map_or("", |token| &alphabet.units()[token as usize]).bytes();
            while failure.is_none() {
                let next = match bytes.next() {
                    Some(byte) => dfa.next_state(&mut cache, state, byte),
                    None if token.is_none() => dfa.next_eoi_state(&mut cache, state),
                    None => return Some(Search::Going(state)),
                };
                match next {
                    Err(_) => failure = Some(TOO_COMPLEX),
                    Ok(next) if next.is_quit() => {
                        failure = Some(r"uses \b, which works only within a to z; write (^| ) or ( |$)")
                    }
                    Ok(next) if next.is_match() => return Some(Search::Found),
                    Ok(next) if next.is_dead() || token.is_none() => return None,
                    Ok(next) => state = next,
                }
            }
            None
        });
        pattern.filter(|_| failure.is_none()).ok_or_else(|| failure.unwrap_or(TOO_COMPLEX).into())
    }

    /// The names that both accept; None if that takes too many states.
    pub fn intersect(&self, other: &Self, longest: usize) -> Option<Self> {
        Self::explore((0, 0), self.symbols, longest, |(one, two), token| match token {
            Some(token) => self.step(one, token).zip(other.step(two, token)),
            None => (self.accepts(one) && other.accepts(two)).then_some((one, two)),
        })
    }

    /// Numbers the states within `longest` steps of `start`. With no token, `step` tells whether a state accepts.
    fn explore<S: Copy + Eq + Hash>(
        start: S,
        symbols: usize,
        longest: usize,
        mut step: impl FnMut(S, Option<Token>) -> Option<S>,
    ) -> Option<Self> {
        let mut states: IndexSet<S, foldhash::fast::RandomState> = [start].into_iter().collect();
        let mut depths = vec![0];
        let mut pattern = Self { symbols, next: Vec::new(), accepting: Vec::new() };
        while let Some(&state) = states.get_index(pattern.accepting.len()) {
            let depth = depths[pattern.accepting.len()];
            pattern.accepting.push(step(state, None).is_some());
            pattern.next.push(DEAD);
            for token in 1..symbols as Token {
                let next = if depth < longest { step(state, Some(token)) } else { None };
                pattern.next.push(next.map_or(DEAD, |next| states.insert_full(next).0 as u32));
            }
            depths.resize(states.len(), depth + 1);
            if states.len() > MAX_STATES || states.len() * symbols > MAX_TRANSITIONS {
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
