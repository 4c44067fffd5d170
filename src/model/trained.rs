//! A model once it is made.

use std::sync::{Arc, OnceLock};

use super::{Alphabet, Chain, Model, Recipe, Smoothing, Watcher, mixture::Mixture};
#[cfg(feature = "networks")]
use super::{
    blend::{self, Blend},
    lstm::{self, Network},
};
use crate::{Corpus, Error, Names, Result, progress::Unwatched, text::Capitals};

/// A model, with its alphabet and the names that it learned from.
#[derive(Clone)]
pub struct Trained {
    recipe: Recipe,
    alphabet: Alphabet,
    names: Names,
    reserved: Names,
    /// How many of the last reserved names are a user's own, and so stay out of a model file.
    private: usize,
    pub(crate) capitals: Capitals,
    /// Counted from the names on first use, so that a generator can prepare its filters meanwhile.
    model: OnceLock<Arc<dyn Model>>,
    /// The weights, which are all that cannot be remade from the names at once.
    #[cfg(feature = "networks")]
    pub(super) networks: Arc<[Network]>,
    /// Only a blend uses it.
    pub(super) mixture: Mixture,
}

impl Recipe {
    /// Learns from `names`, and tells `watcher` how it goes. [`Trained::new`] is the short form.
    pub fn train(&self, names: &Names, watcher: &dyn Watcher) -> Result<Trained> {
        self.train_in(Alphabet::of(names.iter(), self.tokens()), names, watcher)
    }

    /// Learns from `names` in a given alphabet, which may have letters that they lack.
    #[cfg_attr(not(feature = "networks"), allow(unused_variables, reason = "counting a chain takes no steps"))]
    pub(crate) fn train_in(&self, alphabet: Alphabet, names: &Names, watcher: &dyn Watcher) -> Result<Trained> {
        self.check()?;
        if names.is_empty() {
            return Err(Error::NoNames);
        }
        let trained = Trained::assemble(*self, alphabet, names.clone());
        #[cfg(feature = "networks")]
        let trained = {
            let networks = match self {
                Self::Lstm(settings) => vec![lstm::train(None, names, &trained.alphabet, settings, watcher)?],
                Self::Blend(settings) => blend::train(names, &trained.alphabet, settings, watcher)?,
                Self::Naive { .. } | Self::Markov { .. } => Vec::new(),
            };
            trained.with_networks(networks)
        };
        Ok(trained)
    }
}

impl Trained {
    /// The model that `recipe` makes of `corpus`.
    pub fn new(recipe: &Recipe, corpus: &Corpus) -> Result<Self> {
        super::Cache::none().model(recipe, corpus, &Unwatched)
    }

    /// A model with no networks yet.
    pub(super) fn assemble(recipe: Recipe, alphabet: Alphabet, names: Names) -> Self {
        Self {
            recipe,
            alphabet,
            names,
            reserved: Names::default(),
            private: 0,
            capitals: Capitals::default(),
            model: OnceLock::new(),
            #[cfg(feature = "networks")]
            networks: Arc::default(),
            mixture: Mixture::current(),
        }
    }

    #[cfg(feature = "networks")]
    pub(super) fn with_networks(self, networks: Vec<Network>) -> Self {
        Self { networks: networks.into(), model: OnceLock::new(), ..self }
    }

    pub(super) fn with_mixture(self, mixture: Mixture) -> Self {
        Self { mixture, model: OnceLock::new(), ..self }
    }

    /// The same kind of model, with the same constants, trained on other `names`.
    pub(crate) fn retrain(&self, names: &Names, watcher: &dyn Watcher) -> Result<Self> {
        Ok(self.recipe.train_in(self.alphabet.clone(), names, watcher)?.with_mixture(self.mixture.clone()))
    }

    /// Tells this distribution from any other that could be trained.
    pub(crate) fn fingerprint(&self) -> String {
        // The temperature is no part of the distribution.
        let mixture = Mixture { temperature: 1.0, ..self.mixture.clone() };
        let description = format!("{:?}{mixture:?}{}", self.recipe, self.names.lines());
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(description.as_bytes()))
    }

    /// Marks more names as real. They are saved with the model.
    pub fn reserving(mut self, reserved: &Names) -> Self {
        let (stored, private) = self.split_reserved();
        self.reserved = stored.chain(reserved.iter()).chain(private).collect();
        self
    }

    /// Takes on the inner capitals of `corpus`, and marks the names that it left out as real. Of those, only official ones
    /// are saved with the model.
    pub fn for_corpus(self, corpus: &Corpus) -> Self {
        let official = corpus.official_unselected();
        let known: foldhash::HashSet<_> = official.iter().collect();
        let private: Names = corpus.unselected().iter().filter(|name| !known.contains(name)).collect();
        let mut trained = self.reserving(official);
        trained.reserved.extend(private.iter());
        trained.private += private.len();
        trained.capitals = corpus.capitals();
        trained
    }

    /// The reserved names that a model file holds, and the others.
    pub(super) fn split_reserved(&self) -> (impl Iterator<Item = &str>, impl Iterator<Item = &str>) {
        let stored = self.reserved.len() - self.private;
        (self.reserved.iter().take(stored), self.reserved.iter().skip(stored))
    }

    /// Trains further on `names` by `recipe`, starting from these weights. A chain has none, and is counted afresh.
    /// The names that it learned from before stay reserved.
    #[cfg(feature = "networks")]
    pub fn continued(&self, recipe: &Recipe, names: &Names, watcher: &dyn Watcher) -> Result<Self> {
        recipe.check()?;
        let trained = match (recipe.settings(), self.networks.first()) {
            (Some(settings), Some(network)) if settings.hidden != network.hidden => {
                return Err(Error::OtherHidden { hidden: network.hidden });
            }
            (Some(settings), Some(_)) if !names.is_empty() => {
                let alphabet = Alphabet::of(names.iter(), recipe.tokens());
                let networks = blend::tune(self, names, &alphabet, settings, watcher)?;
                Self::assemble(*recipe, alphabet, names.clone())
                    .with_networks(networks)
                    .with_mixture(self.mixture.clone())
            }
            _ => recipe.train(names, watcher)?,
        };
        let current: foldhash::HashSet<_> = names.iter().collect();
        let (stored, _) = self.split_reserved();
        let earlier: Names = self.names.iter().chain(stored).filter(|name| !current.contains(name)).collect();
        Ok(Self { capitals: self.capitals.clone(), ..trained.reserving(&earlier) })
    }

    /// How it was made.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Its tokens.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The names that it learned from, held-out ones included.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Other real names, which it must not pass off as new.
    pub fn reserved(&self) -> &Names {
        &self.reserved
    }

    /// The temperature at which its names read best. Those of the chain and the LSTM were set by reading their names.
    pub fn temperature(&self) -> f64 {
        match self.recipe {
            Recipe::Naive { .. } | Recipe::Markov { smoothing: Smoothing::None, .. } => 1.0,
            Recipe::Markov { .. } => 0.9,
            Recipe::Lstm(_) => 0.8,
            Recipe::Blend(_) => self.mixture.temperature,
        }
    }

    /// The distribution itself.
    pub fn model(&self) -> &dyn Model {
        &**self.model.get_or_init(|| self.build_model())
    }

    fn build_model(&self) -> Arc<dyn Model> {
        let tokens = || self.alphabet.encode_all(self.names.iter());
        let symbols = self.alphabet.size();
        match self.recipe {
            Recipe::Naive { .. } => Arc::new(Chain::naive(&tokens(), symbols)),
            Recipe::Markov { order, smoothing, .. } => Arc::new(Chain::markov(&tokens(), symbols, order, smoothing)),
            #[cfg(feature = "networks")]
            Recipe::Lstm(_) => Arc::new(self.networks[0].clone()),
            #[cfg(feature = "networks")]
            Recipe::Blend(_) => Arc::new(Blend::new(self.networks.clone(), &self.mixture, &self.names, &self.alphabet)),
            #[cfg(not(feature = "networks"))]
            Recipe::Lstm(_) | Recipe::Blend(_) => unreachable!("`Recipe::check` refuses networks in this build"),
        }
    }

    /// The natural log of each name's probability, its end included, however the name is capitalised or accented.
    /// A name with a letter that the model lacks gets minus infinity.
    pub fn log_probabilities(&self, names: &Names) -> Vec<f64> {
        let spelled: Names = names.iter().map(|name| self.alphabet.spell(name)).collect();
        super::log_probabilities(self.model(), &self.alphabet, &spelled)
    }
}
