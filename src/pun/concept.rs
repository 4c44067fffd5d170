//! One thing that a name should evoke, with the words that can stand for it.

use std::cell::OnceCell;

use super::word::Word;
use crate::lexicon::{self, Age, Entry, Found, HEADWORD_CLAIM, Kind, Lexicon, TIER_CLAIMS, Table};

/// Endings that many names have, for a name that is one word and an ending.
const ENDINGS: &str = include_str!("../../data/words/endings.txt");
/// What some roots add to a rating, or take off it, beyond what their features foresee.
const BIASES: Table = Table(include_str!("../../data/puns/root-biases.tsv"));
/// How many roots a concept may take from the rows of its own nearest roots.
const MOST_BORROWED: usize = 8;
/// The claim that stands for a borrowed root's. A rule of thumb.
const BORROWED_CLAIM: f32 = 0.3;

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
    bias: OnceCell<f32>,
}

impl Root {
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
    /// The concept of a word or two as they were `typed`, with the roots of their row down to `farthest`.
    pub fn new(typed: &str, found: Option<Found>, lexicon: &Lexicon, farthest: Nearness) -> Self {
        let kind = found.map(|found| found.entry.kind);
        let mut concept = Self { roots: Vec::new(), kind, is_exact: found.is_some_and(|found| found.is_exact) };
        let headword = found.map_or("", |found| found.entry.headword);
        // Of two words, such as `polar bear`, the row lists those that tell.
        if !typed.contains(' ') || !concept.is_exact {
            let is_inflected = concept.is_exact && typed != headword && !typed.ends_with("ing");
            for word in if is_inflected { headword } else { typed }.split(' ') {
                concept.add(word, Nearness::Typed, Age::Any, 0);
            }
        }
        if let Some(Found { entry, .. }) = found {
            concept.add_row(entry, farthest);
            if farthest >= Nearness::Borrowed {
                concept.borrow(entry, lexicon);
            }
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

    fn add_row(&mut self, entry: Entry, farthest: Nearness) {
        if !entry.headword.contains(' ') {
            self.add(entry.headword, Nearness::Headword, Age::Any, 0);
        }
        for (rank, root) in (1..).zip(entry.roots()).filter(|(_, root)| Nearness::Tier(root.tier) <= farthest) {
            self.add(root.text, Nearness::Tier(root.tier), root.age, rank);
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
        let claim = match nearness {
            Nearness::Typed | Nearness::Headword => HEADWORD_CLAIM,
            Nearness::Tier(tier) => TIER_CLAIMS[tier],
            Nearness::Borrowed | Nearness::Ending => BORROWED_CLAIM,
        };
        let all_claims = lexicon::claims_on(text).max(claim);
        self.roots.push(Root { word: Word::new(text), nearness, age, rank, claim, all_claims, bias: OnceCell::new() });
    }
}
