//! A letter model as a user names it, before the corpus has settled its other settings.

use super::{Recipe, Smoothing, Tokens};
use crate::{Names, Result};

/// The settings of a chain that a user has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MarkovOptions {
    /// Letters of context.
    pub order: Option<u8>,
    /// What to make of sequences never seen.
    pub smoothing: Option<Smoothing>,
    /// What counts as a letter.
    pub tokens: Option<Tokens>,
}

/// A kind of letter model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "see `Recipe`")]
pub enum Kind {
    Naive,
    /// With the options spelled out in a name such as `markov-3-unsmoothed`.
    Markov(MarkovOptions),
    Lstm,
    Blend,
}

impl Kind {
    /// The kind called `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let add = |options, word| match word {
            "unsmoothed" => Some(MarkovOptions { smoothing: Some(Smoothing::None), ..options }),
            "phonemes" => Some(MarkovOptions { tokens: Some(Tokens::Phonemes), ..options }),
            order => Some(MarkovOptions { order: Some(str::parse(order).ok()?), ..options }),
        };
        match name.to_lowercase().split('-').collect::<Vec<_>>()[..] {
            ["naive"] => Some(Self::Naive),
            ["lstm"] => Some(Self::Lstm),
            ["blend"] => Some(Self::Blend),
            ["markov", ref words @ ..] => {
                words.iter().copied().try_fold(MarkovOptions::default(), add).map(Self::Markov)
            }
            _ => None,
        }
    }

    /// The default for a corpus: the blend for species in English, unless `options` call for a chain.
    pub fn usual(is_english_species: bool, options: MarkovOptions) -> Self {
        let has_networks = cfg!(feature = "networks");
        if has_networks && is_english_species && options == MarkovOptions::default() {
            Self::Blend
        } else {
            Self::Markov(MarkovOptions::default())
        }
    }

    /// Whether all of `options` have an effect on it.
    pub fn takes(self, options: MarkovOptions) -> bool {
        match self {
            Self::Markov(_) => true,
            Self::Naive => options.order.is_none() && options.smoothing.is_none(),
            Self::Lstm | Self::Blend => options == MarkovOptions::default(),
        }
    }

    /// The recipe for a corpus of `names`.
    pub fn recipe(self, options: MarkovOptions, names: &Names) -> Result<Recipe> {
        match self {
            Self::Naive => Ok(Recipe::Naive { tokens: options.tokens.unwrap_or_default() }),
            Self::Markov(own) => Ok(Recipe::Markov {
                order: own.order.or(options.order).unwrap_or_else(|| Recipe::usual_order(names)),
                smoothing: own.smoothing.or(options.smoothing).unwrap_or_default(),
                tokens: own.tokens.or(options.tokens).unwrap_or_default(),
            }),
            #[cfg(feature = "networks")]
            Self::Lstm => Ok(Recipe::lstm(names)),
            #[cfg(feature = "networks")]
            Self::Blend => Ok(Recipe::blend(names)),
            #[cfg(not(feature = "networks"))]
            Self::Lstm | Self::Blend => Err(crate::Error::MissingFeature { feature: "networks" }),
        }
    }
}
