//! What a request says the names are about, and the ideas that follow from it.

use rand::{RngExt, seq::IndexedRandom};

use super::{
    concept::{Concept, Nearness},
    idea::{Idea, Trait},
    theme::{self, Mention},
};
use crate::{
    Result,
    lexicon::{BUNDLED, Element, Entry, Found, Kind, Lexicon},
    random::Random,
};

/// The most traits that an idea has. A longer description is cut short, since each adds as much work again.
const MOST_TRAITS: usize = 6;

/// How often each kind is an invented creature, and an invented trait. Rules of thumb, after the real species.
const CREATURE_SHARES: [(Kind, f64); 4] =
    [(Kind::Animal, 0.76), (Kind::Myth, 0.08), (Kind::Plant, 0.1), (Kind::Object, 0.06)];
const TRAIT_SHARES: [(Kind, f64); 8] = [
    (Kind::Element, 0.2),
    (Kind::Setting, 0.3),
    (Kind::Quality, 0.12),
    (Kind::Person, 0.12),
    (Kind::Plant, 0.08),
    (Kind::Myth, 0.06),
    (Kind::Object, 0.06),
    (Kind::Action, 0.06),
];
/// The share of invented creatures that naturally have the element asked for.
const SUITED_TO_ELEMENT: f64 = 0.5;

pub struct Subject<'a> {
    lexicon: &'a Lexicon,
    mentions: Vec<Mention<'a>>,
    elements: Vec<Element>,
}

impl<'a> Subject<'a> {
    pub fn new(lexicon: &'a Lexicon, theme: &[String], elements: &[Element]) -> Result<Self> {
        let mut mentions = theme::mentions(theme, lexicon)?;
        let mut seen = foldhash::HashSet::default();
        mentions.retain(|mention| seen.insert(mention.typed.clone()));
        Ok(Self { lexicon, mentions, elements: elements.into() })
    }

    /// The words that matter, the creature first.
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        let creature = self.creature();
        let others = (0..self.mentions.len()).filter(move |&index| Some(index) != creature);
        creature.into_iter().chain(others).flat_map(|index| self.mentions[index].typed.split(' '))
    }

    /// Whether the creature is left open: there is no theme, or it is one word that can only be a trait.
    pub fn is_open(&self) -> bool {
        match &self.mentions[..] {
            [] => true,
            [only] => matches!(only.kind(), Some(Kind::Quality | Kind::Action | Kind::Element)),
            _ => false,
        }
    }

    /// The idea that the theme describes or, if that is open, one of many that fit it.
    pub(super) fn idea(&self, random: &mut Random) -> Idea {
        match self.creature().filter(|_| !self.is_open()) {
            Some(creature) => self.described(creature),
            None => {
                let (creature, special) = self.invent(random);
                Self::invented(self.lexicon, creature, &special)
            }
        }
    }

    fn described(&self, creature: usize) -> Idea {
        let concept = |mention: &Mention| Concept::new(&mention.typed, mention.found, self.lexicon, Nearness::Borrowed);
        let elements: Vec<_> = self.elements.iter().map(|element| self.mention(element.name())).collect();
        let others = self.mentions[..creature].iter().chain(&self.mentions[creature + 1..]);
        let traits = elements.iter().chain(others).take(MOST_TRAITS);
        let traits = traits.map(|mention| Trait { concept: concept(mention), is_in_subject: mention.is_in_subject });
        Idea { creature: concept(&self.mentions[creature]), traits: traits.collect(), is_invented: false }
    }

    /// Nobody knows this idea, so only roots that tell it by themselves are of use.
    pub(super) fn invented(lexicon: &Lexicon, creature: Entry, special: &Mention) -> Idea {
        let found = Some(Found { entry: creature, is_exact: true });
        let concept = Concept::new(&special.typed, special.found, lexicon, Nearness::Tier(1));
        Idea {
            creature: Concept::new(creature.headword, found, lexicon, Nearness::Tier(1)),
            traits: vec![Trait { concept, is_in_subject: true }],
            is_invented: true,
        }
    }

    /// A creature, and a trait unless the request has one.
    pub(super) fn invent(&self, random: &mut Random) -> (Entry<'a>, Mention<'a>) {
        let element = self.elements.choose(random).map(|element| element.name());
        let must_suit = element.filter(|_| random.random_bool(SUITED_TO_ELEMENT) || !self.mentions.is_empty());
        let creature = draw_entry(&CREATURE_SHARES, must_suit, random);
        let special = match (self.mentions.first(), element) {
            (Some(mention), _) => &mention.typed,
            (None, Some(element)) => element,
            (None, None) => draw_entry(&TRAIT_SHARES, None, random).headword,
        };
        // The user may have added to its row.
        (self.lexicon.entry(creature.headword).unwrap_or(creature), self.mention(special))
    }

    pub(super) fn mention(&self, word: &str) -> Mention<'a> {
        Mention { typed: word.into(), found: self.lexicon.find(word), is_in_subject: true }
    }

    /// Which mention is the creature: the most creature-like in the opening phrase, and of those the last, as English
    /// has it.
    fn creature(&self) -> Option<usize> {
        let likeness = |mention: &Mention| match mention.kind() {
            Some(Kind::Animal) => 3,
            Some(Kind::Myth | Kind::Plant | Kind::Object | Kind::Person) | None => 2,
            Some(Kind::Setting) => 1,
            Some(Kind::Quality | Kind::Action | Kind::Element) => 0,
        };
        let key = |&index: &usize| (self.mentions[index].is_in_subject, likeness(&self.mentions[index]));
        (0..self.mentions.len()).max_by_key(key)
    }
}

/// A bundled row of a kind that is drawn by its share.
fn draw_entry(shares: &[(Kind, f64)], element: Option<&str>, random: &mut Random) -> Entry<'static> {
    // This ends, since every element suits some animal.
    loop {
        let Ok(&(kind, _)) = shares.choose_weighted(random, |&(_, share)| share) else { continue };
        let of_kind = BUNDLED.entries.iter().filter(|entry| entry.kind == kind);
        let suitable: Vec<_> = of_kind.filter(|entry| element.is_none_or(|element| entry.suits(element))).collect();
        if let Some(&&entry) = suitable.choose(random) {
            return entry;
        }
    }
}
