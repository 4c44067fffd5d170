//! A dex as species for Pokémon Essentials v21.1, merged into what the game has.

mod defaults;
mod evolutions;
mod fields;
mod file;
mod game;
mod ids;
mod methods;

use std::io::{self, Write};

use defaults::Standing;
use fields::Field;
use file::PbsFile;
use foldhash::HashMap;
pub use game::Game;
use game::Kind;
use ids::Identity;

use super::{Column, Dex, Matter, Remark, Sheet, links::Link, remarks};
use crate::{Names, listing::Types, pokedex::Pokedex};

/// The new content of a PBS file.
#[derive(Clone, Debug)]
pub struct Export {
    /// All of the file.
    pub text: String,
    /// How many sections are new.
    pub added: usize,
    /// What could not be written as it stands, and what the maker must add by hand.
    pub remarks: Vec<Remark>,
    ids: Vec<(usize, String)>,
}

struct Exporter<'a> {
    sheet: &'a Sheet,
    game: &'a Game,
    // By row.
    identities: Vec<Option<Identity>>,
    links: Vec<Link>,
    parents: Vec<Option<usize>>,
    has_children: Vec<bool>,

    file: PbsFile,
    /// The index in the file of each ID of ours.
    sections: HashMap<String, usize>,
    matters: Vec<(usize, Matter)>,
}

impl Dex {
    /// Merges the dex into the file of `game`. New sections are added; the name, types and evolutions of those that are
    /// ours are updated; every other line stays.
    pub fn export(&self, game: &Game) -> Export {
        let sheet = &self.sheet;
        let parents = sheet.parents();
        let mut has_children = vec![false; parents.len()];
        parents.iter().flatten().for_each(|&parent| has_children[parent] = true);
        let mut exporter = Exporter {
            sheet,
            game,
            identities: ids::identify(sheet, game),
            links: sheet.links(),
            parents,
            has_children,
            file: game.file.clone(),
            sections: HashMap::default(),
            matters: Vec::new(),
        };

        let identities = exporter.identities.iter().enumerate();
        let ids: Vec<_> = identities
            .filter_map(|(row, own)| own.clone().filter(|own| own.is_ours).map(|own| (row, own.id)))
            .collect();
        let existing: HashMap<_, _> =
            game.file.sections.iter().enumerate().map(|(index, section)| (&section.id, index)).collect();
        let fields = fields::of(sheet);
        for (row, id) in &ids {
            let index = existing.get(id).copied().unwrap_or_else(|| exporter.file.add(id));
            exporter.sections.insert(id.clone(), index);
            exporter.describe(*row, index, &fields);
        }
        exporter.link_evolutions();

        let added = exporter.file.sections.len() - game.file.sections.len();
        Export { text: exporter.file.text(), added, remarks: remarks::located(sheet, exporter.matters), ids }
    }

    /// Like [`Self::export`], but notes each row's ID in the sheet, so that it survives a rename, and adds the export's
    /// remarks to the dex's own.
    pub fn export_and_keep_ids(&mut self, game: &Game) -> Export {
        let export = self.export(game);
        for (row, id) in &export.ids {
            if self.sheet.cell(*row, Column::PbsId) != id {
                self.sheet.set(*row, Column::PbsId, id);
            }
        }
        self.remarks.extend_from_slice(&export.remarks);
        self.remarks.sort_by_key(|remark| remark.row);
        export
    }

    /// Writes a new PBS file; the short form of [`Self::export`]. No new ID is that of a species in `pokedex`, or of a
    /// name or ID in `taken`.
    pub fn write_pbs(&self, pokedex: &Pokedex, taken: &Names, out: &mut dyn Write) -> io::Result<()> {
        let official = pokedex.species.iter().map(|species| species.name.as_str());
        out.write_all(self.export(&Game::default().avoiding(official.chain(taken.iter()))).text.as_bytes())
    }
}

impl<'a> Exporter<'a> {
    /// Writes all but the evolutions of `row` into the section at `index`.
    fn describe(&mut self, row: usize, index: usize, fields: &[Field]) {
        let defaults = [
            ("BaseStats", defaults::base_stats(self.standing(row))),
            ("Moves", defaults::moves(self.types(row), self.game)),
        ];
        let types = self.types(row).iter().map(ids::spelled);
        let (known_types, unknown_types): (Vec<_>, Vec<_>) = types.partition(|id| self.game.has(Kind::Type, id));
        let section = &mut self.file.sections[index];

        let given = self.sheet.cell(row, Column::Name);
        let name = fields::label(given);
        section.set("Name", if name.is_empty() { "Unnamed" } else { &name });
        if name != given {
            self.matters.push((row, Matter::Unwritable { field: "name", given: given.into(), written: name }));
        }
        // A typing mistake must not cost a species the types that it has.
        if unknown_types.is_empty() || section.get("Types").is_none() {
            section.set("Types", &known_types.join(","));
        }

        for field in fields {
            let given = field.given(self.sheet, row);
            let written = field.written(&given, self.game);
            // A default from an earlier export is nobody's work, and gives way.
            let default = defaults.iter().find(|(key, _)| *key == field.key).map(|(_, value)| value.as_str());
            match section.get(field.key).filter(|&own| Some(own) != default) {
                _ if written.is_empty() => {}
                None => section.set(field.key, &written),
                Some(own) if own != written => self.matters.push((row, Matter::Overruled { field: field.key })),
                Some(_) => {}
            }
            if !given.is_empty() && field.is_lossy(&given, &written) {
                self.matters.push((row, Matter::Unwritable { field: field.key, given, written }));
            }
        }
        for (key, value) in defaults {
            if section.get(key).is_none() {
                section.set(key, &value);
            }
        }
    }

    fn types(&self, row: usize) -> &'a Types {
        self.sheet.rows[row].place.as_ref().map(|place| &place.types).unwrap_or_default()
    }

    fn standing(&self, row: usize) -> Standing {
        let has_parent = self.parents[row].is_some() || matches!(self.links[row], Link::Species(_));
        Standing { stage: self.sheet.stage(row), has_parent, has_children: self.has_children[row] }
    }
}
