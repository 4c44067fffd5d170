//! Excel workbooks.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx, XlsxError};
use csv::StringRecord;

use super::{
    Hints, Listing,
    columns::{self, Row},
    table,
};
use crate::{Error, Result, limits};

/// A sheet as rows of a line and its filled cells, by column. One far-off cell does not make it large.
type Sheet = Vec<(usize, Vec<(usize, String)>)>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn open(bytes: &[u8], origin: &str) -> Result<Vec<(String, Sheet)>> {
    let unreadable = |error: &dyn std::fmt::Display| {
        Error::file(origin, format!("is not a readable xlsx workbook ({error}); save it as xlsx or CSV"))
    };
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(&error))?;
    if archive.decompressed_size().is_none_or(|size| size > limits::FILE_BYTES.into()) {
        return Err(Error::file(origin, format!("unpacks to more than the limit of {} MiB", limits::FILE_BYTES >> 20)));
    }
    sheets(bytes).map_err(|error| unreadable(&error))
}

fn header(sheet: &Sheet, language: Option<&str>) -> Option<StringRecord> {
    let row = |(line, cells): &(usize, Vec<_>)| Row { line: *line, cells: record(cells) };
    let top: Vec<_> = sheet.iter().take(columns::SAMPLE_ROWS).map(row).collect();
    columns::named_header(&top, language).map(|header| top[header].cells.clone())
}

/// Reads the first sheet with a name column, or else the first with anything in it, and every sheet with the same header.
pub fn read(bytes: &[u8], hints: Hints, listing: &mut Listing) -> Result<()> {
    let sheets = open(bytes, &listing.origin)?;
    let headers: Vec<_> = sheets.iter().map(|(_, sheet)| header(sheet, hints.language)).collect();
    let chosen = headers.iter().position(Option::is_some).unwrap_or(0);
    for (index, (name, sheet)) in sheets.iter().enumerate() {
        if index != chosen && (headers[index].is_none() || headers[index] != headers[chosen]) {
            listing.notes.push(format!("left out sheet {name:?}, which has other columns"));
            continue;
        }
        let mut rows = sheet.iter();
        let next = |cells: &mut StringRecord| {
            Ok(rows.next().map(|(line, row)| {
                *cells = record(row);
                *line
            }))
        };
        table::read(next, false, hints, listing)?;
        if let Some(note) = listing.notes.last_mut() {
            *note += &format!(" of sheet {name:?}");
        }
    }
    Ok(())
}

fn sheets(bytes: &[u8]) -> Result<Vec<(String, Sheet)>, XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells?,
        };
        let mut sheet = Sheet::new();
        while let Some(cell) = cells.next_cell()? {
            let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            let text = match Data::from(cell.get_value().clone()) {
                Data::Empty | Data::Error(_) => continue,
                value => value.to_string(),
            };
            match sheet.last_mut() {
                _ if text.trim().is_empty() || column >= limits::COLUMNS => {}
                Some((last, row)) if *last == line => row.push((column, text)),
                _ => sheet.push((line, vec![(column, text)])),
            }
        }
        if !sheet.is_empty() {
            sheets.push((name, sheet));
        }
    }
    Ok(sheets)
}

fn record(cells: &[(usize, String)]) -> StringRecord {
    let mut record = StringRecord::new();
    for (column, text) in cells {
        (record.len()..*column).for_each(|_| record.push_field(""));
        record.push_field(text);
    }
    record
}
