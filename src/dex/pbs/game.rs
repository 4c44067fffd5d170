//! What a game has already: the file to merge into, and the species, types, moves, items and abilities beside it.

use std::{fs, path::Path};

use foldhash::{HashMap, HashSet};

use super::{
    file::{PbsFile, Section},
    ids::identifier,
    methods::Evolution,
};
use crate::{
    Error, Names, Result,
    dex::{
        official, places,
        sheet::{Column, Sheet},
    },
    error, files, generate,
    listing::Types,
    text,
};

/// Essentials v21.1 comes with the species up to this number.
const LAST_INCLUDED_SPECIES: u32 = 898;

/// Things that a PBS file defines and a species may refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Species,
    Type,
    Move,
    Item,
    Ability,
}

/// What the engine takes a file of this name to define.
fn kind_of(path: &Path) -> Option<Kind> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".txt")?;
    let is = |base: &str| stem.strip_prefix(base).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'));
    let bases = [
        ("pokemon_forms", None),
        ("pokemon_metrics", None),
        ("pokemon", Some(Kind::Species)),
        ("types", Some(Kind::Type)),
        ("moves", Some(Kind::Move)),
        ("items", Some(Kind::Item)),
        ("abilities", Some(Kind::Ability)),
    ];
    bases.into_iter().find(|(base, _)| is(base)).and_then(|(_, kind)| kind)
}

/// A Pokémon Essentials v21 project that a dex is exported to. The default is one with nothing of its own.
#[derive(Clone, Debug, Default)]
pub struct Game {
    pub(super) file: PbsFile,
    /// The species of its other files.
    pub(super) elsewhere: Vec<Section>,
    /// The IDs of each kind that it has a file for.
    defined: HashMap<Kind, HashSet<String>>,
    /// More IDs that a new section must not have.
    pub(super) taken: HashSet<String>,
}

impl Game {
    /// Whether Essentials would read species from a file of this name: `pokemon.txt` or `pokemon_*.txt`.
    pub fn reads_species_from(path: &Path) -> bool {
        kind_of(path) == Some(Kind::Species)
    }

    /// A game whose file to merge into holds `bytes`. Messages call it `origin`.
    pub fn with_file(bytes: &[u8], origin: &str) -> Result<Self> {
        Ok(Self { file: PbsFile::parse(bytes, origin)?, ..Self::default() })
    }

    /// Also reads the files that the engine would compile together with the one at `path`.
    pub fn beside(mut self, path: &Path) -> Result<Self> {
        if !Self::reads_species_from(path) {
            return Ok(self);
        }
        let folder = files::folder_of(path);
        for entry in fs::read_dir(folder).map_err(Error::io("read", folder))?.flatten() {
            let other = entry.path();
            let Some(kind) = kind_of(&other).filter(|_| other.is_file() && !files::is_same(&other, path)) else {
                continue;
            };
            // Outside a game, such a name may be anything.
            let Ok(file) = PbsFile::parse(&files::read(&other)?, &error::label(&other)) else { continue };
            self.defined.entry(kind).or_default().extend(file.sections.iter().map(|section| section.id.clone()));
            if kind == Kind::Species {
                self.elsewhere.extend(file.sections);
            }
        }
        Ok(self)
    }

    /// Keeps new IDs clear of these names and IDs too.
    pub fn avoiding<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.taken.extend(names.into_iter().map(identifier));
        self
    }

    /// The names of its species.
    pub fn names(&self) -> Names {
        self.sections().filter_map(|section| section.get("Name")).collect()
    }

    /// Gives `sheet` what the game knows and it does not: the game's types, and for rows that have a section, their blank
    /// types and, if it has no lines at all, their parents. Otherwise an export would replace those with invented ones.
    pub fn inform(&self, sheet: &mut Sheet) {
        let types = self.defined.get(&Kind::Type).into_iter().flatten();
        sheet.game_types = types.map(String::as_str).collect();

        let by_id: HashMap<_, _> = self.sections().map(|section| (section.id.as_str(), section)).collect();
        let by_name = self.by_name();
        let mut parents = HashMap::default();
        for section in self.sections() {
            parents.extend(Evolution::all_of(section).into_iter().map(|evolution| (evolution.into, section)));
        }
        for row in sheet.members().map(|(row, _)| row).collect::<Vec<_>>() {
            let by_its_id = by_id.get(sheet.cell(row, Column::PbsId));
            let Some(section) = by_its_id.or_else(|| by_name.get(&sheet.key(row, Column::Name))) else { continue };
            if let Some(types) = section.get("Types").filter(|_| sheet.written_types(row).is_empty()) {
                sheet.set_types(row, &Types::parse(types));
            }
            if let Some(parent) = parents.get(&section.id).filter(|_| !sheet.has_lines) {
                sheet.set(row, Column::EvolvesFrom, parent.get("Name").unwrap_or(&parent.id));
            }
        }
        // The stages were checked when it was read, and none has changed.
        _ = places::assign(sheet);
    }

    pub(super) fn sections(&self) -> impl Iterator<Item = &Section> {
        self.elsewhere.iter().chain(&self.file.sections)
    }

    /// By normalised name. Those of the file to merge into come last, and so win.
    pub(super) fn by_name(&self) -> HashMap<String, &Section> {
        self.sections().filter_map(|section| Some((text::normalize(section.get("Name")?), section))).collect()
    }

    /// Whether the compiler will find `id`, as far as can be told. With no file of moves, items or abilities, any will do.
    pub(super) fn has(&self, kind: Kind, id: &str) -> bool {
        match (kind, self.defined.get(&kind)) {
            (Kind::Species, others) => {
                let has_standard_file = others.is_some() || self.sections().any(|section| section.id == "BULBASAUR");
                let is_included = official::find_id(id).is_some_and(|species| species.id <= LAST_INCLUDED_SPECIES);
                self.sections().any(|section| section.id == id) || (is_included && !has_standard_file)
            }
            (_, Some(ids)) => ids.contains(id),
            (Kind::Type, None) => generate::elements().any(|element| element.eq_ignore_ascii_case(id)),
            (_, None) => !id.is_empty(),
        }
    }
}
