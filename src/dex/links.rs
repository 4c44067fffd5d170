//! What the `evolves_from` cells of a sheet refer to.

use foldhash::HashMap;

use super::{
    offers, official,
    sheet::{Column, Sheet},
};
use crate::{lexicon, pokedex::Species, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Blank,
    /// By its name or its number.
    Row(usize),
    /// By a name that it no longer has.
    Former(usize),
    /// A real one that has no row.
    Species(&'static Species),
    /// The maker's own text, such as `Thunder Stone`, or a mistake.
    Unknown,
}

/// The link of each row of `sheet`, of which only `members` count.
pub fn resolve(sheet: &Sheet, members: &[usize]) -> Vec<Link> {
    let mut links = vec![Link::Blank; sheet.rows.len()];
    let mut by_name = HashMap::default();
    let mut by_line_and_name = HashMap::default();
    let mut by_number = HashMap::default();
    let mut by_former_name = HashMap::default();
    // In reverse, so that the first of two rows with one name stands.
    for &row in members.iter().rev() {
        by_name.insert(sheet.key(row, Column::Name), row);
        by_line_and_name.insert((sheet.key(row, Column::Line), sheet.key(row, Column::Name)), row);
        by_number.extend(text::whole_number(sheet.cell(row, Column::Number)).map(|number| (number, row)));
        by_former_name.extend(offers::offered(sheet, row).map(|name| (text::normalize(name), row)));
    }
    by_name.remove("");

    for &row in members {
        let cell = sheet.key(row, Column::EvolvesFrom);
        if cell.is_empty() {
            continue;
        }
        let by_its_number = || by_number.get(&text::whole_number(&cell)?);
        // As in `Leafox (level 16)`.
        let by_mention = || cell.split([' ', ',']).find_map(|word| by_name.get(word));
        // Of two rows with one name, that of its own line is meant.
        let by_its_name = by_line_and_name.get(&(sheet.key(row, Column::Line), cell.clone())).or(by_name.get(&cell));
        let found = (by_its_name.or_else(by_its_number).copied().map(Link::Row))
            .or_else(|| official::find(&cell).map(Link::Species))
            .or_else(|| by_former_name.get(&cell).copied().map(Link::Former))
            .or_else(|| by_mention().copied().map(Link::Row));
        links[row] = found.filter(|&link| link != Link::Row(row) && link != Link::Former(row)).unwrap_or(Link::Unknown);
    }
    adopt_orphans(sheet, members, &mut links);
    links
}

/// A name that no row has was most likely blanked: it goes to the first blank row of the family that is one stage earlier.
fn adopt_orphans(sheet: &Sheet, members: &[usize], links: &mut [Link]) {
    let mut families = HashMap::<(String, usize), Vec<usize>>::default();
    let mut first_row = 0;
    for &row in members {
        // Without labels, a family runs from one row that has no parent to the next.
        if links[row] == Link::Blank {
            first_row = row;
        }
        let label = sheet.key(row, Column::Line);
        let start = if label.is_empty() { first_row } else { 0 };
        families.entry((label, start)).or_default().push(row);
    }

    let stage = |row| text::whole_number(sheet.cell(row, Column::Stage));
    for family in families.values() {
        let mut blanks: Vec<_> =
            family.iter().copied().filter(|&row| sheet.cell(row, Column::Name).is_empty()).collect();
        let mut adopted = HashMap::default();
        for &row in family {
            let name = sheet.key(row, Column::EvolvesFrom);
            if links[row] != Link::Unknown || !could_be_name(&name) {
                continue;
            }
            let comes_before = |&blank: &usize| match (stage(blank), stage(row)) {
                (Some(earlier), Some(own)) => earlier.saturating_add(1) == own,
                _ => blank < row,
            };
            let next_blank = || blanks.iter().position(comes_before).map(|index| blanks.remove(index));
            links[row] = adopted.entry(name).or_insert_with(next_blank).map_or(Link::Unknown, Link::Former);
        }
    }
}

/// As opposed to the maker's own text, such as `Thunder Stone`, `trade` or `Level 16`.
fn could_be_name(cell: &str) -> bool {
    let is_plain = cell.chars().all(|letter| letter.is_alphabetic() || " -'".contains(letter));
    let mut words = cell.split([' ', '-']).filter(|word| !word.is_empty()).peekable();
    is_plain && words.peek().is_some() && !words.any(lexicon::is_english)
}

/// Puts the new name into each cell that had the former name of one of the `refilled` rows, and counts them. This is the
/// one case in which a cell that the maker wrote changes.
pub fn mend(sheet: &mut Sheet, links: &[Link], refilled: &[bool]) -> usize {
    let mut mended = 0;
    for (row, &link) in links.iter().enumerate() {
        if let Link::Former(parent) = link
            && refilled[parent]
        {
            let name = sheet.cell(parent, Column::Name).to_owned();
            sheet.set(row, Column::EvolvesFrom, &name);
            mended += 1;
        }
    }
    mended
}
