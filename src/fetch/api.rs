//! The parts of PokéAPI's answers that matter here, and how they add up to a [`Pokedex`].

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::{
    language::ENGLISH,
    pokedex::{Pokedex, Species, Variety},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Link {
    pub name: String,
    url: String,
}

impl Link {
    /// Only the id is taken from a link, so no request leaves the base URL.
    pub fn id(&self) -> Option<u32> {
        self.url.trim_end_matches('/').rsplit('/').next()?.parse().ok()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Page {
    pub count: usize,
    pub next: Option<String>,
    pub results: Vec<Link>,
}

#[derive(Serialize, Deserialize)]
pub struct SpeciesDetail {
    id: u32,
    name: String,
    names: Vec<Translation>,
    generation: Option<Link>,
    evolves_from_species: Option<Link>,
    varieties: Vec<Member>,
}

#[derive(Serialize, Deserialize)]
struct Translation {
    language: Link,
    name: String,
}

#[derive(Serialize, Deserialize)]
struct Member {
    is_default: bool,
    pokemon: Link,
}

#[derive(Serialize, Deserialize)]
pub struct TypeDetail {
    name: String,
    pokemon: Vec<Slot>,
}

#[derive(Serialize, Deserialize)]
struct Slot {
    slot: u32,
    pokemon: Link,
}

pub fn assemble(entries: &[Link], mut details: Vec<SpeciesDetail>, types: &[TypeDetail]) -> Pokedex {
    let mut slots: HashMap<&str, Vec<(u32, &str)>> = HashMap::default();
    for kind in types {
        for holder in &kind.pokemon {
            slots.entry(&holder.pokemon.name).or_default().push((holder.slot, &kind.name));
        }
    }
    slots.values_mut().for_each(|slots| slots.sort_unstable());
    let types_of = |slug: &str| slots.get(slug).into_iter().flatten().map(|slot| slot.1).collect::<Vec<_>>().join("/");

    details.sort_by_key(|detail| detail.id);
    details.dedup_by_key(|detail| detail.id);
    let mut pokedex = Pokedex::default();
    let mut owners = HashMap::default();
    for (index, detail) in details.iter().enumerate() {
        let mut name = &detail.name;
        for translation in &detail.names {
            match translation.language.name.to_lowercase() {
                language if language == ENGLISH => name = &translation.name,
                language => {
                    let names =
                        pokedex.translations.entry(language).or_insert_with(|| vec![String::new(); details.len()]);
                    names[index].clone_from(&translation.name);
                }
            }
        }
        let default = detail.varieties.iter().find(|member| member.is_default).or(detail.varieties.first());
        pokedex.species.push(Species {
            id: detail.id,
            name: name.clone(),
            generation: detail.generation.as_ref().and_then(Link::id),
            types: default.map(|member| types_of(&member.pokemon.name)).unwrap_or_default(),
            evolves_from: detail.evolves_from_species.as_ref().and_then(Link::id),
            form_words: String::new(),
        });
        owners.extend(detail.varieties.iter().map(|member| (&member.pokemon.name, detail)));
    }
    for Link { name: slug, .. } in entries {
        let owner = owners.get(slug);
        let form = owner.map_or("", |owner| slug.strip_prefix(&owner.name).unwrap_or(slug).trim_start_matches('-'));
        let species = owner.map(|owner| owner.id);
        pokedex.varieties.push(Variety { slug: slug.clone(), species, form: form.into(), types: types_of(slug) });
    }
    pokedex
}
