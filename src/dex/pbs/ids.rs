//! Which section each row of a sheet is.

use foldhash::{HashMap, HashSet};

use super::game::Game;
use crate::dex::{
    official,
    sheet::{Column, Sheet},
};

/// The section of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub id: String,
    /// False for a real species, and for one that another file of the game defines.
    pub is_ours: bool,
}

/// Upper-case letters and digits, as the engine spells its own IDs.
pub fn spelled(name: &str) -> String {
    let latin = deunicode::deunicode(&name.replace(['♀', '♂'], "")).to_ascii_uppercase();
    let sex =
        [('♀', "fE"), ('♂', "mA")].into_iter().filter(|&(sign, _)| name.contains(sign)).map(|(_, letters)| letters);
    latin.chars().filter(char::is_ascii_alphanumeric).chain(sex.flat_map(str::chars)).collect()
}

/// The ID of a species called `name`. It begins with a letter, and has no underscore, which would make it a form.
pub fn identifier(name: &str) -> String {
    let plain = spelled(name);
    if plain.starts_with(|letter: char| letter.is_ascii_alphabetic()) { plain } else { format!("MON{plain}") }
}

/// Whether the engine would take `id` for a species of its own. `MEOWTH_2` is a form of Meowth.
fn is_valid(id: &str) -> bool {
    let is_form = id.rsplit_once('_').is_some_and(|(_, number)| number.parse::<u32>().is_ok());
    let has_plain_letters = id.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    has_plain_letters && id.starts_with(|letter: char| letter.is_ascii_alphabetic()) && !is_form
}

/// By row; none where there is no name. A row keeps the ID in its cell, or takes that of the section with its name, or
/// gets a new one.
pub fn identify(sheet: &Sheet, game: &Game) -> Vec<Option<Identity>> {
    let named: Vec<_> =
        sheet.members().map(|(row, _)| row).filter(|&row| !sheet.cell(row, Column::Name).is_empty()).collect();
    let by_name = game.by_name();
    let in_file: HashSet<_> = game.file.sections.iter().map(|section| section.id.as_str()).collect();
    let elsewhere: HashSet<_> = game.elsewhere.iter().map(|section| section.id.as_str()).collect();
    let mut ids = HashMap::default();
    let mut claimed = HashSet::default();

    let kept =
        |row| Some(sheet.cell(row, Column::PbsId)).filter(|id| is_valid(id) || in_file.contains(id)).map(String::from);
    let matched = |row| by_name.get(&sheet.key(row, Column::Name)).map(|section| section.id.clone());
    for &row in &named {
        // Several rows may stand for one real species, as the start of several lines.
        let real = official::find(sheet.cell(row, Column::Name)).map(|species| identifier(&species.name));
        ids.extend(real.or_else(|| kept(row).filter(|id| claimed.insert(id.clone()))).map(|id| (row, id)));
    }
    for &row in &named {
        if !ids.contains_key(&row) {
            ids.extend(matched(row).filter(|id| claimed.insert(id.clone())).map(|id| (row, id)));
        }
    }

    claimed.extend(official::all().iter().map(|species| identifier(&species.name)));
    claimed.extend(game.sections().map(|section| section.id.clone()).chain(game.taken.iter().cloned()));
    let mut identities = vec![None; sheet.rows.len()];
    for row in named {
        let id = ids.remove(&row).unwrap_or_else(|| claim(sheet.cell(row, Column::Name), &mut claimed));
        let is_ours = official::find_id(&id).is_none() && !elsewhere.contains(id.as_str());
        identities[row] = Some(Identity { id, is_ours });
    }
    identities
}

/// The identifier of `name`, numbered if it is `claimed`, which it then is.
fn claim(name: &str, claimed: &mut HashSet<String>) -> String {
    let stem = identifier(name);
    let mut id = stem.clone();
    let mut copy = 1;
    while !claimed.insert(id.clone()) {
        copy += 1;
        id = format!("{stem}{copy}");
    }
    id
}

#[cfg(test)]
mod tests {
    #[test]
    fn identifiers_follow_the_engine() {
        let ids = ["Mr. Mime", "Flabébé", "Nidoran♀", "Porygon2", "4chu", "Пика", "Meowth_2"].map(super::identifier);
        assert_eq!(ids, ["MRMIME", "FLABEBE", "NIDORANfE", "PORYGON2", "MON4CHU", "PIKA", "MEOWTH2"]);
    }
}
