//! New names from any model, under any constraints.
//!
//! Constraints compile to one automaton. A chain is sampled conditioned on it, exactly; a network is steered by the
//! look-ahead of a small chain. Filters then turn down what nobody could use.

mod automaton;
mod constraints;
mod enumerate;
pub(crate) mod filter;
pub(crate) mod guided;
pub(crate) mod job;
mod lookahead;
pub(crate) mod motif;
mod pattern;
mod request;
mod run;
mod source;
mod walk;

use std::{ops::ControlFlow, sync::OnceLock, thread};

pub use constraints::Constraints;
use filter::Filter;
pub use filter::{Filters, Flaw};
pub use motif::elements;
pub use request::{Generated, Request, Shortfall};

use crate::{
    Corpus, Error, Result,
    corpus::Lengths,
    limits,
    model::{Alphabet, Cache, Chain, Model, Recipe, Smoothing, Trained, lstm::Unwatched},
    random,
};

/// The most names that a guide learns from, and the most edges that it has. It is consulted often and need only be rough.
const GUIDE_NAMES: usize = 2000;
const GUIDE_EDGES: usize = 6000;

/// A trained model and its filters, ready for any number of requests from any thread.
pub struct Generator {
    trained: Trained,
    filters: Filters,
    lengths: Lengths,
    /// The chain at the first temperature asked for, which is mostly the only one.
    tempered: OnceLock<(f64, Chain)>,
    filter: OnceLock<Filter>,
    guide: OnceLock<Chain>,
}

impl Generator {
    /// A generator for any model.
    pub fn new(trained: Trained, filters: Filters) -> Self {
        Self {
            lengths: Lengths::of(trained.names()),
            tempered: OnceLock::new(),
            trained,
            filters,
            filter: OnceLock::new(),
            guide: OnceLock::new(),
        }
    }

    /// The default Markov model of `corpus`, with the default filters.
    pub fn markov(corpus: &Corpus) -> Result<Self> {
        let trained = Cache::none().model(&Recipe::markov(corpus.texts()), corpus, &Unwatched)?;
        Ok(Self::new(trained, Filters::default()))
    }

    /// The model.
    pub fn trained(&self) -> &Trained {
        &self.trained
    }

    /// The names asked for, or as many as there are.
    pub fn generate(&self, request: &Request) -> Result<Generated> {
        let mut names = Vec::new();
        let shortfall = self.stream(request, &mut |lines| {
            names.extend(lines.lines().map(str::to_owned));
            ControlFlow::Continue(())
        })?;
        Ok(Generated { names, shortfall })
    }

    /// Like [`Self::generate`], but hands `sink` the names as they come, one a line and many lines a call.
    pub fn stream(
        &self,
        request: &Request,
        sink: &mut dyn FnMut(&str) -> ControlFlow<()>,
    ) -> Result<Option<Shortfall>> {
        if !request.raw && request.count > limits::DISTINCT_NAMES {
            return Err(Error::request(
                "count",
                format!("-n is limited to {} distinct names; --raw has no limit", limits::DISTINCT_NAMES),
            ));
        }
        let job = job::Job::new(self, request)?;
        let source = source::Source::new(&job)?;
        Ok(run::Run::new(&source, &mut |lines| sink(&request.case.apply(lines))).finish())
    }

    /// The filter and the result of `work`. The first time, on a large corpus, both take long, so each gets a thread.
    fn filter_beside<T>(&self, work: impl FnOnce() -> T) -> Result<(&Filter, T)> {
        if let Some(filter) = self.filter.get() {
            return Ok((filter, work()));
        }
        let build = || Filter::new(&self.trained, &self.filters, &self.lengths);
        let (result, filter) = thread::scope(|scope| {
            // Some platforms, such as the web, have no threads.
            let helper = thread::Builder::new().spawn_scoped(scope, build);
            (work(), helper.ok().and_then(|helper| helper.join().ok()).unwrap_or_else(build))
        });
        filter.map(|filter| (self.filter.get_or_init(|| filter), result))
    }

    /// A small smoothed chain, whose look-ahead stands in for the model's.
    fn guide(&self) -> &Chain {
        self.guide.get_or_init(|| {
            let (names, alphabet) = (self.trained.names(), self.trained.alphabet());
            let tokens = alphabet.encode_all(names.iter().step_by(names.len().div_ceil(GUIDE_NAMES).max(1)));
            let chain = |order| Chain::markov(&tokens, alphabet.size(), order, Smoothing::KneserNey);
            Some(chain(2)).filter(|chain| chain.edges.len() <= GUIDE_EDGES).unwrap_or_else(|| chain(1))
        })
    }
}

/// A few raw draws from a model that is still in training.
pub fn glimpse(model: &dyn Model, alphabet: &Alphabet, count: usize, seed: u64) -> Vec<String> {
    let draws = guided::Guided::new(model, alphabet, 1.0).draw((0..count).map(|_| None), &mut random::stream(seed, 0));
    draws.into_iter().map(|draw| draw.name).collect()
}
