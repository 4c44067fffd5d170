//! The one error type of the library.

use std::{io, path::Path};

/// A result with the library's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. Each message names the cause, the place and what to do next.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    /// A file could not be read or written.
    #[error("cannot {action} {path}: {source}")]
    Io { action: &'static str, path: String, source: io::Error },
    /// A list, snapshot or model file holds something unusable.
    #[error("{origin}{}: {problem}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    Input { origin: String, line: Option<usize>, problem: String },
    /// PokéAPI gave no usable answer.
    #[error("{url}: {problem}")]
    Network { url: String, problem: String },
    /// The request is out of range or contradicts itself. `options` are the culprits, such as `starts-with`.
    #[error("{problem}")]
    Request { options: Vec<&'static str>, problem: String },
    /// The job cannot be done with this corpus or model.
    #[error("{0}")]
    Unworkable(String),
}

/// Lets work that also writes fail with either kind of error. [`Error::io`] takes it out again.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

impl Error {
    /// For `map_err`: a failure to `action` the file at `path`.
    pub fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| {
            source.downcast().unwrap_or_else(|source| Self::Io { action, path: crate::files::label(path), source })
        }
    }

    /// A wrong value of `option`.
    pub fn request(option: &'static str, problem: impl Into<String>) -> Self {
        Self::Request { options: vec![option], problem: problem.into() }
    }

    pub(crate) fn no_room_for(option: &'static str) -> Self {
        Self::request(
            option,
            format!("no piece of --{option} fits into a name with these lengths and constraints; loosen them"),
        )
    }

    pub(crate) fn file(origin: impl ToString, problem: impl Into<String>) -> Self {
        Self::Input { origin: origin.to_string(), line: None, problem: problem.into() }
    }

    pub(crate) fn line(origin: &str, line: usize, problem: impl Into<String>) -> Self {
        Self::Input { origin: origin.to_owned(), line: Some(line), problem: problem.into() }
    }

    pub(crate) fn newer_format(origin: impl ToString, what: &str, found: u64, known: u64) -> Self {
        let problem = format!("{what} format {found} is newer than this release's format {known}; upgrade pokecorpus");
        Self::file(origin, problem)
    }
}
