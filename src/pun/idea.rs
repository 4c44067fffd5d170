//! A creature and what is special about it.

use super::concept::Concept;

pub struct Idea {
    pub creature: Concept,
    /// With none, names are made of the creature's own roots and of endings.
    pub traits: Vec<Trait>,
    /// Whether the user does not know it, so that the name alone must tell it.
    pub is_invented: bool,
}

pub struct Trait {
    pub concept: Concept,
    /// Whether it is in the phrase that names the creature, as `sleepy` is in `a sleepy sheep that stores lightning`.
    pub is_in_subject: bool,
}
