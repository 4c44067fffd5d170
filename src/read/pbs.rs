//! Pokémon Essentials PBS files: `Name = …` under `[ID]` or, before version 20, under `[1]`.

use foldhash::HashMap;

use super::{Hints, Listing, table};
use crate::{Result, corpus::Entry};

#[derive(Default)]
struct Section<'a> {
    line: usize,
    id: &'a str,
    entry: Entry<'a>,
    types: String,
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let without_comment = |line| str::split_once(line, " #").map_or(line, |(before, _)| before).trim();
    (1..).zip(text.split('\n').map(without_comment)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

fn section_id(line: &str) -> Option<&str> {
    line.strip_prefix('[')?.strip_suffix(']').filter(|id| !id.contains(['"', '{', '['])).map(str::trim)
}

pub fn is_pbs(text: &str) -> bool {
    let top: Vec<_> = lines(text).take(10).map(|(_, line)| line).collect();
    top.windows(2).any(|pair| section_id(pair[0]).is_some() && pair[1].contains('='))
}

pub fn read(text: &str, hints: Hints, listing: &mut Listing) -> Result<()> {
    let mut sections: Vec<Section> = Vec::new();
    let mut parents = HashMap::default();
    for (number, line) in lines(text) {
        if let Some(id) = section_id(line) {
            sections.push(Section {
                line: number,
                id,
                entry: Entry { id: id.parse().ok(), ..Entry::default() },
                ..Section::default()
            });
            continue;
        }
        let index = sections.len().wrapping_sub(1);
        let Some(section) = sections.last_mut() else {
            listing.skip(number, line);
            continue;
        };
        let Some((key, value)) = line.split_once('=').map(|(key, value)| (key.trim(), value.trim())) else {
            return Err(listing.error(number, "is neither `[ID]` nor `Key = value`; mend or remove it"));
        };
        match key.to_ascii_lowercase().as_str() {
            "name" => (section.line, section.entry.name) = (number, value),
            "internalname" => section.id = value,
            "types" | "type1" | "type2" => table::push_types(value, &mut section.types),
            "generation" => section.entry.generation = value.parse().ok(),
            "evolutions" | "evolution" => {
                parents.extend(value.split(',').step_by(3).map(|child| (child.trim(), index)))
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
