//! Rows of cells, from any format → entries.

use csv::StringRecord;

use super::{
    Hints, Listing, Spelling,
    columns::{self, Row},
    header::{self, Fact},
    text,
};
use crate::{Result, corpus::Entry, limits, records};

const CELL_ERRORS: [&str; 5] = ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!"];
const ROMAN: [&str; 12] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"];

/// Reads the rows that `next` puts into its argument; it gives each one's line. `is_json` says that the first row is a
/// header, and that no cell was escaped for a spreadsheet.
pub fn read(
    mut next: impl FnMut(&mut StringRecord) -> Result<Option<usize>>,
    is_json: bool,
    hints: Hints,
    listing: &mut Listing,
) -> Result<()> {
    let (mut top, mut cells) = (Vec::new(), StringRecord::new());
    while top.len() < columns::SAMPLE_ROWS
        && let Some(line) = next(&mut cells)?
    {
        if cells.len() > limits::COLUMNS {
            return Err(listing.error(line, format!("has more than the limit of {} columns", limits::COLUMNS)));
        }
        top.extend(Some(Row { line, cells: cells.clone() }).filter(|row| row.filled() > 0));
    }
    let Some(first) = top.first() else { return Ok(()) };
    let choice = columns::choose(&top, is_json, hints).map_err(|problem| listing.error(first.line, problem))?;
    let (above, body) = top.split_at(choice.body);
    for row in &above[..choice.header.unwrap_or(choice.body)] {
        listing.skip(row.line, &row.cells.iter().collect::<Vec<_>>().join(" "));
    }

    let header = choice.header.map(|header| top[header].cells.clone()).unwrap_or_default();
    let is_numbered = |column| {
        2 * body.iter().filter_map(|row| text::split_number(row.cells.get(column)?.trim())).count() > body.len()
    };
    let has_text = choice.column == Some(1) && columns::is_own_output(&header, body);
    let mut layout = Layout {
        facts: header.iter().enumerate().filter_map(|(column, title)| Some((column, header::fact(title)?))).collect(),
        is_numbered: !has_text && choice.column.is_some_and(is_numbered),
        column: choice.column,
        header,
        has_text,
        is_json,
        types: String::new(),
    };
    listing.notes.push(
        match choice.column.map(|column| (column, layout.header.get(column).unwrap_or_default().trim())) {
            None => "took every cell".into(),
            Some((column, "")) => format!("took column {}", column + 1),
            Some((_, title)) => format!("took {} {title:?}", if is_json { "field" } else { "column" }),
        },
    );
    body.iter().try_for_each(|row| layout.add(row.line, &row.cells, hints, listing))?;
    while let Some(line) = next(&mut cells)? {
        layout.add(line, &cells, hints, listing)?;
    }
    Ok(())
}

struct Layout {
    header: StringRecord,
    column: Option<usize>,
    facts: Vec<(usize, Fact)>,
    has_text: bool,
    is_numbered: bool,
    is_json: bool,
    types: String,
}

impl Layout {
    fn add(&mut self, line: usize, cells: &StringRecord, hints: Hints, listing: &mut Listing) -> Result<()> {
        let cell = |column| {
            let cell = cells.get(column).unwrap_or_default().trim();
            if self.is_json { cell } else { records::from_text(cell) }
        };
        let Some(column) = self.column else {
            let mut names = (0..cells.len()).map(cell).filter(|name| !name.is_empty());
            return names.try_for_each(|name| listing.push(line, &Entry { name, ..Entry::default() }));
        };
        let mut entry = Entry { name: cell(column), ..Entry::default() };
        if entry.name.is_empty() && cells.as_slice().trim().is_empty() {
            return Ok(());
        }
        let is_total = || entry.name.eq_ignore_ascii_case("total") && cells.iter().any(|cell| cell.trim().is_empty());
        if !self.is_json && !self.has_text && (*cells == self.header || CELL_ERRORS.contains(&entry.name) || is_total())
        {
            listing.skip(line, entry.name);
            return Ok(());
        }
        if self.has_text {
            entry.text = cell(0);
        } else if !self.is_json {
            entry.name = text::without_markup(entry.name);
        }
        if self.is_numbered {
            entry.name = text::split_number(entry.name).map_or(entry.name, |(_, name)| name);
        }
        self.types.clear();
        for &(column, fact) in &self.facts {
            let cell = cell(column);
            match fact {
                Fact::Id => entry.id = entry.id.or(cell.trim_start_matches('#').parse().ok()),
                Fact::Generation => entry.generation = generation(cell),
                Fact::Types => push_types(cell, &mut self.types),
                Fact::EvolvesFrom if !limits::is_too_long(cell) => entry.evolves_from = cell,
                Fact::Url if self.is_json && cell.contains("/api/v2/pokemon") => listing.spelling = Spelling::Slugs,
                Fact::EvolvesFrom | Fact::Url => {}
            }
        }
        listing.push(line, &Entry { types: &self.types, ..entry })?;
        if (hints.needs_row)(entry.name) {
            // Among many numbers, such as stats, only the dex number or the first can say which species this is.
            let number = entry.id.map_or_else(|| cell(0).to_owned(), |id| id.to_string());
            let words = cells.iter().filter(|cell| cell.trim().parse::<f64>().is_err());
            listing.keep_row(words.fold(number, |row, cell| row + "\t" + cell));
        }
        Ok(())
    }
}

/// The number in `4`, `Gen 4` or `generation-iv`.
fn generation(cell: &str) -> Option<u32> {
    let last = cell.rsplit([' ', '-']).next()?;
    last.parse()
        .ok()
        .or_else(|| (1..).zip(ROMAN).find(|(_, roman)| roman.eq_ignore_ascii_case(last)).map(|(number, _)| number))
}

/// Appends the types in `Fire`, `GRASS,POISON` or `['ice', 'rock']`, in lower case and separated by `/`.
pub fn push_types(cell: &str, types: &mut String) {
    let is_blank = |word: &str| {
        word.len() < 2 || ["none", "null", "nan", "na"].iter().any(|blank| blank.eq_ignore_ascii_case(word))
    };
    for word in cell.split(|letter: char| !letter.is_alphabetic()).filter(|word| !is_blank(word)).take(4) {
        if !types.is_empty() {
            types.push('/');
        }
        if word.is_ascii() {
            types.extend(word.bytes().map(|byte| byte.to_ascii_lowercase() as char));
        } else {
            *types += &word.to_lowercase();
        }
    }
}
