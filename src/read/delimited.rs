//! Text with separators: finds the separator, and tells a table from a list of names.

use csv::StringRecord;

use super::{
    Hints, Listing, Purpose,
    columns::{self, Row},
    table::{self, Source},
    text,
};
use crate::{Error, Result, error::Fault};

/// In order of preference, where two fit equally well.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// How much of the text a guess at the separator rests on. A rule of thumb.
const SAMPLE_BYTES: usize = 256 * 1024;
/// The share of cells that counts as nearly all of them. A rule of thumb.
const NEARLY_ALL: f64 = 0.8;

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
    while rows.len() < columns::SAMPLE_ROWS
        && let Ok(Some(line)) = reader.next(&mut cells, "")
    {
        let row = Row { line, cells: cells.clone() };
        if row.filled() > 0 {
            rows.push(row);
        }
    }
    rows
}

/// The row with a cell like `Name`, if it has other cells as well.
fn split_header(rows: &[Row], language: Option<&str>) -> Option<usize> {
    columns::named_header(rows, language).filter(|&header| rows[header].cells.len() > 1)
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
    let is_heading = |row: &Row| row.cells.len() <= 1 && text::is_heading(row.cells[0].trim());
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

pub(super) fn read(text: &str, extension: &str, hints: Hints, listing: &mut Listing) -> Result<()> {
    let is_table_file = matches!(extension, "csv" | "tsv" | "tab");
    let Some((separator, rows)) = sniff(text).filter(|_| hints.column != Some("line")) else {
        let comma = text::other_comma(text).filter(|_| hints.column.is_none());
        return text::read(text, comma, is_table_file, hints, listing);
    };
    if hints.column.is_none() && is_list(&rows, is_table_file, hints) {
        listing.notes.push(format!("took every name between {:?}", separator as char));
        return text::read(text, Some(separator as char), is_table_file, hints, listing);
    }
    let mut reader = Rows::new(text, separator);
    let origin = listing.origin.clone();
    table::read(|cells| reader.next(cells, &origin), Source::Sheet, hints, listing)
}

/// Whether every cell is a name, and the lines merely wrap.
fn is_list(rows: &[Row], is_table_file: bool, hints: Hints) -> bool {
    if hints.purpose == Purpose::Block && (!is_table_file || rows.len() == 1) {
        return true;
    }
    if split_header(rows, hints.language).is_some() {
        return false;
    }
    let split: Vec<_> = rows.iter().filter(|row| row.cells.len() > 1).collect();
    if split.len() == 1 && (rows.len() == 1 || !is_table_file) {
        return true;
    }
    let all_cells = || split.iter().flat_map(|row| &row.cells);
    let filled: Vec<_> = all_cells().map(str::trim).filter(|cell| !cell.is_empty()).collect();
    if !filled.iter().all(|cell| cell.contains(char::is_alphabetic)) {
        return false;
    }
    let share = |count: usize| count as f64 / filled.len() as f64;
    let species = all_cells().filter(|cell| (hints.is_species)(cell)).count();
    if share(species) > NEARLY_ALL {
        return true;
    }
    // A table gives itself away by cells that repeat, or by species in its first column alone.
    let distinct = filled.iter().collect::<foldhash::HashSet<_>>().len();
    let repeats_little = share(distinct) > NEARLY_ALL;
    let leading_species = split.iter().filter(|row| (hints.is_species)(&row.cells[0])).count();
    let one_species_a_row = 2 * leading_species > split.len() && leading_species == species;
    let is_ragged = rows.iter().any(|row| row.cells.len() != split[0].cells.len());
    let is_prose = split.iter().any(|row| row.filled() > 2);
    !is_table_file && repeats_little && !one_species_a_row && (is_ragged || is_prose)
}
