//! How much a name is like the real ones.

mod baseline;
mod problems;

#[doc(hidden)]
pub use baseline::Baseline;
pub(crate) use problems::Inspector;
pub use problems::Problem;
use rayon::prelude::*;

use crate::{
    Error, Names, Result, limits,
    model::{self, Cache, Trained, Watcher},
    progress::Unwatched,
    text::{NameSet, Nearest},
};

/// The verdict on one name.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Score<'a> {
    /// The natural log of its probability, its end included.
    pub log_prob: f64,
    /// The percentage of real names that look less likely, length for length, to a model that never saw them. It
    /// says how usual the letters are, not how good the name is.
    pub percentile: f64,
    /// The real name that is fewest edits away.
    pub nearest: &'a str,
    /// What would keep it out of a game.
    pub problems: Vec<Problem>,
}

/// Scores names under one model.
pub struct Scorer<'a> {
    trained: &'a Trained,
    baseline: Baseline,
    /// The real names, the model's own first.
    real: NameSet,
    nearest: Nearest,
    inspector: Inspector,
    trend: Trend,
    /// Those of the baseline's names, sorted.
    residuals: Vec<f64>,
}

/// A name, as far as its rank goes.
#[derive(Clone, Copy)]
struct Point {
    length: f64,
    log_prob: f64,
}

/// The usual log-probability for each length, as a straight line.
struct Trend {
    intercept: f64,
    slope: f64,
}

impl<'a> Scorer<'a> {
    /// Trains the model again for each of ten folds, unless it is the bundled one; the short form of [`Self::new`].
    pub fn of(trained: &'a Trained) -> Result<Self> {
        Self::new(trained, &Cache::none(), &Unwatched)
    }

    /// Unless `cache` has the result, this trains the model again for each fold.
    pub fn new(trained: &'a Trained, cache: &Cache, watcher: &dyn Watcher) -> Result<Self> {
        let baseline = Baseline::of(trained, cache, watcher)?;
        let real: NameSet = trained.names().iter().chain(trained.reserved().iter()).collect();
        let nearest = Nearest::new(real.names().clone());

        let points: Vec<_> =
            baseline.scores().map(|(index, score)| Point::new(real.names().get(index), score)).collect();
        let trend = Trend::fit(&points);
        let mut residuals: Vec<_> = points.iter().map(|&point| trend.residual(point)).collect();
        residuals.sort_by(f64::total_cmp);
        let inspector = Inspector::new(trained, &Names::default(), None)?;
        Ok(Self { trained, baseline, real, nearest, inspector, trend, residuals })
    }

    /// The verdict on each of `names`, however they are capitalised or punctuated.
    pub fn score(&self, names: &Names) -> Result<Vec<Score<'_>>> {
        /// Fewer names than this are not worth handing to another thread.
        const LEAST_PER_THREAD: usize = 16;
        let alphabet = self.trained.alphabet();
        let names: Names = names.iter().map(|name| alphabet.spell(name)).collect();
        if names.iter().any(|name| name.is_empty() || limits::is_too_long(name)) {
            return Err(Error::UnscorableName { limit: limits::NAME_CHARS });
        }
        let log_probs = model::log_probabilities(self.trained.model(), alphabet, &names);
        let numbered = log_probs.into_par_iter().enumerate().with_min_len(LEAST_PER_THREAD);
        Ok(numbered.map(|(index, log_prob)| self.verdict(names.get(index), log_prob)).collect())
    }

    fn verdict(&self, name: &str, log_prob: f64) -> Score<'_> {
        let real_index = self.real.position(name);
        // A real name is ranked as it was when held out.
        let fair_log_prob = real_index.and_then(|index| self.baseline.score_of(index)).unwrap_or(log_prob);
        let residual = self.trend.residual(Point::new(name, fair_log_prob));
        let below = self.residuals.partition_point(|&other| other < residual);
        Score {
            log_prob,
            percentile: 100.0 * below as f64 / self.residuals.len().max(1) as f64,
            nearest: real_index.map_or_else(|| self.nearest.to(name), |index| self.real.names().get(index)),
            problems: self.inspector.problems(name),
        }
    }
}

impl Point {
    fn new(name: &str, log_prob: f64) -> Self {
        Self { length: name.chars().count() as f64, log_prob }
    }
}

impl Trend {
    /// By least squares, over the points that are finite.
    fn fit(points: &[Point]) -> Self {
        let points: Vec<_> = points.iter().filter(|point| point.log_prob.is_finite()).collect();
        let mean = |value: &dyn Fn(&Point) -> f64| {
            points.iter().map(|point| value(point)).sum::<f64>() / points.len().max(1) as f64
        };
        let mean_length = mean(&|point| point.length);
        let mean_log_prob = mean(&|point| point.log_prob);
        let variance = mean(&|point| (point.length - mean_length).powi(2));
        let covariance = mean(&|point| (point.length - mean_length) * (point.log_prob - mean_log_prob));
        // If all names have one length, each letter and the end take an equal share.
        let slope = if variance > 0.0 { covariance / variance } else { mean_log_prob / (mean_length + 1.0) };
        Self { intercept: mean_log_prob - slope * mean_length, slope }
    }

    /// How much likelier a name is than is usual for its length. The spread grows with the root of the length.
    fn residual(&self, Point { length, log_prob }: Point) -> f64 {
        (log_prob - self.intercept - self.slope * length) / (length + 1.0).sqrt()
    }
}
