//! The one case in which a written cell changes: an `evolves_from` that named a row which has just been refilled.

use foldhash::HashSet;

use super::sheet::{Column, Sheet, whole};
use crate::{lexicon, model::Trained, text};

#[derive(Default)]
pub struct Mended {
    pub mended: usize,
    pub unknown_parents: Vec<String>,
}

/// Gives such cells the new name, and lists the others that name nothing. `was_blank` tells which rows had no name.
pub fn mend(sheet: &mut Sheet, was_blank: &[bool], trained: &Trained) -> Mended {
    let names: HashSet<_> = sheet.members().map(|(row, _)| sheet.key(row, Column::Name)).collect();
    let numbers: HashSet<_> = sheet.members().filter_map(|(row, _)| whole(sheet.cell(row, Column::Number))).collect();
    let mut result = Mended::default();
    for line in sheet.lines() {
        for &row in &line {
            let written = sheet.cell(row, Column::EvolvesFrom).to_owned();
            let is_row_number = whole(&written).is_some_and(|number| numbers.contains(&number));
            if written.is_empty() || is_row_number || mentions_member(&written, &names) || is_real(&written, trained) {
                continue;
            }
            match refilled_parent(sheet, row, &line, was_blank).filter(|_| could_be_name(&written)) {
                Some(parent) => {
                    let name = sheet.cell(parent, Column::Name).to_owned();
                    sheet.set(row, Column::EvolvesFrom, &name);
                    result.mended += 1;
                }
                None => result.unknown_parents.push(written),
            }
        }
    }
    result
}

/// Of the refilled rows that are one stage before `row` in its `line`, the nearest above it, or else the first.
fn refilled_parent(sheet: &Sheet, row: usize, line: &[usize], was_blank: &[bool]) -> Option<usize> {
    let is_refilled = |other: usize| was_blank[other] && !sheet.cell(other, Column::Name).is_empty();
    let mut parents =
        line.iter().copied().filter(|&other| is_refilled(other) && sheet.stage(other) + 1 == sheet.stage(row));
    parents.clone().rfind(|&other| other < row).or_else(|| parents.next())
}

/// As `Leafox` and `Leafox (level 16)` do.
fn mentions_member(cell: &str, names: &HashSet<String>) -> bool {
    let is_member = |name: &str| !name.is_empty() && names.contains(&text::normalize(name));
    is_member(cell) || cell.split(' ').any(is_member)
}

fn is_real(cell: &str, trained: &Trained) -> bool {
    let spelled = trained.alphabet().spell(cell);
    trained.names().iter().chain(trained.reserved().iter()).any(|real| real == spelled)
}

/// As opposed to the maker's own text, such as `Thunder Stone`, `trade` or `Leafox (level 16)`.
fn could_be_name(cell: &str) -> bool {
    let is_plain = cell.chars().all(|letter| letter.is_alphabetic() || " -'".contains(letter));
    let words: Vec<_> = cell.split([' ', '-']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    let is_english = words.iter().any(|word| lexicon::is_english(word));
    is_plain && !words.is_empty() && !is_english
}
