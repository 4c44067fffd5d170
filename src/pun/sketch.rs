//! Invents creatures for a dex: a concept in two words that suits some types, with its puns.

use std::{ops::RangeInclusive, sync::Arc};

use foldhash::{HashMap, HashSet};
use rand::{
    RngExt,
    seq::{IteratorRandom, SliceRandom},
};

use super::{
    affinity::Seams,
    concept::Concept,
    idea::Idea,
    search::{Pun, SKETCHED, search_idea},
    subject::{Subject, draw_creature, draw_entry},
};
use crate::{
    lexicon::{Element, Entry, Kind},
    random::Random,
};

/// The creatures and the traits that are drawn for one line. Only the pairs with the most affinity are searched.
const CREATURES: usize = 16;
const TRAITS: usize = 32;
/// How many of those pairs may have the same invented creature or trait.
const MOST_REPEATS: usize = 2;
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
struct Half<'a> {
    /// The last is the one that names are made of.
    words: Vec<&'a str>,
    is_invented: bool,
}

impl<'a> Half<'a> {
    fn invented(entry: Entry<'a>) -> Self {
        Self { words: vec![entry.headword], is_invented: true }
    }

    fn given(words: &[&'a str]) -> Self {
        Self { words: words.into(), is_invented: false }
    }

    fn head(&self) -> &'a str {
        self.words[self.words.len() - 1]
    }
}

impl Subject<'_> {
    /// Up to `count` creatures that suit the elements. A theme supplies the creature if it has one, and otherwise the trait.
    pub fn sketches(
        &self,
        count: usize,
        lengths: &RangeInclusive<usize>,
        wanted: &dyn Fn(&str) -> bool,
        random: &mut Random,
    ) -> Vec<Sketch> {
        let (creatures, traits) = self.draw_halves(random);
        let concept = |half: &Half| Arc::new(Concept::near(half.head(), self.lexicon.find(half.head())));
        let sketch = |(creature, special): (&Half, &Half)| {
            let idea = Idea::invented(&concept(creature), &concept(special));
            let invented = [creature, special].into_iter().filter(|half| half.is_invented);
            Sketch {
                concept: [&special.words[..], &creature.words].concat().join(" "),
                inventions: invented.map(|half| half.head().into()).collect(),
                puns: search_idea(&idea, SKETCHED, lengths, wanted),
            }
        };
        self.best_pairs(&creatures, &traits).take(count).map(sketch).collect()
    }

    /// The creatures to choose from, and the traits.
    fn draw_halves(&self, random: &mut Random) -> (Vec<Half<'_>>, Vec<Half<'_>>) {
        // With two types, the trait shows one and the creature the other.
        let mut elements = self.elements.iter().copied().sample(random, 2);
        elements.shuffle(random);
        let (of_trait, of_creature) = (elements.first().copied(), elements.last().copied());
        let mut theme: Vec<_> = self.keywords().collect();
        let has_own_trait = !theme.is_empty() && !self.has_creature();

        let creature = |random: &mut Random| {
            let must_suit = elements.len() == 2 || has_own_trait || random.random_bool(SUITED_BY_NATURE);
            Half::invented(draw_creature(of_creature.filter(|_| must_suit), random))
        };
        if has_own_trait {
            let traits = theme.into_iter().map(|word| Half::given(&[word])).collect();
            return ((0..TRAITS).map(|_| creature(random)).collect(), traits);
        }
        let traits = (0..TRAITS).map(|_| Half::invented(draw_telling_trait(of_trait, random))).collect();
        if theme.is_empty() {
            return ((0..CREATURES).map(|_| creature(random)).collect(), traits);
        }
        // The creature is the first keyword, and comes last in English.
        theme.rotate_left(1);
        (vec![Half::given(&theme)], traits)
    }

    /// Each creature with each trait, those with the most affinity first.
    fn best_pairs<'h>(
        &self,
        creatures: &'h [Half],
        traits: &'h [Half],
    ) -> impl Iterator<Item = (&'h Half<'h>, &'h Half<'h>)> {
        let seams = |half: &Half| self.lexicon.find(half.head()).map(|found| Seams::of(found.entry));
        let trait_seams: Vec<_> = traits.iter().map(seams).collect();
        let mut pairs = Vec::new();
        for creature in creatures {
            let index = seams(creature).map(Seams::index);
            for (special, seams) in
                traits.iter().zip(&trait_seams).filter(|(special, _)| special.head() != creature.head())
            {
                let affinity = seams.as_ref().zip(index.as_ref()).map_or(0.0, |(seams, index)| seams.affinity(index));
                pairs.push((affinity, creature, special));
            }
        }
        pairs.sort_by(|(one, ..), (other, ..)| other.total_cmp(one));

        let mut seen = HashSet::default();
        let mut uses = HashMap::<&str, usize>::default();
        pairs.into_iter().map(|(_, creature, special)| (creature, special)).filter(move |&(creature, special)| {
            let invented = || [creature, special].into_iter().filter(|half| half.is_invented).map(Half::head);
            let is_worn = invented().any(|word| uses.get(word) == Some(&MOST_REPEATS));
            let is_wanted = !is_worn && seen.insert((creature.head(), special.head()));
            invented().for_each(|word| *uses.entry(word).or_default() += usize::from(is_wanted));
            is_wanted
        })
    }
}

/// A trait whose first type is `element`, and that reads well before a creature: one word, no verb, and no beast.
fn draw_telling_trait(element: Option<Element>, random: &mut Random) -> Entry<'static> {
    let is_telling = |entry: &Entry| element.is_none_or(|element| entry.suits_best(element.name()));
    let reads_well = |entry: &Entry| {
        !matches!(entry.kind, Kind::Animal | Kind::Myth | Kind::Action) && !entry.headword.contains(' ')
    };
    draw_entry(|entry| reads_well(entry) && is_telling(entry), random)
}
