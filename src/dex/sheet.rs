//! A dex as a spreadsheet, which keeps every cell that the user wrote.

use std::{
    io::{self, Write},
    path::Path,
};

use foldhash::HashMap;

use super::places;
use crate::{
    Error, Result, files, limits,
    read::{
        self, Grid,
        header::{self, Fact},
        table,
    },
    records, spelling,
};

pub const FIELDS: [&str; 6] = ["number", "name", "line", "stage", "types", "evolves_from"];

/// In the order of [`FIELDS`].
#[derive(Clone, Copy)]
pub enum Column {
    Number,
    Name,
    Line,
    Stage,
    Types,
    EvolvesFrom,
}

/// The number in `7`, `#007` or, as pandas saves it, `7.0`.
pub fn whole(cell: &str) -> Option<u32> {
    cell.trim_start_matches('#').trim_end_matches(".0").parse().ok()
}

/// Where a member stands in the dex.
#[derive(Clone, Debug)]
pub struct Place {
    /// Lines are counted from 0 as they first appear.
    pub line: usize,
    pub stage: usize,
    pub types: String,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// As they stand in the file. A new row has none until it is named.
    pub cells: Vec<String>,
    /// None for a heading or a spacer.
    pub place: Option<Place>,
}

impl Row {
    pub fn new(line: usize, stage: usize) -> Self {
        Self { cells: Vec::new(), place: Some(Place { line, stage, types: String::new() }) }
    }

    pub fn text(&self, column: usize) -> &str {
        records::from_text(self.cells.get(column).map_or("", |cell| cell.trim()))
    }
}

/// A dex as the user saved it, to be revised.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Any titles, and last the header.
    top: Vec<Vec<String>>,
    pub(super) rows: Vec<Row>,
    /// The index of each of [`FIELDS`].
    columns: [usize; 6],
    /// A column such as `Type 2`.
    second_type: Option<usize>,
    /// Whether the file said anything about evolution.
    pub(super) has_lines: bool,
    dialect: read::Dialect,
}

impl Default for Sheet {
    fn default() -> Self {
        let (top, columns) = (vec![FIELDS.map(String::from).into()], std::array::from_fn(|index| index));
        Self { top, rows: Vec::new(), columns, second_type: None, has_lines: true, dialect: read::Dialect::default() }
    }
}

impl Sheet {
    /// Reads a CSV or TSV file that has a header.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read(path)?, &files::label(path))
    }

    /// Reads the bytes of such a file, which messages call `origin`.
    pub fn parse(bytes: &[u8], origin: &str) -> Result<Self> {
        let Grid { rows, header, name_column, dialect } = Grid::parse(bytes, origin, 2 * limits::DEX_NAMES)?;
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
        let mut rows = rows.into_iter().map(|row| (row.line, row.cells.iter().map(String::from).collect::<Vec<_>>()));
        let mut top: Vec<_> = rows.by_ref().take(header + 1).map(|(_, cells)| cells).collect();
        let titles = &mut top[header];
        let having = |is_it: &dyn Fn(&str) -> bool| {
            (0..titles.len()).filter(|&column| is_it(&titles[column])).collect::<Vec<_>>()
        };
        let [numbers, types, parents] =
            [Fact::Id, Fact::Types, Fact::EvolvesFrom].map(|fact| having(&|title| header::fact(title) == Some(fact)));
        let [lines, stages] = [&["line", "family", "evolution line"][..], &["stage", "evolution stage"]]
            .map(|words| having(&|title| words.contains(&header::words(title).as_str())));
        let has_lines = [&lines, &stages, &parents].iter().any(|found| !found.is_empty());
        let mut fields = FIELDS.iter();
        let columns = [&numbers, &vec![name_column], &lines, &stages, &types, &parents].map(|found| {
            let field = fields.next().copied().unwrap_or_default();
            found.first().copied().unwrap_or_else(|| {
                titles.resize(titles.len().max(width), String::new());
                titles.push(field.into());
                titles.len() - 1
            })
        });

        let (lines, rows): (Vec<_>, _) = rows.map(|(line, cells)| (line, Row { cells, place: None })).unzip();
        let mut sheet = Self { top, rows, columns, second_type: types.get(1).copied(), has_lines, dialect };
        places::assign(&mut sheet).map_err(|(row, problem)| Error::line(origin, lines[row], problem))?;
        if sheet.members().count() > limits::DEX_NAMES {
            return Err(Error::file(origin, format!("has more than the limit of {} names", limits::DEX_NAMES)));
        }
        Ok(sheet)
    }

    /// The types written in `row`, in one column or two.
    pub(super) fn written_types(&self, row: usize) -> String {
        let (columns, mut types) =
            ([self.columns[Column::Types as usize]].into_iter().chain(self.second_type), String::new());
        columns.for_each(|column| table::push_types(self.rows[row].text(column), &mut types));
        types
    }

    pub(super) fn set_types(&mut self, row: usize, types: &str) {
        let Some(((first, second), column)) = types.split_once('/').zip(self.second_type) else {
            return self.set(row, Column::Types, types);
        };
        self.set(row, Column::Types, first);
        self.rows[row].cells[column] = second.into();
    }

    pub(super) fn is_header_again(&self, row: usize) -> bool {
        let column = self.columns[Column::Name as usize];
        self.rows[row].cells.get(column) == self.header().get(column)
    }

    pub(super) fn cell(&self, row: usize, column: Column) -> &str {
        self.rows[row].text(self.columns[column as usize])
    }

    pub(super) fn set(&mut self, row: usize, column: Column, text: &str) {
        let (width, cells) = (self.header().len(), &mut self.rows[row].cells);
        cells.resize(cells.len().max(width), String::new());
        cells[self.columns[column as usize]] = records::as_text(text).into();
    }

    fn header(&self) -> &[String] {
        self.top.last().map_or(&[], Vec::as_slice)
    }

    /// The index and title of each column that the user added.
    pub(super) fn other_columns(&self) -> Vec<(usize, &str)> {
        let titles = self.header().iter().map(|title| title.trim()).enumerate();
        titles
            .filter(|(column, title)| !self.columns.contains(column) && !title.is_empty() && !FIELDS.contains(title))
            .collect()
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (usize, &Place)> {
        self.rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.place.as_ref()?)))
    }

    /// The rows of each line, by stage.
    pub(super) fn lines(&self) -> Vec<Vec<usize>> {
        let mut members: Vec<_> = self.members().map(|(row, place)| (place.line, place.stage, row)).collect();
        members.sort_unstable();
        members.chunk_by(|a, b| a.0 == b.0).map(|line| line.iter().map(|member| member.2).collect()).collect()
    }

    /// For each row, the one that it evolves from: the earlier stage that it names, or else the one before in its line.
    pub(super) fn parents(&self) -> Vec<Option<usize>> {
        let key = |row, column| spelling::normalize(self.cell(row, column));
        let named: HashMap<_, _> =
            self.members().map(|(row, place)| (key(row, Column::Name), (row, place.stage))).collect();
        let stage = |row: usize| self.rows[row].place.as_ref().map_or(0, |place| place.stage);
        let mut parents = vec![None; self.rows.len()];
        for rows in self.lines() {
            for &row in &rows {
                let written = Some(key(row, Column::EvolvesFrom)).filter(|name| !name.is_empty());
                let by_name = written.and_then(|name| named.get(&name)).filter(|parent| parent.1 < stage(row));
                let earlier = &rows[..rows.partition_point(|&other| stage(other) < stage(row))];
                let by_stage =
                    || earlier.iter().rfind(|&&other| other < row && stage(other) + 1 == stage(row)).or(earlier.last());
                parents[row] = by_name.map(|parent| parent.0).or_else(|| by_stage().copied());
            }
        }
        parents
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.dialect.write(self.top.iter().chain(self.rows.iter().map(|row| &row.cells)), out)
    }
}
