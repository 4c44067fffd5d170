//! The parts of PokéAPI's answers that matter here, and how they add up to a [`Pokedex`].

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::{
    listing::Types,
    pokedex::{Pokedex, Species, Variety},
    text::language::ENGLISH,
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

/// Joins the `pokemon` list, the species and the types.
pub fn assemble(entries: &[Link], mut details: Vec<SpeciesDetail>, types: &[TypeDetail]) -> Pokedex {
    details.sort_by_key(|detail| detail.id);
    details.dedup_by_key(|detail| detail.id);
    let types = types_by_slug(types);
    Pokedex {
        species: details.iter().map(|detail| species(detail, &types)).collect(),
        varieties: varieties(entries, &details, &types),
        translations: translations(&details),
    }
}

/// The types of each variety, such as `grass/poison`.
type TypesBySlug<'a> = HashMap<&'a str, Types>;

/// Turns each type's list of varieties into each variety's list of types.
fn types_by_slug(types: &[TypeDetail]) -> TypesBySlug<'_> {
    let mut slots_by_slug: HashMap<&str, Vec<(u32, &str)>> = HashMap::default();
    for kind in types {
        for holder in &kind.pokemon {
            slots_by_slug.entry(&holder.pokemon.name).or_default().push((holder.slot, &kind.name));
        }
    }
    let mut types_by_slug = HashMap::default();
    for (slug, mut slots) in slots_by_slug {
        slots.sort_unstable();
        let names: Vec<_> = slots.into_iter().map(|(_, name)| name).collect();
        types_by_slug.insert(slug, Types::from_iter(names));
    }
    types_by_slug
}

fn species(detail: &SpeciesDetail, types: &TypesBySlug) -> Species {
    let english = detail.names.iter().rfind(|translation| translation.language.name.to_lowercase() == ENGLISH);
    let name = english.map_or(&detail.name, |english| &english.name);
    let default = detail.varieties.iter().find(|member| member.is_default).or(detail.varieties.first());
    let default_types = default.and_then(|member| types.get(member.pokemon.name.as_str()));
    Species {
        id: detail.id,
        name: name.clone(),
        generation: detail.generation.as_ref().and_then(Link::id),
        types: default_types.cloned().unwrap_or_default(),
        evolves_from: detail.evolves_from_species.as_ref().and_then(Link::id),
        form_words: String::new(),
    }
}

/// Each of `entries`, with the species that lists it.
fn varieties(entries: &[Link], details: &[SpeciesDetail], types: &TypesBySlug) -> Vec<Variety> {
    let mut owners = HashMap::default();
    for detail in details {
        for member in &detail.varieties {
            owners.insert(&member.pokemon.name, detail);
        }
    }
    let mut varieties = Vec::new();
    for Link { name: slug, .. } in entries {
        let owner = owners.get(slug);
        let form = match owner {
            Some(owner) => slug.strip_prefix(&owner.name).unwrap_or(slug).trim_start_matches('-'),
            None => "",
        };
        varieties.push(Variety {
            slug: slug.clone(),
            species: owner.map(|owner| owner.id),
            form: form.into(),
            types: types.get(slug.as_str()).cloned().unwrap_or_default(),
        });
    }
    varieties
}

/// For each language but English, each species' name, or an empty one.
fn translations(details: &[SpeciesDetail]) -> BTreeMap<String, Vec<String>> {
    let mut translations = BTreeMap::new();
    for (index, detail) in details.iter().enumerate() {
        for translation in &detail.names {
            let language = translation.language.name.to_lowercase();
            if language != ENGLISH {
                let names = translations.entry(language).or_insert_with(|| vec![String::new(); details.len()]);
                names[index].clone_from(&translation.name);
            }
        }
    }
    translations
}
