//! What new names must stay away from.

use std::path::{Path, PathBuf};

use pokecorpus::{
    Error, Filters, Names,
    clean::{Cleaner, Options},
    error::{self, Fault},
    files,
    listing::Listing,
    pokedex::Pokedex,
};

use super::{CorpusOptions, describe};
use crate::cli::Result;

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterOptions {
    /// The fewest edits from any known name, 0 to 5 (default: 2, or 1 where names are very short)
    #[arg(long, value_name = "N")]
    min_distance: Option<usize>,
    /// More known names to keep that distance from (repeatable)
    #[arg(long, value_name = "FILE")]
    avoid: Vec<PathBuf>,
    /// Words that no name may contain, besides obscene ones (repeatable)
    #[arg(long, value_name = "FILE")]
    block: Vec<PathBuf>,
}

impl FilterOptions {
    /// The files that it reads.
    pub fn inputs(&self) -> Vec<&Path> {
        self.avoid.iter().chain(&self.block).map(PathBuf::as_path).collect()
    }

    /// `--column` is among the options of the `corpus`.
    pub fn load(&self, corpus: &CorpusOptions) -> Result<Filters> {
        let (filters, _) = self.load_with_ids(corpus)?;
        Ok(filters)
    }

    /// Also gives the names to avoid as they were written, with the IDs of any PBS files among them.
    pub fn load_with_ids(&self, corpus: &CorpusOptions) -> Result<(Filters, Names)> {
        let mut filters = Filters { min_distance: self.min_distance, ..Filters::default() };
        if self.avoid.is_empty() && self.block.is_empty() {
            return Ok((filters, Names::default()));
        }
        let pokedex = CorpusOptions::pokedex_for_lists()?;
        let cleaner = Cleaner::new(&pokedex, Options { encoding: corpus.encoding.clone(), ..Options::default() });

        let mut avoided = Vec::new();
        for path in &self.avoid {
            let listing = read_unless_empty(path, |bytes| parse_avoided(bytes, path, &pokedex, corpus))?;
            describe(&listing);
            say!("{}: {} names to avoid", error::label(path), listing.names().len());
            avoided.push(listing);
        }
        avoided.retain(|listing| !listing.names().is_empty());
        if !avoided.is_empty() {
            filters.avoid = cleaner.corpus(&avoided)?.texts().clone();
        }

        for path in &self.block {
            let words = read_unless_empty(path, |bytes| cleaner.parse_blocked(bytes, path))?;
            say!("{}: {} words to block", error::label(path), words.len());
            filters.block.extend(words.iter());
        }
        Ok((filters, avoided.iter().flat_map(|listing| listing.names().iter().chain(listing.ids.iter())).collect()))
    }
}

/// A list of names already used begins empty, so that is no error here.
fn read_unless_empty<T: Default>(path: &Path, parse: impl FnOnce(&[u8]) -> pokecorpus::Result<T>) -> Result<T> {
    let bytes = files::read(path)?;
    Ok(if bytes.trim_ascii().is_empty() { T::default() } else { parse(&bytes)? })
}

/// `--column` may be meant for the corpus alone. Then it counts here only if it is a title that this file has too.
fn parse_avoided(bytes: &[u8], path: &Path, pokedex: &Pokedex, corpus: &CorpusOptions) -> pokecorpus::Result<Listing> {
    let parse =
        |column| Cleaner::new(pokedex, Options { column, ..corpus.reading_beside() }).parse_avoided(bytes, path);
    if corpus.files.is_empty() {
        return parse(corpus.column.clone());
    }
    let is_title = |column: &String| column.parse::<usize>().is_err() && column != "line";
    match parse(corpus.column.clone().filter(is_title)) {
        Err(Error::Input { fault: Fault::NoSuchColumn { .. }, .. }) => parse(None),
        Err(Error::Input { fault: Fault::SeveralColumns { .. }, .. }) => parse(corpus.column.clone()),
        parsed => parsed,
    }
}
