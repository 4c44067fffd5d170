//! Works out the line and the stage of each kept row, from whichever of its cells are filled.

use foldhash::HashMap;

use super::{
    cells,
    links::{self, Link},
    official,
    sheet::{Column, Place, Sheet},
};
use crate::{error::Fault, limits, listing, text};

/// Words that makers divide a dex by.
const HEADING_WORDS: [&str; 17] = [
    "chapter",
    "draft",
    "evolutions",
    "forms",
    "fossils",
    "gen",
    "generation",
    "ideas",
    "legendaries",
    "lines",
    "mythicals",
    "part",
    "region",
    "regional",
    "route",
    "section",
    "starters",
];

/// A row that cannot be placed.
pub struct BadRow {
    pub row: usize,
    pub fault: Fault,
}

/// What the rows so far have said.
#[derive(Default)]
struct Known {
    /// The line of each label.
    labels: HashMap<String, usize>,
    /// The stage seen last in each line.
    stages: Vec<usize>,
    last_line: Option<usize>,
}

/// Gives each member of `sheet` its [`Place`].
pub fn assign(sheet: &mut Sheet) -> Result<(), BadRow> {
    let mut waiting: Vec<_> = (0..sheet.rows.len()).filter(|&row| is_member(sheet, row)).collect();
    cells::number_if_referred_to(sheet, &waiting);
    let links = links::resolve(sheet, &waiting);
    let mut known = Known::default();
    sheet.rows.iter_mut().for_each(|row| row.place = None);
    // A row may stand above the one that it evolves from. The last pass takes what is left, which can only be circles.
    for pass in 1..=limits::STAGES {
        for row in std::mem::take(&mut waiting) {
            let is_parent_unplaced =
                matches!(links[row], Link::Row(parent) | Link::Former(parent) if sheet.rows[parent].place.is_none());
            if is_parent_unplaced && pass < limits::STAGES {
                waiting.push(row);
            } else {
                let place = known.place(sheet, row, links[row]).map_err(|fault| BadRow { row, fault })?;
                sheet.rows[row].place = Some(place);
            }
        }
    }
    Ok(())
}

/// As opposed to a spacer, a heading or a row of totals.
fn is_member(sheet: &Sheet, row: usize) -> bool {
    if sheet.is_header_again(row) {
        return false;
    }
    let is_filled = |column| !sheet.cell(row, column).is_empty();
    let has_number = text::whole_number(sheet.cell(row, Column::Number)).is_some();
    if has_number || [Column::Line, Column::Stage, Column::Types, Column::EvolvesFrom].into_iter().any(is_filled) {
        return true;
    }
    let is_total = sheet.rows[row].cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case("total"));
    let has_own_cells =
        !sheet.has_lines && sheet.other_columns().iter().any(|&(column, _)| !sheet.rows[row].text(column).is_empty());
    !is_total && !is_heading(sheet, row) && (is_filled(Column::Name) || is_filled(Column::Concept) || has_own_cells)
}

/// Whether the only filled cell of `row` is a name or a concept that reads as a heading: `Gen 2`, `Starters:` or `-- Route 1 --`.
fn is_heading(sheet: &Sheet, row: usize) -> bool {
    let filled_cells = sheet.rows[row].cells.iter().filter(|cell| !cell.trim().is_empty()).count();
    let is_concept = sheet.cell(row, Column::Name).is_empty();
    let cell = sheet.cell(row, if is_concept { Column::Concept } else { Column::Name }).to_lowercase();
    let words: Vec<_> = cell.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let heading_words = words.iter().filter(|word| HEADING_WORDS.contains(word)).count();
    let reads_as_heading = if is_concept {
        // A concept may have a bullet, or mention a route.
        !cell.is_empty() && (heading_words == words.len() || cell.starts_with('#') || cell.ends_with(['-', '=']))
    } else {
        heading_words > 0 || cell.starts_with(['#', '-', '=', '*', '[', '—', '`'])
    };
    filled_cells == 1 && (reads_as_heading || cell.ends_with(':'))
}

/// The number in a `stage` cell; none if it is blank.
fn parse_stage(stage: &str) -> Result<Option<usize>, Fault> {
    if stage.is_empty() {
        return Ok(None);
    }
    match text::whole_number(stage).map(|number| number as usize) {
        Some(number @ 1..=limits::STAGES) => Ok(Some(number)),
        _ => Err(Fault::InvalidStage { given: stage.into(), limit: limits::STAGES }),
    }
}

impl Known {
    /// Places `row`, and remembers it for the rows that follow.
    fn place(&mut self, sheet: &Sheet, row: usize, link: Link) -> Result<Place, Fault> {
        let name = sheet.cell(row, Column::Name);
        listing::check_length(name)?;
        let written_stage = parse_stage(sheet.cell(row, Column::Stage))?;
        let parent = match link {
            Link::Row(parent) | Link::Former(parent) => sheet.rows[parent].place.as_ref(),
            _ => None,
        };

        let line = self.choose_line(sheet.cell(row, Column::Line), parent, written_stage);
        if line == self.stages.len() {
            self.stages.push(0);
        }
        let stage_before = match link {
            Link::Species(species) => official::stage(species),
            _ => parent.map_or(self.stages[line], |parent| parent.stage),
        };
        let stage = written_stage.unwrap_or(limits::STAGES.min(stage_before + 1));

        self.stages[line] = stage;
        self.last_line = Some(line);
        Ok(Place { line, stage, types: sheet.written_types(row) })
    }

    /// The line of the label, or of the parent, or the last line if the stage carries on from it, or else a new one.
    fn choose_line(&mut self, label: &str, parent: Option<&Place>, stage: Option<usize>) -> usize {
        let new_line = self.stages.len();
        if !label.is_empty() {
            let label = text::whole_number(label).map_or_else(|| text::normalize(label), |number| number.to_string());
            return *self.labels.entry(label).or_insert(new_line);
        }
        if let Some(parent) = parent {
            return parent.line;
        }
        match (self.last_line, stage) {
            (Some(last_line), Some(stage)) if stage > self.stages[last_line] => last_line,
            _ => new_line,
        }
    }
}
