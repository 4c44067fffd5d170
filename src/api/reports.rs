//! What cleaning, scoring and training have to say, as plain data.

use serde::Serialize;

use crate::{
    Names, Result,
    clean::Step,
    generate,
    model::Epoch,
    score::{Score, Scorer},
};

/// How many names a report draws.
const SAMPLES: usize = 10;

/// What became of one entry of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "see `Step`")]
pub struct StepReport {
    pub line: usize,
    pub entry: String,
    pub outcome: &'static str,
    pub text: String,
    pub rule: &'static str,
}

impl StepReport {
    /// A copy of `step`.
    pub fn of(step: &Step) -> Self {
        let &Step { line, entry, outcome, text, rule, .. } = step;
        Self { line, entry: entry.into(), outcome: outcome.word(), text: text.into(), rule }
    }
}

/// A name and the verdict on it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scored<'a> {
    /// As it was given.
    pub name: &'a str,
    /// The verdict.
    #[serde(flatten)]
    pub score: Score<'a>,
}

/// The verdict on each of `names`.
pub fn scores<'a>(scorer: &'a Scorer, names: &'a Names) -> Result<Vec<Scored<'a>>> {
    Ok(names.iter().zip(scorer.score(names)?).map(|(name, score)| Scored { name, score }).collect())
}

/// One row of the history of a training run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "see `Epoch`")]
pub struct EpochReport {
    pub epoch: usize,
    pub training_loss: f64,
    pub held_out_loss: Option<f64>,
    /// Raw draws from the model as it was then.
    pub samples: Vec<String>,
}

impl EpochReport {
    /// Drawing samples takes about as long as a step of training.
    pub fn of(epoch: &Epoch, has_samples: bool) -> Self {
        let draw = || generate::sample(epoch.model, epoch.alphabet, SAMPLES, epoch.number as u64);
        let samples = if has_samples { draw() } else { Vec::new() };
        Self { epoch: epoch.number, training_loss: epoch.training_loss, held_out_loss: epoch.held_out_loss, samples }
    }
}
