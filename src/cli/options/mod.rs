//! Groups of options, each declared once and offered by several commands.

mod corpus;
mod filters;
mod generator;
mod lineup;
mod model;
mod naming;
mod output;

pub use corpus::{CorpusOptions, describe};
pub use filters::FilterOptions;
pub use generator::GeneratorOptions;
pub use lineup::LineupOptions;
pub use model::{Choice, MarkovFlags, ModelOptions, check_markov_options};
pub use naming::NamingOptions;
pub use output::{Force, Output, TableFormat, aligned};
