//! The answers of an unfinished fetch, so that the next one asks only for what is missing.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use foldhash::HashMap;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Result, pokedex::Edition};

/// A file of lines: the edition being fetched, then a path, a tab and its answer for each request done.
pub struct Journal {
    path: PathBuf,
    file: File,
    answers: HashMap<String, String>,
}

impl Journal {
    /// Opens the journal in `home`. Answers from another edition are dropped, and all of them with `restart`.
    pub fn open(home: &Path, edition: &Edition, restart: bool) -> Result<Self> {
        let path = home.join("fetch.partial");
        let heading = format!("{} {}\n", edition.entries, edition.stamp);
        let earlier = fs::read(&path).ok().filter(|bytes| !restart && bytes.starts_with(heading.as_bytes()));
        let open = || -> io::Result<File> {
            let mut file = File::options().create(true).append(true).open(&path)?;
            if earlier.is_none() {
                fs::write(&path, &heading)?;
            }
            // A kill may have cut the last line short; the next answer must not join it.
            file.write_all(b"\n")?;
            Ok(file)
        };
        let file = open().map_err(Error::io("write", &path))?;
        let answers = parse_answers(&earlier.unwrap_or_default());
        Ok(Self { path, file, answers })
    }

    /// The answer that an earlier fetch got for `path`, if it is whole.
    pub fn recall<T: DeserializeOwned>(&self, path: &str) -> Option<T> {
        serde_json::from_str(self.answers.get(path)?).ok()
    }

    pub fn record(&self, path: &str, answer: &impl Serialize) -> Result<()> {
        let append = || {
            let line = format!("{path}\t{}\n", serde_json::to_string(answer)?);
            (&self.file).write_all(line.as_bytes())
        };
        append().map_err(Error::io("write", &self.path))
    }

    pub fn finish(self) -> Result<()> {
        drop(self.file);
        fs::remove_file(&self.path).map_err(Error::io("remove", &self.path))
    }
}

/// Each path's answer. The heading and blank lines have no tab, and a line cut short may not be UTF-8.
fn parse_answers(journal: &[u8]) -> HashMap<String, String> {
    let mut answers = HashMap::default();
    for line in journal.split(|&byte| byte == b'\n') {
        let Ok(line) = str::from_utf8(line) else { continue };
        if let Some((path, answer)) = line.split_once('\t') {
            answers.insert(path.to_owned(), answer.to_owned());
        }
    }
    answers
}
