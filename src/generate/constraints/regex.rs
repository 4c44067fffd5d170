//! A regular expression as a [`Pattern`].

use std::cell::{Cell, RefCell};

use regex_automata::{
    Anchored,
    hybrid::{
        CacheError, LazyStateID,
        dfa::{Cache, DFA},
    },
    nfa::thompson,
    util::{start, syntax},
};
use unicode_normalization::UnicodeNormalization;

use super::pattern::Pattern;
use crate::{Error, Field, Result, error::Unit, model::Alphabet};

const MOST_REGEX_BYTES: usize = 10_000;
/// These keep any regex, however contrived, to a few megabytes.
const NFA_BYTES: usize = 2 << 20;
const DFA_BYTES: usize = 6 << 20;

/// Why a regex gives no pattern.
enum RegexFault {
    Invalid(String),
    WordBoundary,
    TooComplex,
}

/// The names of up to `longest` characters in which `regex` finds a match, whatever the letter case.
pub fn pattern(regex: &str, alphabet: &Alphabet, longest: usize) -> Result<Pattern> {
    if regex.len() > MOST_REGEX_BYTES {
        return Err(Error::PastLimit { field: Field::Matches, limit: MOST_REGEX_BYTES as u64, unit: Unit::Bytes });
    }
    // Names have their accents composed, so the regex must too.
    let composed: String = regex.nfc().collect();
    determinise(&composed, alphabet, longest).map_err(|fault| match fault {
        RegexFault::Invalid(detail) => {
            Error::InvalidRegex { field: crate::Field::Matches, regex: regex.into(), detail }
        }
        RegexFault::WordBoundary => Error::UnsupportedWordBoundary { regex: regex.into() },
        RegexFault::TooComplex => Error::TooComplex { fields: vec![Field::Matches] },
    })
}

fn determinise(regex: &str, alphabet: &Alphabet, longest: usize) -> Result<Pattern, RegexFault> {
    let searcher = Searcher::new(regex)?;
    let step = |search, token| searcher.step(search, &alphabet.units()[token as usize]);
    let accepts = |search| searcher.accepts(search);
    let pattern = Pattern::explore(searcher.start()?, alphabet.size(), longest, step, accepts);
    match searcher.fault.take() {
        Some(fault) => Err(fault),
        None => pattern.ok_or(RegexFault::TooComplex),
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
