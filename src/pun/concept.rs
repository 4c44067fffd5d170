//! One thing that a name should evoke, with the words that can stand for it.

use std::sync::OnceLock;

use rand::RngExt;

use super::word::Word;
use crate::lexicon::{self, Age, Entry, Found, HEADWORD_CLAIM, Kind, Lexicon, TIER_CLAIMS, Table};
use crate::random::Random;

/// Endings that many names have, for a name that is one word and an ending.
const ENDINGS: &str = include_str!("../../data/words/endings.txt");
/// What some roots add to a rating, or take off it, beyond what their features foresee.
const BIASES: Table = Table(include_str!("../../data/puns/root-biases.tsv"));
/// How many roots a concept may take from the rows of its own nearest roots.
const MOST_BORROWED: usize = 8;
/// The claim that stands for a borrowed root's. A rule of thumb.
const BORROWED_CLAIM: f32 = 0.3;

/// Over all rows that have it, a root is sampled about this many times. More gives commoner words and more repeats.
const SAMPLING: f32 = 1.5;

/// How a root is related to its concept, nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    /// The user typed it.
    Typed,
    Headword,
    /// It is in this tier of the row.
    Tier(usize),
    /// It is among the nearest roots of one of the nearest roots.
    Borrowed,
    /// It means nothing.
    Ending,
}

impl Nearness {
    fn claim(self) -> f32 {
        match self {
            Self::Typed | Self::Headword => HEADWORD_CLAIM,
            Self::Tier(tier) => TIER_CLAIMS[tier],
            Self::Borrowed | Self::Ending => BORROWED_CLAIM,
        }
    }
}

pub struct Root {
    pub word: Word,
    pub nearness: Nearness,
    pub age: Age,
    /// Its place in the row.
    pub rank: usize,
    /// How much of a claim the concept has on it, and how much all rows have.
    pub claim: f32,
    pub all_claims: f32,
    /// Looked up only for the few roots that make a promising join.
    bias: OnceLock<f32>,
}

impl Root {
    /// From 0 to 1, how surely it brings its concept to mind: half for being near it, half for being no other's.
    pub fn likeness(&self) -> f32 {
        let nearness = self.claim / HEADWORD_CLAIM;
        if self.nearness <= Nearness::Headword { 1.0 } else { nearness.midpoint(self.claim / self.all_claims) }
    }

    pub fn bias(&self) -> f32 {
        *self
            .bias
            .get_or_init(|| BIASES.get(self.word.text.as_bytes()).and_then(|bias| bias.parse().ok()).unwrap_or(0.0))
    }
}

pub struct Concept {
    pub roots: Vec<Root>,
    /// None for a word that the lexicon does not know.
    pub kind: Option<Kind>,
    /// Whether its row is that of the word itself, and not of a related one.
    pub is_exact: bool,
}

impl Concept {
    /// The concept of a word or two as the user `typed` them, with every root that may help.
    pub fn described(typed: &str, found: Option<Found>, lexicon: &Lexicon) -> Self {
        let mut concept = Self::of_typed(typed, found);
        if let Some(Found { entry, .. }) = found {
            concept.add_row(entry, |_, _| true);
            concept.borrow(entry, lexicon);
        }
        concept
    }

    /// For a name that must tell its idea by itself, only the nearer roots are of use.
    pub fn near(typed: &str, found: Option<Found>) -> Self {
        let mut concept = Self::of_typed(typed, found);
        if let Some(Found { entry, .. }) = found {
            concept.add_row(entry, |_, nearness| nearness <= Nearness::Tier(1));
        }
        concept
    }

    /// Some of the nearer roots of `entry`. The more rows have a root, the less likely each is to keep it: otherwise
    /// every run would offer the same puns on `fang` and `petal`.
    pub fn sampled(entry: Entry, random: &mut Random) -> Self {
        let mut is_kept = |text: &str, nearness: Nearness| {
            nearness <= Nearness::Tier(1)
                && random.random::<f32>() * lexicon::claims_on(text) < SAMPLING * nearness.claim()
        };
        let mut concept = Self { roots: Vec::new(), kind: Some(entry.kind), is_exact: true };
        if !entry.headword.contains(' ') && is_kept(entry.headword, Nearness::Typed) {
            concept.add(entry.headword, Nearness::Typed, Age::Any, 0);
        }
        concept.add_roots(entry, is_kept);
        concept
    }

    /// Just one of the roots of `entry`.
    pub fn of_root(entry: Entry, root: &str) -> Self {
        let mut concept = Self { roots: Vec::new(), kind: Some(entry.kind), is_exact: true };
        concept.add_row(entry, |text, _| text == root);
        concept.roots.retain(|own| own.word.text == root);
        concept
    }

    fn of_typed(typed: &str, found: Option<Found>) -> Self {
        let is_exact = found.is_some_and(|found| found.is_exact);
        let mut concept = Self { roots: Vec::new(), kind: found.map(|found| found.entry.kind), is_exact };
        let words = match found.filter(|found| found.is_exact) {
            // Of two words, such as `polar bear`, the row lists those that tell.
            Some(_) if typed.contains(' ') => "",
            // A plural makes a poor name, but `glowing` can make a good one.
            Some(found) if !typed.ends_with("ing") => found.entry.headword,
            _ => typed,
        };
        for word in words.split(' ') {
            concept.add(word, Nearness::Typed, Age::Any, 0);
        }
        concept
    }

    pub fn endings() -> Self {
        let mut concept = Self { roots: Vec::new(), kind: None, is_exact: false };
        for (rank, ending) in ENDINGS.split_whitespace().enumerate() {
            concept.add(ending, Nearness::Ending, Age::Any, rank);
        }
        concept
    }

    pub fn has(&self, word: &Word) -> bool {
        self.roots.iter().any(|root| root.word.text == word.text)
    }

    fn add_row(&mut self, entry: Entry, is_kept: impl FnMut(&str, Nearness) -> bool) {
        if !entry.headword.contains(' ') {
            self.add(entry.headword, Nearness::Headword, Age::Any, 0);
        }
        self.add_roots(entry, is_kept);
    }

    fn add_roots(&mut self, entry: Entry, mut is_kept: impl FnMut(&str, Nearness) -> bool) {
        for (rank, root) in (1..).zip(entry.roots()) {
            if is_kept(root.text, Nearness::Tier(root.tier)) {
                self.add(root.text, Nearness::Tier(root.tier), root.age, rank);
            }
        }
    }

    /// A tabby is a cat, and so it purrs.
    fn borrow(&mut self, entry: Entry, lexicon: &Lexicon) {
        let own = self.roots.len();
        let nearest = entry.roots().filter(|root| root.tier == 0);
        let kin = nearest.filter_map(|root| lexicon.entry(root.text)).filter(|other| other.kind == entry.kind);
        for root in kin.flat_map(|other| other.roots()).filter(|root| root.tier == 0) {
            if self.roots.len() < own + MOST_BORROWED {
                self.add(root.text, Nearness::Borrowed, root.age, self.roots.len());
            }
        }
    }

    fn add(&mut self, text: &str, nearness: Nearness, age: Age, rank: usize) {
        if text.is_empty() || self.roots.iter().any(|root| root.word.text == text) {
            return;
        }
        let claim = nearness.claim();
        let all_claims = lexicon::claims_on(text).max(claim);
        self.roots.push(Root { word: Word::new(text), nearness, age, rank, claim, all_claims, bias: OnceLock::new() });
    }
}
