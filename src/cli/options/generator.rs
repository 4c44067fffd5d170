//! Where new names come from: a letter model, or puns with one behind them.

use std::path::{Path, PathBuf};

use pokecorpus::{Corpus, Filters, Generator, Request, model::Kind, pun::Lexicon};

use super::model::{Choice, ModelOptions, needs_letter_model};
use crate::cli::{Failure, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "Model")]
pub struct GeneratorOptions {
    /// Make puns, with more rows for the lexicon, such as `gumiho: fox, spirit, tails` (repeatable)
    #[arg(long, value_name = "FILE")]
    lexicon: Vec<PathBuf>,
    #[command(flatten)]
    pub model: ModelOptions,
}

impl GeneratorOptions {
    /// The files that it reads.
    pub fn inputs(&self) -> Vec<&Path> {
        self.lexicon.iter().map(PathBuf::as_path).chain(self.model.inputs()).collect()
    }

    /// The generator for `request`. A caller that has loaded the `corpus` already passes it.
    pub fn load(mut self, request: &Request, filters: Filters, corpus: Option<&Corpus>) -> Result<Generator> {
        let makes_puns = self.makes_puns(request)?;
        if makes_puns {
            self.model.model = Some(Choice::Letters(Kind::Blend));
        }
        let trained = match corpus {
            Some(corpus) => self.model.load_for(corpus)?,
            None => self.model.load()?,
        };
        let generator = Generator::new(trained, filters);
        if !makes_puns {
            return Ok(generator);
        }

        let mut lexicon = Lexicon::default();
        for path in &self.lexicon {
            lexicon.add_rows(&pokecorpus::read_text(path)?, &path.display().to_string())?;
        }
        let generator = generator.with_puns(lexicon);
        for word in generator.unknown_words(request)? {
            say!("{word:?} is not in the lexicon, so it is used as it is; --lexicon FILE can give it roots");
        }
        Ok(generator)
    }

    fn makes_puns(&self, request: &Request) -> Result<bool> {
        let has_lexicon = !self.lexicon.is_empty();
        let is_default =
            self.model.model.is_none() && self.model.markov.options() == Default::default() && !request.raw;
        match self.model.choice()? {
            Choice::Pun if request.raw => Err(needs_letter_model("--raw")),
            Choice::Pun => Ok(true),
            _ if is_default && (self.model.corpus.suits_puns() || has_lexicon) => Ok(true),
            _ if has_lexicon => Err(Failure::usage("--lexicon belongs to --model pun; leave it out")),
            _ => Ok(false),
        }
    }
}
