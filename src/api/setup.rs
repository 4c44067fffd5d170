//! Which generator to make, as plain data.

use serde::Deserialize;

use super::order::one_or_many;
use crate::{
    Corpus, Error, Field, Filters, Generator, Result,
    model::{Cache, Kind, MarkovOptions, Recipe, Smoothing, Tokens, Watcher},
};

const PUN: &str = "pun";

/// A model and its filters. The defaults are those of the command.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "see `MarkovOptions` and `Filters`")]
pub struct Setup {
    /// `pun`, or the name of a [`Kind`] of letter model.
    pub model: Option<String>,
    pub order: Option<u8>,
    pub smoothing: Option<Smoothing>,
    pub tokens: Option<Tokens>,
    #[serde(alias = "minDistance")]
    pub min_distance: Option<usize>,
    #[serde(deserialize_with = "one_or_many")]
    pub avoid: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub block: Vec<String>,
    /// More rows for the lexicon of puns.
    pub lexicon: Option<String>,
}

impl Setup {
    /// Its generator for `corpus`: bundled, cached, or trained now.
    pub fn generator(&self, corpus: &Corpus, cache: &Cache, watcher: &dyn Watcher) -> Result<Generator> {
        let generator = Generator::new(cache.model(&self.recipe(corpus)?, corpus, watcher)?, self.filters());
        if !self.makes_puns(corpus) {
            let inapplicable = Error::Inapplicable { field: Field::Lexicon, model: PUN };
            return if self.lexicon.is_some() { Err(inapplicable) } else { Ok(generator) };
        }
        #[cfg(feature = "puns")]
        {
            let mut lexicon = crate::pun::Lexicon::default();
            self.lexicon.iter().try_for_each(|rows| lexicon.add_rows(rows, "the lexicon"))?;
            Ok(generator.with_puns(lexicon))
        }
        #[cfg(not(feature = "puns"))]
        Err(Error::MissingFeature { feature: "puns" })
    }

    /// The recipe of its letter model, which for puns is the blend.
    pub fn recipe(&self, corpus: &Corpus) -> Result<Recipe> {
        let options = self.markov_options();
        let kind = match self.model.as_deref() {
            _ if self.makes_puns(corpus) => Kind::Blend,
            Some(name) => Kind::named(name).ok_or_else(|| Error::UnknownModel { given: name.into() })?,
            None => Kind::usual(corpus.is_english_species(), options),
        };
        if !kind.takes(options) {
            let field = if options.order.is_some() {
                Field::Order
            } else if options.smoothing.is_some() {
                Field::Smoothing
            } else {
                Field::Tokens
            };
            return Err(Error::Inapplicable { field, model: "markov" });
        }
        kind.recipe(options, corpus.texts())
    }

    /// What its names stay away from.
    pub fn filters(&self) -> Filters {
        Filters { min_distance: self.min_distance, ..Filters::default() }.avoid(&self.avoid).block(&self.block)
    }

    fn markov_options(&self) -> MarkovOptions {
        MarkovOptions { order: self.order, smoothing: self.smoothing, tokens: self.tokens }
    }

    fn makes_puns(&self, corpus: &Corpus) -> bool {
        let suits_puns = cfg!(feature = "puns") && corpus.is_whole_english_species();
        match &self.model {
            Some(name) => name.eq_ignore_ascii_case(PUN),
            None => self.markov_options() == MarkovOptions::default() && (suits_puns || self.lexicon.is_some()),
        }
    }
}
