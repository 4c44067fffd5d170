//! Invents creatures for a dex: a concept in two words that suits some types, with its puns.

use std::{ops::RangeInclusive, sync::Arc};

use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom, SliceRandom},
};

use super::{
    concept::Concept,
    idea::Idea,
    search::{Pun, SKETCHED, search_idea},
    subject::{Subject, draw_creature, draw_entry},
};
use crate::{
    lexicon::{Element, Entry, Kind},
    random::Random,
};

/// The creatures that are tried for one line, and the traits that are tried on each.
const CREATURES: usize = 4;
const TRAITS: usize = 3;
/// The share of creatures of one type that have it by nature, as a frog has water. The rest owe it to their trait.
const SUITED_BY_NATURE: f64 = 0.5;

/// An invented creature.
pub struct Sketch {
    /// In words that a theme could have.
    pub concept: String,
    /// What was invented of it, as opposed to given: the creature, the trait or both.
    pub inventions: Vec<String>,
    pub puns: Vec<Pun>,
}

/// One half of a concept.
struct Half {
    words: String,
    concept: Arc<Concept>,
    is_invented: bool,
}

impl Subject<'_> {
    /// Creatures that suit the elements. A theme supplies the creature if it has one, and otherwise the trait.
    pub fn sketches(
        &self,
        lengths: &RangeInclusive<usize>,
        wanted: &dyn Fn(&str) -> bool,
        random: &mut Random,
    ) -> Vec<Sketch> {
        // With two types, the trait shows one and the creature the other.
        let mut elements = self.elements.iter().copied().sample(random, 2);
        elements.shuffle(random);
        let (of_trait, of_creature) = (elements.first().copied(), elements.last().copied());
        let theme: Vec<_> = self.keywords().collect();

        let has_own_trait = !theme.is_empty() && !self.has_creature();
        let creatures: Vec<_> = if self.has_creature() {
            vec![self.given(&theme)]
        } else {
            let draw = |random: &mut Random| {
                let must_suit = elements.len() == 2 || has_own_trait || random.random_bool(SUITED_BY_NATURE);
                draw_creature(of_creature.filter(|_| must_suit), random)
            };
            (0..CREATURES * if has_own_trait { TRAITS } else { 1 }).map(|_| self.invented(draw(random))).collect()
        };
        let traits: Vec<_> = if has_own_trait {
            vec![self.given(&[theme.choose(random).copied().unwrap_or_default()])]
        } else {
            let count = CREATURES * TRAITS / creatures.len();
            (0..count).map(|_| self.invented(draw_telling_trait(of_trait, random))).collect()
        };

        let mut sketches = Vec::new();
        for creature in &creatures {
            for special in traits.iter().filter(|special| special.words != creature.words) {
                let idea = Idea::invented(&creature.concept, &special.concept);
                let halves = [creature, special].into_iter().filter(|half| half.is_invented);
                sketches.push(Sketch {
                    concept: format!("{} {}", special.words, creature.words),
                    inventions: halves.map(|half| half.words.clone()).collect(),
                    puns: search_idea(&idea, SKETCHED, lengths, wanted),
                });
            }
        }
        sketches
    }

    fn invented(&self, entry: Entry) -> Half {
        Half { is_invented: true, ..self.given(&[entry.headword]) }
    }

    /// The first of `words` is the one that names are made of, and comes last in English.
    fn given(&self, words: &[&str]) -> Half {
        let concept = Arc::new(Concept::near(words[0], self.lexicon.find(words[0])));
        Half { words: [&words[1..], &words[..1]].concat().join(" "), concept, is_invented: false }
    }
}

/// A trait whose first type is `element`, and that reads well before a creature: one word, no verb, and no beast.
fn draw_telling_trait(element: Option<Element>, random: &mut Random) -> Entry<'static> {
    let is_telling = |entry: &Entry| element.is_none_or(|element| entry.elements().next() == Some(element));
    let reads_well = |entry: &Entry| {
        !matches!(entry.kind, Kind::Animal | Kind::Myth | Kind::Action) && !entry.headword.contains(' ')
    };
    draw_entry(|entry| reads_well(entry) && is_telling(entry), random)
}
