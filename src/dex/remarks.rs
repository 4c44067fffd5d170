//! What in a finished sheet would hurt the game, by row.

use std::fmt;

use foldhash::HashMap;

use super::{
    links::Link,
    official,
    sheet::{Column, Sheet},
};
use crate::{
    listing::Types,
    model::Trained,
    score::{Inspector, Problem},
};

/// Something that the maker should know about one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// As a spreadsheet numbers it, the header included.
    pub row: usize,
    /// The name in that row.
    pub name: String,
    /// What is the matter.
    pub matter: Matter,
}

/// What a [`Remark`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Matter {
    /// The name itself.
    Name(Problem),
    /// An earlier `row` has the same name.
    Duplicate { row: usize },
    /// A type is none of the game's.
    UnknownType { given: String },
    /// The `evolves_from` cell names neither a row nor a real species.
    MissingParent { given: String },

    /// A cell would be misread by Essentials, so the export has `written` in its place, or nothing if that is empty.
    Unwritable { field: &'static str, given: String, written: String },
    /// The game's file has another value for `field`, and keeps it.
    Overruled { field: &'static str },
    /// An earlier branch has a method that would always come first.
    Unreachable { method: String },
    /// The species that it evolves from has the section `id`, which is not ours to change and needs `evolution`.
    AddToParent { id: String, evolution: String },
    /// It is a real species that the game lacks, so nothing evolves into it.
    NotInGame,
}

impl fmt::Display for Matter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(problem) => problem.fmt(f),
            Self::Duplicate { row } => write!(f, "the name is a duplicate of row {row}"),
            Self::UnknownType { given } => {
                write!(f, "unknown type {:?}, which no export will hold", given.to_uppercase())
            }
            Self::MissingParent { given } => write!(f, "its parent {given:?} is neither a row nor a real species"),
            Self::Unwritable { field, given, written } if written.is_empty() => {
                write!(f, "Essentials cannot read the {field} {given:?}, so it is left out")
            }
            Self::Unwritable { field, given, written } => {
                write!(f, "Essentials cannot read the {field} {given:?}, so {written:?} is written")
            }
            Self::Overruled { field } => write!(f, "the game's file has its own {field}, which is kept"),
            Self::Unreachable { method } => {
                write!(f, "the method {method:?} never happens, since another branch comes first")
            }
            Self::AddToParent { id, evolution } => {
                write!(f, "add {evolution} to the start of the Evolutions of [{id}]")
            }
            Self::NotInGame => write!(f, "the game lacks this species, so nothing evolves into it"),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {} ({}): {}", self.row, self.name.escape_debug(), self.matter)
    }
}

/// Makes remarks of matters, each with the index of its row.
pub fn located(sheet: &Sheet, mut matters: Vec<(usize, Matter)>) -> Vec<Remark> {
    let numbers = sheet.row_numbers();
    matters.sort_by_key(|&(row, _)| row);
    let remark =
        |(row, matter): (usize, _)| Remark { row: numbers[row], name: sheet.cell(row, Column::Name).into(), matter };
    matters.into_iter().map(remark).collect()
}

/// Checks every member. `known_types` are those of the game.
pub fn inspect(sheet: &Sheet, inspector: &Inspector, trained: &Trained, known_types: &Types) -> Vec<Remark> {
    let numbers = sheet.row_numbers();
    let links = sheet.links();
    let mut first_rows = HashMap::default();
    let mut matters = Vec::new();
    for (row, _) in sheet.members() {
        let mut add = |matter| matters.push((row, matter));
        let written = sheet.cell(row, Column::Name);
        let name = trained.alphabet().spell(written);
        // A real species in the sheet is that species, and a plain word does a game no harm.
        if !name.is_empty() && official::find(written).is_none() {
            let problems = inspector.problems(&name).into_iter().filter(|problem| *problem != Problem::PlainWord);
            problems.map(Matter::Name).for_each(&mut add);
        }
        let first_row = *first_rows.entry(name).or_insert(row);
        if first_row != row && !written.is_empty() {
            add(Matter::Duplicate { row: numbers[first_row] });
        }
        for given in sheet.written_types(row).iter().filter(|given| !known_types.contains(given)) {
            add(Matter::UnknownType { given: given.into() });
        }
        if matches!(links[row], Link::Former(_) | Link::Unknown) {
            add(Matter::MissingParent { given: sheet.cell(row, Column::EvolvesFrom).into() });
        }
    }
    located(sheet, matters)
}
