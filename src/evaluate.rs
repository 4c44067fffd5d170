//! Compares models on names that they never saw.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::{
    Error, Names, Result,
    corpus::{Lengths, Split},
    generate::{Filters, Generator, Request},
    limits::within,
    model::{self, Alphabet, Recipe, Trained, lstm::Unwatched},
    names::NameSet,
    spelling::Case,
};

/// Raw draws from each fold's model.
pub const DRAWS: u64 = 5000;

/// How a model did. Shares are of the [`DRAWS`], and all figures are means over the folds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
        return Err(Error::request("test", "--test holds every name of the corpus, which leaves none to learn from"));
    }
    Ok(Split { training, held_out: held_out.into_names() })
}

/// Trains `recipe` afresh for each fold of `trial` and measures it. `fold_done` is called after each.
pub fn evaluate(recipe: &Recipe, trial: &Trial, seed: u64, fold_done: &(dyn Fn() + Sync)) -> Result<Figures> {
    let measure = |split: &Split| {
        // A held-out name may have a letter that no other has. The model is told that the letter exists, and no more.
        let alphabet = Alphabet::of(split.training.iter().chain(split.held_out.iter()), recipe.tokens());
        let figures = measure(recipe.train_in(alphabet, &split.training, &Unwatched)?, &split.held_out, seed)?;
        fold_done();
        Ok((figures, split.held_out.lines().chars().count() as f64))
    };
    let mut folds: Vec<_> = match *trial {
        Trial::Fixed(split) => vec![(0, measure(split)?)],
        Trial::Folds(names, folds) => {
            if names.len() < 2 {
                return Err(Error::Unworkable(
                    "one name cannot be both learned from and held out; give a larger corpus".into(),
                ));
            }
            let splits = Split::folds(names, within("folds", folds, 2..=names.len().min(100))?, seed);
            splits
                .enumerate()
                .par_bridge()
                .map(|(index, split)| Ok((index, measure(&split)?)))
                .collect::<Result<_>>()?
        }
    };
    folds.sort_by_key(|&(index, _)| index);
    let mean = |figure: fn(&Figures) -> f64| {
        folds.iter().map(|(_, (figures, _))| figure(figures)).sum::<f64>() / folds.len() as f64
    };
    let (nats, letters) = folds
        .iter()
        .fold((0.0, 0.0), |(nats, all), (_, (figures, letters))| (nats + figures.loss * letters, all + letters));
    Ok(Figures {
        loss: nats / letters,
        copies: mean(|figures| figures.copies),
        repeats: mean(|figures| figures.repeats),
        too_long: mean(|figures| figures.too_long),
        too_short: mean(|figures| figures.too_short),
        rediscovered: mean(|figures| figures.rediscovered),
    })
}

/// Measures a model as it is, on names that it must not have learned from.
pub fn measure(trained: Trained, held_out: &Names, seed: u64) -> Result<Figures> {
    let generator = Generator::new(trained, Filters::default());
    let trained = generator.trained();
    let (known, unknown): (NameSet, NameSet) = (trained.names().iter().collect(), held_out.iter().collect());
    if let Some(name) = held_out.iter().find(|name| known.contains(name)) {
        return Err(Error::request(
            "test",
            format!("the model learned from {name:?}, so it cannot be tested on it; remove its names from --test"),
        ));
    }
    let mut figures =
        Figures { loss: model::loss(&trained.log_probabilities(held_out), held_out), ..Figures::default() };
    let (lengths, mut seen) = (Lengths::of(trained.names()).range, NameSet::default());
    let request = Request { raw: true, case: Case::Lower, ..Request::new(DRAWS).seed(seed) };
    generator.stream(&request, &mut |lines| {
        for name in lines.lines() {
            let (is_first, length) = (seen.insert(name), name.chars().count());
            figures.copies += f64::from(known.contains(name));
            figures.repeats += f64::from(!is_first);
            figures.too_long += f64::from(length > *lengths.end());
            figures.too_short += f64::from(length < *lengths.start());
            figures.rediscovered += f64::from(is_first && unknown.contains(name));
        }
        ControlFlow::Continue(())
    })?;
    for share in [&mut figures.copies, &mut figures.repeats, &mut figures.too_long, &mut figures.too_short] {
        *share /= DRAWS as f64;
    }
    Ok(figures)
}
