//! A list as people keep it → its entries, not yet cleaned. There are three stages:
//!
//! 1. `parse` turns a file of any format into a table, a tree or plain lines.
//! 2. `choose` finds the names in that.
//! 3. `check` refuses a choice that does not look like names, and finds an option that would do better.

mod check;
mod choose;
mod encoding;
mod extract;
mod looks;
mod parse;
#[cfg(feature = "dex")]
mod sheet;

use std::path::Path;

#[cfg(feature = "dex")]
pub(crate) use self::{
    choose::header::{Fact, fact as header_fact, words as header_words},
    sheet::{Dialect, Grid, SavedRow},
};
use crate::{
    Error, Result,
    error::{self, Fault},
    files,
    listing::Listing,
};

/// What a list is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Names to learn from, where a stray entry does harm.
    Learn,
    /// Names to stay away from, where a missed one does: every sheet of a workbook counts.
    Avoid,
    /// Words to block. The same, and in a plain list no word is taken for a header.
    Block,
}

/// What helps to find the names in a file.
#[derive(Clone, Copy)]
pub struct Hints<'a> {
    pub purpose: Purpose,
    /// The column or field to take, by header or by number from 1; `all` for every cell, `line` for whole lines.
    pub column: Option<&'a str>,
    /// A regular expression: each match, or its first group, is a name.
    pub extract: Option<&'a str>,
    /// The encoding of a text, where a guess would be wrong.
    pub encoding: Option<&'a str>,
    /// The language to take where there is a name per language.
    pub language: Option<&'a str>,
    /// Recognises a species, which marks the name column of a table with no helpful header.
    pub is_species: &'a dyn Fn(&str) -> bool,
    /// Recognises a name such as `Nidoran`, which only the rest of its row can settle.
    pub needs_row: &'a dyn Fn(&str) -> bool,
}

/// The text of the file at `path`, or of standard input for `-`, in any encoding that a list may have.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(encoding::decode(&files::read(path)?, None, &error::label(path))?.text.into_owned())
}

/// Finds the entries in the `bytes` of the file at `path`. The content decides the format; the extension only breaks ties.
pub fn parse(bytes: &[u8], path: &Path, hints: Hints) -> Result<Listing> {
    let mut listing = Listing::new(error::label(path));
    if parse::is_workbook(bytes) && hints.extract.is_none() {
        return parse_workbook(bytes, hints, listing);
    }

    let decoded = encoding::decode(bytes, hints.encoding, &listing.origin)?;
    let text = &decoded.text;
    let text = if text.contains('\r') { &text.replace("\r\n", "\n").replace('\r', "\n") } else { &**text };
    let choice = match hints.extract {
        Some(pattern) => extract::read(text, pattern, &mut listing),
        None => parse::document(text, &files::extension(path), hints, &listing.origin)
            .and_then(|document| choose::names(document, hints, &mut listing)),
    };
    let choice = choice.map_err(|error| match error {
        // These are mostly signs of a text that is no list at all.
        Error::Input { fault: Fault::NameTooLong { .. } | Fault::NoTextColumn, .. } => {
            check::lines(text, &listing.origin).err().unwrap_or(error)
        }
        _ => error,
    })?;
    listing.guess = decoded.guess(listing.names());
    check::accept(listing, choice, text, hints)
}

#[cfg(feature = "workbooks")]
fn parse_workbook(bytes: &[u8], hints: Hints, mut listing: Listing) -> Result<Listing> {
    let sheets = parse::workbook::open(bytes, &listing.origin)?;
    let choice = choose::names(parse::Document::Workbook(sheets), hints, &mut listing)?;
    check::accept(listing, choice, "", hints)
}

#[cfg(not(feature = "workbooks"))]
fn parse_workbook(_: &[u8], _: Hints, _: Listing) -> Result<Listing> {
    Err(Error::MissingFeature { feature: "workbooks" })
}

/// The line, from 1, of the byte at `offset`.
fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count() + 1
}

#[cfg(test)]
/// The names in `text` as the file `name`, between bars, or else the error.
fn names_in(name: &str, text: &str) -> String {
    let (is_species, needs_row) = (&|_: &str| false, &|_: &str| false);
    let hints = Hints {
        purpose: Purpose::Learn,
        column: None,
        extract: None,
        encoding: None,
        language: None,
        is_species,
        needs_row,
    };
    let names = |listing: Listing| listing.names().iter().collect::<Vec<_>>().join("|");
    parse(text.as_bytes(), Path::new(name), hints).map_or_else(|error| error.to_string(), names)
}
