//! Finds the header and the name column in the first rows of a table.

use std::cmp::Reverse;

use csv::StringRecord;
use foldhash::HashSet;

use super::{
    header::{self, Rank},
    list,
};
use crate::{
    error::{Column, Fault},
    limits,
    listing::Entry,
    read::{
        Hints, looks,
        parse::{Row, json::MEMBER_SEPARATOR},
    },
    records,
    text::{self, language},
};

// These numbers are all rules of thumb.
/// How many rows of titles may stand above a header.
pub const TITLE_ROWS: usize = 30;
/// A number below this is no year, and so no title.
const FIRST_YEAR: u16 = 1000;
/// How many values for the column hint a message suggests.
pub const MOST_SUGGESTIONS: usize = 20;
/// How much of a cell a message shows.
const EXAMPLE_CHARS: usize = 30;

/// A column with this many names in each cell is a rival even to one headed `Name`.
const GROUP_SIZE: usize = 5;

/// Where the names are.
pub struct Position {
    /// The index of the header among the rows.
    pub header: Option<usize>,
    /// The index of the first row of names.
    pub body: usize,
    /// None for every cell.
    pub column: Option<usize>,
    /// The other columns of text.
    pub others: Vec<Column>,
}

/// The index of the first row that is about as full as the table, and so no title.
fn first_full_row(rows: &[Row]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(Row::filled).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() / 2).copied().unwrap_or_default();
    let is_title = |row: &Row| (row.filled() == 1 && usual > 1) || 2 * row.filled() < usual;
    rows.iter().take(TITLE_ROWS).position(|row| !is_title(row)).unwrap_or(0)
}

/// The row that has a cell like `Name`.
pub fn named_header(rows: &[Row], language: Option<&str>) -> Option<usize> {
    let first = first_full_row(rows);
    let mut candidates = Vec::new();
    for (index, row) in rows.iter().enumerate().take(TITLE_ROWS) {
        let ranks = row.cells.iter().take(limits::COLUMNS).filter_map(|cell| header::rank(cell, language));
        let Some(rank) = ranks.min() else { continue };
        // Further down, a word like `Monster` is somebody's name rather than a header.
        // So is `German` beside numbers.
        let has_figures =
            row.cells.iter().any(|cell| cell.trim().parse::<u16>().is_ok_and(|number| number < FIRST_YEAR));
        if (index == first && (!has_figures || rank <= Rank::Subject)) || rank <= Rank::Name {
            candidates.push(HeaderCandidate { is_title: index < first, rank, filled: Reverse(row.filled()), index });
        }
    }
    candidates.into_iter().min().map(|best| best.index)
}

/// The row with a cell like `Name`, if it has other cells as well.
pub fn split_header(rows: &[Row], language: Option<&str>) -> Option<usize> {
    named_header(rows, language).filter(|&header| rows[header].cells.len() > 1)
}

/// The names in a cell: mostly one, but an array or a long run of commas holds several.
pub fn items(cell: &str) -> Vec<&str> {
    let packed = looks::packed_names(cell);
    if packed.is_empty() { cell.split(MEMBER_SEPARATOR).map(str::trim).collect() } else { packed }
}

/// A row that could be the header. The least is the best: no title, then the surest, the fullest, the first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HeaderCandidate {
    is_title: bool,
    rank: Rank,
    filled: Reverse<usize>,
    index: usize,
}

/// Chooses the name column, or says why it cannot. With `has_header`, the first row is known to be one.
pub fn choose(rows: &[Row], has_header: bool, hints: Hints) -> Result<Position, Fault> {
    let header = if has_header { Some(0) } else { find_header(rows, hints) };
    let body = match header {
        Some(header) => header + 1,
        None => first_full_row(rows),
    };
    let sample = Sample {
        header: header.map(|header| &rows[header]),
        body: &rows[body..],
        width: rows.iter().map(|row| row.cells.len()).max().unwrap_or_default(),
    };
    let column = match hints.column {
        Some(asked) => sample.asked_column(asked.trim())?,
        None => Some(sample.guess_column(hints)?),
    };
    let is_other = |&other: &usize| Some(other) != column && sample.profile(other, hints).could_be_names();
    Ok(Position { header, body, column, others: sample.suggest((0..sample.width).filter(is_other)) })
}

/// The row with the title asked for, or else with one like `Name`, or else a first row unlike the rest.
fn find_header(rows: &[Row], hints: Hints) -> Option<usize> {
    if let Some(asked) = hints.column.map(str::trim)
        && asked.parse::<usize>().is_err()
    {
        let has_title = |row: &Row| row.cells.iter().any(|cell| is_same_title(cell, asked));
        if let Some(index) = rows.iter().take(TITLE_ROWS).position(has_title) {
            return Some(index);
        }
    }
    if let Some(index) = named_header(rows, hints.language) {
        return Some(index);
    }
    let first = first_full_row(rows);
    looks_like_header(&rows[first..], hints).then_some(first)
}

fn is_same_title(title: &str, asked: &str) -> bool {
    text::normalize(title) == text::normalize(asked)
}

/// The first rows of a table, without its titles.
struct Sample<'a> {
    header: Option<&'a Row>,
    body: &'a [Row],
    width: usize,
}

/// What the title and the cells of a column say about it.
struct Profile {
    column: usize,
    rank: Option<Rank>,
    is_fact: bool,
    /// Most cells look like names.
    is_text: bool,
    /// Over 70% of the rows differ here, as names do and types do not. A rule of thumb.
    is_varied: bool,
    /// How many cells are species, if most are; otherwise 0.
    species: usize,
    /// How many different names it has.
    distinct: usize,
}

impl Profile {
    fn could_be_names(&self) -> bool {
        self.is_text && self.is_varied
    }
}

impl Sample<'_> {
    fn title(&self, column: usize) -> &str {
        self.header.map_or("", |header| header.cell(column))
    }

    fn filled_cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.body.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// The column with the title or number `asked`; none for `all`.
    fn asked_column(&self, asked: &str) -> Result<Option<usize>, Fault> {
        if let Some(column) = (0..self.width).find(|&column| is_same_title(self.title(column), asked)) {
            return Ok(Some(column));
        }
        if let Ok(number) = asked.parse::<usize>()
            && (1..=self.width).contains(&number)
        {
            return Ok(Some(number - 1));
        }
        if asked == "all" {
            return Ok(None);
        }
        Err(Fault::NoSuchColumn { asked: asked.into(), columns: self.suggest(0..self.width) })
    }

    /// The one column that looks most like names.
    fn guess_column(&self, hints: Hints) -> Result<usize, Fault> {
        let mut candidates: Vec<_> = (0..self.width).map(|column| self.profile(column, hints)).collect();
        let most_species = candidates.iter().map(|profile| profile.species).max().unwrap_or(0);
        // A column headed `Name` is the one, whatever it holds; the check will tell.
        candidates.retain(|profile| {
            profile.is_text || (profile.distinct > 0 && profile.rank.is_some_and(|rank| rank <= Rank::Name))
        });
        let has_varied_rival = candidates.iter().any(|profile| profile.is_varied && profile.rank.is_some());
        // A vague title counts for nothing over a column that keeps repeating.
        for profile in candidates.iter_mut().filter(|profile| !profile.is_varied && has_varied_rival) {
            profile.rank = profile.rank.filter(|&rank| rank < Rank::Thing);
        }
        let best_rank = candidates.iter().filter_map(|profile| profile.rank).min();
        let listed = |profiles: &[Profile]| self.suggest(profiles.iter().map(|profile| profile.column));

        if let Some(language) = hints.language.filter(|&language| language != language::ENGLISH)
            && best_rank != Some(Rank::NameInLanguage)
            && candidates.iter().any(|profile| profile.rank == Some(Rank::OtherLanguage))
        {
            return Err(Fault::NoSuchLanguage { language: language.into(), columns: listed(&candidates) });
        }

        // Where each row is a group, its names are in the column that has several.
        let is_sure = best_rank.is_some_and(|rank| rank <= Rank::Language);
        let least = if is_sure { GROUP_SIZE * self.body.len() } else { self.body.len() + 1 };
        let is_group = |profile: &Profile| profile.could_be_names() && !profile.is_fact && profile.distinct >= least;
        if most_species == 0 && candidates.iter().any(is_group) {
            let is_titled_group = |profile: &Profile| is_group(profile) && profile.rank == best_rank;
            let is_ambiguous = is_sure && !candidates.iter().any(is_titled_group);
            candidates.retain(|profile| is_group(profile) || (is_ambiguous && profile.rank == best_rank));
            return match &candidates[..] {
                [only] => Ok(only.column),
                _ => Err(Fault::SeveralColumns { columns: listed(&candidates) }),
            };
        }

        // A clear title counts for more than species in the cells, and those for more than a vague title.
        if best_rank.is_some_and(|rank| rank <= Rank::Language || most_species == 0) {
            candidates.retain(|profile| profile.rank == best_rank);
        } else if most_species > 0 {
            candidates.retain(|profile| profile.species == most_species);
        } else {
            candidates.retain(|profile| !profile.is_fact);
        }
        prefer(&mut candidates, |profile| profile.species > 0);
        prefer(&mut candidates, |profile| profile.is_varied);

        match &candidates[..] {
            [only] => Ok(only.column),
            [] => Err(Fault::NoTextColumn),
            _ => Err(Fault::SeveralColumns { columns: listed(&candidates) }),
        }
    }

    fn profile(&self, column: usize, hints: Hints) -> Profile {
        let cells: Vec<_> = self.filled_cells(column).flat_map(items).map(list::without_markup).collect();
        let words = cells.iter().filter(|cell| looks::is_name(cell)).count();
        let species = cells.iter().filter(|cell| (hints.is_species)(cell)).count();
        let distinct = cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).collect::<HashSet<_>>().len();
        Profile {
            column,
            rank: header::rank(self.title(column), hints.language),
            is_fact: header::fact(self.title(column)).is_some(),
            is_text: 2 * words > cells.len(),
            is_varied: 10 * distinct > 7 * self.body.len().max(cells.len()),
            distinct,
            species: if 2 * species > self.body.len() { species } else { 0 },
        }
    }

    /// Lists `columns` for a message, each by its title or number and with an example.
    fn suggest(&self, columns: impl Iterator<Item = usize>) -> Vec<Column> {
        let mut suggestions = Vec::new();
        for column in columns.take(MOST_SUGGESTIONS) {
            let first_cell = self.filled_cells(column).next().unwrap_or_default();
            let example: String = items(first_cell)[0].chars().take(EXAMPLE_CHARS).collect();
            suggestions.push(Column { number: column + 1, title: self.title(column).into(), example });
        }
        suggestions
    }
}

/// Breaks a tie: keeps the candidates that pass the test, unless none does.
fn prefer(candidates: &mut Vec<Profile>, test: fn(&Profile) -> bool) {
    if candidates.iter().any(test) {
        candidates.retain(test);
    }
}

/// Whether the first row differs in kind from the rest: words above numbers, or above species.
fn looks_like_header(rows: &[Row], hints: Hints) -> bool {
    let [first, body @ ..] = rows else { return false };
    let is_number =
        |cell: &str| cell.contains(|letter: char| letter.is_ascii_digit()) && !cell.contains(char::is_alphabetic);
    let heads_numbers = |(column, title): (usize, &str)| {
        let numbers = body.iter().filter(|row| is_number(row.cell(column)));
        !title.trim().is_empty() && 2 * numbers.count() > body.len()
    };
    // `Stage 1`, `Stage 2`, …
    let counts_up =
        first.cells.len() > 1 && (1..).zip(&first.cells).all(|(nth, cell)| cell.trim().ends_with(&format!(" {nth}")));
    let has_titles = counts_up
        || first.cells.iter().any(|cell| header::fact(cell).is_some())
        || first.cells.iter().enumerate().any(heads_numbers);
    let is_data = |cell: &str| is_number(cell) || (hints.is_species)(cell);
    has_titles && !first.cells.iter().any(is_data)
}

/// Whether this is the output of `clean`, whose `text` is a training spelling already.
pub fn is_own_output(header: &StringRecord, body: &[Row]) -> bool {
    let is_clean = |row: &Row| {
        let text = records::unescape_formula(row.cell(0));
        text::normalize(text) == text
    };
    header.iter().take(2).eq(["text", "name"])
        && header.iter().all(|field| Entry::FIELDS.contains(&field))
        && body.iter().all(is_clean)
}

/// Whether a column was `asked` for by its title, and not by a number or a keyword.
#[cfg(feature = "workbooks")]
pub fn is_title(asked: &str) -> bool {
    asked.parse::<usize>().is_err() && !["all", "line"].contains(&asked)
}
