//! Names made of words: a root of the creature joined to a root of what is special about it.
//!
//! A `subject` gives an `idea`, whose concepts each bring their roots. `joins` finds where two words could meet,
//! `shape` and `meaning` describe each result as numbers, and a `network` that was fitted to ratings scores those.

#[cfg(feature = "dex")]
mod affinity;
mod concept;
mod echo;
mod good_ideas;
mod idea;
mod joins;
mod meaning;
mod network;
mod portmanteau;
mod search;
mod shape;
#[cfg(feature = "dex")]
mod sketch;
mod subject;
#[cfg(feature = "dex")]
mod suitability;
mod theme;
#[doc(hidden)]
pub mod training;
#[cfg(feature = "dex")]
mod unpick;
mod word;

pub(crate) use good_ideas::GoodIdea;
pub use portmanteau::{parse_pairs, portmanteaus};
pub(crate) use search::{Pun, search};
pub(crate) use subject::{Subject, Traits};
pub(crate) use theme::unknown_words;
#[cfg(feature = "dex")]
pub(crate) use {
    sketch::Sketch,
    theme::abridged,
    unpick::{concept_of_name, concept_of_parts},
};

pub use crate::lexicon::Lexicon;
