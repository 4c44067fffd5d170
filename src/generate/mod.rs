//! New names from any model, under any constraints: request → candidates → filter → rank.
//!
//! A request is checked and compiled into a `job`, whose constraints are one automaton. Candidates are puns, while those
//! last, or are drawn under the automaton: from a chain exactly, and from a network with a small chain looking ahead.
//! The filter turns down what nobody could use, whatever it came from, and the best of the rest come first.

mod answer;
mod candidates;
mod constraints;
mod delivery;
#[cfg(feature = "dex")]
mod drafter;
mod filter;
mod generator;
mod job;
mod motif;
#[cfg(feature = "puns")]
mod puns;
mod rank;
mod request;
mod resources;
mod run;
mod source;
#[cfg(feature = "puns")]
mod spread;
mod unique;

pub use answer::{Batch, Generated, Shortfall};
pub use candidates::sample;
pub use constraints::Constraints;
#[cfg(feature = "dex")]
pub(crate) use constraints::{Placement, Position};
#[cfg(feature = "dex")]
pub(crate) use drafter::{Brief, Drafter};
pub use filter::{Filters, Flaw};
pub use generator::Generator;
pub use request::Request;
#[cfg(feature = "dex")]
pub(crate) use spread::stem;
pub use unique::UniqueNames;

/// The 18 types that a request can ask names to evoke.
pub fn elements() -> impl Iterator<Item = &'static str> {
    crate::lexicon::Element::all().map(|element| element.name())
}
