//! Finds the header and the name column in the first rows of a table.

use csv::StringRecord;
use foldhash::HashSet;

use super::{
    Hints,
    header::{self, Rank},
};
use crate::{limits, records, spelling};

pub const SAMPLE_ROWS: usize = 200;
/// How many rows of titles may stand above a header.
const TITLE_ROWS: usize = 30;

pub struct Row {
    pub line: usize,
    pub cells: StringRecord,
}

impl Row {
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }
}

/// Where the names are.
pub struct Choice {
    /// The index of the header among the rows.
    pub header: Option<usize>,
    /// The index of the first row of names.
    pub body: usize,
    /// None for every cell.
    pub column: Option<usize>,
}

/// The index of the first row that is about as full as the table, and so no title.
fn first_full_row(rows: &[Row]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(Row::filled).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() / 2).copied().unwrap_or_default();
    let is_title = |row: &Row| row.filled() == 1 && usual > 1 || 2 * row.filled() < usual;
    rows.iter().take(TITLE_ROWS).position(|row| !is_title(row)).unwrap_or(0)
}

/// The row that has a cell like `Name`.
pub fn named_header(rows: &[Row], language: Option<&str>) -> Option<usize> {
    let first = first_full_row(rows);
    let ranked = rows.iter().enumerate().take(TITLE_ROWS).filter_map(|(index, row)| {
        let rank = row.cells.iter().take(limits::COLUMNS).filter_map(|cell| header::rank(cell, language)).min()?;
        // Further down, a word like `Monster` is somebody's name rather than a header.
        (index == first || rank <= Rank::Name).then_some((index < first, rank, usize::MAX - row.filled(), index))
    });
    ranked.min().map(|(.., index)| index)
}

struct Profile {
    is_text: bool,
    is_varied: bool,
    species: usize,
}

fn profile(body: &[Row], column: usize, hints: Hints) -> Profile {
    let cells: Vec<_> = body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
    let is_word =
        |cell: &str| cell.contains(char::is_alphabetic) && !limits::is_too_long(cell) && !cell.contains("://");
    let species = cells.iter().filter(|cell| (hints.is_species)(cell)).count();
    Profile {
        is_text: 2 * cells.iter().filter(|cell| is_word(cell)).count() > cells.len(),
        is_varied: 10 * cells.iter().collect::<HashSet<_>>().len() > 7 * body.len(),
        species: if 2 * species > body.len() { species } else { 0 },
    }
}

/// Chooses the name column, or says why it cannot. With `has_header`, the first row is known to be one.
pub fn choose(rows: &[Row], has_header: bool, hints: Hints) -> Result<Choice, String> {
    let first = if has_header { 0 } else { first_full_row(rows) };
    let asked = hints.column.map(str::trim);
    let is_asked = |cell: &str| asked.is_some_and(|asked| spelling::normalize(cell) == spelling::normalize(asked));
    let is_label = asked.is_some_and(|asked| asked.parse::<usize>().is_err());
    let labelled = rows.iter().take(TITLE_ROWS).position(|row| is_label && row.cells.iter().any(is_asked));
    let header = match has_header {
        true => Some(0),
        false => labelled
            .or_else(|| named_header(rows, hints.language))
            .or_else(|| looks_like_header(&rows[first..], hints).then_some(first)),
    };
    let body = header.map_or(first, |header| header + 1);
    let choice = |column| Ok(Choice { header, body, column });
    let title = |column| header.map_or("", |header| rows[header].cell(column));
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
    let list = |columns: &[usize]| {
        let describe = |&column: &usize| {
            let example =
                rows[body..].iter().map(|row| row.cell(column)).find(|cell| !cell.is_empty()).unwrap_or_default();
            let label =
                if title(column).is_empty() { (column + 1).to_string() } else { format!("{:?}", title(column)) };
            format!("{label} ({}, …)", example.chars().take(30).collect::<String>())
        };
        columns.iter().take(20).map(describe).collect::<Vec<_>>().join(", ")
    };

    if let Some(asked) = asked {
        let numbered =
            || asked.parse::<usize>().ok().filter(|number| (1..=width).contains(number)).map(|number| number - 1);
        return match (0..width).find(|&column| is_asked(title(column))).or_else(numbered) {
            Some(column) => choice(Some(column)),
            None if asked == "all" => choice(None),
            None => Err(format!("has no column {asked:?}; give --column one of {}", list(&Vec::from_iter(0..width)))),
        };
    }

    let profiles: Vec<_> = (0..width).map(|column| profile(&rows[body..], column, hints)).collect();
    let textual: Vec<_> = (0..width).filter(|&column| profiles[column].is_text).collect();
    let rank = |column: usize| header::rank(title(column), hints.language);
    let best = textual.iter().filter_map(|&column| rank(column)).min();
    let having =
        |keep: &dyn Fn(usize) -> bool| textual.iter().copied().filter(|&column| keep(column)).collect::<Vec<_>>();
    let translated = having(&|column| rank(column) == Some(Rank::OtherLanguage));
    if let Some(language) = hints.language.filter(|&language| language != crate::language::ENGLISH)
        && best != Some(Rank::NameInLanguage)
        && !translated.is_empty()
    {
        return Err(format!("has no names in --language {language}; give --column one of {}", list(&textual)));
    }

    let is_fact = |column| header::fact(title(column)).is_some();
    let most_species = profiles.iter().map(|profile| profile.species).max().filter(|&most| most > 0);
    let mut candidates = match best {
        Some(best) if best <= Rank::Language || most_species.is_none() => having(&|column| rank(column) == Some(best)),
        _ if most_species.is_some() => having(&|column| Some(profiles[column].species) == most_species),
        _ => having(&|column| !is_fact(column)),
    };
    for preferred in [&|column: usize| profiles[column].species > 0, &|column: usize| profiles[column].is_varied]
        as [&dyn Fn(usize) -> bool; 2]
    {
        if candidates.iter().any(|&column| preferred(column)) {
            candidates.retain(|&column| preferred(column));
        }
    }
    match candidates[..] {
        [column] => choice(Some(column)),
        [] => Err("holds no names: no column has words in it".into()),
        _ => Err(format!(
            "the names could be in several columns; give --column one of {}, or `all` for every cell, or `line` for whole lines",
            list(&candidates)
        )),
    }
}

/// Whether the first row differs in kind from the rest: words above numbers, or above species.
fn looks_like_header(rows: &[Row], hints: Hints) -> bool {
    let [first, body @ ..] = rows else { return false };
    let is_number =
        |cell: &str| cell.contains(|letter: char| letter.is_ascii_digit()) && !cell.contains(char::is_alphabetic);
    let heads_numbers = |(column, cell): (usize, &str)| {
        !cell.trim().is_empty() && 2 * body.iter().filter(|row| is_number(row.cell(column))).count() > body.len()
    };
    let counts_up =
        first.cells.len() > 1 && (1..).zip(&first.cells).all(|(nth, cell)| cell.trim().ends_with(&format!(" {nth}")));
    let says_so = counts_up
        || first.cells.iter().any(|cell| header::fact(cell).is_some())
        || first.cells.iter().enumerate().any(heads_numbers);
    says_so && !first.cells.iter().any(|cell| is_number(cell) || (hints.is_species)(cell))
}

/// Whether this is the output of `clean`, whose `text` is a training spelling already.
pub fn is_own_output(header: &StringRecord, body: &[Row]) -> bool {
    let is_clean = |row: &Row| spelling::normalize(records::from_text(row.cell(0))) == records::from_text(row.cell(0));
    header.iter().take(2).eq(["text", "name"])
        && header.iter().all(|field| crate::corpus::FIELDS.contains(&field))
        && body.iter().all(is_clean)
}
