//! Replaces a file all at once, by way of a draft beside it.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{Error, Result, error::Fault};

/// The drafts that exist now.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the drafts of all writes under way, and calls `exit` before another can begin. For a signal that ends a program.
pub fn discard_drafts(exit: impl FnOnce()) {
    let drafts = drafts();
    for draft in drafts.iter() {
        _ = fs::remove_file(draft);
    }
    exit();
}

/// Writes through a temporary file and a rename: `path` holds either its old content or all of the new. A read-only file
/// is refused.
pub fn replace<T>(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<T>) -> Result<T> {
    replace_with(path, File::options(), write)
}

/// Like [`replace`], but only its owner may read a new file.
pub(crate) fn replace_private<T>(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<T>) -> Result<T> {
    #[cfg_attr(not(unix), allow(unused_mut, reason = "elsewhere a user's data folder is private already"))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    replace_with(path, options, write)
}

fn replace_with<T>(
    path: &Path,
    mut options: OpenOptions,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<T>,
) -> Result<T> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        let value = write(&mut out)?;
        out.flush().map(|()| value)
    };
    let attempt = || {
        if is_stream(path) {
            return fill(&File::options().append(true).open(path)?);
        }
        refuse_read_only(path)?;
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());

        let mut listed = drafts();
        let create = |path: &Path| options.write(true).create_new(true).open(path);
        let draft = tempfile::Builder::new().prefix(".pokecorpus-").make_in(folder_of(&target), create)?;
        listed.retain(|other| other.exists());
        listed.push(draft.path().into());
        drop(listed);

        if let Ok(old) = fs::metadata(path) {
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
    let probe = || {
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if is_stream(path) {
            return Ok(());
        }
        refuse_read_only(path)?;
        tempfile::tempfile_in(folder_of(path)).map(drop)
    };
    probe().map_err(Error::io("write", path))
}

/// A device, a pipe or an open descriptor must not be renamed over, even if a file stands behind it.
fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|name| path.starts_with(name));
    is_descriptor || fs::metadata(path).is_ok_and(|old| !old.is_file())
}

/// A rename needs only the folder to be writable, so the file's own mark is checked here.
fn refuse_read_only(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.permissions().readonly() => Err(Error::in_file(path.display(), Fault::ReadOnly).into()),
        _ => Ok(()),
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}
