//! Pokémon Essentials PBS files: `Name = …` under `[ID]` or, before version 20, under `[1]`.

use foldhash::HashMap;

use crate::{
    Result,
    error::Fault,
    listing::{Entry, Listing, Types},
    read::Hints,
};

/// How many lines to search for a first section. A rule of thumb.
const SAMPLE_LINES: usize = 10;
/// Evolutions are listed as `species,method,parameter`, one after another.
const EVOLUTION_FIELDS: usize = 3;

struct Section<'a> {
    line: usize,
    id: &'a str,
    entry: Entry<'a>,
    types: Types,
}

/// The lines that say something, with their numbers and without their comments.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let without_comment = |line| str::split_once(line, '#').map_or(line, |(before, _)| before).trim();
    (1..).zip(text.split('\n').map(without_comment)).filter(|(_, line)| !line.is_empty())
}

/// The ID in `[ID]`, unless the line looks like a JSON array.
fn section_id(line: &str) -> Option<&str> {
    line.strip_prefix('[')?.strip_suffix(']').filter(|id| !id.contains(['"', '{', '['])).map(str::trim)
}

pub fn is_pbs(text: &str) -> bool {
    let top: Vec<_> = lines(text).take(SAMPLE_LINES).map(|(_, line)| line).collect();
    let is_name = |line: &str| line.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("name"));
    // Other files of sections are INI or TOML.
    top.windows(2).any(|pair| section_id(pair[0]).is_some() && pair[1].contains('='))
        && lines(text).any(|(_, line)| is_name(line) && !line.ends_with('"'))
}

pub fn read(text: &str, hints: Hints, listing: &mut Listing) -> Result<()> {
    let mut sections: Vec<Section> = Vec::new();
    // The ID of a species → the index of the section that evolves into it.
    let mut parents = HashMap::default();
    for (number, line) in lines(text) {
        if let Some(id) = section_id(line) {
            let entry = Entry { id: id.parse().ok(), ..Entry::default() };
            sections.push(Section { line: number, id, entry, types: Types::default() });
            continue;
        }
        if sections.is_empty() {
            listing.skip(number, line);
            continue;
        }
        let index = sections.len() - 1;
        let section = &mut sections[index];
        let Some((key, value)) = line.split_once('=') else {
            return Err(listing.error(number, Fault::InvalidPbsLine));
        };
        let value = value.trim();
        match key.trim().to_ascii_lowercase().as_str() {
            "name" => {
                section.line = number;
                section.entry.name = value;
            }
            "internalname" => section.id = value,
            "types" | "type1" | "type2" => section.types.push_cell(value),
            "generation" => section.entry.generation = value.parse().ok(),
            "evolutions" | "evolution" => {
                for child in value.split(',').step_by(EVOLUTION_FIELDS) {
                    parents.insert(child.trim(), index);
                }
            }
            _ => {}
        }
    }
    for section in &sections {
        let evolves_from = parents.get(section.id).map_or("", |&parent| sections[parent].entry.name);
        listing.push(section.line, &Entry { types: &section.types, evolves_from, ..section.entry })?;
        listing.ids.push(section.id);
        if (hints.needs_row)(section.entry.name) {
            listing.keep_row(format!("{}\t{}", section.entry.id.unwrap_or_default(), section.id));
        }
    }
    Ok(())
}
