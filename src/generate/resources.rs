//! What a generator builds on first use and keeps for later requests.

use std::{borrow::Cow, sync::OnceLock, thread};

use super::{
    candidates::SpareTables,
    filter::{Filter, Filters},
};
use crate::{
    Result,
    corpus::Lengths,
    model::{Chain, Smoothing, Trained},
};

/// The most names that a guide learns from, and the most edges that it has. It is consulted often and need only be rough.
const GUIDE_NAMES: usize = 2000;
const GUIDE_EDGES: usize = 6000;

/// How much less often than it would a filtered chain backs off to under two tokens of context, where junk begins.
/// A rule of thumb.
const BACKOFF_PENALTY: f64 = 0.1;

pub struct Resources {
    pub trained: Trained,
    /// Those of the corpus.
    pub lengths: Lengths,
    pub filters: Filters,
    pub tables: SpareTables,
    filter: OnceLock<Filter>,
    /// The chain at the first temperature asked for, which is mostly the only one.
    tempered: OnceLock<(f64, Chain)>,
    guide: OnceLock<Chain>,
}

impl Resources {
    pub fn new(trained: Trained, filters: Filters) -> Self {
        Self {
            lengths: Lengths::of(trained.names()),
            trained,
            filters,
            tables: SpareTables::default(),
            filter: OnceLock::new(),
            tempered: OnceLock::new(),
            guide: OnceLock::new(),
        }
    }

    /// The model at `temperature` for raw draws, if it is a chain.
    pub fn raw_chain(&self, temperature: f64) -> Option<Cow<'_, Chain>> {
        let chain = self.trained.model().chain()?;
        Some(if temperature == 1.0 { Cow::Borrowed(chain) } else { Cow::Owned(chain.tempered(temperature, 1.0)) })
    }

    /// The model at `temperature` for filtered names, if it is a chain.
    pub fn chain(&self, temperature: f64) -> Option<Cow<'_, Chain>> {
        let chain = self.trained.model().chain()?;
        let temper = || chain.tempered(temperature, BACKOFF_PENALTY);
        let (kept_temperature, kept) = self.tempered.get_or_init(|| (temperature, temper()));
        Some(if *kept_temperature == temperature { Cow::Borrowed(kept) } else { Cow::Owned(temper()) })
    }

    /// The filter and the result of `work`. The first time, on a large corpus, both take long, so each gets a thread.
    pub fn filter_beside<T>(&self, work: impl FnOnce() -> T) -> Result<(&Filter, T)> {
        if let Some(filter) = self.filter.get() {
            return Ok((filter, work()));
        }
        let build = || Filter::new(&self.trained, &self.filters, &self.lengths);
        thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, build);
            let result = work();
            // Some platforms, such as the web, have no threads.
            let filter = helper.ok().and_then(|helper| helper.join().ok()).unwrap_or_else(build)?;
            Ok((self.filter.get_or_init(|| filter), result))
        })
    }

    /// A small smoothed chain, whose look-ahead stands in for the model's.
    pub fn guide(&self) -> &Chain {
        self.guide.get_or_init(|| {
            let names = self.trained.names();
            let alphabet = self.trained.alphabet();
            let sample = names.iter().step_by(names.len().div_ceil(GUIDE_NAMES).max(1));
            let tokens = alphabet.encode_all(sample);
            let of_order = |order| Chain::markov(&tokens, alphabet.size(), order, Smoothing::KneserNey);
            let guide = of_order(2);
            if guide.edge_count() <= GUIDE_EDGES { guide } else { of_order(1) }
        })
    }
}
