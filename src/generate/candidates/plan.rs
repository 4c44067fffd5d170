//! The names to aim for, and the chain that shows the way to them.

use std::sync::OnceLock;

use super::lookahead::{Chances, Lookahead};
use crate::{generate::constraints::Automaton, model::Chain};

/// One automaton, with its look-ahead once that is needed.
pub struct Plan<'a> {
    pub automaton: Automaton,
    guide: &'a Chain,
    chances: OnceLock<Option<Chances>>,
}

/// Why there is no plan to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The model can spell no such name.
    Impossible,
    /// There may be such names, but the way to them would take too much work.
    TooComplex,
}

impl<'a> Plan<'a> {
    pub fn new(automaton: Automaton, guide: &'a Chain) -> Self {
        Self { automaton, guide, chances: OnceLock::new() }
    }

    /// None if the look-ahead would be too much work.
    pub fn lookahead(&self) -> Option<Lookahead<'_>> {
        let chances = self.chances.get_or_init(|| Chances::compute(self.guide, &self.automaton)).as_ref()?;
        Some(Lookahead { chain: self.guide, automaton: &self.automaton, chances })
    }

    /// Passes if the guide can follow it to some name.
    pub fn check(&self) -> Result<(), Obstacle> {
        let lookahead = self.lookahead().ok_or(Obstacle::TooComplex)?;
        if lookahead.chance(lookahead.start()) > 0.0 { Ok(()) } else { Err(Obstacle::Impossible) }
    }
}
