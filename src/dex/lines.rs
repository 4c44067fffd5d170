//! The shape of a dex: which rows there are, and their types.

use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    habits::Habits,
    sheet::{Column, Row, Sheet},
};
use crate::{lexicon::Element, listing::Types, random::Random};

/// With several elements asked for, the chance that a line takes a second one if it draws another than its first.
const SECOND_ELEMENT: f64 = 0.5;

/// Adds the stages that kept lines lack, then new lines up to `count` names in all.
pub fn extend(sheet: &mut Sheet, count: usize, stages: Option<usize>, habits: &Habits, random: &mut Random) {
    let mut draw_length = || stages.unwrap_or_else(|| habits.stages.choose(random).copied().unwrap_or(1));
    let kept_lines = sheet.lines();
    let mut total = sheet.members().count();
    // The new rows that go right above and right below each kept row.
    let mut above = vec![Vec::new(); sheet.rows.len()];
    let mut below = vec![Vec::new(); sheet.rows.len()];

    // Gaps are filled whatever the count.
    for (line, rows) in kept_lines.iter().enumerate() {
        for stage in missing_stages(sheet, rows) {
            let next_row = rows[rows.partition_point(|&row| sheet.stage(row) < stage)];
            above[next_row].push(Row::new(line, stage));
            total += 1;
        }
    }

    // A file that has lines has said where they end, unless a length is asked for.
    if stages.is_some() || !sheet.has_lines {
        // A count says how much room there is; a fixed length alone completes every line.
        let is_unbounded = count == 0 && stages.is_some();
        for (line, rows) in kept_lines.iter().enumerate() {
            let last_row = rows[rows.len() - 1];
            for stage in sheet.stage(last_row) + 1..=draw_length() {
                if total < count || is_unbounded {
                    below[last_row].push(Row::new(line, stage));
                    total += 1;
                }
            }
        }
    }

    let kept_rows = std::mem::take(&mut sheet.rows);
    for (index, row) in kept_rows.into_iter().enumerate() {
        sheet.rows.append(&mut above[index]);
        sheet.rows.push(row);
        sheet.rows.append(&mut below[index]);
    }

    let mut line = kept_lines.len();
    while total < count {
        let length = draw_length().min(count - total);
        sheet.rows.extend((1..=length).map(|stage| Row::new(line, stage)));
        total += length;
        line += 1;
    }
}

/// The stages that the line of `rows` lacks before its last one.
fn missing_stages(sheet: &Sheet, rows: &[usize]) -> Vec<usize> {
    let present: Vec<_> = rows.iter().map(|&row| sheet.stage(row)).collect();
    // A line that grows out of something else, such as a real species, lacks nothing before it.
    let is_offshoot = !sheet.cell(rows[0], Column::EvolvesFrom).is_empty();
    let first = if is_offshoot { present[0] } else { 1 };
    let last = present[present.len() - 1];
    (first..last).filter(|stage| !present.contains(stage)).collect()
}

/// Gives each member without types those of its line. A line with none gets those of the `elements` asked for, or else
/// those that are `suggested` for its rows, or else new ones.
pub fn give_types(
    sheet: &mut Sheet,
    elements: &[Element],
    suggested: impl Fn(&Sheet, &[usize]) -> Option<Types>,
    habits: &Habits,
    random: &mut Random,
) {
    let mut deck = Vec::new();
    // The first lines are the starters: one of each element, in the order given and with no second type.
    let mut starters = elements.iter().map(|element| Types::from_iter([element.name()]));
    for rows in sheet.lines() {
        let known = first_types(sheet, &rows).cloned();
        let known = known.or_else(|| if elements.is_empty() { suggested(sheet, &rows) } else { starters.next() });
        let mut inherited = known.unwrap_or_else(|| deal_types(&mut deck, elements, habits, random));
        for row in rows {
            let Some(place) = &mut sheet.rows[row].place else { continue };
            if place.types.is_empty() {
                place.types.clone_from(&inherited);
            } else {
                inherited.clone_from(&place.types);
            }
        }
    }
}

/// The types of the first of `rows` that has any.
fn first_types<'a>(sheet: &'a Sheet, rows: &[usize]) -> Option<&'a Types> {
    let places = rows.iter().filter_map(|&row| sheet.rows[row].place.as_ref());
    places.map(|place| &place.types).find(|types| !types.is_empty())
}

/// The types of a new line. A shuffled `deck` spreads them more evenly than drawing each afresh.
fn deal_types(deck: &mut Vec<Types>, elements: &[Element], habits: &Habits, random: &mut Random) -> Types {
    if deck.is_empty() {
        if elements.is_empty() {
            deck.clone_from(&habits.types);
        } else {
            deck.extend(elements.iter().map(|element| Types::from_iter([element.name()])));
        }
        deck.shuffle(random);
    }
    let first = deck.pop().unwrap_or_default();
    if let Some(second) = elements.choose(random)
        && !first.contains(second.name())
        && random.random_bool(SECOND_ELEMENT)
    {
        return first.iter().chain([second.name()]).collect();
    }
    first
}
