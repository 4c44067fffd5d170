//! A table whose columns are lined up with spaces, as `dex` prints one.

use super::{NextRow, SAMPLE_ROWS};

/// Two spaces or more divide cells, since one may stand inside a name.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split("  ").map(str::trim).filter(|cell| !cell.is_empty())
}

/// Whether nearly all lines have several cells, and a wider gap than a slip of the thumb leaves.
pub fn is_aligned(text: &str) -> bool {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLE_ROWS).collect();
    let split = lines.iter().filter(|line| cells(line).count() > 1).count();
    split > 1
        && 4 * split >= 3 * lines.len()
        && lines.iter().any(|line| line.contains("   ") || cells(line).count() > 2)
}

/// Whether gaps come before any `separator` in a line. If not, they only pad the cells between separators.
pub fn comes_first(text: &str, separator: Option<u8>) -> bool {
    let Some(separator) = separator.map(char::from) else { return true };
    let mut lines = text.lines().take(SAMPLE_ROWS);
    lines.all(|line| line.split_once(separator).is_none_or(|(before, _)| cells(before).count() > 1))
}

pub fn rows(text: &str) -> NextRow<'_> {
    let mut lines = (1..).zip(text.lines());
    Box::new(move |record| {
        let Some((number, line)) = lines.next() else { return Ok(None) };
        *record = cells(line).collect();
        Ok(Some(number))
    })
}
