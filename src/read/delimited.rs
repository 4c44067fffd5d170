//! Text with separators: finds the separator, and tells a table from a list of names.

use csv::StringRecord;

use super::{
    Hints, Listing,
    columns::{self, Row},
    table, text,
};
use crate::{Error, Result};

const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
const SAMPLE_BYTES: usize = 1 << 18;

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

    /// Reads the next row into `cells`, and gives its line.
    pub fn next(&mut self, cells: &mut StringRecord, origin: &str) -> Result<Option<usize>> {
        let (start, line) = (self.reader.position().byte() as usize, self.reader.position().line() as usize);
        if !self.reader.read_record(cells).map_err(|error| Error::line(origin, line, error.to_string()))? {
            return Ok(None);
        }
        let end = self.reader.position().byte() as usize;
        let source = &self.text.as_bytes()[start..end];
        let line = line + source.iter().take_while(|&&byte| byte == b'\n').count();
        let ran_to_the_end = end == self.text.len() && cells.iter().next_back().is_some_and(|cell| cell.contains('\n'));
        if ran_to_the_end && memchr::memchr_iter(b'"', source).count() % 2 == 1 {
            return Err(Error::line(origin, line, "a quotation mark is never closed; close or remove it"));
        }
        Ok(Some(line))
    }
}

fn sample(text: &str, separator: u8) -> Vec<Row> {
    let end = (0..=text.len().min(SAMPLE_BYTES)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    let (mut rows, mut cells) = (Rows::new(&text[..end], separator), StringRecord::new());
    let mut next = || rows.next(&mut cells, "").ok().flatten().map(|line| Row { line, cells: cells.clone() });
    std::iter::from_fn(&mut next).filter(|row| row.filled() > 0).take(columns::SAMPLE_ROWS).collect()
}

/// The separator that most rows have, with a sample of those rows.
pub fn sniff(text: &str) -> Option<(u8, Vec<Row>)> {
    let top = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    let candidates = SEPARATORS.into_iter().filter(|separator| top.contains(separator)).filter_map(|separator| {
        let rows = sample(text, separator);
        let header = columns::named_header(&rows, None).filter(|&header| rows[header].cells.len() > 1);
        let body = rows[header.unwrap_or(0)..]
            .iter()
            .filter(|row| row.cells.len() > 1 || !text::is_heading(row.cells[0].trim()));
        let mut widths: Vec<_> = body.map(|row| row.cells.len()).collect();
        widths.sort_unstable();
        let split = widths.iter().filter(|&&width| width > 1).count();
        let regular = widths.chunk_by(usize::eq).filter(|run| run[0] > 1).map(<[usize]>::len).max()?;
        // Few lines that hold many names between them are a list as well.
        let is_wide = widths.iter().sum::<usize>() > 2 * widths.len() && 4 * split >= widths.len();
        let has_header = header.is_some_and(|header| header == 0 || split > 1);
        (2 * split > widths.len() || is_wide || has_header).then_some(((has_header, regular), separator, rows))
    });
    candidates.rev().max_by_key(|candidate| candidate.0).map(|(_, separator, rows)| (separator, rows))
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
    let (mut rows, origin) = (Rows::new(text, separator), listing.origin.clone());
    table::read(|cells| rows.next(cells, &origin), false, hints, listing)
}

/// Whether every cell is a name, and the lines merely wrap.
fn is_list(rows: &[Row], is_table_file: bool, hints: Hints) -> bool {
    if columns::named_header(rows, hints.language).is_some_and(|header| rows[header].cells.len() > 1) {
        return false;
    }
    let split: Vec<_> = rows.iter().filter(|row| row.cells.len() > 1).collect();
    let cells: Vec<_> =
        split.iter().flat_map(|row| &row.cells).map(str::trim).filter(|cell| !cell.is_empty()).collect();
    if split.len() == 1 && (rows.len() == 1 || !is_table_file) {
        return true;
    }
    let share = |count: usize| count as f64 / cells.len() as f64;
    let species =
        |skip| split.iter().flat_map(|row| row.cells.iter().skip(skip)).filter(|cell| (hints.is_species)(cell)).count();
    if !cells.iter().all(|cell| cell.contains(char::is_alphabetic)) {
        return false;
    }
    if share(species(0)) > 0.8 {
        return true;
    }
    let repeats_little = share(cells.iter().collect::<foldhash::HashSet<_>>().len()) > 0.8;
    let one_species_a_row = 2 * (species(0) - species(1)) > split.len() && species(1) == 0;
    let is_ragged = rows.iter().any(|row| row.cells.len() != split[0].cells.len());
    let is_prose = split.iter().any(|row| row.filled() > 2) && !is_table_file;
    repeats_little && !one_species_a_row && ((is_ragged && !is_table_file) || is_prose)
}
