//! How much a name is like the real ones.

use std::fs;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Error, Names, Result,
    corpus::Split,
    files,
    generate::filter::neighbours::{fewest_edits, letter_set},
    limits,
    model::{Cache, Trained, lstm::Watcher},
    names::NameSet,
};

const SPECIES_YARDSTICK: &str = include_str!("../data/models/species-held-out.json");
/// With more names than this, one fold is enough to compare with.
const ALL_FOLDS_NAMES: usize = 5000;
const FOLDS: usize = 10;

/// The verdict on one name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score<'a> {
    /// The natural log of its probability, its end included.
    pub log_prob: f64,
    /// The percentage of real names that look less likely, length for length, to a model that never saw them.
    pub percentile: f64,
    /// The real name that is fewest edits away.
    pub nearest: &'a str,
}

/// The log-probabilities of real names under models that were trained without them. A model rates its own training
/// names far too highly for those to be a fair comparison.
#[derive(Serialize, Deserialize)]
pub struct Yardstick {
    /// Of the recipe and the names.
    key: String,
    /// The index of a name, and its log-probability unless that is infinite.
    held_out: Vec<(usize, Option<f32>)>,
}

impl Yardstick {
    fn key(trained: &Trained) -> String {
        format!("{:016x}", xxh3_64(format!("{:?}{}", trained.recipe(), trained.names().lines()).as_bytes()))
    }

    /// Cross-validates on the names of `trained`; `train` makes the model of each fold.
    pub fn measure(trained: &Trained, train: &dyn Fn(&Names) -> Result<Trained>) -> Result<Self> {
        let (names, mut held_out) = (trained.names(), Vec::new());
        let index: NameSet = names.iter().collect();
        let splits = Split::folds(names, FOLDS, 0).take(if names.len() <= ALL_FOLDS_NAMES { FOLDS } else { 1 });
        for split in splits.filter(|split| !split.training.is_empty() && !split.held_out.is_empty()) {
            let sample: Names = split.held_out.iter().step_by(split.held_out.len().div_ceil(ALL_FOLDS_NAMES)).collect();
            let scores = train(&split.training)?.log_probabilities(&sample);
            let entry =
                |(name, score): (&str, f64)| Some((index.position(name)?, score.is_finite().then_some(score as f32)));
            held_out.extend(sample.iter().zip(scores).filter_map(entry));
        }
        held_out.sort_by_key(|&(index, _)| index);
        Ok(Self { key: Self::key(trained), held_out })
    }

    fn obtain(trained: &Trained, cache: &Cache, watcher: &dyn Watcher) -> Result<Self> {
        let key = Self::key(trained);
        let parse = |text: &str| serde_json::from_str::<Self>(text).ok().filter(|yardstick| yardstick.key == key);
        let path = || cache.path(trained.recipe(), trained.names(), "json");
        if let Some(stored) = parse(SPECIES_YARDSTICK).or_else(|| parse(&fs::read_to_string(path()?).ok()?)) {
            return Ok(stored);
        }
        let yardstick =
            Self::measure(trained, &|names| trained.recipe().train_in(trained.alphabet().clone(), names, watcher))?;
        if let Some(path) = path() {
            _ = files::replace(&path, |out| Ok(serde_json::to_writer(out, &yardstick)?));
        }
        Ok(yardstick)
    }
}

/// Scores names under one model.
pub struct Scorer<'a> {
    trained: &'a Trained,
    yardstick: Yardstick,
    /// The real names, the model's own first.
    real: NameSet,
    /// The length and letter set of each, which rule most of them out as the nearest.
    outlines: Vec<(usize, u32)>,
    /// The usual log-probability at length zero, and what each letter adds.
    trend: (f64, f64),
    /// Each held-out name's [`Self::surprise`], sorted.
    surprises: Vec<f64>,
}

impl<'a> Scorer<'a> {
    /// Unless `cache` has the result, this trains the model again for each fold.
    pub fn new(trained: &'a Trained, cache: &Cache, watcher: &dyn Watcher) -> Result<Self> {
        let yardstick = Yardstick::obtain(trained, cache, watcher)?;
        let real: NameSet = trained.names().iter().chain(trained.reserved().iter()).collect();
        let outlines = real.names().iter().map(|name| (name.chars().count(), letter_set(name.chars()))).collect();
        let point = |&(index, score): &(usize, Option<f32>)| {
            (real.names().get(index).chars().count(), score.map_or(f64::NEG_INFINITY, f64::from))
        };
        let points: Vec<_> = yardstick.held_out.iter().map(point).collect();
        let mut scorer =
            Self { trained, trend: least_squares(&points), yardstick, real, outlines, surprises: Vec::new() };
        scorer.surprises = points.iter().map(|&(length, score)| scorer.surprise(length, score)).collect();
        scorer.surprises.sort_by(f64::total_cmp);
        Ok(scorer)
    }

    /// How far a score lies above the usual one for its length. The spread grows with the root of the length.
    fn surprise(&self, length: usize, score: f64) -> f64 {
        (score - self.trend.0 - self.trend.1 * length as f64) / (length as f64 + 1.0).sqrt()
    }

    /// The verdict on each of `names`, however they are capitalised or punctuated.
    pub fn score(&self, names: &Names) -> Result<Vec<Score<'_>>> {
        let names: &Names = &names.iter().map(|name| self.trained.alphabet().spell(name)).collect();
        if names.iter().any(|name| name.is_empty() || limits::is_too_long(name)) {
            let problem = format!("a name to score must have 1 to {} characters", limits::NAME_CHARS);
            return Err(Error::request("names", problem));
        }
        let verdict = |(index, log_prob): (usize, f64)| {
            let (name, held_out) = (names.get(index), &self.yardstick.held_out);
            // A real name is ranked as it was when held out.
            let unseen =
                self.real.position(name).and_then(|real| held_out.binary_search_by_key(&real, |entry| entry.0).ok());
            let surprise = self
                .surprise(name.chars().count(), unseen.and_then(|place| held_out[place].1).map_or(log_prob, f64::from));
            let below = self.surprises.partition_point(|&other| other < surprise);
            Score {
                log_prob,
                percentile: 100.0 * below as f64 / self.surprises.len().max(1) as f64,
                nearest: self.nearest(name),
            }
        };
        Ok(self.trained.log_probabilities(names).into_par_iter().enumerate().with_min_len(16).map(verdict).collect())
    }

    /// Of the names that are equally near, the first in the corpus.
    fn nearest(&self, name: &str) -> &str {
        let real = self.real.names();
        if let Some(index) = self.real.position(name) {
            return real.get(index);
        }
        let (length, set) = (name.chars().count(), letter_set(name.chars()));
        let comparer = rapidfuzz::distance::levenshtein::BatchComparator::new(name.chars());
        let mut best = (usize::MAX, 0);
        for (index, &(other_length, other_set)) in self.outlines.iter().enumerate() {
            if length.abs_diff(other_length).max(fewest_edits(set, other_set)) < best.0 {
                best = best.min((comparer.distance(real.get(index).chars()), index));
            }
        }
        real.get(best.1)
    }
}

/// The intercept and slope of score against length, over the finite scores.
fn least_squares(points: &[(usize, f64)]) -> (f64, f64) {
    let points: Vec<_> =
        points.iter().filter(|point| point.1.is_finite()).map(|&(length, score)| (length as f64, score)).collect();
    let mean = |value: &dyn Fn(&(f64, f64)) -> f64| points.iter().map(value).sum::<f64>() / points.len().max(1) as f64;
    let (length, score) = (mean(&|point| point.0), mean(&|point| point.1));
    let spread = mean(&|point| (point.0 - length).powi(2));
    let slope = if spread > 0.0 {
        mean(&|point| (point.0 - length) * (point.1 - score)) / spread
    } else {
        score / (length + 1.0)
    };
    (score - slope * length, slope)
}
