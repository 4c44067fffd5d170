//! How a subject's words and the 18 types go together.

use super::subject::Subject;
use crate::lexicon::{Element, Kind};

impl Subject<'_> {
    /// Whether it mentions something that a creature could be.
    pub fn has_creature(&self) -> bool {
        self.creature_kind().is_some_and(|kind| matches!(kind, Kind::Animal | Kind::Myth | Kind::Plant | Kind::Object))
    }

    /// Whether its creature is an animal or a myth, and so surely no mere trait of one.
    pub fn has_living_creature(&self) -> bool {
        matches!(self.creature_kind(), Some(Kind::Animal | Kind::Myth))
    }

    fn creature_kind(&self) -> Option<Kind> {
        self.mentions[self.creature()?].kind()
    }

    /// The types that it suggests: first that of its traits, then that of its creature.
    pub fn suited_elements(&self) -> Vec<Element> {
        let creature = self.creature();
        let is_telling = |element: &Element| element.name() != "normal";
        let mut ranked: Vec<_> = self.mentions.iter().enumerate().collect();
        ranked.sort_by_key(|&(index, mention)| (mention.kind() != Some(Kind::Element), Some(index) == creature));
        let firsts = || ranked.iter().filter_map(|(_, mention)| mention.found?.entry.elements().next());

        let mut elements: Vec<_> = firsts().find(is_telling).or_else(|| firsts().next()).into_iter().collect();
        let second = firsts().rfind(|element| is_telling(element) && !elements.contains(element));
        elements.extend(second);
        elements
    }

    /// Drops the elements that its words imply already: a lava snail needs no fire as a further trait.
    pub fn without_implied_elements(mut self) -> Self {
        if self.mentions.len() > 1 {
            let entries: Vec<_> = self.mentions.iter().filter_map(|mention| Some(mention.found?.entry)).collect();
            self.elements.retain(|element| {
                element.name() != "normal" && !entries.iter().any(|entry| entry.suits(element.name()))
            });
        }
        self
    }
}
