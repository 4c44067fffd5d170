//! Compares models on names that they never saw.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::{
    Case, Error, Field, Filters, Generator, Names, Request, Result,
    corpus::{Lengths, Split},
    limits::within,
    model::{self, Alphabet, Recipe, Trained, Watcher},
    progress::{self, Unwatched},
    text::NameSet,
};

/// Raw draws from each fold's model.
pub const DRAWS: u64 = 5000;
const MOST_FOLDS: usize = 100;

/// How a model did. Shares are of the [`DRAWS`], and all figures are means over the folds.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Figures {
    /// Nats a held-out letter, the end of a name included. Infinite if the model rules out a held-out name.
    pub loss: f64,
    /// The share of draws that are training names.
    pub copies: f64,
    /// The share of draws that came up before.
    pub repeats: f64,
    /// The share of draws longer than any training name.
    pub too_long: f64,
    /// The share of draws shorter than any training name.
    pub too_short: f64,
    /// How many different held-out names were drawn.
    pub rediscovered: f64,
}

/// The figures, and the names behind one of them.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Findings {
    /// The means over the folds.
    #[serde(flatten)]
    pub figures: Figures,
    /// The held-out names that were drawn, in all folds.
    pub rediscovered_names: Vec<String>,
}

/// Which names to learn from and which to test on.
pub enum Trial<'a> {
    /// Each name is held out once, in one of this many random folds.
    Folds(&'a Names, usize),
    /// One given split; see [`test_split`].
    Fixed(&'a Split),
}

/// Holds out `test`, and takes any of its names out of `names`.
pub fn test_split(names: &Names, test: &Names) -> Result<Split> {
    let held_out: NameSet = test.iter().collect();
    let training: Names = names.iter().filter(|name| !held_out.contains(name)).collect();
    if training.is_empty() {
        return Err(Error::AllHeldOut);
    }
    Ok(Split { training, held_out: held_out.into_names() })
}

/// The figures of one fold, and the held-out letters that its loss is the mean of.
struct Fold {
    findings: Findings,
    letters: f64,
}

/// Holds out each of `names` once, in this many random folds; the short form of [`evaluate`].
pub fn cross_validate(recipe: &Recipe, names: &Names, folds: usize, seed: u64) -> Result<Figures> {
    evaluate(recipe, &Trial::Folds(names, folds), seed, &|| {})
}

/// Trains `recipe` afresh for each fold of `trial` and measures it. `fold_done` is called after each.
pub fn evaluate(recipe: &Recipe, trial: &Trial, seed: u64, fold_done: &(dyn Fn() + Sync)) -> Result<Figures> {
    Ok(investigate(recipe, trial, seed, fold_done, &Unwatched)?.figures)
}

/// Like [`evaluate`], with the names that were rediscovered. `watcher` follows the training of every fold.
pub fn investigate(
    recipe: &Recipe,
    trial: &Trial,
    seed: u64,
    fold_done: &(dyn Fn() + Sync),
    watcher: &dyn Watcher,
) -> Result<Findings> {
    let run_fold = |split: &Split| {
        // A held-out name may have a letter that no other has. The model is told that the letter exists, and no more.
        let alphabet = Alphabet::of(split.training.iter().chain(split.held_out.iter()), recipe.tokens());
        let trained = recipe.train_in(alphabet, &split.training, watcher)?;
        progress::go_on(watcher)?;
        let findings = examine(trained, &split.held_out, seed)?;
        fold_done();
        Ok(Fold { findings, letters: split.held_out.lines().chars().count() as f64 })
    };
    let (names, count) = match *trial {
        Trial::Fixed(split) => return Ok(run_fold(split)?.findings),
        Trial::Folds(names, _) if names.len() < 2 => return Err(Error::OneName),
        Trial::Folds(names, count) => (names, within(Field::Folds, count, 2..=names.len().min(MOST_FOLDS))?),
    };

    // Each split is made only when a thread is free for it, since it is as large as the corpus.
    let splits = Split::folds(names, count, seed).enumerate().par_bridge();
    let folds: Result<BTreeMap<_, _>> = splits.map(|(index, split)| Ok((index, run_fold(&split)?))).collect();
    let folds: Vec<_> = folds?.into_values().collect();
    let figures = mean_of(&folds);
    Ok(Findings {
        figures,
        rediscovered_names: folds.into_iter().flat_map(|fold| fold.findings.rediscovered_names).collect(),
    })
}

fn mean_of(folds: &[Fold]) -> Figures {
    let mean = |figure: fn(&Figures) -> f64| {
        folds.iter().map(|fold| figure(&fold.findings.figures)).sum::<f64>() / folds.len() as f64
    };
    let nats: f64 = folds.iter().map(|fold| fold.findings.figures.loss * fold.letters).sum();
    let letters: f64 = folds.iter().map(|fold| fold.letters).sum();
    Figures {
        loss: nats / letters,
        copies: mean(|figures| figures.copies),
        repeats: mean(|figures| figures.repeats),
        too_long: mean(|figures| figures.too_long),
        too_short: mean(|figures| figures.too_short),
        rediscovered: mean(|figures| figures.rediscovered),
    }
}

/// Measures a model as it is, on names that it must not have learned from.
pub fn measure(trained: Trained, held_out: &Names, seed: u64) -> Result<Figures> {
    Ok(examine(trained, held_out, seed)?.figures)
}

fn examine(trained: Trained, held_out: &Names, seed: u64) -> Result<Findings> {
    let generator = Generator::new(trained, Filters::default());
    let trained = generator.trained();
    let known: NameSet = trained.names().iter().collect();
    let unknown: NameSet = held_out.iter().collect();
    if let Some(name) = held_out.iter().find(|name| known.contains(name)) {
        return Err(Error::TestedOnOwnName { name: name.into() });
    }
    let scores = model::log_probabilities(trained.model(), trained.alphabet(), held_out);
    let mut figures = Figures { loss: model::loss(&scores, held_out), ..Figures::default() };

    let lengths = Lengths::of(trained.names()).range;
    let mut seen = NameSet::default();
    let mut rediscovered_names = Vec::new();
    for name in generator.generate(&Request::new(DRAWS).seed(seed).raw(true).case(Case::Lower))?.names {
        let is_first = seen.insert(&name);
        let length = name.chars().count();
        figures.copies += f64::from(known.contains(&name));
        figures.repeats += f64::from(!is_first);
        figures.too_long += f64::from(length > *lengths.end());
        figures.too_short += f64::from(length < *lengths.start());
        if is_first && unknown.contains(&name) {
            rediscovered_names.push(name);
        }
    }
    figures.rediscovered = rediscovered_names.len() as f64;
    for share in [&mut figures.copies, &mut figures.repeats, &mut figures.too_long, &mut figures.too_short] {
        *share /= DRAWS as f64;
    }
    Ok(Findings { figures, rediscovered_names })
}
