//! Rows of cells, from any format → entries.

use csv::StringRecord;

use super::{
    Hints, Listing,
    columns::{self, Choice, Row},
    header::{self, Fact},
    text,
};
use crate::{
    Result,
    error::Fault,
    limits,
    listing::{Entry, Spelling, Types},
    records,
};

/// What a spreadsheet shows for a formula that failed.
const CELL_ERRORS: [&str; 5] = ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!"];
const ROMAN: [&str; 12] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"];

/// Where rows come from, which decides how literally to take them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// Rows as people keep them: perhaps with titles, totals, markup, or cells escaped for a spreadsheet.
    Sheet,
    /// The fields of JSON records: the first row is a header, and every cell means what it says.
    Json,
}

/// Reads the rows that `next` puts into its argument; it gives each one's line.
pub fn read(
    mut next: impl FnMut(&mut StringRecord) -> Result<Option<usize>>,
    source: Source,
    hints: Hints,
    listing: &mut Listing,
) -> Result<()> {
    let mut top = Vec::new();
    let mut cells = StringRecord::new();
    while top.len() < columns::SAMPLE_ROWS
        && let Some(line) = next(&mut cells)?
    {
        if cells.len() > limits::COLUMNS {
            return Err(listing.error(line, Fault::TooManyColumns { limit: limits::COLUMNS }));
        }
        let row = Row { line, cells: cells.clone() };
        if row.filled() > 0 {
            top.push(row);
        }
    }
    let Some(first) = top.first() else { return Ok(()) };
    let has_header = source == Source::Json;
    let choice = columns::choose(&top, has_header, hints).map_err(|fault| listing.error(first.line, fault))?;
    let titles = &top[..choice.header.unwrap_or(choice.body)];
    for row in titles {
        listing.skip(row.line, &row.cells.iter().collect::<Vec<_>>().join(" "));
    }

    let mut layout = Layout::new(&top, &choice, source);
    listing.notes.push(layout.note());
    for row in &top[choice.body..] {
        layout.add(row.line, &row.cells, hints, listing)?;
    }
    while let Some(line) = next(&mut cells)? {
        layout.add(line, &cells, hints, listing)?;
    }
    Ok(())
}

/// What the columns of a table mean.
struct Layout {
    source: Source,
    /// Empty if there is none.
    header: StringRecord,
    /// The name column; none for every cell.
    column: Option<usize>,
    facts: Vec<(usize, Fact)>,
    /// The table is the output of `clean`, with the training spelling in its first column.
    has_text: bool,
    /// Most names follow a number, as in `#004 Charmander`.
    is_numbered: bool,
    /// The types of the current row, kept here to spare an allocation for each.
    types: Types,
}

impl Layout {
    fn new(top: &[Row], choice: &Choice, source: Source) -> Self {
        let header = choice.header.map(|header| top[header].cells.clone()).unwrap_or_default();
        let body = &top[choice.body..];
        let facts =
            header.iter().enumerate().filter_map(|(column, title)| Some((column, header::fact(title)?))).collect();
        let has_text = choice.column == Some(1) && columns::is_own_output(&header, body);
        let is_numbered = !has_text && choice.column.is_some_and(|column| is_mostly_numbered(body, column));
        Self { source, header, column: choice.column, facts, has_text, is_numbered, types: Types::default() }
    }

    /// Tells the user where the names were taken from.
    fn note(&self) -> String {
        let Some(column) = self.column else { return "took every cell".into() };
        let title = self.header.get(column).unwrap_or_default().trim();
        if title.is_empty() {
            return format!("took column {}", column + 1);
        }
        match self.source {
            Source::Sheet => format!("took column {title:?}"),
            Source::Json => format!("took field {title:?}"),
        }
    }

    /// Adds the entries of one row to `listing`.
    fn add(&mut self, line: usize, cells: &StringRecord, hints: Hints, listing: &mut Listing) -> Result<()> {
        let is_json = self.source == Source::Json;
        let cell = |column| {
            let cell = cells.get(column).unwrap_or_default().trim();
            if is_json { cell } else { records::unescape_formula(cell) }
        };
        let Some(column) = self.column else {
            for name in (0..cells.len()).map(cell).filter(|name| !name.is_empty()) {
                listing.push(line, &Entry { name, ..Entry::default() })?;
            }
            return Ok(());
        };
        let mut entry = Entry { name: cell(column), ..Entry::default() };
        if entry.name.is_empty() && cells.as_slice().trim().is_empty() {
            return Ok(());
        }
        if self.has_text {
            entry.text = cell(0);
        } else if !is_json {
            if self.is_clutter(cells, entry.name) {
                listing.skip(line, entry.name);
                return Ok(());
            }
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
                Fact::Types => self.types.push_cell(cell),
                Fact::EvolvesFrom if !limits::is_too_long(cell) => entry.evolves_from = cell,
                Fact::Url if is_json && cell.contains("/api/v2/pokemon") => listing.spelling = Spelling::Slugs,
                Fact::EvolvesFrom | Fact::Url | Fact::Concept => {}
            }
        }
        listing.push(line, &Entry { types: &self.types, ..entry })?;
        if (hints.needs_row)(entry.name) {
            // Among many numbers, such as stats, only the dex number or the first can say which species this is.
            let mut row = entry.id.map_or_else(|| cell(0).to_owned(), |id| id.to_string());
            for word in cells.iter().filter(|cell| cell.trim().parse::<f64>().is_err()) {
                row.push('\t');
                row.push_str(word);
            }
            listing.keep_row(row);
        }
        Ok(())
    }

    /// Whether a row is the header again, a failed formula or a total, and so no entry.
    fn is_clutter(&self, cells: &StringRecord, name: &str) -> bool {
        let is_total = name.eq_ignore_ascii_case("total") && cells.iter().any(|cell| cell.trim().is_empty());
        *cells == self.header || CELL_ERRORS.contains(&name) || is_total
    }
}

fn is_mostly_numbered(body: &[Row], column: usize) -> bool {
    let cells = body.iter().filter_map(|row| row.cells.get(column));
    let numbered = cells.filter(|cell| text::split_number(cell.trim()).is_some()).count();
    2 * numbered > body.len()
}

/// The number in `4`, `Gen 4` or `generation-iv`.
fn generation(cell: &str) -> Option<u32> {
    let last = cell.rsplit([' ', '-']).next()?;
    if let Ok(number) = last.parse() {
        return Some(number);
    }
    let index = ROMAN.iter().position(|roman| roman.eq_ignore_ascii_case(last))?;
    Some(index as u32 + 1)
}
