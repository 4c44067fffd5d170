//! The `Evolutions` of each species that a row evolves from.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{
    Exporter, defaults,
    game::Kind,
    ids::{Identity, identifier},
    methods::{Evolution, Method},
};
use crate::dex::{Column, Matter, links::Link};

impl Exporter<'_> {
    /// Updates our sections, and tells the maker what to add to the others.
    pub(super) fn link_evolutions(&mut self) {
        // Every section of ours is visited, since it may have lost a child.
        let mut families: BTreeMap<_, Vec<usize>> =
            self.identities.iter().flatten().map(|own| (own.id.clone(), Vec::new())).collect();
        for row in (0..self.links.len()).filter(|&row| self.identities[row].is_some()) {
            let parent = match (self.links[row], self.parents[row]) {
                (Link::Species(species), _) => Some(identifier(&species.name)),
                (_, parent) => parent.and_then(|parent| self.identities[parent].clone()).map(|parent| parent.id),
            };
            if let Some(parent) = parent {
                families.entry(parent).or_default().push(row);
            }
        }
        let ours: HashSet<_> = self.sections.keys().cloned().collect();
        for (parent, children) in families {
            self.link_family(&parent, &children, &ours);
        }
    }

    fn link_family(&mut self, parent: &str, children: &[usize], ours: &HashSet<String>) {
        let own_section = self.sections.get(parent).copied();
        if own_section.is_none() && children.is_empty() {
            return;
        }
        let section = own_section.map(|index| &self.file.sections[index]);
        let section = section.or_else(|| self.game.sections().find(|section| section.id == parent));
        let before = section.map(Evolution::all_of).unwrap_or_default();
        let ids: Vec<_> = children.iter().map(|&row| self.identity(row).id.clone()).collect();
        let mut evolutions = before.clone();
        // What was added in the game stays, unless the sheet has given that species another place.
        evolutions.retain(|evolution| !ours.contains(&evolution.into) || ids.contains(&evolution.into));

        // The maker's methods come first, so that the defaults can keep clear of them.
        let mut methods: Vec<_> =
            children.iter().zip(ids).map(|(&row, id)| (row, id, self.written_method(row))).collect();
        methods.sort_by_key(|(.., method)| method.is_none());
        for (row, into, method) in methods {
            let is_there =
                |wanted: &dyn Fn(&Method) -> bool| evolutions.iter().any(|old| old.into == into && wanted(&old.method));
            let are_both_real = own_section.is_none() && !self.identity(row).is_ours;
            if are_both_real || is_there(&|old| method.as_ref().is_none_or(|method| method == old)) {
                continue;
            }
            if !self.identity(row).is_ours && !self.game.has(Kind::Species, &into) {
                self.matters.push((row, Matter::NotInGame));
                continue;
            }

            evolutions.retain(|old| old.into != into);
            let is_free = |method: &Method| !evolutions.iter().any(|other| other.method.clashes_with(method));
            let default = || {
                defaults::methods(self.standing(row), self.types(row), own_section.is_some(), self.game).find(is_free)
            };
            let Some(method) = method.or_else(default) else { continue };
            if !is_free(&method) {
                self.matters.push((row, Matter::Unreachable { method: method.to_string() }));
            }
            let evolution = Evolution { into, method };
            if own_section.is_none() {
                self.ask_to_add(row, parent, &evolution);
            }
            evolutions.push(evolution);
        }

        if let Some(index) = own_section.filter(|_| evolutions != before) {
            // The engine takes the first that matches, and a plain level matches whatever else does.
            evolutions.sort_by_key(|evolution| evolution.method.clashes_with(&Method::new("Level", 0)));
            let entries: Vec<_> = evolutions.iter().map(Evolution::to_string).collect();
            self.file.sections[index].set("Evolutions", &entries.join(","));
        }
    }

    /// The method of `row`. Some makers write it where the parent belongs.
    fn written_method(&mut self, row: usize) -> Option<Method> {
        let given = self.sheet.cell(row, Column::Method);
        if given.is_empty() {
            let cell = self.sheet.cell(row, Column::EvolvesFrom);
            let is_text = cell.contains(char::is_alphabetic) && !cell.eq_ignore_ascii_case("none");
            return Method::parse(cell, self.game).filter(|_| is_text && self.links[row] == Link::Unknown);
        }
        let method = Method::parse(given, self.game);
        if method.is_none() {
            self.matters
                .push((row, Matter::Unwritable { field: "method", given: given.into(), written: String::new() }));
        }
        method
    }

    fn ask_to_add(&mut self, row: usize, parent: &str, evolution: &Evolution) {
        let matter = Matter::AddToParent { id: parent.into(), evolution: evolution.to_string() };
        if let Some(&index) = self.sections.get(&evolution.into) {
            self.file.sections[index].comment(&format!("To evolve into this, {matter}"));
        }
        self.matters.push((row, matter));
    }

    fn identity(&self, row: usize) -> &Identity {
        self.identities[row].as_ref().expect("only rows with names are linked")
    }
}
