//! A creature and what is special about it.

use std::sync::Arc;

use super::concept::Concept;

pub struct Idea {
    pub creature: Arc<Concept>,
    /// With none, names are made of the creature's own roots and of endings.
    pub traits: Vec<Trait>,
    /// Whether the user does not know it, so that the name alone must tell it.
    pub is_invented: bool,
    /// A word that every pun must be made of.
    pub part: Option<String>,
}

impl Idea {
    pub fn invented(creature: &Arc<Concept>, special: &Arc<Concept>) -> Self {
        let traits = vec![Trait { concept: special.clone(), is_in_subject: true }];
        Self { creature: creature.clone(), traits, is_invented: true, part: None }
    }
}

pub struct Trait {
    pub concept: Arc<Concept>,
    /// Whether it is in the phrase that names the creature, as `sleepy` is in `a sleepy sheep that stores lightning`.
    pub is_in_subject: bool,
}
