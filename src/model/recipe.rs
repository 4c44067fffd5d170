//! Which model to make, and the model once it is made.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{
    Alphabet, Chain, Model, Smoothing, Tokens,
    blend::{self, Blend},
    lstm::{self, Network, Settings, Watcher},
};
use crate::{Error, Names, Result, corpus::Lengths, limits::within};

/// A kind of model with all its settings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "model", rename_all = "lowercase")]
pub enum Recipe {
    /// Lengths and letters drawn by frequency.
    Naive {
        /// What counts as a letter.
        tokens: Tokens,
    },
    /// A Markov chain.
    Markov {
        /// Tokens of context, 1 to 8.
        order: u8,
        /// What to make of sequences never seen.
        smoothing: Smoothing,
        /// What counts as a token.
        tokens: Tokens,
    },
    /// An LSTM that learns from the corpus alone.
    Lstm(Settings),
    /// LSTMs that know English, fine-tuned on the corpus and combined with a Markov chain.
    Blend(Settings),
}

impl Recipe {
    /// The Markov model that reads best for a corpus like `names`.
    pub fn markov(names: &Names) -> Self {
        Self::Markov { order: Self::usual_order(names), smoothing: Smoothing::KneserNey, tokens: Tokens::Letters }
    }

    /// The order of [`Self::markov`]. More names can support more context before the chain only recites them.
    pub fn usual_order(names: &Names) -> u8 {
        match names.len() {
            _ if Lengths::of(names).are_very_short() => 2,
            ..300 => 2,
            300..10_000 => 3,
            _ => 4,
        }
    }

    /// The default LSTM for a corpus like `names`.
    pub fn lstm(names: &Names) -> Self {
        Self::Lstm(Settings::for_corpus(names))
    }

    /// The default blend for a corpus like `names`.
    pub fn blend(names: &Names) -> Self {
        Self::Blend(blend::settings(names))
    }

    /// The settings of a model with a network in it.
    pub fn settings(&self) -> Option<&Settings> {
        match self {
            Self::Lstm(settings) | Self::Blend(settings) => Some(settings),
            Self::Naive { .. } | Self::Markov { .. } => None,
        }
    }

    /// What counts as a token.
    pub fn tokens(&self) -> Tokens {
        match *self {
            Self::Naive { tokens } | Self::Markov { tokens, .. } => tokens,
            Self::Lstm(_) | Self::Blend(_) => Tokens::Letters,
        }
    }

    /// The temperature at which its names read best.
    pub fn temperature(&self) -> f64 {
        match self {
            Self::Naive { .. } | Self::Markov { smoothing: Smoothing::None, .. } | Self::Blend(_) => 1.0,
            Self::Markov { .. } => 0.9,
            Self::Lstm(_) => 0.8,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self {
            Self::Markov { order, .. } => within("order", *order, 1..=8).map(drop),
            _ => self.settings().map_or(Ok(()), Settings::check),
        }
    }

    /// Learns from `names`.
    pub fn train(&self, names: &Names, watcher: &dyn Watcher) -> Result<Trained> {
        self.train_in(Alphabet::of(names.iter(), self.tokens()), names, watcher)
    }

    /// Learns from `names` in a given alphabet, which may have letters that they lack.
    pub fn train_in(&self, alphabet: Alphabet, names: &Names, watcher: &dyn Watcher) -> Result<Trained> {
        self.check()?;
        if names.is_empty() {
            return Err(Error::Unworkable("there are no names to learn from".into()));
        }
        let networks = match self {
            Self::Lstm(settings) => vec![lstm::train(None, names, &alphabet, settings, watcher)?],
            Self::Blend(settings) => blend::train(names, &alphabet, settings, watcher)?,
            Self::Naive { .. } | Self::Markov { .. } => Vec::new(),
        };
        Ok(Trained::assemble(*self, alphabet, names.clone(), networks.into()))
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Naive { .. } => write!(f, "naive")?,
            Self::Markov { order, smoothing: Smoothing::None, .. } => write!(f, "markov-{order}-unsmoothed")?,
            Self::Markov { order, .. } => write!(f, "markov-{order}")?,
            Self::Lstm(_) => write!(f, "lstm")?,
            Self::Blend(_) => write!(f, "blend")?,
        }
        if self.tokens() == Tokens::Phonemes { write!(f, "-phonemes") } else { Ok(()) }
    }
}

/// A model, with its alphabet and the names that it learned from.
#[derive(Clone)]
pub struct Trained {
    recipe: Recipe,
    alphabet: Alphabet,
    names: Names,
    /// Counted from the names on first use, so that a generator can prepare its filters meanwhile.
    model: OnceLock<Arc<dyn Model>>,
    /// The weights, which are all that cannot be remade from the names at once.
    pub(super) networks: Arc<[Network]>,
    pub(super) reserved: Names,
}

impl Trained {
    pub(super) fn assemble(recipe: Recipe, alphabet: Alphabet, names: Names, networks: Arc<[Network]>) -> Self {
        Self { recipe, alphabet, names, model: OnceLock::new(), networks, reserved: Names::default() }
    }

    /// Marks more names as real, such as [`crate::Corpus::unselected`]. They are saved with the model.
    pub fn reserving(mut self, reserved: &Names) -> Self {
        self.reserved.extend(reserved.iter());
        self
    }

    /// How it was made.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Its tokens.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The names that it learned from, held-out ones included.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Other real names, which it must not pass off as new.
    pub fn reserved(&self) -> &Names {
        &self.reserved
    }

    /// The distribution itself.
    pub fn model(&self) -> &dyn Model {
        let Self { alphabet, names, networks, .. } = self;
        let tokens = || alphabet.encode_all(names.iter());
        &**self.model.get_or_init(|| match self.recipe {
            Recipe::Naive { .. } => Arc::new(Chain::naive(&tokens(), alphabet.size())),
            Recipe::Markov { order, smoothing, .. } => {
                Arc::new(Chain::markov(&tokens(), alphabet.size(), order, smoothing))
            }
            Recipe::Lstm(_) => Arc::new(networks[0].clone()),
            Recipe::Blend(_) => Arc::new(Blend::new(networks.clone(), names, alphabet)),
        })
    }

    /// See [`super::log_probabilities`].
    pub fn log_probabilities(&self, names: &Names) -> Vec<f64> {
        super::log_probabilities(self.model(), &self.alphabet, names)
    }
}
