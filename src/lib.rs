pub mod clean;
pub mod corpus;
mod error;
#[cfg(feature = "fetch")]
pub mod fetch;
pub mod files;
pub mod language;
pub mod limits;
mod names;
pub mod pokedex;
mod random;
pub mod read;
pub mod records;
pub mod spelling;

pub use corpus::Corpus;
pub use error::{Error, Result};
pub use names::Names;
pub use random::fresh_seed;
