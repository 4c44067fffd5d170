//! A table whose columns are lined up with spaces, as `dex` prints one.

use csv::StringRecord;

use super::{
    Hints, Listing,
    header::{self, Rank},
    table::{self, Source},
};
use crate::Result;

/// Two spaces or more divide cells, since one may stand inside a name.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split("  ").map(str::trim).filter(|cell| !cell.is_empty())
}

/// Whether the first line is such a header, with a column of names.
pub fn is_aligned(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or_default();
    let has_names = || cells(first).any(|title| header::rank(title, None) == Some(Rank::Name));
    !first.contains([',', ';', '\t', '|']) && cells(first).count() > 1 && has_names()
}

pub fn read(text: &str, hints: Hints, listing: &mut Listing) -> Result<()> {
    let mut lines = (1..).zip(text.lines());
    let next = |record: &mut StringRecord| {
        let Some((number, line)) = lines.next() else { return Ok(None) };
        *record = cells(line).collect();
        Ok(Some(number))
    };
    table::read(next, Source::Sheet, hints, listing)
}
