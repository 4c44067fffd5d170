//! Fills the cells that are still blank once a dex has its names.

use foldhash::HashMap;

use super::sheet::{Column, Sheet};
use crate::text;

/// Drops the new rows that got no name and fills the blank cells.
pub fn complete(sheet: &mut Sheet) {
    sheet.rows.retain(|row| !row.cells.is_empty());
    let mut last_number = highest(sheet, Column::Number);
    let mut last_label = highest(sheet, Column::Line);
    let mut labels = written_labels(sheet);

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
        fill_if_blank(sheet, row, Column::EvolvesFrom, &parent_name);
    }
}

/// In a sheet without numbers, a parent given as `2` is the second of the `members`. Writing their numbers at once keeps
/// that true when rows are put between them.
pub fn number_if_referred_to(sheet: &mut Sheet, members: &[usize]) {
    let has_numbers = members.iter().any(|&row| !sheet.cell(row, Column::Number).is_empty());
    let is_referred_to = members.iter().any(|&row| text::whole_number(sheet.cell(row, Column::EvolvesFrom)).is_some());
    if is_referred_to && !has_numbers {
        for (number, &row) in (1..).zip(members) {
            sheet.set(row, Column::Number, &number.to_string());
        }
    }
}

/// The highest number in `column`, or 0.
fn highest(sheet: &Sheet, column: Column) -> u64 {
    let numbers = sheet.members().filter_map(|(row, _)| text::whole_number(sheet.cell(row, column)));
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
