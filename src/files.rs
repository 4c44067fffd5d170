//! Where files live, and how they are read and replaced safely.

use std::{
    env,
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;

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
    let mut bytes = Vec::new();
    let mut source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).map_err(&failed)?;
        let size = file.metadata().map_err(&failed)?.len();
        if size > limits::FILE_BYTES {
            return Err(too_large());
        }
        bytes.reserve_exact(size as usize);
        Box::new(file)
    };
    source.by_ref().take(limits::FILE_BYTES).read_to_end(&mut bytes).map_err(&failed)?;
    if source.read(&mut [0]).map_err(&failed)? > 0 { Err(too_large()) } else { Ok(bytes) }
}

/// The lower-case extension of `path`; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Writes through a temporary file and a rename: `path` holds either its old content or all of the new.
pub fn replace<T>(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<T>) -> Result<T> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        let value = write(&mut out)?;
        out.flush().map(|()| value)
    };
    let attempt = || {
        let existing = fs::metadata(path).ok();
        // A device or pipe, such as /dev/null, must not be renamed over.
        if existing.as_ref().is_some_and(|old| !old.is_file()) {
            return fill(&File::options().write(true).open(path)?);
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().prefix(".pokecorpus-").make_in(folder_of(&target), create)?;
        if let Some(old) = existing {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let value = fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(target)?;
        Ok(value)
    };
    attempt().map_err(Error::io("write", path))
}

/// Fails now if [`replace`] could not write `path`, so that long work is not done in vain.
pub fn check_writable(path: &Path) -> Result<()> {
    let probe = match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(()),
        _ => tempfile::tempfile_in(folder_of(path)).map(drop),
    };
    probe.map_err(Error::io("write", path))
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same(one: &Path, other: &Path) -> bool {
    let resolve = |path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    resolve(one) == resolve(other)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}
