//! Where files live, and how they are read and replaced safely.

mod replace;

use std::{
    env,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
#[cfg(feature = "dex")]
pub(crate) use replace::folder_of;
pub(crate) use replace::replace_private;
pub use replace::{check_writable, discard_drafts, replace};
use same_file::Handle;

use crate::{
    Error, Result,
    error::{Fault, label},
    limits,
};

/// The folder of the snapshot and the caches: `POKECORPUS_HOME`, or else the platform's data folder.
pub fn home() -> Option<PathBuf> {
    match env::var_os("POKECORPUS_HOME") {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("pokecorpus")),
    }
}

/// Reads a whole file, or standard input for `-`, up to [`limits::FILE_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let too_large = || Error::in_file(label(path), Fault::TooLarge { limit: limits::FILE_BYTES });
    let failed = Error::io("read", path);
    let (mut source, expected): (Box<dyn Read>, _) = if path == "-" {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(&failed)?;
        let size = file.metadata().map_err(&failed)?.len();
        (Box::new(file), size)
    };
    if expected > limits::FILE_BYTES {
        return Err(too_large());
    }

    // A vector left to itself would double past the limit. One byte more than is expected shows where the input ends.
    let mut bytes = Vec::new();
    let mut room = expected + 1;
    while room > 0 {
        bytes.try_reserve_exact(room as usize).map_err(|error| failed(error.into()))?;
        let count = source.by_ref().take(room).read_to_end(&mut bytes).map_err(&failed)?;
        if (count as u64) < room {
            return Ok(bytes);
        }
        room = (bytes.len() as u64).min(limits::FILE_BYTES + 1 - bytes.len() as u64);
    }
    Err(too_large())
}

/// The lower-case extension of `path`; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether two paths lead to one file, which need not exist yet. `-` is whatever file standard input comes from.
pub fn is_same(one: &Path, other: &Path) -> bool {
    // Opening a pipe would wait for its other end.
    let open = |path: &Path| match path {
        _ if path == "-" => Handle::stdin().ok(),
        _ if path.is_file() => Handle::from_path(path).ok(),
        _ => None,
    };
    match (open(one), open(other)) {
        (Some(one), Some(other)) => one == other,
        _ => std::path::absolute(one).ok() == std::path::absolute(other).ok(),
    }
}
