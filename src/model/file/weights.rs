//! Networks as the tensors of `torch.nn.LSTM` and `torch.nn.Linear`, whose matrices are the transposes of ours.

use half::f16;
use safetensors::Dtype;

use super::{Precision, Tensor, Tensors, damaged};
use crate::{
    error::Fault,
    model::{
        Recipe, Trained,
        lstm::{Network, math},
    },
};

const TENSORS_PER_NETWORK: usize = 6;
const MOST_NETWORKS: usize = 8;
/// No training gives a weight near this, and sums of larger ones could overflow.
const LARGEST_WEIGHT: f32 = 1e6;

/// The name and shape of each tensor of the `index`th network. PyTorch has two biases where we have their sum.
fn layout(recipe: &Recipe, index: usize, hidden: usize, symbols: usize) -> [(String, Vec<usize>); TENSORS_PER_NETWORK] {
    let prefix = if matches!(recipe, Recipe::Blend(_)) { format!("networks.{index}.") } else { String::new() };
    let shapes = [
        ("lstm.weight_hh_l0", vec![4 * hidden, hidden]),
        ("lstm.weight_ih_l0", vec![4 * hidden, symbols]),
        ("lstm.bias_ih_l0", vec![4 * hidden]),
        ("output.weight", vec![symbols, hidden]),
        ("output.bias", vec![symbols]),
        ("lstm.bias_hh_l0", vec![4 * hidden]),
    ];
    shapes.map(|(name, shape)| (prefix.clone() + name, shape))
}

pub(super) fn encode(trained: &Trained, precision: Precision) -> Tensors<'static> {
    let mut tensors = Tensors::new();
    for (index, network) in trained.networks.iter().enumerate() {
        let parts = network.parts();
        let second_bias = vec![0.0; parts.bias.len()];
        let sources = [parts.recurrent, parts.input, parts.bias, parts.output, parts.output_bias, &second_bias];
        let layout = layout(trained.recipe(), index, network.hidden, network.symbols);
        for ((name, shape), ours) in layout.into_iter().zip(sources) {
            let mut theirs = vec![0.0; ours.len()];
            math::transpose(&mut theirs, ours, shape[0]);
            tensors.insert(name, tensor(&theirs, shape, precision));
        }
    }
    tensors
}

pub(super) fn tensor(weights: &[f32], shape: Vec<usize>, precision: Precision) -> Tensor<'static> {
    let (dtype, bytes): (_, Vec<u8>) = match precision {
        Precision::Full => (Dtype::F32, weights.iter().flat_map(|weight| weight.to_le_bytes()).collect()),
        Precision::Half => {
            (Dtype::F16, weights.iter().flat_map(|&weight| f16::from_f32(weight).to_le_bytes()).collect())
        }
    };
    Tensor { dtype, shape, bytes: bytes.into() }
}

/// The networks that the recipe of `trained` calls for.
pub(super) fn decode(trained: &Trained, tensors: &Tensors) -> Result<Vec<Network>, Fault> {
    let (count, hidden) = match trained.recipe() {
        Recipe::Naive { .. } | Recipe::Markov { .. } => (0, 0),
        Recipe::Lstm(settings) => (1, settings.hidden),
        Recipe::Blend(settings) => ((tensors.len() / TENSORS_PER_NETWORK).clamp(1, MOST_NETWORKS), settings.hidden),
    };
    let layouts: Vec<_> = (0..count).flat_map(|index| layout(trained.recipe(), index, hidden, 0)).collect();
    if let Some(name) = tensors.keys().find(|&name| layouts.iter().all(|(used, _)| used != name)) {
        return Err(Fault::UnusedTensor { name: name.clone() });
    }
    (0..count).map(|index| decode_network(trained, index, hidden, tensors)).collect()
}

fn decode_network(trained: &Trained, index: usize, hidden: usize, tensors: &Tensors) -> Result<Network, Fault> {
    let symbols = trained.alphabet().size();
    // Shapes are checked first, so that no more memory is taken than the file itself justifies.
    let mut sources = Vec::new();
    for (name, shape) in layout(trained.recipe(), index, hidden, symbols) {
        let fits = |tensor: &&Tensor| tensor.shape == shape && matches!(tensor.dtype, Dtype::F32 | Dtype::F16);
        let found = tensors.get(&name).filter(fits);
        sources.push(found.ok_or_else(|| damaged(format!("it has no float tensor {name} of shape {shape:?}")))?);
    }

    let mut network = Network::zeroed(hidden, symbols);
    let parts = network.parts_mut();
    let mut second_bias = vec![0.0; parts.bias.len()];
    let targets = [parts.recurrent, parts.input, &mut *parts.bias, parts.output, parts.output_bias, &mut second_bias];
    let mut theirs = Vec::new();
    for (ours, tensor) in targets.into_iter().zip(sources) {
        read_floats(tensor, &mut theirs);
        let columns = tensor.shape.get(1).copied().unwrap_or(1);
        math::transpose(ours, &theirs, columns);
    }
    math::add(parts.bias, &second_bias);

    // A fold, unlike `all`, is vectorised.
    let is_sane = network.weights.iter().fold(true, |all, weight| all & (weight.abs() < LARGEST_WEIGHT));
    if is_sane { Ok(network) } else { Err(damaged("some weights are not finite numbers")) }
}

pub(super) fn read_floats(tensor: &Tensor, floats: &mut Vec<f32>) {
    floats.clear();
    if tensor.dtype == Dtype::F32 {
        let (words, _) = tensor.bytes.as_chunks();
        floats.extend(words.iter().map(|&bytes| f32::from_le_bytes(bytes)));
    } else {
        let (words, _) = tensor.bytes.as_chunks();
        floats.extend(words.iter().map(|&bytes| f16::from_le_bytes(bytes).to_f32_const()));
    }
}
