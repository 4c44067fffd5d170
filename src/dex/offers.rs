//! A new name in the sheet: where it comes from, its runners-up, and the memory of what a row was offered before.

use foldhash::HashSet;

use super::sheet::{Column, Sheet};
use crate::text;

pub const RUNNERS_UP: usize = 4;
/// A row forgets older names than these, which keeps its cell far below what a spreadsheet can hold.
const MOST_REMEMBERED: usize = 500;

/// What is offered for one row, in training spelling.
#[derive(Default)]
pub struct Offer {
    pub name: String,
    pub parts: Vec<String>,
    /// Best first. Some may yet go to other rows, so there can be spares.
    pub runners_up: Vec<String>,
}

/// The items of a cell such as `Teslamb, Wooltage`.
pub fn items(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// The words of a cell such as `tesla + lamb`; none if it is anything else.
pub fn parts(cell: &str) -> Vec<&str> {
    let words: Vec<_> = cell.split(" + ").collect();
    let is_word = |word: &&str| word.chars().all(|letter| text::is_letter(letter) && !letter.is_uppercase());
    if words.len() == 2 && words.iter().all(is_word) { words } else { Vec::new() }
}

/// The names that `row` has had or passed over.
pub fn offered(sheet: &Sheet, row: usize) -> impl Iterator<Item = &str> {
    items(sheet.cell(row, Column::OfferedNames))
}

/// The names that must not come back: all that rows have had, and the runners-up beside a name that was blanked.
pub fn spent_names(sheet: &Sheet) -> HashSet<String> {
    let mut spent = HashSet::default();
    for (row, _) in sheet.members() {
        spent.extend(offered(sheet, row).map(text::normalize));
        if sheet.cell(row, Column::Name).is_empty() {
            spent.extend(items(sheet.cell(row, Column::Alternatives)).map(text::normalize));
        }
    }
    spent
}

/// Whether a filled cell of `column` looks as if `dex` wrote it.
fn is_ours(sheet: &Sheet, row: usize, column: Column) -> bool {
    let has_parts = !parts(sheet.cell(row, Column::Parts)).is_empty();
    if column == Column::Parts {
        return has_parts;
    }
    let names: Vec<_> = items(sheet.cell(row, column)).collect();
    let are_names = names.len() <= RUNNERS_UP && names.iter().all(|name| name.split(' ').count() <= 3);
    are_names && (has_parts || offered(sheet, row).next().is_some())
}

/// Leaves a column called `parts` or `alternatives` alone if most of what it holds is the maker's.
pub fn disown_makers_columns(sheet: &mut Sheet) {
    for column in [Column::Parts, Column::Alternatives] {
        let filled = (0..sheet.rows.len()).filter(|&row| !sheet.cell(row, column).is_empty());
        let (ours, makers): (Vec<_>, Vec<_>) = filled.partition(|&row| is_ours(sheet, row, column));
        if makers.len() > ours.len() {
            sheet.columns[column as usize] = None;
        }
    }
}

/// Before `row` is given `new_name` by hand: remembers its old one, which takes the place of a runner-up that is picked.
pub fn retire(sheet: &mut Sheet, row: usize, new_name: &str) {
    let old = sheet.cell(row, Column::Name).to_owned();
    if old.is_empty() || old == new_name {
        return;
    }
    if !offered(sheet, row).any(|name| name == old) {
        let history = offered(sheet, row).chain([old.as_str()]).collect::<Vec<_>>().join(", ");
        sheet.set(row, Column::OfferedNames, &history);
    }
    if items(sheet.cell(row, Column::Alternatives)).any(|name| name == new_name) {
        let swapped =
            items(sheet.cell(row, Column::Alternatives)).map(|name| if name == new_name { &old } else { name });
        let swapped = swapped.collect::<Vec<_>>().join(", ");
        sheet.set(row, Column::Alternatives, &swapped);
    }
    if is_ours(sheet, row, Column::Parts) {
        sheet.set(row, Column::Parts, "");
    }
}

/// Writes each offer into its row, as `show` spells it.
pub fn write(sheet: &mut Sheet, offers: &[(usize, Offer)], show: impl Fn(&str) -> String) {
    let names: HashSet<_> = offers.iter().map(|(_, offer)| &offer.name).collect();
    for &(row, ref offer) in offers {
        let is_free = |column| sheet.cell(row, column).is_empty() || is_ours(sheet, row, column);
        let [are_parts_free, are_alternatives_free] = [Column::Parts, Column::Alternatives].map(is_free);
        let name = show(&offer.name);
        let passed_over = items(sheet.cell(row, Column::Alternatives)).filter(|_| are_alternatives_free);
        let history: Vec<_> = offered(sheet, row).chain(passed_over).chain([name.as_str()]).collect();
        let history = history[history.len().saturating_sub(MOST_REMEMBERED)..].join(", ");
        let runners_up = offer.runners_up.iter().filter(|other| !names.contains(other)).take(RUNNERS_UP);
        let runners_up: Vec<_> = runners_up.map(|other| show(other)).collect();

        let cells = [
            (Column::Name, name, true),
            (Column::Parts, offer.parts.join(" + "), are_parts_free),
            (Column::Alternatives, runners_up.join(", "), are_alternatives_free),
            (Column::OfferedNames, history, true),
        ];
        for (column, text, is_free) in cells {
            if is_free && sheet.cell(row, column) != text {
                sheet.set(row, column, &text);
            }
        }
    }
}
