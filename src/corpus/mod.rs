//! The cleaned names that every later stage learns from.

mod lengths;
mod split;

use std::io::{self, Write};

pub(crate) use lengths::Lengths;
pub use split::Split;

use crate::{
    Names,
    names::NameSet,
    records::{Cell, Format, RecordWriter},
};

/// The fields of a corpus in CSV and JSON Lines.
pub(crate) const FIELDS: [&str; 6] = ["text", "name", "id", "generation", "types", "evolves_from"];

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
    /// Its types, such as `psychic/fairy`.
    pub types: &'a str,
    /// The training spelling of what it evolves from.
    pub evolves_from: &'a str,
}

/// All fields of entries but `text`, by column. A column with nothing in it takes no memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Details {
    pub names: Names,
    numbers: Vec<[Option<u32>; 2]>,
    types: Names,
    parents: Names,
}

impl Details {
    pub fn push(&mut self, entry: &Entry) {
        let index = self.names.len();
        self.names.push(entry.name);
        if entry.id.or(entry.generation).is_some() {
            self.numbers.resize(index, [None; 2]);
            self.numbers.push([entry.id, entry.generation]);
        }
        self.types.put(index, entry.types);
        self.parents.put(index, entry.evolves_from);
    }

    pub fn entry<'a>(&'a self, index: usize, text: &'a str) -> Entry<'a> {
        let [id, generation] = self.numbers.get(index).copied().unwrap_or_default();
        let (types, evolves_from) = (self.types.get(index), self.parents.get(index));
        Entry { text, name: self.names.get(index), id, generation, types, evolves_from }
    }
}

/// Distinct names in training spelling; never none. [`crate::clean`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corpus {
    texts: Names,
    details: Details,
    unselected: Names,
    unselected_parents: Names,
}

impl Corpus {
    /// The names in training spelling.
    pub fn texts(&self) -> &Names {
        &self.texts
    }

    /// Real names that a selection left out. They are not learned from, and not passed off as new either.
    pub fn unselected(&self) -> &Names {
        &self.unselected
    }

    /// Each unselected name with the one that it evolves from, which may link two selected ones.
    fn unselected_lineage(&self) -> impl Iterator<Item = (&str, &str)> {
        self.unselected.iter().zip(self.unselected_parents.iter())
    }

    /// The name at `index` with what is known about it.
    pub fn entry(&self, index: usize) -> Entry<'_> {
        self.details.entry(index, self.texts.get(index))
    }

    /// Every name with what is known about it.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        (0..self.texts.len()).map(|index| self.entry(index))
    }

    /// For each name, the index of the one that it evolves from.
    pub fn parents(&self) -> Vec<Option<usize>> {
        if self.details.parents.is_empty() {
            return vec![None; self.texts.len()];
        }
        let texts: NameSet = self.texts.iter().collect();
        self.entries().map(|entry| texts.position(entry.evolves_from)).collect()
    }

    /// Writes the corpus in a form that [`crate::read`] takes back.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        if format == Format::Txt {
            return out.write_all(self.texts.lines().as_bytes());
        }
        let mut records = RecordWriter::new(format, &FIELDS, out)?;
        for entry in self.entries() {
            records.write(&[
                Cell::Text(entry.text),
                Cell::Text(entry.name),
                entry.id.map_or(Cell::Unknown, Cell::count),
                entry.generation.map_or(Cell::Unknown, Cell::count),
                if entry.types.is_empty() { Cell::Unknown } else { Cell::List(entry.types) },
                if entry.evolves_from.is_empty() { Cell::Unknown } else { Cell::Text(entry.evolves_from) },
            ])?;
        }
        records.finish()
    }
}

/// Collects entries, and keeps the first of each spelling.
#[derive(Default)]
pub(crate) struct Builder {
    texts: NameSet,
    details: Details,
    unselected: Names,
    unselected_parents: Names,
}

impl Builder {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { texts: NameSet::with_capacity(capacity), ..Self::default() }
    }

    /// Adds `entry`, and tells whether it is new.
    pub fn insert(&mut self, entry: &Entry) -> bool {
        let is_new = self.texts.insert(entry.text);
        if is_new {
            self.details.push(entry);
        }
        is_new
    }

    pub fn leave_out(&mut self, entry: &Entry) {
        self.unselected_parents.put(self.unselected.len(), entry.evolves_from);
        self.unselected.push(entry.text);
    }

    pub fn finish(self) -> Option<Corpus> {
        let Self { texts, details, unselected, unselected_parents } = self;
        let texts = texts.into_names();
        (!texts.is_empty()).then_some(Corpus { texts, details, unselected, unselected_parents })
    }
}
