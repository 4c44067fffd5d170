//! The second stage: finds the names in a document. Workbooks and trees end as tables.

mod collection;
pub mod columns;
pub mod header;
pub mod list;
mod preamble;
#[cfg(feature = "workbooks")]
mod sheets;
mod table;
mod tree;

use super::{
    Hints,
    parse::{Document, pbs},
};
use crate::{Result, error::Column, listing::Listing};

/// Where the names were found, and where else they could be.
#[derive(Default)]
pub struct Choice {
    /// For the user: `column "Name"`.
    pub place: String,
    /// The columns of text that were passed over.
    pub other_columns: Vec<Column>,
    /// The column hint that would take the same entries, if there is one.
    pub insist: Option<String>,
    /// Whether it is the output of `clean`, which needs no check.
    pub is_own_output: bool,
}

impl From<&str> for Choice {
    fn from(place: &str) -> Self {
        Self { place: place.into(), ..Self::default() }
    }
}

/// Adds the entries of `document` to `listing`.
pub fn names(document: Document, hints: Hints, listing: &mut Listing) -> Result<Choice> {
    match document {
        Document::Table(rows) => table::read(rows, table::Source::Sheet, hints, listing),
        #[cfg(feature = "workbooks")]
        Document::Workbook(sheets) => sheets::read(&sheets, hints, listing),
        Document::Tree { json, source } => {
            let choice = tree::read(&json, hints, listing)?;
            if let Some(source) = source {
                listing.locate_in(source);
            }
            Ok(choice)
        }
        Document::Pbs(text) => pbs::read(text, hints, listing).map(|()| "the Name of each section".into()),
        Document::List { text, layout, is_table_file } => list::read(text, &layout, is_table_file, hints, listing),
    }
}
