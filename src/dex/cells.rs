//! Fills the cells that are still blank once a dex has its names.

use foldhash::{HashMap, HashSet};

use super::sheet::{Column, Sheet, whole};
use crate::{model::Trained, text};

/// Drops the new rows that got no name and fills the blank cells. Gives the number of `evolves_from` cells mended.
pub fn complete(sheet: &mut Sheet, trained: &Trained) -> usize {
    sheet.rows.retain(|row| !row.cells.is_empty());
    let mut last_number = highest(sheet, Column::Number);
    let mut last_label = highest(sheet, Column::Line);
    let mut labels = written_labels(sheet);
    let names: HashSet<_> = sheet.members().map(|(row, _)| sheet.key(row, Column::Name)).collect();
    let mut mended = 0;

    for (row, parent) in sheet.parents().into_iter().enumerate() {
        let Some(place) = sheet.rows[row].place.clone() else { continue };
        if sheet.cell(row, Column::Number).is_empty() {
            last_number += 1;
            sheet.set(row, Column::Number, &last_number.to_string());
        }

        let label = labels.entry(place.line).or_insert_with(|| {
            last_label += 1;
            last_label.to_string()
        });
        fill_if_blank(sheet, row, Column::Line, label);
        fill_if_blank(sheet, row, Column::Stage, &place.stage.to_string());

        if sheet.cell(row, Column::Types).is_empty() && sheet.written_types(row).is_empty() {
            sheet.set_types(row, &place.types);
        }

        let parent_name = parent.map_or("", |parent| sheet.cell(parent, Column::Name)).to_owned();
        let written = sheet.cell(row, Column::EvolvesFrom);
        if !parent_name.is_empty() && !written.is_empty() && is_gone(written, &names, trained) {
            sheet.set(row, Column::EvolvesFrom, &parent_name);
            mended += 1;
        }
        fill_if_blank(sheet, row, Column::EvolvesFrom, &parent_name);
    }
    mended
}

/// The highest number in `column`, or 0.
fn highest(sheet: &Sheet, column: Column) -> u64 {
    let numbers = sheet.members().filter_map(|(row, _)| whole(sheet.cell(row, column)));
    numbers.max().map_or(0, u64::from)
}

/// What the user calls each line.
fn written_labels(sheet: &Sheet) -> HashMap<usize, String> {
    let mut labels = HashMap::default();
    for (row, place) in sheet.members() {
        let label = sheet.cell(row, Column::Line);
        if !label.is_empty() {
            labels.insert(place.line, label.to_owned());
        }
    }
    labels
}

fn fill_if_blank(sheet: &mut Sheet, row: usize, column: Column, text: &str) {
    if sheet.cell(row, column).is_empty() && !text.is_empty() {
        sheet.set(row, column, text);
    }
}

/// Whether an `evolves_from` cell holds a name that is neither among the `names` of the dex nor a real one.
fn is_gone(cell: &str, names: &HashSet<String>, trained: &Trained) -> bool {
    // A cell that says more than a name, such as `Leafox (level 16)`, is the user's own text.
    let is_plain = cell.chars().all(|letter| letter.is_alphabetic() || " -'".contains(letter));
    let is_member = |name: &str| names.contains(&text::normalize(name));
    if !is_plain || is_member(cell) || cell.split(' ').any(is_member) {
        return false;
    }
    let spelled = trained.alphabet().spell(cell);
    let mut real_names = trained.names().iter().chain(trained.reserved().iter());
    !real_names.any(|real| real == spelled)
}
