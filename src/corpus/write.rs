//! A corpus as text, CSV or JSON Lines.

use std::io::{self, Write};

use super::Corpus;
use crate::{
    listing::Entry,
    records::{Cell, Format, RecordWriter},
};

impl Corpus {
    /// Writes the corpus in a form that the readers take back.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        if format == Format::Txt {
            return out.write_all(self.texts().lines().as_bytes());
        }
        let mut records = RecordWriter::new(format, &Entry::FIELDS, out)?;
        for entry in self.entries() {
            records.write(&[
                Cell::Text(entry.text),
                Cell::Text(entry.name),
                entry.id.map_or(Cell::Unknown, Cell::count),
                entry.generation.map_or(Cell::Unknown, Cell::count),
                if entry.types.is_empty() { Cell::Unknown } else { Cell::Types(entry.types) },
                if entry.evolves_from.is_empty() { Cell::Unknown } else { Cell::Text(entry.evolves_from) },
            ])?;
        }
        records.finish()
    }
}
