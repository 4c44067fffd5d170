//! The real species, as a sheet may mention them.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::{
    limits,
    pokedex::{Pokedex, Species},
    text,
};

/// A number, a tab, and what that species is.
const CONCEPTS: &str = include_str!("../../data/species-concepts.tsv");

static POKEDEX: LazyLock<Pokedex> = LazyLock::new(Pokedex::bundled);
static BY_NAME: LazyLock<HashMap<String, &Species>> =
    LazyLock::new(|| POKEDEX.species.iter().map(|species| (key(&species.name), species)).collect());

fn key(name: &str) -> String {
    text::ascii(name).replace(' ', "")
}

/// The species called `name`, however that is capitalised or punctuated.
pub fn find(name: &str) -> Option<&'static Species> {
    BY_NAME.get(&key(name)).copied()
}

/// The species that Essentials calls `id`.
pub fn find_id(id: &str) -> Option<&'static Species> {
    find(&id.replace("fE", "♀").replace("mA", "♂"))
}

pub fn all() -> &'static [Species] {
    &POKEDEX.species
}

/// From 1.
pub fn stage(species: &Species) -> usize {
    let parent = |species: &&Species| Some(&POKEDEX.species[POKEDEX.position(species.evolves_from?)?]);
    std::iter::successors(Some(species), parent).take(limits::STAGES).count()
}

/// What `species` is, in words that a theme could have.
pub fn concept(species: &Species) -> Option<&'static str> {
    let mut rows = CONCEPTS.lines().filter_map(|row| row.split_once('\t'));
    rows.find(|(number, _)| number.parse() == Ok(species.id)).map(|(_, concept)| concept)
}
