//! A character LSTM and its trainer.

mod adam;
mod backprop;
mod dropout;
pub(super) mod math;
mod network;
mod train;
mod trie;

pub(super) use network::Network;
pub(super) use train::train;

pub use super::Settings;
pub use crate::progress::Unwatched;
