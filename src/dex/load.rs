//! Reads a [`Sheet`] from the file that the user saved.

use std::path::Path;

use super::{
    places::{self, BadRow},
    sheet::{Column, FIELDS, Row, Sheet},
};
use crate::{
    Error, Result,
    error::{self, Fault},
    files, limits,
    read::{self, Fact, Grid},
};

const LINE_TITLES: &[&str] = &["line", "family", "evolution line"];
const STAGE_TITLES: &[&str] = &["stage", "evolution stage"];

impl Sheet {
    /// Reads a CSV or TSV file that has a header.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read(path)?, &error::label(path))
    }

    /// Reads the bytes of such a file, which messages call `origin`.
    pub fn parse(bytes: &[u8], origin: &str) -> Result<Self> {
        let grid = Grid::parse(bytes, origin, 2 * limits::DEX_NAMES)?;
        let width = grid.rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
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

        let titles = &mut top[grid.header].cells;
        let number = columns_with(titles, Fact::Id).next();
        let line = column_titled(titles, LINE_TITLES);
        let stage = column_titled(titles, STAGE_TITLES);
        let types = columns_with(titles, Fact::Types).next();
        let second_type = columns_with(titles, Fact::Types).nth(1);
        let evolves_from = columns_with(titles, Fact::EvolvesFrom).next();
        let has_lines = line.is_some() || stage.is_some() || evolves_from.is_some();
        let columns = [
            number.unwrap_or_else(|| add_column(titles, width, Column::Number)),
            grid.name_column,
            line.unwrap_or_else(|| add_column(titles, width, Column::Line)),
            stage.unwrap_or_else(|| add_column(titles, width, Column::Stage)),
            types.unwrap_or_else(|| add_column(titles, width, Column::Types)),
            evolves_from.unwrap_or_else(|| add_column(titles, width, Column::EvolvesFrom)),
        ];

        let mut sheet = Self { top, rows, columns, second_type, has_lines, dialect: grid.dialect };
        places::assign(&mut sheet).map_err(|BadRow { row, fault }| Error::at_line(origin, line_numbers[row], fault))?;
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

/// The first column whose title is one of `wanted`.
fn column_titled(titles: &[String], wanted: &[&str]) -> Option<usize> {
    titles.iter().position(|title| wanted.contains(&read::header_words(title).as_str()))
}

/// Adds a title to the right of the `width` columns in use, which need not all have one. Gives its index.
fn add_column(titles: &mut Vec<String>, width: usize, column: Column) -> usize {
    titles.resize(titles.len().max(width), String::new());
    titles.push(FIELDS[column as usize].into());
    titles.len() - 1
}
