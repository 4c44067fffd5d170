//! Stubs for the pokemon.txt of Pokémon Essentials v21.

use std::io::{self, Write};

use foldhash::HashSet;

use super::{Dex, Member};
use crate::{Names, pokedex::Pokedex, text};

/// The level at which stages 2 to 6 are reached; a rule of thumb.
const LEVELS: [u32; 5] = [16, 36, 50, 65, 80];
/// The level of a second stage that is also the last; a rule of thumb.
const ONLY_EVOLUTION_LEVEL: u32 = 26;

/// A member that has a name, and so a section in the file.
struct Section<'a> {
    row: usize,
    id: String,
    member: Member<'a>,
}

/// Upper-case letters and digits, beginning with a letter.
fn identifier(name: &str) -> String {
    let latin = deunicode::deunicode(&name.replace('♀', "fE").replace('♂', "mA")).to_ascii_uppercase();
    let plain: String = latin.chars().filter(|&letter| letter.is_ascii_alphanumeric() || letter == '_').collect();
    if plain.starts_with(|letter: char| letter.is_ascii_alphabetic()) { plain } else { format!("MON_{plain}") }
}

/// The identifier of `name`, numbered if it is `taken`, which it then is.
fn claim_identifier(name: &str, taken: &mut HashSet<String>) -> String {
    let stem = identifier(name);
    let mut id = stem.clone();
    let mut copy = 1;
    while !taken.insert(id.clone()) {
        copy += 1;
        id = format!("{stem}_{copy}");
    }
    id
}

/// The level at which `stage` is reached.
fn level(stage: usize, is_last: bool) -> u32 {
    if stage == 2 && is_last { ONLY_EVOLUTION_LEVEL } else { LEVELS[stage.clamp(2, 6) - 2] }
}

impl Dex {
    /// Writes a section for each name. No ID is that of a species in `pokedex`, or of a name or ID in `taken`.
    pub fn write_pbs(&self, pokedex: &Pokedex, taken: &Names, out: &mut dyn Write) -> io::Result<()> {
        let official = pokedex.species.iter().map(|species| species.name.as_str());
        let mut taken: HashSet<_> = official.chain(taken.iter()).map(identifier).collect();
        let mut sections = Vec::new();
        for ((row, _), member) in self.sheet.members().zip(self.members()) {
            if !member.name.is_empty() {
                sections.push(Section { row, id: claim_identifier(member.name, &mut taken), member });
            }
        }

        let parents = self.sheet.parents();
        let mut children = vec![Vec::new(); self.sheet.rows.len()];
        for section in &sections {
            if let Some(parent) = parents[section.row] {
                children[parent].push(section);
            }
        }

        for Section { row, id, member } in &sections {
            let mut name = String::new();
            text::push_words(member.name, &mut name);
            let types: Vec<_> = member.types.iter().map(identifier).collect();
            writeln!(out, "#-------------------------------\n[{id}]\nName = {name}\nTypes = {}", types.join(","))?;

            let mut evolutions = Vec::new();
            for child in &children[*row] {
                let is_last = children[child.row].is_empty();
                evolutions.push(format!("{},Level,{}", child.id, level(child.member.stage, is_last)));
            }
            if !evolutions.is_empty() {
                writeln!(out, "Evolutions = {}", evolutions.join(","))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn identifiers_follow_the_engine() {
        let ids = ["Mr. Mime", "Flabébé", "Nidoran♀", "Porygon2", "4chu", "Пика"].map(super::identifier);
        assert_eq!(ids, ["MRMIME", "FLABEBE", "NIDORANFE", "PORYGON2", "MON_4CHU", "PIKA"]);
    }
}
