//! A dex as a spreadsheet, which keeps every cell that the user wrote.

use std::io::{self, Write};

use super::links::{self, Link};
use crate::{listing::Types, read, records, text};

/// The titles of our columns. The first six are always there, and the others are added when they are first written to.
pub const FIELDS: [&str; 12] = [
    "number",
    "name",
    "line",
    "stage",
    "types",
    "evolves_from",
    "concept",
    "parts",
    "alternatives",
    "method",
    "offered_names",
    "pbs_id",
];

/// A column that `dex` reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "see `Member`")]
pub enum Column {
    // In the order of `FIELDS`.
    Number,
    Name,
    Line,
    Stage,
    Types,
    EvolvesFrom,
    Concept,
    Parts,
    Alternatives,
    Method,
    /// Every name that the row has had, and the runners-up that were passed over.
    OfferedNames,
    /// The ID that the row was exported under.
    PbsId,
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
    pub(super) columns: [Option<usize>; FIELDS.len()],
    /// A column such as `Type 2`.
    pub(super) second_type: Option<usize>,
    /// Whether the file said anything about evolution.
    pub(super) has_lines: bool,
    /// The types of the game that it is bound for, if that is known.
    pub(super) game_types: Types,
    pub(super) dialect: read::Dialect,
}

impl Default for Sheet {
    fn default() -> Self {
        let titles = &FIELDS[..Column::PbsId as usize];
        Self {
            top: vec![Row { cells: titles.iter().map(|&title| title.into()).collect(), ..Row::default() }],
            rows: Vec::new(),
            columns: std::array::from_fn(|index| (index < titles.len()).then_some(index)),
            second_type: None,
            has_lines: true,
            game_types: Types::default(),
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
        let titled = [Column::Name, Column::Concept].into_iter().filter_map(|column| self.columns[column as usize]);
        titled.into_iter().any(|column| self.rows[row].cells.get(column) == self.header().get(column))
    }

    pub(super) fn cell(&self, row: usize, column: Column) -> &str {
        self.columns[column as usize].map_or("", |column| self.rows[row].text(column))
    }

    /// The concept of `row`, with what a comma that was typed outside quotation marks has pushed into untitled cells.
    pub(super) fn concept(&self, row: usize) -> String {
        let Some(first) = self.columns[Column::Concept as usize] else { return String::new() };
        let is_untitled = |&column: &usize| self.header().get(column).is_none_or(|title| title.is_empty());
        let columns = [first].into_iter().chain((first + 1..self.rows[row].cells.len()).take_while(is_untitled));
        let cells: Vec<_> = columns.map(|column| self.rows[row].text(column)).collect();
        cells.join(" ").trim().into()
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
        let index = self.column(column);
        let width = self.header().len().max(self.rows[row].cells.len());
        self.rows[row].cells.resize(width, String::new());
        self.rows[row].cells[index] = records::escape_formula(text).into();
    }

    /// The index of `column`. If it is absent, it is added to the right of all cells in use, which need not have titles.
    pub(super) fn column(&mut self, column: Column) -> usize {
        if let Some(index) = self.columns[column as usize] {
            return index;
        }
        let width = self.top.iter().chain(&self.rows).map(|row| row.cells.len()).max().unwrap_or_default();
        let usual = FIELDS[column as usize];
        let is_makers = self.header().iter().any(|title| title.trim().eq_ignore_ascii_case(usual));
        let titles = &mut self.top.last_mut().expect("a sheet has a header").cells;
        let old_width = titles.len();
        titles.resize(width, String::new());
        titles.push(if is_makers { format!("name_{usual}") } else { usual.into() });
        // Rows that had a cell under every title still do.
        for row in self.rows.iter_mut().filter(|row| row.cells.len() >= old_width && row.place.is_some()) {
            row.cells.resize(width + 1, String::new());
        }
        *self.columns[column as usize].insert(width)
    }

    pub(super) fn header(&self) -> &[String] {
        self.top.last().map_or(&[], |header| &header.cells)
    }

    /// The number that a spreadsheet shows beside each row.
    pub(super) fn row_numbers(&self) -> Vec<usize> {
        let mut number = 0;
        let numbers = self.top.iter().chain(&self.rows).map(|row| {
            number += row.saved.blank_lines_above + 1;
            number
        });
        numbers.skip(self.top.len()).collect()
    }

    /// The index and title of each column that the user added.
    pub(super) fn other_columns(&self) -> Vec<(usize, &str)> {
        let mut others = Vec::new();
        for (column, title) in self.header().iter().enumerate() {
            let title = title.trim();
            if !self.columns.contains(&Some(column))
                && !title.is_empty()
                && !FIELDS[..Column::Concept as usize].contains(&title)
            {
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
        let links = self.links();
        let mut parents = vec![None; self.rows.len()];
        for line in self.lines() {
            for &row in &line {
                parents[row] = match links[row] {
                    Link::Row(parent) | Link::Former(parent) if self.stage(parent) < self.stage(row) => Some(parent),
                    Link::Species(_) => None,
                    _ => self.parent_by_stage(row, &line),
                };
            }
        }
        parents
    }

    /// What the `evolves_from` cell of each row refers to.
    pub(super) fn links(&self) -> Vec<Link> {
        links::resolve(self, &self.members().map(|(row, _)| row).collect::<Vec<_>>())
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
