//! Text with separators: finds the separator, and reads the rows.

use csv::StringRecord;

use super::{NextRow, Row, SAMPLE_ROWS};
use crate::read::choose::{columns::split_header, list};
use crate::{Error, Result, error::Fault};

/// In order of preference, where two fit equally well.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// How much of the text a guess at the separator rests on. A rule of thumb.
const SAMPLE_BYTES: usize = 256 * 1024;

/// The rows of delimited text, with their lines.
pub struct Rows<'a> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes());
        Self { text, reader }
    }

    /// Where in the text the next row begins.
    pub fn offset(&self) -> usize {
        self.reader.position().byte() as usize
    }

    /// Reads the next row into `cells`, and gives its line.
    pub fn next(&mut self, cells: &mut StringRecord, origin: &str) -> Result<Option<usize>> {
        let start = self.offset();
        let line = self.reader.position().line() as usize;
        let invalid = |error: csv::Error| Error::at_line(origin, line, Fault::InvalidCsv { detail: error.to_string() });
        if !self.reader.read_record(cells).map_err(invalid)? {
            return Ok(None);
        }
        let end = self.offset();
        let source = &self.text.as_bytes()[start..end];
        // The reader passes over blank lines before the row.
        let line = line + source.iter().take_while(|&&byte| byte == b'\n').count();
        let ran_to_the_end = end == self.text.len() && cells.iter().next_back().is_some_and(|cell| cell.contains('\n'));
        if ran_to_the_end && memchr::memchr_iter(b'"', source).count() % 2 == 1 {
            return Err(Error::at_line(origin, line, Fault::UnclosedQuote));
        }
        Ok(Some(line))
    }
}

/// The first rows that have anything in them.
fn sample(text: &str, separator: u8) -> Vec<Row> {
    let top = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let mut reader = Rows::new(top, separator);
    let mut cells = StringRecord::new();
    let mut rows = Vec::new();
    // An error only ends the sample: the separator may be wrong, or the text cut short inside quotes.
    while rows.len() < SAMPLE_ROWS
        && let Ok(Some(line)) = reader.next(&mut cells, "")
    {
        let row = Row { line, cells: cells.clone() };
        if row.filled() > 0 {
            rows.push(row);
        }
    }
    rows
}

/// How well a separator fits. The greatest is the best: first a header counts, then regular rows.
#[derive(PartialEq, PartialOrd)]
struct Fit {
    has_header: bool,
    /// How many rows are split into the most common number of cells.
    regular_rows: usize,
}

/// How well the separator that made `rows` fits, if at all.
fn fit(rows: &[Row]) -> Option<Fit> {
    let header = split_header(rows, None);
    let is_heading = |row: &Row| row.cells.len() <= 1 && list::is_heading(row.cells[0].trim());
    let table = &rows[header.unwrap_or(0)..];
    let mut widths: Vec<_> = table.iter().filter(|row| !is_heading(row)).map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let split_rows = widths.iter().filter(|&&width| width > 1).count();
    let regular_rows = widths.chunk_by(usize::eq).filter(|run| run[0] > 1).map(|run| run.len()).max()?;

    let is_mostly_split = 2 * split_rows > widths.len();
    // Few lines that hold many names between them are a list as well.
    let is_wide = widths.iter().sum::<usize>() > 2 * widths.len() && 4 * split_rows >= widths.len();
    let has_header = header.is_some_and(|header| header == 0 || split_rows > 1);
    (is_mostly_split || is_wide || has_header).then_some(Fit { has_header, regular_rows })
}

/// The separator that most rows have, with a sample of those rows.
pub fn sniff(text: &str) -> Option<(u8, Vec<Row>)> {
    let top = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    let mut best = None;
    let mut best_fit = None;
    for separator in SEPARATORS.into_iter().filter(|separator| top.contains(separator)) {
        let rows = sample(text, separator);
        let fit = fit(&rows);
        if fit > best_fit {
            best = Some((separator, rows));
            best_fit = fit;
        }
    }
    best
}

pub fn rows<'a>(text: &'a str, separator: u8, origin: &str) -> NextRow<'a> {
    let mut reader = Rows::new(text, separator);
    let origin = origin.to_owned();
    Box::new(move |cells| reader.next(cells, &origin))
}
