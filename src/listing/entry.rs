//! A name with what is known about it, and a compact store for many.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::Types;
use crate::Names;

/// A name and what is known about it. Unknown text is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry<'a> {
    /// The training spelling: `mr mime`.
    pub text: &'a str,
    /// The official or original spelling: `Mr. Mime`.
    pub name: &'a str,
    /// Its dex number.
    pub id: Option<u32>,
    /// The generation that introduced it.
    pub generation: Option<u32>,
    /// Its types.
    pub types: &'a Types,
    /// The training spelling of what it evolves from.
    pub evolves_from: &'a str,
}

impl Entry<'_> {
    /// The headers of its fields in CSV and JSON Lines.
    pub const FIELDS: [&'static str; 6] = ["text", "name", "id", "generation", "types", "evolves_from"];
}

/// All fields of entries but `text`, by column. A column ends with its last filled cell, so a blank one takes no memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Details {
    pub names: Names,
    ids: Vec<Option<u32>>,
    generations: Vec<Option<u32>>,
    /// Indices into `combinations`.
    types: Vec<Option<u32>>,
    combinations: IndexSet<Types, RandomState>,
    pub parents: Names,
}

impl Details {
    pub fn push(&mut self, entry: &Entry) {
        let index = self.names.len();
        let types = self.combination(entry.types);
        self.names.push(entry.name);
        put(&mut self.ids, index, entry.id);
        put(&mut self.generations, index, entry.generation);
        put(&mut self.types, index, types);
        self.parents.put(index, entry.evolves_from);
    }

    pub fn entry<'a>(&'a self, index: usize, text: &'a str) -> Entry<'a> {
        let cell = |column: &[Option<u32>]| column.get(index).copied().flatten();
        Entry {
            text,
            name: self.names.get(index),
            id: cell(&self.ids),
            generation: cell(&self.generations),
            types: cell(&self.types).map(|types| &self.combinations[types as usize]).unwrap_or_default(),
            evolves_from: self.parents.get(index),
        }
    }

    /// The index of `types` among the combinations, to which they are added if they are new.
    fn combination(&mut self, types: &Types) -> Option<u32> {
        if types.is_empty() {
            return None;
        }
        let known = self.combinations.get_index_of(types);
        Some(known.unwrap_or_else(|| self.combinations.insert_full(types.clone()).0) as u32)
    }
}

fn put(column: &mut Vec<Option<u32>>, index: usize, cell: Option<u32>) {
    if cell.is_some() {
        column.resize(index, None);
        column.push(cell);
    }
}
