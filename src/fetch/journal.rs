//! The answers of an unfinished fetch, so that the next one asks only for what is missing.

use std::{
    fs::{self, File},
    io::Write,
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
        let open = || {
            let mut file = File::options().create(true).append(true).open(&path)?;
            if earlier.is_none() {
                fs::write(&path, &heading)?;
            }
            // A kill may have cut the last line short; the next answer must not join it.
            file.write_all(b"\n").map(|()| file)
        };
        let file = open().map_err(Error::io("write", &path))?;
        let earlier = earlier.unwrap_or_default();
        let rows = earlier.split(|&byte| byte == b'\n').filter_map(|row| str::from_utf8(row).ok()?.split_once('\t'));
        let answers = rows.map(|(path, answer)| (path.to_owned(), answer.to_owned())).collect();
        Ok(Self { path, file, answers })
    }

    pub fn recall<T: DeserializeOwned>(&self, path: &str) -> Option<T> {
        serde_json::from_str(self.answers.get(path)?).ok()
    }

    pub fn record(&self, path: &str, answer: &impl Serialize) -> Result<()> {
        let append = || (&self.file).write_all(format!("{path}\t{}\n", serde_json::to_string(answer)?).as_bytes());
        append().map_err(Error::io("write", &self.path))
    }

    pub fn finish(self) -> Result<()> {
        drop(self.file);
        fs::remove_file(&self.path).map_err(Error::io("remove", &self.path))
    }
}
