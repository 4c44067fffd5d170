//! The way in: a model with its filters.

use std::ops::ControlFlow;

use super::{
    answer::{Generated, Shortfall},
    delivery::Delivery,
    filter::Filters,
    job::Job,
    request::Request,
    resources::Resources,
    run,
    source::Source,
};
use crate::{
    Corpus, Error, Field, Result,
    error::Unit,
    limits,
    model::{Precision, Recipe, Trained},
};

/// A trained model and its filters, ready for any number of requests from any thread.
pub struct Generator {
    pub(super) resources: Resources,
}

impl Generator {
    /// A generator for any model.
    pub fn new(trained: Trained, filters: Filters) -> Self {
        Self { resources: Resources::new(trained, filters) }
    }

    /// The model that `recipe` makes of `corpus`, with the default filters.
    pub fn train(recipe: &Recipe, corpus: &Corpus) -> Result<Self> {
        Ok(Self::new(Trained::new(recipe, corpus)?, Filters::default()))
    }

    /// The default Markov model of `corpus`, with the default filters.
    pub fn markov(corpus: &Corpus) -> Result<Self> {
        Self::train(&Recipe::markov(corpus.texts()), corpus)
    }

    /// The default generator of the bundled species. It is trained already.
    #[cfg(all(feature = "species", feature = "networks"))]
    pub fn species() -> Self {
        let species = Corpus::species();
        Self::train(&Recipe::blend(species.texts()), &species).expect("the bundled blend is whole")
    }

    /// The generator of a model file, with the default filters.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self::new(Trained::from_bytes(bytes, "the model")?, Filters::default()))
    }

    /// Its model as a model file. The filters are not part of that.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.trained().to_bytes(Precision::Full)
    }

    /// The same model with other filters.
    pub fn with_filters(self, filters: Filters) -> Self {
        Self::new(self.resources.trained, filters)
    }

    /// The model.
    pub fn trained(&self) -> &Trained {
        &self.resources.trained
    }

    /// The natural log of the probability that the model gives `name`, however that is capitalised.
    pub fn log_probability(&self, name: &str) -> f64 {
        self.trained().log_probabilities(&[name].into_iter().collect())[0]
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
            let limit = limits::DISTINCT_NAMES;
            return Err(Error::PastLimit { field: Field::Count, limit, unit: Unit::DistinctNames });
        }
        let job = Job::new(&self.resources, request)?;
        let source = Source::new(&job)?;
        Ok(run::run(&source, &mut Delivery::new(request, sink)))
    }
}
