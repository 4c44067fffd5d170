//! Changes to a sheet, as an editor makes them.

use serde::Deserialize;

use super::{
    links::Link,
    offers, places,
    sheet::{Column, Row, Sheet},
};
use crate::{Error, Field, Result, limits, listing::Types, text};

/// One change. A `row` is numbered as a spreadsheet would, and one that is no member is passed over.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Edit {
    /// Writes a cell. A blank name will be filled again.
    Set { row: usize, column: Column, text: String },
    /// Adds a line of blank rows.
    AddLine { concept: String, stages: usize },
    /// Removes these rows.
    Remove { rows: Vec<usize> },
}

impl Sheet {
    /// Makes the changes, in order.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<()> {
        for edit in edits {
            let numbers = self.row_numbers();
            match edit {
                Edit::Set { row, column, text } => {
                    if let Some(index) = numbers.binary_search(row).ok().filter(|&index| self.stage(index) > 0) {
                        self.write_cell(index, *column, text.trim());
                    }
                }
                Edit::AddLine { concept, stages } => self.add_line(concept.trim(), *stages)?,
                Edit::Remove { rows } => {
                    let mut numbers = numbers.into_iter();
                    self.rows.retain(|_| numbers.next().is_none_or(|number| !rows.contains(&number)));
                }
            }
        }
        places::assign(self).map_err(|bad| Error::at_line("the dex", self.row_numbers()[bad.row], bad.fault))
    }

    fn write_cell(&mut self, row: usize, column: Column, text: &str) {
        match column {
            Column::Name => self.rename(row, text),
            Column::Types => {
                if let Some(cell) = self.second_type.and_then(|second| self.rows[row].cells.get_mut(second)) {
                    cell.clear();
                }
                self.set_types(row, &Types::parse(text));
            }
            _ => self.set(row, column, text),
        }
    }

    /// The rows that named the old name follow.
    fn rename(&mut self, row: usize, name: &str) {
        let old = self.key(row, Column::Name);
        if !name.is_empty() {
            for (child, link) in self.links().into_iter().enumerate() {
                if link == Link::Row(row) && self.key(child, Column::EvolvesFrom) == old {
                    self.set(child, Column::EvolvesFrom, name);
                }
            }
        }
        offers::retire(self, row, name);
        self.set(row, Column::Name, name);
    }

    fn add_line(&mut self, concept: &str, stages: usize) -> Result<()> {
        let stages = limits::within(Field::Stages, stages, 1..=limits::STAGES)?;
        let labels = self.members().filter_map(|(row, _)| text::whole_number(self.cell(row, Column::Line)));
        let label = (u64::from(labels.max().unwrap_or(0)) + 1).to_string();
        for stage in 1..=stages {
            let row = self.rows.len();
            self.rows.push(Row::new(usize::MAX, stage));
            self.set(row, Column::Line, &label);
            self.set(row, Column::Stage, &stage.to_string());
            self.set(row, Column::Concept, concept);
        }
        Ok(())
    }
}
