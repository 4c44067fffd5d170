//! A dex as a spreadsheet, which keeps every cell that the user wrote.

use std::io::{self, Write};

use foldhash::HashMap;

use crate::{listing::Types, read, records, text};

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
    pub types: Types,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// As they stand in the file. A new row has none until it is named.
    pub cells: Vec<String>,
    pub saved: read::SavedRow,
    /// None for a heading or a spacer.
    pub place: Option<Place>,
}

impl Row {
    pub fn new(line: usize, stage: usize) -> Self {
        Self { place: Some(Place { line, stage, types: Types::default() }), ..Self::default() }
    }

    pub fn text(&self, column: usize) -> &str {
        records::unescape_formula(self.cells.get(column).map_or("", |cell| cell.trim()))
    }
}

/// A dex as the user saved it, to be revised.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Any titles, and last the header.
    pub(super) top: Vec<Row>,
    pub(super) rows: Vec<Row>,
    /// The index of each of [`FIELDS`].
    pub(super) columns: [usize; 6],
    /// A column such as `Type 2`.
    pub(super) second_type: Option<usize>,
    /// Whether the file said anything about evolution.
    pub(super) has_lines: bool,
    pub(super) dialect: read::Dialect,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            top: vec![Row { cells: FIELDS.map(String::from).into(), ..Row::default() }],
            rows: Vec::new(),
            columns: std::array::from_fn(|index| index),
            second_type: None,
            has_lines: true,
            dialect: read::Dialect::default(),
        }
    }
}

impl Sheet {
    /// The types written in `row`, in one column or two.
    pub(super) fn written_types(&self, row: usize) -> Types {
        let mut types = Types::parse(self.cell(row, Column::Types));
        if let Some(column) = self.second_type {
            types.push_cell(self.rows[row].text(column));
        }
        types
    }

    pub(super) fn set_types(&mut self, row: usize, types: &Types) {
        let later: Types = types.iter().skip(1).collect();
        match self.second_type {
            Some(second_column) if !later.is_empty() => {
                self.set(row, Column::Types, types.iter().next().unwrap_or_default());
                self.rows[row].cells[second_column] = later.to_string();
            }
            _ => self.set(row, Column::Types, &types.to_string()),
        }
    }

    pub(super) fn is_header_again(&self, row: usize) -> bool {
        let column = self.columns[Column::Name as usize];
        self.rows[row].cells.get(column) == self.header().get(column)
    }

    pub(super) fn cell(&self, row: usize, column: Column) -> &str {
        self.rows[row].text(self.columns[column as usize])
    }

    /// A cell in the spelling that names are compared in.
    pub(super) fn key(&self, row: usize, column: Column) -> String {
        text::normalize(self.cell(row, column))
    }

    /// The stage of `row`, or 0 if it is no member.
    pub(super) fn stage(&self, row: usize) -> usize {
        self.rows[row].place.as_ref().map_or(0, |place| place.stage)
    }

    pub(super) fn set(&mut self, row: usize, column: Column, text: &str) {
        let width = self.header().len();
        let cells = &mut self.rows[row].cells;
        cells.resize(cells.len().max(width), String::new());
        cells[self.columns[column as usize]] = records::escape_formula(text).into();
    }

    fn header(&self) -> &[String] {
        self.top.last().map_or(&[], |header| &header.cells)
    }

    /// The index and title of each column that the user added.
    pub(super) fn other_columns(&self) -> Vec<(usize, &str)> {
        let mut others = Vec::new();
        for (column, title) in self.header().iter().enumerate() {
            let title = title.trim();
            if !self.columns.contains(&column) && !title.is_empty() && !FIELDS.contains(&title) {
                others.push((column, title));
            }
        }
        others
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (usize, &Place)> {
        self.rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.place.as_ref()?)))
    }

    /// The rows of each line, by stage.
    pub(super) fn lines(&self) -> Vec<Vec<usize>> {
        let mut members: Vec<_> = self.members().collect();
        members.sort_unstable_by_key(|&(row, place)| (place.line, place.stage, row));
        let lines = members.chunk_by(|(_, one), (_, other)| one.line == other.line);
        lines.map(|line| line.iter().map(|&(row, _)| row).collect()).collect()
    }

    /// For each row, the one that it evolves from: the earlier stage that it names, or else the one before in its line.
    pub(super) fn parents(&self) -> Vec<Option<usize>> {
        let rows_by_name: HashMap<_, _> = self.members().map(|(row, _)| (self.key(row, Column::Name), row)).collect();
        let mut parents = vec![None; self.rows.len()];
        for line in self.lines() {
            for &row in &line {
                parents[row] = self.parent_by_name(row, &rows_by_name).or_else(|| self.parent_by_stage(row, &line));
            }
        }
        parents
    }

    /// The row that the `evolves_from` cell of `row` names, if that is an earlier stage.
    fn parent_by_name(&self, row: usize, rows_by_name: &HashMap<String, usize>) -> Option<usize> {
        let name = self.key(row, Column::EvolvesFrom);
        if name.is_empty() {
            return None;
        }
        rows_by_name.get(&name).copied().filter(|&parent| self.stage(parent) < self.stage(row))
    }

    /// The nearest row above `row` that is one stage earlier in its `line`, or else the last of any earlier stage.
    fn parent_by_stage(&self, row: usize, line: &[usize]) -> Option<usize> {
        let stage = self.stage(row);
        let earlier = &line[..line.partition_point(|&other| self.stage(other) < stage)];
        let nearest_above = earlier.iter().rfind(|&&other| other < row && self.stage(other) + 1 == stage);
        nearest_above.or(earlier.last()).copied()
    }

    pub(super) fn write(&self, separator: u8, out: &mut dyn Write) -> io::Result<()> {
        let rows = self.top.iter().chain(&self.rows).map(|row| (&row.cells[..], &row.saved));
        self.dialect.write(rows, separator, out)
    }
}
