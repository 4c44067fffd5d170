//! Groups of options, each declared once and offered by several commands.

mod corpus;
mod generator;
mod lineup;
mod model;
mod naming;
mod output;

pub use corpus::CorpusOptions;
pub use generator::GeneratorOptions;
pub use lineup::LineupOptions;
pub use model::{Choice, MarkovOptions, ModelOptions};
pub use naming::{FilterOptions, NamingOptions};
pub use output::{Output, TableFormat, aligned};
