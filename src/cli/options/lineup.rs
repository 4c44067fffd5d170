//! What the pages are about.

use pokecorpus::{Result, quiz::Lineup};

use super::{CorpusOptions, FilterOptions, ModelOptions};
use crate::cli::progress::Bar;

#[derive(clap::Args)]
pub struct LineupOptions {
    /// What the real names are names of, for the quiz's title: dinosaur gives "Is it a dinosaur?"
    #[arg(long, value_name = "NOUN")]
    subject: Option<String>,
    #[command(flatten)]
    filters: FilterOptions,
    #[command(flatten)]
    corpus: CorpusOptions,
}

impl LineupOptions {
    pub fn load(&self) -> Result<Lineup> {
        Lineup::new(self.corpus.load()?, &self.filters.load()?, &ModelOptions::cache(), &Bar::new("training"))
    }

    pub fn subject(&self) -> Option<String> {
        self.subject.clone().or_else(|| self.corpus.files.is_empty().then(|| "Pokémon".into()))
    }
}
