//! Which model to make.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ORDERS, Settings, Smoothing, Tokens};
use crate::{Error, Field, Names, Result, corpus::Lengths, limits::within};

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
    #[cfg(feature = "networks")]
    pub fn lstm(names: &Names) -> Self {
        Self::Lstm(Settings::for_corpus(names))
    }

    /// The default blend for a corpus like `names`.
    #[cfg(feature = "networks")]
    pub fn blend(names: &Names) -> Self {
        Self::Blend(super::blend::settings(names))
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

    pub(super) fn check(&self) -> Result<()> {
        match self {
            Self::Naive { .. } => Ok(()),
            Self::Markov { order, .. } => within(Field::Order, *order, ORDERS).map(drop),
            Self::Lstm(settings) | Self::Blend(settings) if cfg!(feature = "networks") => settings.check(),
            Self::Lstm(_) | Self::Blend(_) => Err(Error::MissingFeature { feature: "networks" }),
        }
    }
}

/// A short label, such as `markov-3`. The checksum of a model file covers it, so it must never be reworded.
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
