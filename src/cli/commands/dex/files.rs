//! The files that `dex` both reads and replaces: the maker's sheet, and the game's species.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use pokecorpus::{
    Error,
    dex::{Dex, Game},
    error::{self, Fault},
    files,
};

use crate::cli::{Result, options::Output};

/// A file as it was when it was read.
pub struct Original {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Original {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), bytes: files::read(path)? })
    }

    /// Replaces the file, unless somebody has saved it since it was read.
    pub fn replace(&self, bytes: &[u8]) -> Result<()> {
        if bytes == self.bytes {
            return Ok(());
        }
        Ok(files::replace(&self.path, |out| {
            out.write_all(bytes)?;
            // This comes last, to leave no time for another save before the file is replaced.
            if files::read(&self.path)? != self.bytes {
                return Err(io::Error::other("it was saved again while dex ran, and is left as it is; run dex again"));
            }
            Ok(())
        })?)
    }

    pub fn replace_with_sheet(&self, dex: &Dex) -> Result<()> {
        let mut bytes = Vec::new();
        dex.write_back(&mut bytes).map_err(Error::io("write", &self.path))?;
        self.replace(&bytes)
    }
}

/// The game that `output` belongs to, and the file that is there to merge into, if any.
pub fn open_game(output: &Output) -> Result<(Game, Option<Original>)> {
    output.check(&[])?;
    let Some(path) = output.path() else { return Ok((Game::default(), None)) };
    if !path.is_file() {
        return Ok((Game::default().beside(path)?, None));
    }
    let original = Original::read(path)?;
    match Game::with_file(&original.bytes, &error::label(path)) {
        Err(Error::Input { fault: Fault::NotPbs, line, .. }) => {
            let place = line.map(|line| format!(" (see line {line})")).unwrap_or_default();
            output.refuse_unless_forced(&format!("is no PBS file of Essentials v20 or later in UTF-8{place}"))?;
            Ok((Game::default().beside(path)?, None))
        }
        game => Ok((game?.beside(path)?, Some(original))),
    }
}
