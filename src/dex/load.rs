//! Reads a [`Sheet`] from the file that the user saved.

use std::path::Path;

use super::{
    offers,
    places::{self, BadRow},
    sheet::{Column, Row, Sheet},
};
use crate::{
    Error, Result,
    error::{self, Fault},
    files, limits,
    read::{self, Fact, Grid},
};

impl Sheet {
    /// Reads a CSV or TSV file that has a header.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read(path)?, &error::label(path))
    }

    /// Reads the bytes of such a file, which messages call `origin`.
    pub fn parse(bytes: &[u8], origin: &str) -> Result<Self> {
        Self::parse_as(bytes, None, origin)
    }

    /// The same with the `encoding` given, such as `windows-1252`.
    pub fn parse_as(bytes: &[u8], encoding: Option<&str>, origin: &str) -> Result<Self> {
        let grid = Grid::parse(bytes, encoding, origin, 2 * limits::DEX_NAMES)?;
        let mut top = Vec::new();
        let mut rows = Vec::new();
        let mut line_numbers = Vec::new();
        for (index, (row, saved)) in grid.rows.into_iter().zip(grid.saved).enumerate() {
            let own = Row { cells: row.cells.iter().map(String::from).collect(), saved, place: None };
            if index <= grid.header {
                top.push(own);
            } else {
                rows.push(own);
                line_numbers.push(row.line);
            }
        }

        let titles = &top[grid.header].cells;
        let second_type = columns_with(titles, Fact::Types).nth(1);
        // In the order of `FIELDS`.
        let columns = [
            columns_with(titles, Fact::Id).next(),
            grid.name_column,
            column_titled(titles, &["line", "family", "evolution line"]),
            column_titled(titles, &["stage", "evolution stage"]),
            columns_with(titles, Fact::Types).next(),
            columns_with(titles, Fact::EvolvesFrom).next(),
            columns_with(titles, Fact::Concept).next(),
            column_titled(titles, &["name parts", "parts"]),
            column_titled(titles, &["name alternatives", "alternatives"]),
            column_titled(titles, &["method", "evolution method"]),
            column_titled(titles, &["offered names"]),
            column_titled(titles, &["pbs id", "internal name"]),
        ];
        let has_lines =
            [Column::Line, Column::Stage, Column::EvolvesFrom].iter().any(|&own| columns[own as usize].is_some());

        let mut sheet =
            Self { top, rows, columns, second_type, has_lines, game_types: Default::default(), dialect: grid.dialect };
        offers::disown_makers_columns(&mut sheet);
        places::assign(&mut sheet).map_err(|BadRow { row, fault }| Error::at_line(origin, line_numbers[row], fault))?;
        for column in [Column::Number, Column::Name, Column::Line, Column::Stage, Column::Types, Column::EvolvesFrom] {
            sheet.column(column);
        }
        if sheet.members().count() > limits::DEX_NAMES {
            return Err(Error::in_file(origin, Fault::TooManyNames { limit: limits::DEX_NAMES }));
        }
        Ok(sheet)
    }
}

/// The columns whose title stands for `fact`.
fn columns_with(titles: &[String], fact: Fact) -> impl Iterator<Item = usize> {
    (0..titles.len()).filter(move |&column| read::header_fact(&titles[column]) == Some(fact))
}

/// The column with the first of the `wanted` titles that there is.
fn column_titled(titles: &[String], wanted: &[&str]) -> Option<usize> {
    let words: Vec<_> = titles.iter().map(|title| read::header_words(title)).collect();
    wanted.iter().find_map(|wanted| words.iter().position(|title| title == wanted))
}
