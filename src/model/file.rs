//! The model file: safetensors, with PyTorch's names and shapes for the weights, and everything else in its metadata.

use std::{collections::HashMap, path::Path};

use half::f16;
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::{
    Alphabet, Recipe, Trained, UNIT_BYTES,
    lstm::{self, Network, math},
};
use crate::{Error, Names, Result, files, limits};

const VERSION: u64 = 1;
/// The one key of the metadata. With several, their order and so the file's bytes would change from run to run.
const KEY: &str = "pokecorpus";
const MAX_NETWORKS: usize = 8;

/// How weights are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// 32-bit floats: exactly as trained.
    Full,
    /// 16-bit floats: half the size.
    Half,
}

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    settings: Recipe,
    alphabet: Vec<String>,
    /// One a line.
    names: String,
    reserved: String,
    /// Of all else in the file. A program that changes the file removes this.
    checksum: Option<String>,
}

impl Header {
    fn checksum<'a>(&self, tensors: impl Iterator<Item = (&'a str, &'a [u8])>) -> String {
        let mut tensors: Vec<_> = tensors.collect();
        tensors.sort_unstable_by_key(|(name, _)| *name);
        let mut hasher = Xxh3::new();
        [&self.alphabet.join("\n"), &self.names, &self.reserved, &self.settings.to_string()]
            .iter()
            .for_each(|text| hasher.update(text.as_bytes()));
        tensors.iter().for_each(|(_, bytes)| hasher.update(bytes));
        format!("{:016x}", hasher.digest())
    }
}

/// The name and shape of each tensor of the `index`th network.
fn layout(recipe: &Recipe, index: usize, hidden: usize, symbols: usize) -> [(String, Vec<usize>); 6] {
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

impl Trained {
    /// Writes the model file.
    pub fn save(&self, path: &Path, precision: Precision) -> Result<()> {
        let mut tensors = Vec::new();
        for (index, network) in self.networks.iter().enumerate() {
            let (parts, no_bias) = (network.parts(), vec![0.0; 4 * network.hidden]);
            let parts = [parts.recurrent, parts.input, parts.bias, parts.output, parts.output_bias, &no_bias];
            for ((name, shape), weights) in
                layout(self.recipe(), index, network.hidden, network.symbols).into_iter().zip(parts)
            {
                let mut theirs = vec![0.0; weights.len()];
                math::transpose(&mut theirs, weights, shape[0]);
                let bytes: Vec<u8> = match precision {
                    Precision::Full => theirs.iter().flat_map(|weight| weight.to_le_bytes()).collect(),
                    Precision::Half => theirs.iter().flat_map(|&weight| f16::from_f32(weight).to_le_bytes()).collect(),
                };
                tensors.push((name, shape, bytes));
            }
        }
        let (names, reserved) = (self.names().lines().into(), self.reserved.lines().into());
        let mut header = Header {
            version: VERSION,
            settings: *self.recipe(),
            alphabet: self.alphabet().units().into(),
            names,
            reserved,
            checksum: None,
        };
        header.checksum = Some(header.checksum(tensors.iter().map(|(name, _, bytes)| (name.as_str(), &bytes[..]))));

        let dtype = if precision == Precision::Full { Dtype::F32 } else { Dtype::F16 };
        let serialize = || {
            let views =
                tensors.iter().map(|(name, shape, bytes)| Ok((name, TensorView::new(dtype, shape.clone(), bytes)?)));
            let views = views.collect::<Result<Vec<_>, safetensors::SafeTensorError>>()?;
            safetensors::serialize(views, Some(HashMap::from([(KEY.into(), serde_json::to_string(&header)?)])))
        };
        let bytes = serialize().map_err(|error| {
            Error::file(path.display(), format!("cannot hold this model ({error}); use a smaller corpus"))
        })?;
        files::replace(path, |out| std::io::Write::write_all(out, &bytes))
    }

    /// Reads a model file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_bytes(&files::read(path)?, &files::label(path))
    }

    /// Reads the bytes of a model file, which messages call `origin`.
    pub fn from_bytes(bytes: &[u8], origin: &str) -> Result<Self> {
        let damaged = |problem: &dyn std::fmt::Display| {
            Error::file(
                origin,
                format!("is damaged, cut short or not a model file ({problem}); make one with `pokecorpus train`"),
            )
        };
        let (header_size, metadata) = SafeTensors::read_metadata(bytes).map_err(|error| damaged(&error))?;
        let text = metadata.metadata().as_ref().and_then(|metadata| metadata.get(KEY));
        let text = text.ok_or_else(|| {
            Error::file(origin, "is a safetensors file from another program; make one with `pokecorpus train`")
        })?;
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        match serde_json::from_str(text).map_err(|error| damaged(&error))? {
            Versioned { version: VERSION } => {}
            Versioned { version: 0 } => return Err(damaged(&"it has format 0")),
            Versioned { version } => return Err(Error::newer_format(origin, "model", version, VERSION)),
        }
        let header: Header = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        let data = &bytes[size_of::<u64>() + header_size..];
        let tensors = metadata
            .tensors()
            .into_iter()
            .map(|(name, info)| (name, (info.dtype, &info.shape[..], &data[info.data_offsets.0..info.data_offsets.1])));
        decode(header, &tensors.collect()).map_err(|problem| damaged(&problem))
    }
}

type Tensors<'a> = HashMap<String, (Dtype, &'a [usize], &'a [u8])>;

fn decode(header: Header, tensors: &Tensors) -> Result<Trained, String> {
    let checksum = header.checksum(tensors.iter().map(|(name, tensor)| (name.as_str(), tensor.2)));
    if header.checksum.as_ref().is_some_and(|stored| *stored != checksum) {
        return Err("its checksum does not match".into());
    }
    let recipe = header.settings;
    recipe.check().map_err(|error| error.to_string())?;

    let units = header
        .alphabet
        .get(1..)
        .filter(|units| !units.is_empty() && header.alphabet[0].is_empty())
        .ok_or("it has no alphabet")?;
    let (letters, groups) = units.split_at(units.iter().take_while(|unit| unit.chars().count() == 1).count());
    let is_group = |unit: &String| {
        unit.chars().count() > 1
            && unit.len() <= UNIT_BYTES
            && unit.chars().all(|letter| letters.contains(&letter.into()))
    };
    let is_distinct = groups.len() < 100 && (1..groups.len()).all(|index| !groups[..index].contains(&groups[index]));
    if !letters.is_sorted_by(|a, b| a < b)
        || !is_distinct
        || !groups.iter().all(is_group)
        || letters.concat().contains(char::is_control)
    {
        return Err("its alphabet is malformed".into());
    }
    let alphabet = Alphabet::from_units(header.alphabet);
    let [names, reserved]: [Names; 2] = [header.names, header.reserved].map(|lines| lines.lines().collect());
    let is_name = |name: &str| {
        !name.is_empty() && !limits::is_too_long(name) && name.chars().all(|letter| alphabet.token(letter).is_some())
    };
    if names.is_empty() || !names.iter().all(is_name) || reserved.iter().any(limits::is_too_long) {
        return Err("its names are missing, or do not fit its alphabet".into());
    }

    let count = match recipe {
        Recipe::Blend(_) => (tensors.len() / 6).clamp(1, MAX_NETWORKS),
        _ => usize::from(recipe.settings().is_some()),
    };
    let networks =
        (0..count).map(|index| network(&recipe, index, alphabet.size(), tensors)).collect::<Result<_, _>>()?;
    Ok(Trained::assemble(recipe, alphabet, names, networks).reserving(&reserved))
}

fn network(recipe: &Recipe, index: usize, symbols: usize, tensors: &Tensors) -> Result<Network, String> {
    let hidden = recipe.settings().map_or(0, |settings: &lstm::Settings| settings.hidden);
    let layout = layout(recipe, index, hidden, symbols);
    // Shapes are checked first, so that no more memory is taken than the file itself justifies.
    let find = |(name, shape): &(String, Vec<usize>)| match tensors.get(name) {
        Some(&(dtype @ (Dtype::F32 | Dtype::F16), found, bytes)) if found == shape => {
            Ok((dtype, bytes, shape.get(1).copied().unwrap_or(1)))
        }
        _ => Err(format!("it has no float tensor {name} of shape {shape:?}")),
    };
    let found = layout.iter().map(find).collect::<Result<Vec<_>, _>>()?;

    let (mut network, mut second_bias) = (Network::zeroed(hidden, symbols), vec![0.0; 4 * hidden]);
    let parts = network.parts_mut();
    let targets = [parts.recurrent, parts.input, &mut *parts.bias, parts.output, parts.output_bias, &mut second_bias];
    let mut theirs = Vec::new();
    for (ours, (dtype, bytes, columns)) in targets.into_iter().zip(found) {
        theirs.clear();
        match dtype {
            Dtype::F32 => theirs.extend(bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes))),
            _ => theirs.extend(bytes.as_chunks().0.iter().map(|&bytes| f16::from_le_bytes(bytes).to_f32_const())),
        }
        math::transpose(ours, &theirs, columns);
    }
    math::add(parts.bias, &second_bias);
    let is_sane = network.weights.iter().fold(true, |all, weight| all & (weight.abs() < 1e6));
    is_sane.then_some(network).ok_or_else(|| "some weights are not finite numbers".into())
}
