//! What the pages are about.

use std::path::Path;

use pokecorpus::{Lineup, pun::Lexicon};

use super::{CorpusOptions, FilterOptions, ModelOptions};
use crate::cli::{Result, progress::Bar};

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
    /// The files that it reads.
    pub fn inputs(&self) -> Vec<&Path> {
        [self.corpus.inputs(), self.filters.inputs()].concat()
    }

    pub fn load(&self) -> Result<Lineup> {
        let corpus = self.corpus.load()?;
        let filters = self.filters.load(&self.corpus)?;
        let lineup = Lineup::new(corpus, &filters, &ModelOptions::cache(), &Bar::new("training"))?;
        Ok(if self.corpus.suits_puns() { lineup.with_puns(Lexicon::default()) } else { lineup })
    }

    pub fn subject(&self) -> Option<String> {
        self.subject.clone().or_else(|| self.corpus.files.is_empty().then(|| "Pokémon".into()))
    }
}
