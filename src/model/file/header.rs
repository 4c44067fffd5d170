//! All of a model file but its weights, and the migration from earlier formats.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::{Tensors, damaged};
use crate::{
    Names,
    error::{Fault, StoredFormat},
    limits,
    model::{Alphabet, Recipe, Trained, UNIT_BYTES, mixture::Mixture},
    text::Capitals,
};

/// Format 2 is format 1 with a blend's `mixture`, and any `capitals`.
const VERSION: u64 = 2;
/// More units of several letters than any release has made.
const MOST_GROUPS: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Header {
    version: u64,
    pub settings: Recipe,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mixture: Option<Mixture>,
    alphabet: Vec<String>,
    /// One a line.
    names: String,
    reserved: String,
    #[serde(default, skip_serializing_if = "Capitals::is_empty")]
    capitals: Capitals,
    /// Of the alphabet, the names, the kind of model, the mixture and the tensors. A program that changes the file removes this.
    checksum: Option<String>,
}

/// All that can be read of a header in an unknown format.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

impl Header {
    pub(super) fn of(trained: &Trained, tensors: &Tensors) -> Self {
        let is_blend = matches!(trained.recipe(), Recipe::Blend(_));
        let (reserved, _private) = trained.split_reserved();
        let mut header = Self {
            version: VERSION,
            settings: *trained.recipe(),
            mixture: is_blend.then(|| trained.mixture.clone()),
            alphabet: trained.alphabet().units().into(),
            names: trained.names().lines().into(),
            reserved: reserved.collect::<Names>().lines().into(),
            capitals: trained.capitals.clone(),
            checksum: None,
        };
        header.checksum = Some(header.checksum(tensors));
        header
    }

    pub fn parse(json: &str) -> Result<Self, Fault> {
        let Versioned { version } = serde_json::from_str(json).map_err(damaged)?;
        match version {
            0 => Err(damaged("it has format 0")),
            1..=VERSION => serde_json::from_str(json).map_err(damaged),
            found => Err(Fault::NewerFormat { format: StoredFormat::Model, found, known: VERSION }),
        }
    }

    /// The model without its networks, once everything has been checked.
    pub(super) fn into_trained(self, tensors: &Tensors) -> Result<Trained, Fault> {
        if self.checksum.as_ref().is_some_and(|stored| *stored != self.checksum(tensors)) {
            return Err(damaged("its checksum does not match"));
        }
        self.settings.check().map_err(damaged)?;
        let mixture = match (self.settings, self.version) {
            (Recipe::Blend(_), 1) => Mixture::of_format_1(),
            (Recipe::Blend(_), _) => self
                .mixture
                .filter(Mixture::is_sane)
                .ok_or_else(|| damaged("its mixture is missing or out of range"))?,
            _ => Mixture::current(),
        };

        if !is_well_formed(&self.alphabet) {
            return Err(damaged("its alphabet is missing or malformed"));
        }
        let alphabet = Alphabet::from_units(self.alphabet);
        let names: Names = self.names.lines().collect();
        let reserved: Names = self.reserved.lines().collect();
        let is_name = |name: &str| !name.is_empty() && !limits::is_too_long(name) && alphabet.can_spell(name);
        if names.is_empty() || !names.iter().all(is_name) || reserved.iter().any(limits::is_too_long) {
            return Err(damaged("its names are missing, or do not fit its alphabet"));
        }
        let mut trained = Trained::assemble(self.settings, alphabet, names).with_mixture(mixture).reserving(&reserved);
        trained.capitals = self.capitals;
        Ok(trained)
    }

    fn checksum(&self, tensors: &Tensors) -> String {
        let mixture = self.mixture.as_ref().and_then(|mixture| serde_json::to_string(mixture).ok()).unwrap_or_default();
        let mut hasher = Xxh3::new();
        for text in [&self.alphabet.join("\n"), &self.names, &self.reserved, &self.settings.to_string(), &mixture] {
            hasher.update(text.as_bytes());
        }
        for tensor in tensors.values() {
            hasher.update(&tensor.bytes);
        }
        format!("{:016x}", hasher.digest())
    }
}

/// Whether `units` are the empty end token, single characters in order, and distinct groups of those.
fn is_well_formed(units: &[String]) -> bool {
    let [end, units @ ..] = units else { return false };
    let is_single = |unit: &String| unit.chars().count() == 1;
    let (letters, groups) = units.split_at(units.iter().take_while(|unit| is_single(unit)).count());

    let are_letters_sound =
        letters.is_sorted_by(|one, next| one < next) && !letters.concat().contains(char::is_control);
    let is_sound_group = |(index, group): (usize, &String)| {
        let is_of_letters = group.chars().all(|letter| letters.contains(&letter.into()));
        group.chars().count() > 1 && group.len() <= UNIT_BYTES && is_of_letters && !groups[..index].contains(group)
    };
    end.is_empty()
        && !letters.is_empty()
        && are_letters_sound
        && groups.len() < MOST_GROUPS
        && groups.iter().enumerate().all(is_sound_group)
}
