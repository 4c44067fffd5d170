//! Which model to use.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use pokecorpus::{
    Corpus, Names, files,
    model::{Cache, Kind, MarkovOptions, Recipe, Smoothing, Tokens, Trained},
};

use super::CorpusOptions;
use crate::cli::{Failure, Result, progress::Bar};

/// A value of `--model`.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Pun,
    Letters(Kind),
    File(PathBuf),
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(given: &str) -> Result<Self, String> {
        let is_path = || Path::new(given).exists() || given.contains(['.', '/', '\\']);
        match Kind::named(given) {
            Some(kind) => Ok(Self::Letters(kind)),
            None if given.eq_ignore_ascii_case("pun") => Ok(Self::Pun),
            None if is_path() => Ok(Self::File(given.into())),
            None => Err("expected pun, naive, markov, lstm, blend or the path of a model file".into()),
        }
    }
}

impl Choice {
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The recipe for a corpus of `names`; that of a file is the one that made it.
    pub fn recipe(&self, options: MarkovOptions, names: &Names) -> Result<Recipe> {
        Ok(match self {
            Self::Pun => return Err(needs_letter_model("this command")),
            Self::Letters(kind) => kind.recipe(options, names)?,
            Self::File(path) => *Trained::load(path)?.recipe(),
        })
    }
}

pub fn needs_letter_model(what: &str) -> Failure {
    Failure::Usage(format!("{what} needs a letter model, and pun makes names of words; use --model blend, or another"))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Model")]
pub struct MarkovFlags {
    /// Markov: letters of context, 1 to 8 (default: 2 to 4, by the size of the corpus)
    #[arg(long, value_name = "N")]
    order: Option<u8>,
    /// Markov: what to make of sequences never seen (default: kneser-ney)
    #[arg(long, value_enum, ignore_case = true)]
    smoothing: Option<Smoothing>,
    /// Markov and naive: what counts as a letter (default: letters)
    #[arg(long, value_enum, ignore_case = true)]
    tokens: Option<Tokens>,
}

impl MarkovFlags {
    pub fn options(&self) -> MarkovOptions {
        MarkovOptions { order: self.order, smoothing: self.smoothing, tokens: self.tokens }
    }
}

/// Refuses `options` that would have no effect on any of `choices`.
pub fn check_markov_options(options: MarkovOptions, choices: &[Choice]) -> Result<()> {
    let applies = |choice: &Choice| matches!(choice, Choice::Letters(kind) if kind.takes(options));
    if options == MarkovOptions::default() || choices.iter().any(applies) {
        return Ok(());
    }
    Err(Failure::usage("--order, --smoothing and --tokens belong to --model markov; leave them out"))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Model")]
pub struct ModelOptions {
    /// naive, markov, lstm, blend, a file from `train` or, to invent names, pun (default for the species in English: pun
    /// if the command invents names from all of them, else blend; for any other corpus: markov)
    #[arg(long)]
    pub model: Option<Choice>,
    #[command(flatten)]
    pub markov: MarkovFlags,
    #[command(flatten)]
    pub corpus: CorpusOptions,
}

impl ModelOptions {
    /// The files that it reads.
    pub fn inputs(&self) -> Vec<&Path> {
        self.corpus.inputs().into_iter().chain(self.model.as_ref().and_then(Choice::file)).collect()
    }

    pub fn cache() -> Cache {
        Cache::in_home(files::home().as_deref())
    }

    /// The letter model, unless pun is asked for by name.
    pub fn choice(&self) -> Result<Choice> {
        let usual = || Choice::Letters(Kind::usual(self.corpus.is_english_species(), self.markov.options()));
        let choice = self.model.clone().unwrap_or_else(usual);
        if choice.file().is_some() && self.corpus.files.is_empty() && self.corpus.has_settings() {
            return Err(Failure::usage(
                "a model file has learned its names already, so options such as --type, --generation and --language \
                 cannot change them; leave them out, or give them to `pokecorpus train`",
            ));
        }
        check_markov_options(self.markov.options(), std::slice::from_ref(&choice)).map(|()| choice)
    }

    /// The model, and the corpus only if that is needed to make it.
    pub fn load(&self) -> Result<Trained> {
        match self.choice()? {
            Choice::File(path) if self.corpus.files.is_empty() => Ok(Trained::load(&path)?),
            _ => self.load_for(&self.corpus.load()?),
        }
    }

    /// A model file has learned already, so it only keeps clear of `corpus`.
    pub fn load_for(&self, corpus: &Corpus) -> Result<Trained> {
        match self.choice()? {
            Choice::File(path) if self.corpus.files.is_empty() => Ok(Trained::load(&path)?),
            Choice::File(path) => Ok(Trained::load(&path)?.reserving(corpus.texts())),
            choice => {
                let recipe = choice.recipe(self.markov.options(), corpus.texts())?;
                Ok(Self::cache().model(&recipe, corpus, &Bar::new("training"))?)
            }
        }
    }
}
