//! A whole table with every cell as it stands, for a file that is to be written back.

mod dialect;

use csv::StringRecord;
pub use dialect::{Dialect, SavedRow};
use encoding_rs::Encoding;

use super::{
    choose::{
        columns,
        header::{self, Fact, Rank},
    },
    encoding::{self, Decoded},
    parse::{Row, delimited, is_workbook, json, pbs},
};
use crate::{Error, Result, error::Fault, limits};

const LINE_BREAKS: [char; 2] = ['\r', '\n'];

pub struct Grid {
    pub rows: Vec<Row>,
    /// One for each row.
    pub saved: Vec<SavedRow>,
    /// The index of the header among the rows.
    pub header: usize,
    /// None in a sheet that has only concepts so far.
    pub name_column: Option<usize>,
    pub dialect: Dialect,
}

impl Grid {
    /// Reads delimited text of at most `most_rows` rows.
    pub fn parse(bytes: &[u8], encoding: Option<&str>, origin: &str, most_rows: usize) -> Result<Self> {
        if is_workbook(bytes) {
            return Err(Error::in_file(origin, Fault::SheetIsWorkbook));
        }
        // One row more than is allowed shows that there are too many.
        let (rows, saved, dialect) = delimited_rows(bytes, encoding, origin, most_rows + 1)?;
        if rows.len() > most_rows || rows.iter().any(|row| row.cells.len() > limits::COLUMNS) {
            return Err(Error::in_file(origin, Fault::SheetTooLarge { rows: most_rows, columns: limits::COLUMNS }));
        }
        let has_concepts = |row: &Row| row.cells.iter().any(|title| header::fact(title) == Some(Fact::Concept));
        // Of a title such as `Ideas` and the header below it, the header is the last.
        let concept_header = rows.iter().take(columns::TITLE_ROWS).rposition(has_concepts);
        let named_header =
            columns::named_header(&rows, None).filter(|&named| rows[named].filled() > 1 || concept_header.is_none());
        let header = named_header.or(concept_header).ok_or_else(|| Error::at_line(origin, 1, Fault::NoNameHeader))?;
        let name_column = name_column(&rows[header].cells);
        Ok(Self { rows, saved, header, name_column, dialect })
    }
}

/// The first of the columns whose title most surely announces the names.
fn name_column(titles: &StringRecord) -> Option<usize> {
    let ranked = titles.iter().enumerate().filter_map(|(column, title)| Some((header::rank(title, None)?, column)));
    let (rank, column) = ranked.min()?;
    // Beside concepts, `Species` or `Creature` says what a thing is, not what it is called.
    let has_concepts = titles.iter().any(|title| header::fact(title) == Some(Fact::Concept));
    (rank < Rank::Thing || !has_concepts).then_some(column)
}

fn delimited_rows(
    bytes: &[u8],
    label: Option<&str>,
    origin: &str,
    most_rows: usize,
) -> Result<(Vec<Row>, Vec<SavedRow>, Dialect)> {
    let Decoded { text, encoding, .. } = encoding::decode(bytes, label, origin)?;
    if json::is_json(&text, "") || pbs::is_pbs(&text) {
        return Err(Error::at_line(origin, 1, Fault::SheetIsNotCsv));
    }
    let dialect = dialect_of(bytes, &text, encoding);
    // A few letters of some old encodings have two spellings, of which only one would come back.
    if !dialect.is_marked && dialect.encode(&text).as_deref() != Some(bytes) {
        return Err(Error::in_file(origin, Fault::Unencodable { encoding: dialect.encoding.name() }));
    }

    let mut source = delimited::Rows::new(&text, dialect.separator);
    let mut cells = StringRecord::new();
    let mut rows = Vec::new();
    let mut saved = Vec::new();
    let mut start = 0;
    while rows.len() < most_rows
        && let Some(line) = source.next(&mut cells, origin)?
    {
        let stretch = &text[start..source.offset()];
        let own = stretch.trim_start_matches(LINE_BREAKS);
        let blank_lines_above = stretch[..stretch.len() - own.len()].matches(dialect.line_end).count();
        saved.push(SavedRow {
            blank_lines_above,
            cells: cells.clone(),
            text: own.trim_end_matches(LINE_BREAKS).into(),
        });
        rows.push(Row { line, cells: cells.clone() });
        start = source.offset();
    }
    Ok((rows, saved, dialect))
}

fn dialect_of(bytes: &[u8], text: &str, encoding: &'static Encoding) -> Dialect {
    let from_first_break = text.trim_start_matches(|letter| !LINE_BREAKS.contains(&letter));
    Dialect {
        separator: delimited::sniff(text).map_or(b',', |(separator, _)| separator),
        line_end: ["\r\n", "\r"].into_iter().find(|end| from_first_break.starts_with(end)).unwrap_or("\n"),
        encoding,
        is_marked: Encoding::for_bom(bytes).is_some(),
        may_gain_mark: false,
    }
}
