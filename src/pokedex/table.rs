//! `data/species.tsv`: reading the compiled-in copy, and writing a fresh one.

use std::io::{self, Write};

use super::{Pokedex, Species};
use crate::listing::Types;

const TABLE: &str = include_str!("../../data/species.tsv");

impl Pokedex {
    /// The species that were known when this release was made, in English.
    pub fn bundled() -> Self {
        let rows = TABLE.lines().skip(1);
        Self { species: rows.map(parse_row).collect(), ..Self::default() }
    }

    /// Writes the species in the format of the bundled table.
    pub fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let blank_or = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
        writeln!(out, "number\tname\tgeneration\ttypes\tevolves_from\tform_words")?;
        for Species { id, name, generation, types, evolves_from, form_words } in &self.species {
            let mut words: Vec<_> = form_words.split_whitespace().collect();
            words.sort_unstable();
            let generation = blank_or(*generation);
            let evolves_from = blank_or(*evolves_from);
            writeln!(out, "{id}\t{name}\t{generation}\t{types}\t{evolves_from}\t{}", words.join(" "))?;
        }
        Ok(())
    }
}

fn parse_row(row: &str) -> Species {
    let mut cells = row.split('\t');
    let mut next_cell = || cells.next().unwrap_or_default();
    Species {
        id: next_cell().parse().expect("each bundled species has a number"),
        name: next_cell().into(),
        generation: next_cell().parse().ok(),
        types: Types::parse(next_cell()),
        evolves_from: next_cell().parse().ok(),
        form_words: next_cell().into(),
    }
}
