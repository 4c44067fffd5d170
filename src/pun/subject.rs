//! What a request says the names are about, and the ideas that follow from it.

use std::sync::Arc;

use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    concept::Concept,
    idea::{Idea, Trait},
    theme::{self, Mention},
};
use crate::{
    Result,
    lexicon::{Anchor, BUNDLED, Element, Entry, Found, Kind, Lexicon},
    random::Random,
    text,
};

/// The most traits that an idea has. A longer description is cut short, since each adds as much work again.
const MOST_TRAITS: usize = 6;

/// How often each kind is an invented creature. Rules of thumb, after the real species.
const CREATURE_SHARES: [(Kind, f64); 4] =
    [(Kind::Animal, 0.62), (Kind::Myth, 0.1), (Kind::Plant, 0.16), (Kind::Object, 0.12)];
/// With no trait given, each creature is tried with this many.
const INVENTED_TRAITS: usize = 12;
/// The same where each has just one root.
const FITTING_TRAITS: usize = 60;
/// The share of invented creatures that naturally have the element asked for.
const SUITED_TO_ELEMENT: f64 = 0.5;

/// See [`Subject::traits`].
pub struct Traits(Vec<Arc<Concept>>);

pub struct Subject<'a> {
    pub(super) lexicon: &'a Lexicon,
    pub(super) mentions: Vec<Mention<'a>>,
    pub(super) elements: Vec<Element>,
    /// A word that every pun must be made of.
    pub(super) part: Option<String>,
    /// The roots that hold letters which every name must have, each with its row.
    fitting_roots: Vec<(&'static str, Entry<'static>)>,
}

impl<'a> Subject<'a> {
    pub fn new(lexicon: &'a Lexicon, theme: &[String], elements: &[Element]) -> Result<Self> {
        let mut mentions = theme::mentions(theme, lexicon)?;
        let mut seen = foldhash::HashSet::default();
        mentions.retain(|mention| seen.insert(mention.typed.clone()));
        Ok(Self { lexicon, mentions, elements: elements.into(), part: None, fitting_roots: Vec::new() })
    }

    /// The same, for only the puns that are made of `part`.
    pub fn with_part(self, part: Option<&str>) -> Self {
        Self { part: part.map(text::normalize), ..self }
    }

    /// The same, for names that have `letters` at `anchor`. Few roots at random would, so invented traits are those that do.
    pub fn with_letters(mut self, letters: &str, anchor: Anchor) -> Self {
        let fits = |root: &&str| match anchor {
            Anchor::Start => root.starts_with(letters),
            Anchor::End => root.ends_with(letters),
            Anchor::Anywhere => root.contains(letters),
        };
        if self.is_free() {
            let mut seen = foldhash::HashSet::default();
            for &entry in &BUNDLED.entries {
                let near = entry.roots().take_while(|root| root.tier <= 1).map(|root| root.text);
                let roots = near.chain([entry.headword]).filter(|root| !root.contains(' ')).filter(fits);
                self.fitting_roots.extend(roots.filter(|&root| seen.insert(root)).map(|root| (root, entry)));
            }
        }
        self
    }

    /// Any creature with the required part as its trait, for when the theme has no more puns of that word.
    pub fn widened(&self) -> Option<Self> {
        let part = self.part.clone()?;
        Some(Self {
            lexicon: self.lexicon,
            mentions: Vec::new(),
            elements: Vec::new(),
            part: Some(part),
            fitting_roots: Vec::new(),
        })
    }

    /// The words and pairs of words that matter, the creature first.
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        let creature = self.creature();
        let others = (0..self.mentions.len()).filter(move |&index| Some(index) != creature);
        creature.into_iter().chain(others).map(|index| self.mentions[index].typed.as_str())
    }

    /// Whether the creature is left open: there is no theme, or it is one word that can only be a trait.
    pub fn is_open(&self) -> bool {
        match &self.mentions[..] {
            [] => true,
            [only] => matches!(only.kind(), Some(Kind::Quality | Kind::Action | Kind::Element)),
            _ => false,
        }
    }

    /// Whether nothing at all is asked for.
    pub fn is_free(&self) -> bool {
        self.mentions.is_empty() && self.elements.is_empty() && self.part.is_none()
    }

    pub fn lexicon(&self) -> &'a Lexicon {
        self.lexicon
    }

    /// The traits to try on creatures that are invented: those of the request, or else some at random. Preparing them
    /// takes time, so that many creatures should share them.
    pub fn traits(&self, random: &mut Random) -> Traits {
        let near = |word: &str| Arc::new(Concept::near(word, self.lexicon.find(word)));
        Traits(if !self.is_open() {
            Vec::new()
        } else if let Some(part) = &self.part {
            vec![near(part)]
        } else if let Some(mention) = self.mentions.first() {
            vec![near(&mention.typed)]
        } else if !self.elements.is_empty() {
            self.elements.iter().map(|element| near(element.name())).collect()
        } else if !self.fitting_roots.is_empty() {
            let roots = self.fitting_roots.sample(random, FITTING_TRAITS);
            roots.map(|&(root, entry)| Arc::new(Concept::of_root(entry, root))).collect()
        } else {
            let mut draw = || Arc::new(Concept::sampled(self.own_row(draw_trait(random)), random));
            (0..INVENTED_TRAITS).map(|_| draw()).collect()
        })
    }

    /// The idea that the theme describes or, if that is open, a creature at random with each of `traits`.
    pub(super) fn ideas(&self, Traits(traits): &Traits, random: &mut Random) -> Vec<Idea> {
        if let Some(creature) = self.creature().filter(|_| !self.is_open()) {
            return vec![self.described(creature)];
        }
        let Some(index) = (0..self.elements.len()).choose(random) else {
            let entry = self.own_row(draw_creature(None, random));
            let creature = Arc::new(if self.is_free() { Concept::sampled(entry, random) } else { whole(entry) });
            return traits.iter().map(|special| Idea::invented(&creature, special)).collect();
        };
        // If the theme is the trait, the element can only show in the creature.
        let has_theme = !self.mentions.is_empty() || self.part.is_some();
        let must_suit = has_theme || random.random_bool(SUITED_TO_ELEMENT);
        let entry = self.own_row(draw_creature(must_suit.then_some(self.elements[index]), random));
        vec![Idea::invented(&Arc::new(whole(entry)), &traits[if has_theme { 0 } else { index }])]
    }

    fn described(&self, creature: usize) -> Idea {
        let concept = |mention: &Mention| Arc::new(Concept::described(&mention.typed, mention.found, self.lexicon));
        let elements: Vec<_> = self.elements.iter().map(|element| self.mention(element.name())).collect();
        let others = self.mentions[..creature].iter().chain(&self.mentions[creature + 1..]);
        let traits = elements.iter().chain(others).take(MOST_TRAITS);
        let traits = traits.map(|mention| Trait { concept: concept(mention), is_in_subject: mention.is_in_subject });
        Idea { creature: concept(&self.mentions[creature]), traits: traits.collect(), is_invented: false, part: None }
    }

    /// A bundled row with whatever the user has added to it.
    fn own_row(&self, entry: Entry<'a>) -> Entry<'a> {
        self.lexicon.entry(entry.headword).unwrap_or(entry)
    }

    fn mention(&self, word: &str) -> Mention<'a> {
        Mention { typed: word.into(), found: self.lexicon.find(word), is_in_subject: true }
    }

    /// Which mention is the creature: the most creature-like in the opening phrase, and of those the last, as English
    /// has it.
    pub(super) fn creature(&self) -> Option<usize> {
        let likeness = |mention: &Mention| match mention.kind() {
            _ if mention.is_participle() => 0,
            Some(Kind::Animal) => 3,
            Some(Kind::Myth | Kind::Plant | Kind::Object | Kind::Person) | None => 2,
            Some(Kind::Setting) => 1,
            Some(Kind::Quality | Kind::Action | Kind::Element) => 0,
        };
        let key = |&index: &usize| (self.mentions[index].is_in_subject, likeness(&self.mentions[index]));
        (0..self.mentions.len()).max_by_key(key)
    }
}

fn whole(entry: Entry) -> Concept {
    Concept::near(entry.headword, Some(Found { entry, is_exact: true }))
}

pub(super) fn draw_creature(element: Option<Element>, random: &mut Random) -> Entry<'static> {
    let &(kind, _) = CREATURE_SHARES.choose_weighted(random, |&(_, share)| share).expect("the shares are positive");
    draw_entry(|entry| entry.kind == kind && element.is_none_or(|element| entry.suits(element.name())), random)
}

pub(super) fn draw_trait(random: &mut Random) -> Entry<'static> {
    draw_entry(is_trait, random)
}

pub(super) fn is_creature(entry: &Entry) -> bool {
    CREATURE_SHARES.iter().any(|&(kind, _)| kind == entry.kind)
}

pub(super) fn is_trait(entry: &Entry) -> bool {
    entry.kind != Kind::Animal
}

pub(super) fn draw_entry(is_suitable: impl Fn(&Entry) -> bool, random: &mut Random) -> Entry<'static> {
    // Trying rows at random is quicker than listing the suitable ones. The last try stands in case there are none.
    const MOST_TRIES: usize = 10_000;
    let mut draw = || BUNDLED.entries[random.random_range(0..BUNDLED.entries.len())];
    (0..MOST_TRIES).map(|_| draw()).find(is_suitable).unwrap_or_else(draw)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_participle_is_not_the_creature() {
        let lexicon = Lexicon::default();
        let subject = Subject::new(&lexicon, &["a baby yeti bundled in a scarf".into()], &[]).unwrap();
        assert_eq!(subject.keywords().next(), Some("yeti"));
    }
}
