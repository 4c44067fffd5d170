//! Stubs for the pokemon.txt of Pokémon Essentials v21.

use std::io::{self, Write};

use foldhash::HashSet;

use super::{Dex, Member};
use crate::{Names, pokedex::Pokedex, spelling};

/// Upper-case letters and digits, beginning with a letter.
fn identifier(name: &str) -> String {
    let latin = deunicode::deunicode(&name.replace('♀', "fE").replace('♂', "mA")).to_ascii_uppercase();
    let plain: String = latin.chars().filter(|&letter| letter.is_ascii_alphanumeric() || letter == '_').collect();
    if plain.starts_with(|letter: char| letter.is_ascii_alphabetic()) { plain } else { format!("MON_{plain}") }
}

impl Dex {
    /// Writes a section for each name. No ID is that of a species in `pokedex`, or of a name or ID in `taken`.
    pub fn write_pbs(&self, pokedex: &Pokedex, taken: &Names, out: &mut dyn Write) -> io::Result<()> {
        let official = pokedex.species.iter().map(|species| species.name.as_str());
        let mut taken: HashSet<_> = official.chain(taken.iter()).map(identifier).collect();
        let mut unique = |member: &Member| {
            let stem = identifier(member.name);
            let numbered = (2..).map(|copy| format!("{stem}_{copy}"));
            std::iter::once(stem.clone()).chain(numbered).find(|id| taken.insert(id.clone())).unwrap_or_default()
        };
        let rows = self.sheet.members().map(|(row, _)| row);
        let named = rows.zip(self.members()).filter(|(_, member)| !member.name.is_empty());
        let sections: Vec<_> = named.map(|(row, member)| (row, unique(&member), member)).collect();
        let (parents, mut children) = (self.sheet.parents(), vec![Vec::new(); self.sheet.rows.len()]);
        for section in &sections {
            parents[section.0].into_iter().for_each(|parent| children[parent].push(section));
        }

        for (row, id, member) in &sections {
            let mut name = String::new();
            spelling::push_words(member.name, &mut name);
            let types: Vec<_> = member.types.split('/').map(identifier).collect();
            writeln!(out, "#-------------------------------\n[{id}]\nName = {name}\nTypes = {}", types.join(","))?;
            let evolution = |(child, id, member): &&(usize, String, Member)| {
                let is_only_evolution = member.stage == 2 && children[*child].is_empty();
                let level = if is_only_evolution { 26 } else { [16, 36, 50, 65, 80][member.stage.clamp(2, 6) - 2] };
                format!("{id},Level,{level}")
            };
            if !children[*row].is_empty() {
                writeln!(out, "Evolutions = {}", children[*row].iter().map(evolution).collect::<Vec<_>>().join(","))?;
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
