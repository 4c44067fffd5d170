//! A set of names as a deterministic automaton over the tokens of one alphabet.

use std::{
    cell::{Cell, RefCell},
    hash::Hash,
};

use indexmap::IndexSet;
use regex_automata::{
    Anchored,
    hybrid::{
        CacheError, LazyStateID,
        dfa::{Cache, DFA},
    },
    nfa::thompson,
    util::{start, syntax},
};

use crate::model::{Alphabet, Token};

/// These keep any regex, however contrived, to a few tens of megabytes.
const MOST_STATES: usize = 3_000;
const MOST_TRANSITIONS: usize = 8 << 20;
const NFA_BYTES: usize = 2 << 20;
const DFA_BYTES: usize = 6 << 20;

const DEAD: u32 = u32::MAX;

/// State 0 is the start.
#[derive(Clone)]
pub struct Pattern {
    symbols: usize,
    /// By state and token.
    next: Vec<u32>,
    accepting: Vec<bool>,
}

/// Why a regex gives no pattern.
pub enum RegexFault {
    Invalid(String),
    WordBoundary,
    TooComplex,
}

impl Pattern {
    pub fn anything(symbols: usize) -> Self {
        Self { symbols, next: vec![0; symbols], accepting: vec![true] }
    }

    /// The names of up to `longest` characters in which `regex` finds a match, whatever the letter case.
    pub fn from_regex(regex: &str, alphabet: &Alphabet, longest: usize) -> Result<Self, RegexFault> {
        let searcher = Searcher::new(regex)?;
        let step = |search, token| searcher.step(search, &alphabet.units()[token as usize]);
        let accepts = |search| searcher.accepts(search);
        let pattern = Self::explore(searcher.start()?, alphabet.size(), longest, step, accepts);
        match searcher.fault.take() {
            Some(fault) => Err(fault),
            None => pattern.ok_or(RegexFault::TooComplex),
        }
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

/// How far the search for a match has come.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Search {
    Going(LazyStateID),
    Found,
}

/// A regex that is determinised lazily, so that only the states which an alphabet can reach are ever built.
struct Searcher {
    dfa: DFA,
    cache: RefCell<Cache>,
    /// Set if any step failed, which makes all answers meaningless.
    fault: Cell<Option<RegexFault>>,
}

impl Searcher {
    fn new(regex: &str) -> Result<Self, RegexFault> {
        // Clearing the cache would renumber the states, so a full one is an error.
        let config = DFA::config().cache_capacity(DFA_BYTES).minimum_cache_clear_count(Some(0));
        let dfa = DFA::builder()
            .syntax(syntax::Config::new().case_insensitive(true))
            .thompson(thompson::Config::new().nfa_size_limit(Some(NFA_BYTES)))
            .configure(config.unicode_word_boundary(true))
            .build(regex)
            .map_err(|_| match syntax::parse(regex) {
                Err(error) => RegexFault::Invalid(error.to_string()),
                Ok(_) => RegexFault::TooComplex,
            })?;
        Ok(Self { cache: dfa.create_cache().into(), dfa, fault: Cell::new(None) })
    }

    fn start(&self) -> Result<Search, RegexFault> {
        let start = self.dfa.start_state(&mut self.cache.borrow_mut(), &start::Config::new().anchored(Anchored::No));
        start.map(Search::Going).map_err(|_| RegexFault::TooComplex)
    }

    /// None if no match can follow.
    fn step(&self, mut search: Search, text: &str) -> Option<Search> {
        for byte in text.bytes() {
            let Search::Going(state) = search else { break };
            search = self.interpret(self.dfa.next_state(&mut self.cache.borrow_mut(), state, byte))?;
        }
        Some(search)
    }

    /// Whether there is a match if the name ends here.
    fn accepts(&self, search: Search) -> bool {
        let Search::Going(state) = search else { return true };
        self.interpret(self.dfa.next_eoi_state(&mut self.cache.borrow_mut(), state)) == Some(Search::Found)
    }

    fn interpret(&self, next: Result<LazyStateID, CacheError>) -> Option<Search> {
        let fault = match next {
            Ok(next) if next.is_match() => return Some(Search::Found),
            Ok(next) if next.is_dead() => return None,
            Ok(next) if !next.is_quit() => return Some(Search::Going(next)),
            Ok(_) => RegexFault::WordBoundary,
            Err(_) => RegexFault::TooComplex,
        };
        self.fault.set(Some(fault));
        None
    }
}
