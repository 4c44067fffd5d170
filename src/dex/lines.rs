//! The shape of a dex: which rows there are, and everything in them but the names.

use foldhash::{HashMap, HashSet};
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    habits::Habits,
    sheet::{Column, Place, Row, Sheet, whole},
};
use crate::{model::Trained, random::Random, spelling};

/// With several elements asked for, the share of lines that have two of them.
const TWO_ELEMENTS: f64 = 0.25;

/// Adds the stages that kept lines lack, then new lines up to `count` names in all.
pub fn extend(sheet: &mut Sheet, count: usize, stages: Option<usize>, habits: &Habits, random: &mut Random) {
    let mut draw_length = || stages.unwrap_or_else(|| habits.stages.choose(random).copied().unwrap_or(1));
    let lines = sheet.lines();
    let mut total = sheet.members().count();
    let mut additions = Vec::new();
    let stage = |row: usize| sheet.rows[row].place.as_ref().map_or(1, |place| place.stage);
    for (line, rows) in lines.iter().enumerate() {
        let (first, last) = (rows[0], rows[rows.len() - 1]);
        // A line that grows out of something else, such as a real species, lacks nothing before it.
        let is_offshoot = !sheet.cell(first, Column::EvolvesFrom).is_empty();
        let present: Vec<_> = rows.iter().map(|&row| stage(row)).collect();
        for gap in (if is_offshoot { stage(first) } else { 1 }..stage(last)).filter(|gap| !present.contains(gap)) {
            let later = rows[present.partition_point(|&other| other < gap)];
            additions.push((2 * later, Row::new(line, gap)));
            total += 1;
        }
    }
    // A count says how much room there is; a fixed length alone completes every line.
    let is_unbounded = count == 0 && stages.is_some();
    for (line, rows) in lines.iter().enumerate().filter(|_| stages.is_some() || !sheet.has_lines) {
        let last = rows[rows.len() - 1];
        for later in stage(last) + 1..=draw_length() {
            if total < count || is_unbounded {
                additions.push((2 * last + 1, Row::new(line, later)));
                total += 1;
            }
        }
    }
    let old = std::mem::take(&mut sheet.rows).into_iter().enumerate().map(|(index, row)| (2 * index + 1, row));
    let (before, after): (Vec<_>, Vec<_>) = additions.into_iter().partition(|(key, _)| key % 2 == 0);
    let mut rows: Vec<_> = before.into_iter().chain(old).chain(after).collect();
    rows.sort_by_key(|&(key, _)| key);
    sheet.rows = rows.into_iter().map(|(_, row)| row).collect();

    for line in lines.len().. {
        if total >= count {
            break;
        }
        let length = draw_length().min(count - total);
        sheet.rows.extend((1..=length).map(|stage| Row::new(line, stage)));
        total += length;
    }
}

/// Gives each member without types those of its line, or the line new ones.
pub fn give_types(sheet: &mut Sheet, elements: &[&str], habits: &Habits, random: &mut Random) {
    // Dealt from a shuffled deck, which spreads them more evenly than drawing each afresh.
    let mut deck = Vec::new();
    let mut deal = || {
        if deck.is_empty() {
            deck = match elements {
                [] => habits.types.iter().map(String::as_str).collect(),
                _ => elements.to_vec(),
            };
            deck.shuffle(random);
        }
        let first = deck.pop().unwrap_or_default();
        match elements.choose(random).filter(|&&second| second != first) {
            Some(second) if random.random_bool(2.0 * TWO_ELEMENTS) => format!("{first}/{second}"),
            _ => first.to_owned(),
        }
    };
    for rows in sheet.lines() {
        let own = |row: &usize| sheet.rows[*row].place.as_ref().map(|place| &place.types).filter(|own| !own.is_empty());
        let mut types = rows.iter().find_map(own).cloned().unwrap_or_else(&mut deal);
        for row in rows {
            let Some(Place { types: own, .. }) = &mut sheet.rows[row].place else { continue };
            if own.is_empty() { own.clone_from(&types) } else { types.clone_from(own) }
        }
    }
}

/// Drops the new rows that got no name and fills the blank cells. Gives the number of `evolves_from` cells mended.
pub fn complete_cells(sheet: &mut Sheet, trained: &Trained) -> usize {
    sheet.rows.retain(|row| !row.cells.is_empty());
    let highest = |column| {
        let numbers = sheet.members().filter_map(|(row, _)| whole(sheet.cell(row, column)));
        numbers.max().map_or(0, u64::from)
    };
    let (mut last_number, mut last_line, mut mended) = (highest(Column::Number), highest(Column::Line), 0);
    let labelled = sheet.members().map(|(row, place)| (place.line, sheet.cell(row, Column::Line).to_owned()));
    let mut labels: HashMap<_, _> = labelled.filter(|(_, label)| !label.is_empty()).collect();
    let names: HashSet<_> =
        sheet.members().map(|(row, _)| spelling::normalize(sheet.cell(row, Column::Name))).collect();
    let is_gone = |name: &str| {
        let mut real = trained.names().iter().chain(trained.reserved().iter());
        let text = trained.alphabet().spell(name);
        // A cell that says more than a name, such as `Leafox (level 16)`, is the user's own text.
        let is_plain = name.chars().all(|letter| letter.is_alphabetic() || " -'".contains(letter));
        let mentions_one = || name.split(' ').chain([name]).any(|word| names.contains(&spelling::normalize(word)));
        is_plain && !mentions_one() && !real.any(|real| real == text)
    };

    for (row, parent) in sheet.parents().into_iter().enumerate() {
        let Some(place) = sheet.rows[row].place.clone() else { continue };
        if sheet.cell(row, Column::Number).is_empty() {
            last_number += 1;
            sheet.set(row, Column::Number, &last_number.to_string());
        }
        let label = labels.entry(place.line).or_insert_with(|| {
            last_line += 1;
            last_line.to_string()
        });
        let parent = parent.map(|parent| sheet.cell(parent, Column::Name).to_owned()).unwrap_or_default();
        let written = sheet.cell(row, Column::EvolvesFrom);
        if !parent.is_empty() && !written.is_empty() && is_gone(written) {
            sheet.set(row, Column::EvolvesFrom, &parent);
            mended += 1;
        }
        if sheet.cell(row, Column::Types).is_empty() && sheet.written_types(row).is_empty() {
            sheet.set_types(row, &place.types);
        }
        let stage = place.stage.to_string();
        for (column, text) in [(Column::Line, &*label), (Column::Stage, &stage), (Column::EvolvesFrom, &parent)] {
            if sheet.cell(row, column).is_empty() && !text.is_empty() {
                sheet.set(row, column, text);
            }
        }
    }
    mended
}
