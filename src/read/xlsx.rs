//! Excel workbooks.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx, XlsxError};
use csv::StringRecord;

use super::{
    Hints, Listing, Purpose,
    columns::{self, Row},
    table::{self, Source},
};
use crate::{Error, Result, error::Fault, limits, listing::Entry};

struct Sheet {
    name: String,
    rows: Vec<SparseRow>,
}

/// Only the filled cells of a row, so that one far-off cell does not make a sheet large.
struct SparseRow {
    line: usize,
    /// The column and text of each.
    cells: Vec<(usize, String)>,
}

impl SparseRow {
    /// The row with its gaps as empty cells.
    fn record(&self) -> StringRecord {
        let mut record = StringRecord::new();
        for (column, text) in &self.cells {
            while record.len() < *column {
                record.push_field("");
            }
            record.push_field(text);
        }
        record
    }
}

/// Whether the bytes open as a zip archive does, which a workbook is.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn open(bytes: &[u8], origin: &str) -> Result<Vec<Sheet>> {
    let unreadable =
        |error: &dyn std::fmt::Display| Error::in_file(origin, Fault::InvalidWorkbook { detail: error.to_string() });
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(&error))?;
    if archive.decompressed_size().is_none_or(|size| size > limits::FILE_BYTES.into()) {
        return Err(Error::in_file(origin, Fault::UnpacksTooLarge { limit: limits::FILE_BYTES }));
    }
    sheets(bytes).map_err(|error| unreadable(&error))
}

fn header(sheet: &Sheet, hints: Hints) -> Option<StringRecord> {
    let sample = sheet.rows.iter().take(columns::SAMPLE_ROWS);
    let top: Vec<_> = sample.map(|row| Row { line: row.line, cells: row.record() }).collect();
    let is_asked = |title: &str| hints.column.is_some_and(|asked| asked.eq_ignore_ascii_case(title.trim()));
    let asked = top.iter().position(|row| row.cells.iter().any(is_asked));
    let header =
        if hints.column.is_some_and(columns::is_title) { asked } else { columns::named_header(&top, hints.language) };
    header.map(|header| top[header].cells.clone())
}

/// To learn from: the first sheet with the name column, or else the first with anything in it, and every sheet with the
/// same header. To stay away from: all sheets.
pub fn read(bytes: &[u8], hints: Hints, listing: &mut Listing) -> Result<()> {
    let sheets = open(bytes, &listing.origin)?;
    let headers: Vec<_> = sheets.iter().map(|sheet| header(sheet, hints)).collect();
    let chosen = headers.iter().position(Option::is_some).unwrap_or(0);
    for (index, sheet) in sheets.iter().enumerate() {
        let name = &sheet.name;
        let is_like_chosen = index == chosen || (headers[index].is_some() && headers[index] == headers[chosen]);
        if hints.purpose == Purpose::Learn && !is_like_chosen {
            listing.notes.push(format!("left out sheet {name:?}, which has other columns"));
            continue;
        }
        if hints.purpose != Purpose::Learn && headers[index].is_none() {
            take_short_cells(sheet, listing)?;
            continue;
        }
        let mut rows = sheet.rows.iter();
        let next = |cells: &mut StringRecord| {
            let Some(row) = rows.next() else { return Ok(None) };
            *cells = row.record();
            Ok(Some(row.line))
        };
        table::read(next, Source::Sheet, hints, listing)?;
        if let Some(note) = listing.notes.last_mut() {
            *note += &format!(" of sheet {name:?}");
        }
    }
    Ok(())
}

/// Takes every cell that could be a name, from a sheet that does not say where its names are.
fn take_short_cells(sheet: &Sheet, listing: &mut Listing) -> Result<()> {
    const MOST_WORDS: usize = 3;
    for row in &sheet.rows {
        for (_, text) in &row.cells {
            if text.split_whitespace().count() <= MOST_WORDS && !limits::is_too_long(text) {
                listing.push(row.line, &Entry { name: text.trim(), ..Entry::default() })?;
            }
        }
    }
    Ok(())
}

/// The worksheets that have anything in them.
fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells?,
        };
        let mut rows: Vec<SparseRow> = Vec::new();
        while let Some(cell) = cells.next_cell()? {
            let (row_index, column) = cell.get_position();
            let line = row_index as usize + 1;
            let column = column as usize;
            let text = match Data::from(cell.get_value().clone()) {
                Data::Empty | Data::Error(_) => continue,
                value => value.to_string(),
            };
            if text.trim().is_empty() || column >= limits::COLUMNS {
                continue;
            }
            match rows.last_mut() {
                Some(row) if row.line == line => row.cells.push((column, text)),
                _ => rows.push(SparseRow { line, cells: vec![(column, text)] }),
            }
        }
        if !rows.is_empty() {
            sheets.push(Sheet { name, rows });
        }
    }
    Ok(sheets)
}
