//! The ways to get candidates out of a letter model. None of them judges a name.
//!
//! `walk` is the quickest, for a chain under one plan. `sampler` serves any model, with a plan for each name.
//! `enumerate` lists what drawing has missed.

mod alias;
mod enumerate;
mod lookahead;
mod plan;
mod sampler;
mod table;
mod walk;

pub use enumerate::{Enumerator, Pass};
pub use plan::{Obstacle, Plan};
pub use sampler::{Candidate, Sampler, sample};
pub use table::{SpareTables, Table, TableKind};
pub use walk::Walker;
