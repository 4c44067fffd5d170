//! Works out the line and the stage of each kept row, from whichever of its cells are filled.

use foldhash::{HashMap, HashSet};

use super::sheet::{Column, Place, Sheet, whole};
use crate::{limits, spelling};

/// What the rows so far have said.
#[derive(Default)]
struct Known {
    /// The line of each label.
    labels: HashMap<String, usize>,
    /// The line and stage of each name.
    names: HashMap<String, (usize, usize)>,
    /// The stage seen last in each line.
    stages: Vec<usize>,
    last_line: Option<usize>,
}

/// Fails with a row and what is wrong with it.
pub fn assign(sheet: &mut Sheet) -> Result<(), (usize, String)> {
    let key = |sheet: &Sheet, row, column| spelling::normalize(sheet.cell(row, column));
    let mut waiting: Vec<_> = (0..sheet.rows.len()).filter(|&row| is_member(sheet, row)).collect();
    let names: HashSet<_> =
        waiting.iter().map(|&row| key(sheet, row, Column::Name)).filter(|name| !name.is_empty()).collect();
    let mut known = Known::default();
    // A row may stand above the one that it evolves from. The last pass takes what is left, which can only be circles.
    for pass in 1..=limits::STAGES {
        for row in std::mem::take(&mut waiting) {
            let parent = key(sheet, row, Column::EvolvesFrom);
            if pass < limits::STAGES && names.contains(&parent) && !known.names.contains_key(&parent) {
                waiting.push(row);
            } else {
                sheet.rows[row].place = Some(known.place(sheet, row).map_err(|problem| (row, problem))?);
            }
        }
    }
    Ok(())
}

/// As opposed to a spacer, a heading or a row of totals.
fn is_member(sheet: &Sheet, row: usize) -> bool {
    let is_filled = |column| !sheet.cell(row, column).is_empty();
    let is_placed = whole(sheet.cell(row, Column::Number)).is_some()
        || [Column::Line, Column::Stage, Column::Types, Column::EvolvesFrom].into_iter().any(is_filled);
    let is_total = sheet.rows[row].cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case("total"));
    let has_own_cells =
        !sheet.has_lines && sheet.other_columns().iter().any(|&(column, _)| !sheet.rows[row].text(column).is_empty());
    !sheet.is_header_again(row) && (is_placed || (!is_total && (is_filled(Column::Name) || has_own_cells)))
}

impl Known {
    fn place(&mut self, sheet: &Sheet, row: usize) -> Result<Place, String> {
        let [name, label, stage, parent] =
            [Column::Name, Column::Line, Column::Stage, Column::EvolvesFrom].map(|column| sheet.cell(row, column));
        if limits::is_too_long(name) {
            return Err(format!("the name is longer than the limit of {} characters", limits::NAME_CHARS));
        }
        let given = whole(stage).map(|stage| stage as usize).filter(|stage| (1..=limits::STAGES).contains(stage));
        if given.is_none() && !stage.is_empty() {
            return Err(format!("the stage {stage:?} is not a number from 1 to {}; mend or blank it", limits::STAGES));
        }
        let parent = self.names.get(&spelling::normalize(parent)).copied().filter(|_| !parent.is_empty());
        let line = if label.is_empty() {
            let continued = self.last_line.filter(|&line| given.is_some_and(|stage| stage > self.stages[line]));
            parent.map(|(line, _)| line).or(continued).unwrap_or(self.stages.len())
        } else {
            let label = whole(label).map_or_else(|| spelling::normalize(label), |number| number.to_string());
            *self.labels.entry(label).or_insert(self.stages.len())
        };
        self.stages.resize(self.stages.len().max(line + 1), 0);
        let before = parent.map_or(self.stages[line], |(_, stage)| stage);
        let stage = given.unwrap_or(limits::STAGES.min(before + 1));
        (self.stages[line], self.last_line) = (stage, Some(line));
        self.names.insert(spelling::normalize(name), (line, stage));
        Ok(Place { line, stage, types: sheet.written_types(row) })
    }
}
