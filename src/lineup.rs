//! One model of each kind, all for the same corpus.

use crate::{
    Corpus, Generator, Names, Result,
    generate::Filters,
    model::{Cache, Recipe, Tokens, Watcher},
    progress::Unwatched,
};

/// Networks learn from at most this many names, so that a page is never minutes away.
const NETWORK_NAMES: usize = 2000;

/// The models that the quiz and the generator page offer, from the least convincing to the most.
pub struct Lineup {
    corpus: Corpus,
    filters: Filters,
    generators: [(&'static str, Generator); 4],
    /// The blend again, making puns.
    #[cfg(feature = "puns")]
    puns: Option<Generator>,
}

impl Lineup {
    /// The models of `corpus` with the default filters; the short form of [`Self::new`].
    pub fn of(corpus: Corpus) -> Result<Self> {
        Self::new(corpus, &Filters::default(), &Cache::none(), &Unwatched)
    }

    /// Trains the models that `cache` does not have.
    pub fn new(corpus: Corpus, filters: &Filters, cache: &Cache, watcher: &dyn Watcher) -> Result<Self> {
        let all = corpus.texts();
        let sample: Names = all.iter().step_by(all.len().div_ceil(NETWORK_NAMES)).collect();
        let make = |label, recipe: Recipe, names: &Names| -> Result<_> {
            let trained = cache.model_of(&recipe, names, watcher)?.for_corpus(&corpus);
            let trained = if names.len() < all.len() { trained.reserving(all) } else { trained };
            Ok((label, Generator::new(trained, filters.clone())))
        };
        let generators = [
            make("naive", Recipe::Naive { tokens: Tokens::Letters }, all)?,
            make("markov", Recipe::markov(all), all)?,
            make("lstm", Recipe::lstm(&sample), &sample)?,
            make("blend", Recipe::blend(&sample), &sample)?,
        ];
        Ok(Self {
            corpus,
            filters: filters.clone(),
            generators,
            #[cfg(feature = "puns")]
            puns: None,
        })
    }

    /// The real names.
    pub fn corpus(&self) -> &Corpus {
        &self.corpus
    }

    /// What all its generators stay away from.
    pub fn filters(&self) -> &Filters {
        &self.filters
    }

    /// Also offers the model `pun`, and makes it the default.
    #[cfg(feature = "puns")]
    pub fn with_puns(self, lexicon: crate::pun::Lexicon) -> Self {
        let [.., (_, blend)] = &self.generators;
        let puns = Generator::new(blend.trained().clone(), self.filters.clone()).with_puns(lexicon);
        Self { puns: Some(puns), ..self }
    }

    /// The name and generator of every model on offer, the default first.
    pub fn choices(&self) -> Vec<(&'static str, &Generator)> {
        let mut choices: Vec<_> = self.puns().into_iter().map(|puns| ("pun", puns)).collect();
        choices.extend(self.generators.iter().rev().map(|(model, generator)| (*model, generator)));
        choices
    }

    /// The generator of puns, if it has one.
    pub fn puns(&self) -> Option<&Generator> {
        #[cfg(feature = "puns")]
        return self.puns.as_ref();
        #[cfg(not(feature = "puns"))]
        None
    }

    /// Each letter model's name and generator.
    pub fn generators(&self) -> &[(&'static str, Generator)] {
        &self.generators
    }
}
