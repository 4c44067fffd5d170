//! Rows of cells, from any format → entries.

use csv::StringRecord;

use super::{
    Choice,
    columns::{self, Position},
    header::{self, Fact},
    list,
};
use crate::{
    Result,
    error::Fault,
    limits,
    listing::{Entry, Listing, Spelling, Types},
    read::{
        Hints,
        parse::{NextRow, Row, SAMPLE_ROWS},
    },
    records,
    text::{self, language},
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

/// The rows that guesses rest on.
pub fn first_rows(next: &mut NextRow, listing: &Listing) -> Result<Vec<Row>> {
    let mut top = Vec::new();
    let mut cells = StringRecord::new();
    while top.len() < SAMPLE_ROWS
        && let Some(line) = next(&mut cells)?
    {
        if cells.len() > limits::COLUMNS {
            return Err(listing.error(line, Fault::TooManyColumns { limit: limits::COLUMNS }));
        }
        top.extend(Some(Row { line, cells: cells.clone() }).filter(|row| row.filled() > 0));
    }
    Ok(top)
}

pub fn read(mut next: NextRow, source: Source, hints: Hints, listing: &mut Listing) -> Result<Choice> {
    let top = first_rows(&mut next, listing)?;
    let Some(first) = top.first() else { return Ok(Choice::default()) };
    let has_header = source == Source::Json;
    let position = columns::choose(&top, has_header, hints).map_err(|fault| listing.error(first.line, fault))?;
    let titles = &top[..position.header.unwrap_or(position.body)];
    for row in titles {
        listing.skip(row.line, &row.cells.iter().collect::<Vec<_>>().join(" "));
    }

    let mut layout = Layout::new(&top, &position, source, hints);
    for row in &top[position.body..] {
        layout.add(row.line, &row.cells, hints, listing)?;
    }
    let mut cells = StringRecord::new();
    while let Some(line) = next(&mut cells)? {
        layout.add(line, &cells, hints, listing)?;
    }
    if let Some((column, wanted)) = layout.language.as_ref().filter(|_| listing.names().is_empty()) {
        let known = top[position.body..].iter().map(|row| language::of_row(row.cell(*column)).into());
        let known = known.collect::<indexmap::IndexSet<_>>().into_iter().collect();
        return Err(crate::Error::UnknownLanguage { given: wanted.clone(), known });
    }
    let insist = position.column.map(|column| (column + 1).to_string());
    Ok(Choice { place: layout.place(), other_columns: position.others, insist, is_own_output: layout.has_text })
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
    /// Each cell holds several names.
    has_groups: bool,
    /// The column that has the language of each row, and the one that is wanted.
    language: Option<(usize, String)>,
    /// The types of the current row, kept here to spare an allocation for each.
    types: Types,
}

impl Layout {
    fn new(top: &[Row], position: &Position, source: Source, hints: Hints) -> Self {
        let header = position.header.map(|header| top[header].cells.clone()).unwrap_or_default();
        let body = &top[position.body..];
        let facts: Vec<_> =
            header.iter().enumerate().filter_map(|(column, title)| Some((column, header::fact(title)?))).collect();
        let has_text = position.column == Some(1) && columns::is_own_output(&header, body);
        let is_numbered = !has_text && position.column.is_some_and(|column| is_mostly_numbered(body, column));
        let is_group = |row: &Row| position.column.is_some_and(|column| columns::items(row.cell(column)).len() > 1);
        let has_groups = !has_text && (source == Source::Json || body.iter().any(is_group));
        let language = language_filter(&facts, body, hints.language);
        Self {
            source,
            header,
            column: position.column,
            facts,
            has_text,
            is_numbered,
            has_groups,
            language,
            types: Types::default(),
        }
    }

    fn place(&self) -> String {
        let Some(column) = self.column else { return "every cell".into() };
        let place = match (self.header.get(column).unwrap_or_default().trim(), self.source) {
            ("", _) => format!("column {}", column + 1),
            (title, Source::Sheet) => format!("column {title:?}"),
            (title, Source::Json) => format!("field {title:?}"),
        };
        match &self.language {
            Some((_, language)) => format!("{place}, in the rows of language {language}"),
            None => place,
        }
    }

    /// Adds the entries of one row to `listing`.
    fn add(&mut self, line: usize, cells: &StringRecord, hints: Hints, listing: &mut Listing) -> Result<()> {
        let is_json = self.source == Source::Json;
        let cell = |column| {
            let cell = cells.get(column).unwrap_or_default().trim();
            if is_json { cell } else { records::unescape_formula(cell) }
        };
        if self.language.as_ref().is_some_and(|(column, wanted)| !language::is_that_of_row(wanted, cell(*column))) {
            return Ok(());
        }
        let Some(column) = self.column else {
            for name in (0..cells.len()).map(cell).flat_map(columns::items).filter(|name| !name.is_empty()) {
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
            entry.name = list::without_markup(entry.name);
        }
        if self.is_numbered {
            entry.name = list::split_number(entry.name).map_or(entry.name, |(_, name)| name);
        }
        self.types.clear();
        for &(column, fact) in &self.facts {
            let cell = cell(column);
            match fact {
                Fact::Id => entry.id = entry.id.or(text::whole_number(cell)),
                Fact::Generation => entry.generation = generation(cell),
                Fact::Types => self.types.push_cell(cell),
                Fact::EvolvesFrom if !limits::is_too_long(cell) => entry.evolves_from = cell,
                Fact::Url if is_json && cell.contains("/api/v2/pokemon") => listing.spelling = Spelling::Slugs,
                Fact::EvolvesFrom | Fact::Url | Fact::Concept | Fact::Language => {}
            }
        }
        if self.has_groups
            && let names @ [_, _, ..] = &columns::items(entry.name)[..]
        {
            return names.iter().try_for_each(|name| listing.push(line, &Entry { name, types: &self.types, ..entry }));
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

/// The column of languages and the one to keep. Unless one is `asked` for, English is kept only where rows are
/// translations of each other, which share an ID. Elsewhere a language is just where a name comes from.
fn language_filter(facts: &[(usize, Fact)], body: &[Row], asked: Option<&str>) -> Option<(usize, String)> {
    let &(column, _) = facts.iter().find(|&&(_, fact)| fact == Fact::Language)?;
    let languages = body.iter().map(|row| row.cell(column)).collect::<foldhash::HashSet<_>>();
    let ids = body.iter().filter_map(|row| text::whole_number(row.cell(0))).collect::<foldhash::HashSet<_>>();
    let are_translations = column > 0 && languages.len() > 1 && (1..=body.len() * 2 / 3).contains(&ids.len());
    asked.or(are_translations.then_some(language::ENGLISH)).map(|wanted| (column, wanted.into()))
}

fn is_mostly_numbered(body: &[Row], column: usize) -> bool {
    let cells = body.iter().filter_map(|row| row.cells.get(column));
    let numbered = cells.filter(|cell| list::split_number(cell.trim()).is_some()).count();
    2 * numbered > body.len()
}

/// The number in `4`, `Gen 4` or `generation-iv`.
fn generation(cell: &str) -> Option<u32> {
    let last = cell.rsplit([' ', '-']).next()?;
    if let Some(number) = text::whole_number(last) {
        return Some(number);
    }
    let index = ROMAN.iter().position(|roman| roman.eq_ignore_ascii_case(last))?;
    Some(index as u32 + 1)
}

#[cfg(test)]
mod tests {
    use crate::read::names_in;

    #[test]
    fn names_are_found_wherever_a_table_has_them() {
        for text in [
            "ZOR     1.2   1\nQUIL    0.8   2\n",
            "\"ZOR\",\"Keeps the tides.\"\n\"QUIL\",\"Guards the harvest.\"\n",
            "id,local_language_id,name\n1,5,Zeur\n1,9,ZOR\n2,5,Quille\n2,9,QUIL\n",
            "name,language\nZOR,French\nQUIL,English\n",
        ] {
            assert_eq!(names_in("a.txt", text), "ZOR|QUIL", "{text}");
        }
        assert_eq!(
            names_in("a.txt", "North|4|Aa,Bb,Cc,Dd,Ee,Ff\nSouth|5|Gg,Hh,Ii,Jj,Kk,Ll,Mm\n").split('|').count(),
            13
        );
    }
}
