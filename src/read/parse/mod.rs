//! The first stage: tells the format of a text, and parses it.

pub mod aligned;
pub mod delimited;
pub mod json;
mod literals;
pub mod pbs;
#[cfg(feature = "workbooks")]
mod spans;
#[cfg(feature = "workbooks")]
pub mod workbook;
mod yaml;

use std::borrow::Cow;

use csv::StringRecord;

use super::{Hints, check, choose::list};
use crate::Result;

/// How many rows, from the top, a guess about a file rests on. A rule of thumb.
pub const SAMPLE_ROWS: usize = 200;

/// A row of a table.
pub struct Row {
    pub line: usize,
    pub cells: StringRecord,
}

impl Row {
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }
}

/// Puts the next row into its argument, and gives its line. Rows come one at a time, so that a large table stays small.
pub type NextRow<'a> = Box<dyn FnMut(&mut StringRecord) -> Result<Option<usize>> + 'a>;

pub enum Document<'a> {
    Table(NextRow<'a>),
    #[cfg(feature = "workbooks")]
    Workbook(Vec<workbook::Sheet>),
    /// Any tree, as JSON. `source` is the text that it was converted from, if any.
    Tree {
        json: Cow<'a, str>,
        source: Option<&'a str>,
    },
    Pbs(&'a str),
    /// Names with no columns. `is_table_file` tells whether the extension promised some.
    List {
        text: &'a str,
        layout: list::Layout,
        is_table_file: bool,
    },
}

pub fn document<'a>(text: &'a str, extension: &str, hints: Hints, origin: &str) -> Result<Document<'a>> {
    let is_table_file = matches!(extension, "csv" | "tsv" | "tab");
    let as_list = |layout| Ok(Document::List { text, layout, is_table_file });
    let converted = |json: String| Document::Tree { json: json.into(), source: Some(text) };
    if hints.column == Some("line") {
        return as_list(list::Layout::Lines);
    }
    if pbs::is_pbs(text) {
        return Ok(Document::Pbs(text));
    }
    if json::is_json(text, extension) {
        // Much that is saved as JSON is JavaScript or Python.
        return match json::check(text, origin) {
            Ok(()) => Ok(Document::Tree { json: text.into(), source: None }),
            Err(error) => literals::to_json(text).map(converted).ok_or(error),
        };
    }
    if yaml::is_yaml(text, extension) {
        return yaml::to_json(text, origin).map(converted);
    }
    if literals::is_source(text, extension) {
        return literals::to_json(text).map(converted).ok_or_else(|| check::code(text, origin));
    }
    if is_markup(text) {
        return Err(check::code(text, origin));
    }

    if let Some(layout) = list::labelled_layout(text, hints).filter(|_| hints.column.is_none()) {
        return as_list(layout);
    }
    let sniffed = delimited::sniff(text);
    // The last of aligned columns may have commas in it.
    let is_aligned = !is_table_file
        && aligned::is_aligned(text)
        && aligned::comes_first(text, sniffed.as_ref().map(|&(separator, _)| separator));
    if is_aligned {
        return Ok(Document::Table(aligned::rows(text)));
    }
    match sniffed {
        Some((separator, rows)) if hints.column.is_none() && list::is_list(&rows, is_table_file, hints) => {
            as_list(list::Layout::Between(char::from(separator).into()))
        }
        Some((separator, _)) => Ok(Document::Table(delimited::rows(text, separator, origin))),
        None if hints.column.is_none() => as_list(list::plain_layout(text)),
        None => as_list(list::Layout::Lines),
    }
}

/// Whether the text opens as HTML or XML does.
fn is_markup(text: &str) -> bool {
    let text = text.trim_start();
    let opens_with = |tag: &str| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    ["<!doctype", "<html", "<?xml"].into_iter().any(opens_with)
}

/// Whether the bytes open as a zip archive does, which a workbook is.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}
