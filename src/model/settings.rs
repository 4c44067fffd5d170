//! How a network is trained.

use serde::{Deserialize, Serialize};

use super::{Alphabet, Recipe, Tokens};
use crate::{Field, Names, Result, limits::within};

/// The most units in a network.
const MAX_HIDDEN: usize = 2048;

/// About how many names a default run goes through in all, which keeps it to minutes.
const NAMES_SEEN: usize = 800_000;

/// How a network is trained.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Units in the LSTM layer.
    pub hidden: usize,
    /// Passes over the names.
    pub epochs: usize,
    /// Names in one step.
    pub batch_size: usize,
    /// The share of units dropped before the output. Above zero it also turns on the rest of the regularisation:
    /// recurrent dropout, weight decay, and a learning rate that falls to zero.
    pub dropout: f64,
    /// The share of the names kept back to choose the best epoch by.
    pub holdout: f64,
    /// Adam's step size.
    pub learning_rate: f64,
    /// The pull of the weights towards zero, as in AdamW.
    pub weight_decay: f64,
    /// Decides the first weights, the held-out names, the batches and the dropout.
    pub seed: u64,
}

/// The settings that a user has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "see `Settings`")]
pub struct Adjustments {
    pub hidden: Option<usize>,
    pub epochs: Option<usize>,
    pub batch_size: Option<usize>,
    pub dropout: Option<f64>,
    pub holdout: Option<f64>,
    pub learning_rate: Option<f64>,
}

impl Adjustments {
    /// `recipe` with these settings and `seed`. None if it has no network for them.
    pub fn apply(self, recipe: Recipe, seed: u64) -> Option<Recipe> {
        let settings = |usual: Settings| Settings {
            hidden: self.hidden.unwrap_or(usual.hidden),
            epochs: self.epochs.unwrap_or(usual.epochs),
            batch_size: self.batch_size.unwrap_or(usual.batch_size),
            dropout: self.dropout.unwrap_or(usual.dropout),
            holdout: self.holdout.unwrap_or(usual.holdout),
            learning_rate: self.learning_rate.unwrap_or(usual.learning_rate),
            seed,
            ..usual
        };
        match recipe {
            Recipe::Lstm(usual) => Some(Recipe::Lstm(settings(usual))),
            Recipe::Blend(usual) => Some(Recipe::Blend(settings(usual))),
            _ => (self == Self::default()).then_some(recipe),
        }
    }
}

impl Settings {
    /// The defaults for a corpus like `names`; rules of thumb, checked against the held-out loss.
    pub fn for_corpus(names: &Names) -> Self {
        let (hidden, dropout, holdout, weight_decay) = match names.len() {
            ..5_000 => (128, 0.4, 0.1, 0.5),
            5_000..20_000 => (256, 0.35, 0.05, 0.1),
            _ => (384, 0.3, 0.02, 0.05),
        };
        // With thousands of characters each is seen too rarely for long training to do more than memorise it.
        let letters = Alphabet::of(names.iter(), Tokens::Letters).letters();
        let most_epochs = (15_000 / letters.max(1)).clamp(8, 75);
        let epochs = (NAMES_SEEN / names.len().max(1)).clamp(1, most_epochs);
        Self { hidden, epochs, batch_size: 64, dropout, holdout, learning_rate: 0.005, weight_decay, seed: 0 }
    }

    pub(crate) fn check(&self) -> Result<()> {
        within(Field::Hidden, self.hidden, 1..=MAX_HIDDEN)?;
        within(Field::Epochs, self.epochs, 1..=100_000)?;
        within(Field::BatchSize, self.batch_size, 1..=4096)?;
        within(Field::Dropout, self.dropout, 0.0..=0.9)?;
        within(Field::Holdout, self.holdout, 0.0..=0.9)?;
        within(Field::WeightDecay, self.weight_decay, 0.0..=5.0)?;
        within(Field::LearningRate, self.learning_rate, 0.000_001..=0.1).map(drop)
    }
}
