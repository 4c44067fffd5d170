//! A [`Pattern`] and a range of lengths as one automaton, with no state from which a name cannot be finished.

use std::{ops::RangeInclusive, sync::OnceLock};

use super::pattern::Pattern;
use crate::model::{Alphabet, END, Token};

/// A state of the pattern, and the characters so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stage(pub u32);

impl Stage {
    fn new(state: u32, length: usize) -> Self {
        Self(state << 8 | length as u32)
    }

    fn split(self) -> (u32, usize) {
        (self.0 >> 8, (self.0 & 0xff) as usize)
    }
}

pub struct Automaton {
    pattern: Pattern,
    lengths: RangeInclusive<usize>,
    /// The characters in each token.
    widths: Vec<u8>,
    /// By stage: in how many ways a name can be finished from there.
    ways: Vec<f64>,
    allowed: Vec<OnceLock<Vec<Token>>>,
}

impl Automaton {
    /// None if no name fits. The longest length is below 256.
    pub fn new(pattern: Pattern, lengths: RangeInclusive<usize>, alphabet: &Alphabet) -> Option<Self> {
        let widths: Vec<_> = alphabet.units().iter().map(|unit| unit.chars().count() as u8).collect();
        let columns = lengths.end() + 1;
        // Tokens that lead to the same place are counted together, which matters in a script with thousands.
        let successors = |state| {
            let mut all: Vec<_> = (1..widths.len())
                .filter_map(|token| Some((pattern.step(state, token as Token)?, widths[token])))
                .collect();
            all.sort_unstable();
            all.chunk_by(PartialEq::eq)
                .map(|run| (run[0].0 as usize, usize::from(run[0].1), run.len() as f64))
                .collect::<Vec<_>>()
        };
        let successors: Vec<_> = (0..pattern.states() as u32).map(successors).collect();
        let mut ways = vec![0.0; pattern.states() * columns];
        for length in (0..columns).rev() {
            for (state, successors) in successors.iter().enumerate() {
                let fitting = successors.iter().filter(|(_, width, _)| length + width < columns);
                let longer: f64 =
                    fitting.map(|(next, width, tokens)| tokens * ways[next * columns + length + width]).sum();
                ways[state * columns + length] =
                    longer + f64::from(pattern.accepts(state as u32) && lengths.contains(&length));
            }
        }
        (ways[0] > 0.0).then(|| Self { pattern, lengths, widths, allowed: vec![OnceLock::new(); ways.len()], ways })
    }

    fn index(&self, stage: Stage) -> usize {
        let (state, length) = stage.split();
        state as usize * (self.lengths.end() + 1) + length
    }

    /// How many sequences of tokens it accepts.
    pub fn size(&self) -> f64 {
        self.ways[0]
    }

    /// The stage after `token`, if a name can still be finished. [`END`] leaves the stage as it is.
    pub fn step(&self, stage: Stage, token: Token) -> Option<Stage> {
        let (state, length) = stage.split();
        if token == END {
            return (self.pattern.accepts(state) && self.lengths.contains(&length)).then_some(stage);
        }
        let length =
            Some(length + usize::from(self.widths[token as usize])).filter(|length| length <= self.lengths.end())?;
        let next = Stage::new(self.pattern.step(state, token)?, length);
        (self.ways[self.index(next)] > 0.0).then_some(next)
    }

    /// The tokens that can come at `stage`.
    pub fn allowed(&self, stage: Stage) -> &[Token] {
        let find = || (0..self.widths.len() as Token).filter(|&token| self.step(stage, token).is_some()).collect();
        self.allowed[self.index(stage)].get_or_init(find)
    }

    /// Whether it accepts these single-character tokens, which have no [`END`].
    pub fn accepts(&self, letters: &[Token]) -> bool {
        self.lengths.contains(&letters.len())
            && letters
                .iter()
                .try_fold(0, |state, &token| self.pattern.step(state, token))
                .is_some_and(|state| self.pattern.accepts(state))
    }
}
