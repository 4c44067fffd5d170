pub mod clean;
pub mod corpus;
pub mod dex;
mod error;
pub mod evaluate;
pub mod export;
#[cfg(feature = "fetch")]
pub mod fetch;
pub mod files;
pub mod generate;
pub mod language;
pub mod limits;
pub mod model;
mod names;
mod pages;
pub mod pokedex;
pub mod quiz;
mod random;
pub mod read;
pub mod records;
pub mod score;
pub mod spelling;
#[cfg(feature = "web")]
pub mod web;

pub use corpus::Corpus;
pub use error::{Error, Result};
pub use generate::{Generator, Request};
pub use names::Names;
pub use random::fresh_seed;
