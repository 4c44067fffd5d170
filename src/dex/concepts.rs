//! What each row of a dex is about: its own concept, that of its line, or what a relative's name suggests.

use super::{
    links::Link,
    offers, official,
    sheet::{Column, Sheet},
};
use crate::{
    listing::Types,
    pun::{self, Lexicon, Subject},
    text,
};

/// What a line is about.
pub enum Basis {
    /// A concept for each of its rows.
    Described(Vec<String>),
    /// The concept that one of its names, or its real parent, suggests.
    Inferred(String),
    /// It has a name that suggests nothing, or no row to name.
    Opaque,
    /// Anything will do.
    Open,
}

pub struct Concepts<'a> {
    lexicon: &'a Lexicon,
    links: Vec<Link>,
    parents: Vec<Option<usize>>,
}

impl<'a> Concepts<'a> {
    pub fn new(sheet: &Sheet, lexicon: &'a Lexicon) -> Self {
        Self { lexicon, links: sheet.links(), parents: sheet.parents() }
    }

    /// `line` has its rows by stage.
    pub fn basis(&self, sheet: &Sheet, line: &[usize]) -> Basis {
        let own: Vec<_> = line.iter().map(|&row| pun::abridged(&sheet.concept(row))).collect();
        if own.iter().any(|concept| !concept.is_empty()) {
            return Basis::Described(self.handed_down(line, &own));
        }
        let (named, blank): (Vec<_>, Vec<_>) = line.iter().partition(|&&row| !sheet.cell(row, Column::Name).is_empty());
        let real = line.iter().find_map(|&row| self.species_of(sheet, row));
        let inferred = real.and_then(official::concept).map(String::from);
        if blank.is_empty() {
            return Basis::Opaque;
        }
        match inferred.or_else(|| named.iter().find_map(|&row| self.suggested_by_name(sheet, row))) {
            Some(concept) => Basis::Inferred(concept),
            None if named.is_empty() && real.is_none() => Basis::Open,
            None => Basis::Opaque,
        }
    }

    /// The types that suit a line which has none: those of a real species in it, or else of its concept.
    pub fn suggested_types(&self, sheet: &Sheet, line: &[usize]) -> Option<Types> {
        if let Some(species) = line.iter().find_map(|&row| self.species_of(sheet, row)) {
            return Some(species.types.clone());
        }
        let concept = match self.basis(sheet, line) {
            Basis::Described(mut concepts) => concepts.swap_remove(0),
            Basis::Inferred(concept) => concept,
            Basis::Opaque | Basis::Open => return None,
        };
        let elements = self.subject(&concept)?.suited_elements();
        (!elements.is_empty()).then(|| elements.iter().map(|element| element.name()).collect())
    }

    /// The words in the concepts of blank rows that lead to no row of the lexicon.
    pub fn unknown_words(&self, sheet: &Sheet) -> Vec<String> {
        let blank_rows = sheet.members().filter(|&(row, _)| sheet.cell(row, Column::Name).is_empty());
        let unknown =
            |(row, _)| pun::unknown_words(&[pun::abridged(&sheet.concept(row))], self.lexicon).unwrap_or_default();
        blank_rows.flat_map(unknown).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// The real species that `row` is, or evolves from.
    fn species_of(&self, sheet: &Sheet, row: usize) -> Option<&'static crate::pokedex::Species> {
        match self.links[row] {
            Link::Species(species) => Some(species),
            _ => official::find(sheet.cell(row, Column::Name)),
        }
    }

    fn subject(&self, concept: &str) -> Option<Subject<'a>> {
        Subject::new(self.lexicon, &[concept.into()], &[]).ok()
    }

    /// A blank concept follows the stage before. One that has no creature, such as `grows horns`, keeps that stage's.
    fn handed_down(&self, line: &[usize], own: &[String]) -> Vec<String> {
        let first = own.iter().find(|concept| !concept.is_empty()).cloned().unwrap_or_default();
        let mut concepts = Vec::<String>::new();
        for (&row, own) in line.iter().zip(own) {
            let parent = line[..concepts.len()].iter().rposition(|&other| Some(other) == self.parents[row]);
            let earlier = parent.map_or(&first, |parent| &concepts[parent]);
            let stands_alone = || own == earlier || self.subject(own).is_some_and(|own| own.has_living_creature());
            concepts.push(if own.is_empty() {
                earlier.clone()
            } else if stands_alone() {
                own.clone()
            } else {
                let creature = self.subject(earlier).and_then(|earlier| earlier.keywords().next().map(String::from));
                format!("{} with {own}", creature.unwrap_or_default())
            });
        }
        concepts
    }

    fn suggested_by_name(&self, sheet: &Sheet, row: usize) -> Option<String> {
        let name = text::ascii(sheet.cell(row, Column::Name));
        // The parts may be those of a name that the maker has typed over.
        let parts = offers::parts(sheet.cell(row, Column::Parts));
        let is_as_offered = offers::offered(sheet, row).last() == Some(sheet.cell(row, Column::Name));
        if is_as_offered && !parts.is_empty() {
            return Some(pun::concept_of_parts(&parts, self.lexicon));
        }
        pun::concept_of_name(&name, self.lexicon)
    }
}
