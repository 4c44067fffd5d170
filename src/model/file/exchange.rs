//! A network's weights as PyTorch holds them when it trains on exported arrays.
//!
//! There the letters are numbered from 0 and the end comes last; here the end is token 0. And there a name begins with a
//! row of zeros or with the end symbol, where here it always begins with token 0.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Precision, Tensors, weights};
use crate::{
    Error, Names, Result,
    error::{Fault, RustVocabulary, Words},
    model::{Alphabet, Recipe, Settings, Trained, lstm::Network},
};

/// The output bias of a letter that the arrays have and the model does not, which makes it impossible.
const IMPOSSIBLE: f32 = -1e4;

/// One tensor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Array {
    /// Its dimensions.
    pub shape: Vec<usize>,
    /// Row by row.
    pub values: Vec<f32>,
}

/// A `state_dict` of one `torch.nn.LSTM` and one `torch.nn.Linear`.
pub type Weights = BTreeMap<String, Array>;

/// What a network was given before the first letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum StartInput {
    /// Zeros, as `X` has.
    #[default]
    #[serde(rename = "X")]
    Zeros,
    /// The end symbol, as `inputs` has.
    #[serde(rename = "inputs")]
    EndSymbol,
}

impl Trained {
    /// The model of a network that was trained on the arrays of `names`. Its two layers may go by any names.
    pub fn from_weights(weights: &Weights, names: &Names, start: StartInput) -> Result<Self> {
        let unfit = |detail: String| Error::UnfitWeights { detail };
        let mut tensors = Tensors::new();
        for (key, Array { shape, values }) in weights {
            let own = key.rsplit('.').next().unwrap_or(key);
            let layer = if matches!(own, "weight" | "bias") { "output" } else { "lstm" };
            let is_whole = shape.iter().try_fold(1_usize, |size, &side| size.checked_mul(side)) == Some(values.len());
            let tensor = weights::tensor(values, shape.clone(), Precision::Full);
            if !is_whole || tensors.insert(format!("{layer}.{own}"), tensor).is_some() {
                return Err(unfit(format!(
                    "{key} belongs to a third layer, such as an embedding, where one-hot input is expected"
                )));
            }
        }

        let recurrent = tensors.get("lstm.weight_hh_l0").and_then(|tensor| tensor.shape.last());
        let hidden = *recurrent.ok_or_else(|| unfit("there is no weight_hh_l0".into()))?;
        let recipe = Recipe::Lstm(Settings { hidden, ..Settings::for_corpus(names) });
        recipe.check()?;
        let trained = Self::assemble(recipe, Alphabet::for_export(names.iter()), names.clone());
        let mut networks = weights::decode(&trained, &tensors).map_err(|fault| match fault {
            Fault::DamagedModel { detail } => unfit(detail),
            other => unfit(Words(&RustVocabulary).fault(&other)),
        })?;
        let network = &mut networks[0];
        renumber(network, <[f32]>::rotate_right);
        if start == StartInput::Zeros {
            network.parts_mut().input[..4 * hidden].fill(0.0);
        }
        Ok(trained.with_networks(networks))
    }

    /// The weights of an LSTM, for the exported arrays of its names. They suit both `X` and `inputs`.
    pub fn weights(&self) -> Result<Weights> {
        let (Recipe::Lstm(_), [own]) = (self.recipe(), &self.networks[..]) else {
            return Err(Error::UnfitWeights { detail: format!("this model is {}", self.recipe()) });
        };
        let alphabet = Alphabet::for_export(self.alphabet().units().iter().map(String::as_str));
        let mut network = own.respelled(self.alphabet(), &alphabet);
        let parts = network.parts_mut();
        for (bias, unit) in parts.output_bias.iter_mut().zip(alphabet.units()) {
            if !self.alphabet().can_spell(unit) {
                *bias = IMPOSSIBLE;
            }
        }
        // With the start's input moved into the bias, a row of zeros means the start too.
        let start = parts.input[..parts.bias.len()].to_vec();
        parts.bias.iter_mut().zip(&start).for_each(|(bias, start)| *bias += start);
        parts.input.iter_mut().zip(start.iter().cycle()).for_each(|(weight, start)| *weight -= start);
        renumber(&mut network, <[f32]>::rotate_left);

        let tensors = weights::encode(&self.clone().with_networks(vec![network]), Precision::Full);
        let array = |(name, tensor)| {
            let mut values = Vec::new();
            weights::read_floats(&tensor, &mut values);
            (name, Array { shape: tensor.shape, values })
        };
        Ok(tensors.into_iter().map(array).collect())
    }
}

/// Moves the end from one side of the symbols to the other.
fn renumber(network: &mut Network, rotate: fn(&mut [f32], usize)) {
    let symbols = network.symbols;
    let parts = network.parts_mut();
    rotate(parts.input, parts.bias.len());
    parts.output.chunks_mut(symbols).for_each(|row| rotate(row, 1));
    rotate(parts.output_bias, 1);
}
