//! The model file: safetensors, with PyTorch's names and shapes for the weights, and everything else in its metadata.

#[cfg(feature = "networks")]
mod exchange;
mod header;
#[cfg(feature = "networks")]
mod weights;

use std::{borrow::Cow, collections::BTreeMap};

#[cfg(feature = "networks")]
pub use exchange::{Array, StartInput, Weights};
use header::Header;
use safetensors::{Dtype, SafeTensorError, SafeTensors, tensor::TensorView};

use super::Trained;
use crate::{Error, Result, error::Fault};

/// The one key of the metadata. With several, their order and so the file's bytes would change from run to run.
const KEY: &str = "pokecorpus";

/// How weights are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// 32-bit floats: exactly as trained.
    Full,
    /// 16-bit floats: half the size.
    Half,
}

struct Tensor<'a> {
    dtype: Dtype,
    shape: Vec<usize>,
    bytes: Cow<'a, [u8]>,
}

/// By name.
type Tensors<'a> = BTreeMap<String, Tensor<'a>>;

impl Trained {
    /// The bytes of its model file, which holds the names that it learned from.
    #[cfg_attr(not(feature = "networks"), allow(unused_variables, reason = "a chain has no weights"))]
    pub fn to_bytes(&self, precision: Precision) -> Result<Vec<u8>> {
        #[cfg(feature = "networks")]
        let tensors = weights::encode(self, precision);
        #[cfg(not(feature = "networks"))]
        let tensors = Tensors::new();
        serialize(&Header::of(self, &tensors), &tensors)
            .map_err(|error| Error::in_file("a model file", Fault::ModelTooLarge { detail: error.to_string() }))
    }

    /// Reads the bytes of a model file, which messages call `origin`.
    pub fn from_bytes(bytes: &[u8], origin: &str) -> Result<Self> {
        let in_file = |fault| Error::in_file(origin, fault);
        let (header, tensors) = deserialize(bytes).map_err(in_file)?;
        if let Err(error @ Error::MissingFeature { .. }) = header.settings.check() {
            return Err(error);
        }
        let trained = header.into_trained(&tensors).map_err(in_file)?;
        #[cfg(feature = "networks")]
        let trained = {
            let networks = weights::decode(&trained, &tensors).map_err(in_file)?;
            trained.with_networks(networks)
        };
        Ok(trained)
    }

    /// Writes the model file.
    #[cfg(feature = "files")]
    pub fn save(&self, path: &std::path::Path, precision: Precision) -> Result<()> {
        let bytes = self.to_bytes(precision)?;
        crate::files::replace(path, |out| std::io::Write::write_all(out, &bytes))
    }

    /// Reads a model file.
    #[cfg(feature = "files")]
    pub fn load(path: &std::path::Path) -> Result<Self> {
        Self::from_bytes(&crate::files::read(path)?, &crate::error::label(path))
    }
}

fn serialize(header: &Header, tensors: &Tensors) -> Result<Vec<u8>, SafeTensorError> {
    let mut views = Vec::new();
    for (name, tensor) in tensors {
        views.push((name, TensorView::new(tensor.dtype, tensor.shape.clone(), &tensor.bytes)?));
    }
    let metadata = [(KEY.into(), serde_json::to_string(header)?)];
    safetensors::serialize(views, Some(metadata.into_iter().collect()))
}

fn deserialize(bytes: &[u8]) -> Result<(Header, Tensors<'_>), Fault> {
    let (metadata_bytes, contents) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    let json = contents.metadata().as_ref().and_then(|metadata| metadata.get(KEY)).ok_or(Fault::ForeignModel)?;
    let header = Header::parse(json)?;

    // The file is the size of its metadata, the metadata, and the tensors.
    let data = &bytes[size_of::<u64>() + metadata_bytes..];
    let mut tensors = Tensors::new();
    for (name, info) in contents.tensors() {
        let (start, end) = info.data_offsets;
        tensors.insert(name, Tensor { dtype: info.dtype, shape: info.shape.clone(), bytes: data[start..end].into() });
    }
    Ok((header, tensors))
}

fn damaged(detail: impl ToString) -> Fault {
    Fault::DamagedModel { detail: detail.to_string() }
}
