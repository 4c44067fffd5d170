//! A whole table with every cell as it stands, for a file that is to be written back.

use std::io::{self, Write};

use csv::StringRecord;
use encoding_rs::{Encoding, UTF_8};

use super::{
    columns::{self, Row},
    decode, delimited, encoding_of, header, json, pbs, xlsx,
};
use crate::{Error, Result, error::Fault, limits, records};

pub struct Grid {
    pub rows: Vec<Row>,
    /// The index of the header among the rows.
    pub header: usize,
    pub name_column: usize,
    pub dialect: Dialect,
}

/// How a table was saved.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    separator: u8,
    has_carriage_returns: bool,
    /// Whether to begin with a byte-order mark, without which a spreadsheet that saved another encoding misreads UTF-8.
    is_marked: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { separator: b',', has_carriage_returns: false, is_marked: false }
    }
}

impl Dialect {
    pub fn write<'a>(self, mut rows: impl Iterator<Item = &'a Vec<String>>, out: &mut dyn Write) -> io::Result<()> {
        if self.is_marked {
            write!(out, "\u{feff}")?;
        }
        let line_end = if self.has_carriage_returns { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut table =
            csv::WriterBuilder::new().delimiter(self.separator).terminator(line_end).flexible(true).from_writer(out);
        rows.try_for_each(|cells| table.write_record(cells)).map_err(records::io_error)?;
        table.flush()
    }
}

impl Grid {
    /// Reads delimited text of at most `most_rows` rows.
    pub fn parse(bytes: &[u8], origin: &str, most_rows: usize) -> Result<Self> {
        if xlsx::is_workbook(bytes) {
            return Err(Error::in_file(origin, Fault::SheetIsWorkbook));
        }
        // One row more than is allowed shows that there are too many.
        let (rows, dialect) = delimited_rows(bytes, origin, most_rows + 1)?;
        if rows.len() > most_rows || rows.iter().any(|row| row.cells.len() > limits::COLUMNS) {
            return Err(Error::in_file(origin, Fault::SheetTooLarge { rows: most_rows, columns: limits::COLUMNS }));
        }
        let no_header = || Error::at_line(origin, 1, Fault::NoNameHeader);
        let header = columns::named_header(&rows, None).ok_or_else(no_header)?;
        let name_column = name_column(&rows[header].cells).ok_or_else(no_header)?;
        Ok(Self { rows, header, name_column, dialect })
    }
}

/// The first of the columns whose title most surely announces the names.
fn name_column(titles: &StringRecord) -> Option<usize> {
    let ranked = titles.iter().enumerate().filter_map(|(column, title)| Some((header::rank(title, None)?, column)));
    let (_, column) = ranked.min()?;
    Some(column)
}

fn delimited_rows(bytes: &[u8], origin: &str, most_rows: usize) -> Result<(Vec<Row>, Dialect)> {
    let text = decode(bytes, origin)?;
    if json::is_json(&text, "") || pbs::is_pbs(&text) {
        return Err(Error::at_line(origin, 1, Fault::SheetIsNotCsv));
    }
    let dialect = Dialect {
        separator: delimited::sniff(&text).map_or(b',', |(separator, _)| separator),
        has_carriage_returns: text.contains("\r\n"),
        is_marked: Encoding::for_bom(bytes).is_some() || encoding_of(bytes) != UTF_8,
    };
    let mut source = delimited::Rows::new(&text, dialect.separator);
    let mut cells = StringRecord::new();
    let mut rows = Vec::new();
    while rows.len() < most_rows
        && let Some(line) = source.next(&mut cells, origin)?
    {
        rows.push(Row { line, cells: cells.clone() });
    }
    Ok((rows, dialect))
}
