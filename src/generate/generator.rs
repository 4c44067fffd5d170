//! The way in: a model with its filters.

use std::ops::ControlFlow;

#[cfg(feature = "puns")]
use super::puns;
use super::{
    answer::{Batch, Generated, Shortfall},
    delivery::Delivery,
    filter::Filters,
    job::Job,
    request::Request,
    resources::Resources,
    run,
    source::Source,
};
#[cfg(feature = "puns")]
use crate::pun::Lexicon;
use crate::{
    Corpus, Error, Field, Result,
    error::Unit,
    limits,
    model::{Precision, Recipe, Trained},
};

/// A trained model and its filters, ready for any number of requests from any thread.
pub struct Generator {
    pub(super) resources: Resources,
    /// Set if it makes puns.
    #[cfg(feature = "puns")]
    pub(super) lexicon: Option<Lexicon>,
}

impl Generator {
    /// A generator for any model.
    pub fn new(trained: Trained, filters: Filters) -> Self {
        Self {
            resources: Resources::new(trained, filters),
            #[cfg(feature = "puns")]
            lexicon: None,
        }
    }

    /// The model that `recipe` makes of `corpus`, with the default filters.
    pub fn train(recipe: &Recipe, corpus: &Corpus) -> Result<Self> {
        Ok(Self::new(Trained::new(recipe, corpus)?, Filters::default()))
    }

    /// The default Markov model of `corpus`, with the default filters.
    pub fn markov(corpus: &Corpus) -> Result<Self> {
        Self::train(&Recipe::markov(corpus.texts()), corpus)
    }

    /// The default generator of the bundled species. It is trained already, and makes puns if the build has them.
    #[cfg(all(feature = "species", feature = "networks"))]
    pub fn species() -> Self {
        let species = Corpus::species();
        let blend = Self::train(&Recipe::blend(species.texts()), &species).expect("the bundled blend is whole");
        #[cfg(feature = "puns")]
        let blend = blend.with_puns(Lexicon::default());
        blend
    }

    /// Makes names of the words of `lexicon`, best first. The model helps to rank them, supplies the rest when they run
    /// out, and alone gives raw draws.
    #[cfg(feature = "puns")]
    pub fn with_puns(self, lexicon: Lexicon) -> Self {
        Self { lexicon: Some(lexicon), ..self }
    }

    /// Whether the filter passes a pun in training spelling; for choosing names to rate.
    #[cfg(feature = "puns")]
    #[doc(hidden)]
    pub fn passes_pun(&self, name: &str) -> bool {
        self.resources
            .filter_beside(|| ())
            .is_ok_and(|(filter, ())| filter.check_pun(name, &mut Default::default()).is_ok())
    }

    /// Whether its names are puns, as long as there are any.
    #[cfg(feature = "puns")]
    pub fn makes_puns(&self) -> bool {
        self.lexicon.is_some()
    }

    /// The words of the theme that puns use just as they are, since no row of the lexicon is near them.
    #[cfg(feature = "puns")]
    pub fn unknown_words(&self, request: &Request) -> Result<Vec<String>> {
        match &self.lexicon {
            Some(lexicon) => crate::pun::unknown_words(&request.theme, lexicon),
            None => Ok(Vec::new()),
        }
    }

    /// The generator of a model file, with the default filters.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self::new(Trained::from_bytes(bytes, "the model")?, Filters::default()))
    }

    /// Its model as a model file. The filters and the lexicon are not part of that.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.trained().to_bytes(Precision::Full)
    }

    /// The same model with other filters.
    pub fn with_filters(mut self, filters: Filters) -> Self {
        self.resources = Resources::new(self.resources.trained, filters);
        self
    }

    /// What its names stay away from.
    pub fn filters(&self) -> &Filters {
        &self.resources.filters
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
        let mut generated = Generated::default();
        let shortfall = self.stream_batches(request, &mut |batch| {
            generated.add(batch);
            ControlFlow::Continue(())
        })?;
        Ok(Generated { shortfall, ..generated })
    }

    /// Like [`Self::generate`], but hands `sink` the names as they come, one a line and many lines a call.
    pub fn stream(
        &self,
        request: &Request,
        sink: &mut dyn FnMut(&str) -> ControlFlow<()>,
    ) -> Result<Option<Shortfall>> {
        self.stream_batches(request, &mut |batch| sink(batch.lines))
    }

    /// Like [`Self::stream`], with the parts of each pun.
    pub fn stream_batches(
        &self,
        request: &Request,
        sink: &mut dyn FnMut(Batch) -> ControlFlow<()>,
    ) -> Result<Option<Shortfall>> {
        if !request.raw && request.count > limits::DISTINCT_NAMES {
            let limit = limits::DISTINCT_NAMES;
            return Err(Error::PastLimit { field: Field::Count, limit, unit: Unit::DistinctNames });
        }
        let mut delivery = Delivery::new(request, &self.trained().capitals, sink);
        #[cfg(feature = "puns")]
        if let Some(lexicon) = self.lexicon.as_ref().filter(|_| !request.raw) {
            let (subject, job) = puns::prepare(&self.resources, lexicon, request)?;
            puns::deliver(&job, &subject, &job.whole_plan()?.automaton, &mut delivery);
            return supply_rest(&job, &mut delivery);
        }
        let job = Job::new(&self.resources, request, &request.theme)?;
        Ok(run::run(&Source::new(&job)?, &mut delivery))
    }
}

/// Draws from the letter model what puns have left missing.
#[cfg(feature = "puns")]
fn supply_rest(job: &Job, delivery: &mut Delivery) -> Result<Option<Shortfall>> {
    if delivery.is_complete() {
        return Ok(None);
    }
    let (asked, found) = (job.request.count, delivery.delivered());
    let shortfall = Shortfall { asked, found, is_exhaustive: false, turned_down: Default::default() };
    if job.request.part.is_some() {
        return Ok(Some(shortfall));
    }
    match Source::new(job) {
        Ok(source) => Ok(run::run(&source, delivery)),
        // The puns show that the request was sound, even if no piece of the theme itself fits.
        Err(_) if found > 0 => Ok(Some(shortfall)),
        Err(error) => Err(error),
    }
}
