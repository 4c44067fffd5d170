//! The scores of real names under models that were trained without them. A model rates its own training names far too
//! highly for those to be a fair comparison.

use serde::{Deserialize, Serialize};

use crate::{
    Names, Result,
    corpus::Split,
    model::{self, Cache, CacheKey, Trained, Watcher},
    text::NameSet,
};

const FOLDS: usize = 10;
/// With more names than this, this many from one fold are enough to compare with.
const ENOUGH_NAMES: usize = 5000;

/// Cross-validated log-probabilities of a model's own names.
#[derive(Serialize, Deserialize)]
pub struct Baseline {
    /// The fingerprint of the model.
    key: String,
    /// In order: the index of a name, and its log-probability unless that is infinite, which JSON cannot hold.
    held_out: Vec<(usize, Option<f32>)>,
}

impl Baseline {
    /// Cross-validates on the names of `trained`; `train` makes the model of each fold.
    pub fn measure(trained: &Trained, train: &dyn Fn(&Names) -> Result<Trained>) -> Result<Self> {
        let names = trained.names();
        let indices: NameSet = names.iter().collect();
        let folds_needed = if names.len() <= ENOUGH_NAMES { FOLDS } else { 1 };
        let mut held_out = Vec::new();
        for split in Split::folds(names, FOLDS, 0).take(folds_needed) {
            if split.training.is_empty() || split.held_out.is_empty() {
                continue;
            }
            let sample: Names = split.held_out.iter().step_by(split.held_out.len().div_ceil(ENOUGH_NAMES)).collect();
            let fold = train(&split.training)?;
            for (name, score) in sample.iter().zip(model::log_probabilities(fold.model(), fold.alphabet(), &sample)) {
                let finite_score = score.is_finite().then_some(score as f32);
                held_out.extend(indices.position(name).map(|index| (index, finite_score)));
            }
        }
        held_out.sort_by_key(|&(index, _)| index);
        Ok(Self { key: trained.fingerprint(), held_out })
    }

    /// The baseline of `trained`: bundled, cached, or measured now.
    pub(super) fn of(trained: &Trained, cache: &Cache, watcher: &dyn Watcher) -> Result<Self> {
        let fingerprint = trained.fingerprint();
        let if_suitable = |json: &[u8]| serde_json::from_slice::<Self>(json).ok().filter(|own| own.key == fingerprint);
        #[cfg(all(feature = "networks", feature = "species"))]
        if let Some(bundled) = if_suitable(include_bytes!("../../data/models/species-held-out.json")) {
            return Ok(bundled);
        }
        let key = CacheKey { recipe: trained.recipe(), names: trained.names(), extension: "json" };
        if let Some(cached) = cache.get(key).and_then(|json| if_suitable(&json)) {
            return Ok(cached);
        }

        let baseline = Self::measure(trained, &|names| trained.retrain(names, watcher))?;
        if !watcher.should_stop() {
            cache.put(key, || serde_json::to_vec(&baseline).ok());
        }
        Ok(baseline)
    }

    /// The index and the log-probability of each name that was held out.
    pub(super) fn scores(&self) -> impl Iterator<Item = (usize, f64)> {
        self.held_out.iter().map(|&(index, score)| (index, score.map_or(f64::NEG_INFINITY, f64::from)))
    }

    /// The log-probability of the name at `index`, if it was held out and possible.
    pub(super) fn score_of(&self, index: usize) -> Option<f64> {
        let place = self.held_out.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        let (_, score) = self.held_out[place];
        score.map(f64::from)
    }
}
