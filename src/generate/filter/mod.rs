//! What makes a finished name usable, wherever it came from.

mod shape;

use std::ops::Range;

use shape::{Blemish, Shapes};

use crate::{
    Field, Names, Result,
    corpus::Lengths,
    lexicon::{self, Anchor, Blocklist, Spellings},
    limits::within,
    model::{Alphabet, Token, Trained},
    text::Neighbours,
};

/// What new names must stay away from, besides the corpus.
#[derive(Clone, Debug, Default)]
pub struct Filters {
    /// The fewest edits between a new name and a known one. By default 2, or 1 where names are very short.
    pub min_distance: Option<usize>,
    /// More known names.
    pub avoid: Names,
    /// Words that no name may contain.
    pub block: Names,
}

impl Filters {
    /// Keeps new names this many edits from known ones, from 0 to 5.
    pub fn min_distance(self, edits: usize) -> Self {
        Self { min_distance: Some(edits), ..self }
    }

    /// Adds names to keep that distance from.
    pub fn avoid(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.avoid.extend(names);
        self
    }

    /// Adds words that no name may contain.
    pub fn block(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.block.extend(words);
        self
    }
}

/// Why a name was turned down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// It does not meet the constraints.
    Unwanted,
    /// It is in the corpus, or is to be avoided.
    Known,
    /// It is too few edits from such a name.
    TooClose,
    /// It holds an obscene or blocked word.
    Blocked,
    /// It is an English word or a well-known proper noun.
    English,
    /// It has a stray letter or word, a loose mark or a letter three times running.
    Untidy,
    /// It has a run of consonants or vowels unlike any in the corpus.
    Unsayable,
}

impl Flaw {
    /// What such names are, in the plural.
    pub fn description(self) -> &'static str {
        match self {
            Self::Unwanted => "outside the request",
            Self::Known => "copies of known names",
            Self::TooClose => "too close to known names",
            Self::Blocked => "obscene or blocked",
            Self::English => "English words or proper nouns",
            Self::Untidy => "with stray or tripled letters",
            Self::Unsayable => "unpronounceable",
        }
    }
}

pub struct Filter {
    alphabet: Alphabet,
    /// None if copies are allowed.
    known: Option<Neighbours>,
    shapes: Shapes,
    blocklist: Blocklist,
}

/// Buffers that outlive one check.
#[derive(Default)]
pub struct Scratch {
    letters: Vec<char>,
    tokens: Vec<Token>,
    spellings: Spellings,
}

impl Filter {
    pub fn new(trained: &Trained, filters: &Filters, lengths: &Lengths) -> Result<Self> {
        let usual_distance = if lengths.are_very_short() { 1 } else { 2 };
        let distance = within(Field::MinDistance, filters.min_distance.unwrap_or(usual_distance), 0..=5)?;
        Ok(Self {
            alphabet: trained.alphabet().clone(),
            known: (distance > 0).then(|| known_names(trained, &filters.avoid, distance - 1)),
            shapes: Shapes::new(trained.names(), trained.alphabet()),
            blocklist: Blocklist::new(&filters.block)?,
        })
    }

    /// Whether every name with `piece` at `anchor` would be blocked.
    pub fn blocks_piece(&self, piece: &str, anchor: Anchor) -> bool {
        self.blocklist.blocks_piece(piece, anchor)
    }

    /// Passes a usable name in training spelling. An odd spelling may stand where the user asked for it:
    /// `is_forced(index, n)` tells whether the request leaves the letter at `index` at most `n` alternatives.
    pub fn check(
        &self,
        name: &str,
        is_forced: impl Fn(usize, usize) -> bool,
        scratch: &mut Scratch,
    ) -> Result<(), Flaw> {
        let is_excused = |blemish, mut span: Range<usize>| {
            let alternatives = self.most_alternatives(blemish);
            span.all(|index| is_forced(index, alternatives))
        };
        self.check_excusing(name, is_excused, scratch)
    }

    /// Passes a usable name that is made of real words. Their clusters can be said, even if no corpus name has them.
    #[cfg(feature = "puns")]
    pub fn check_pun(&self, name: &str, scratch: &mut Scratch) -> Result<(), Flaw> {
        self.check_excusing(name, |blemish, _| blemish == Blemish::Cluster, scratch)
    }

    fn check_excusing(
        &self,
        name: &str,
        is_excused: impl Fn(Blemish, Range<usize>) -> bool,
        scratch: &mut Scratch,
    ) -> Result<(), Flaw> {
        let Scratch { letters, tokens, spellings } = scratch;
        letters.clear();
        letters.extend(name.chars());
        if let Some(known) = self.known.as_ref().and_then(|known| known.find(letters)) {
            let is_obscene = self.blocklist.blocks(known, |_| true, spellings);
            return Err(match known {
                _ if is_obscene => Flaw::Blocked,
                _ if known == name => Flaw::Known,
                _ => Flaw::TooClose,
            });
        }

        tokens.clear();
        tokens.extend(letters.iter().map(|&letter| self.alphabet.token(letter).unwrap_or_default()));
        // Like untidiness, a near miss stands only if it cannot be avoided.
        let is_asked_for = |span| is_excused(Blemish::Untidy, span);
        match self.shapes.blemish(tokens, &is_excused) {
            Some(Blemish::Untidy) => Err(Flaw::Untidy),
            Some(Blemish::Cluster) => Err(Flaw::Unsayable),
            None if self.blocklist.blocks(name, is_asked_for, spellings) => Err(Flaw::Blocked),
            None if lexicon::is_english(name) => Err(Flaw::English),
            None => Ok(()),
        }
    }

    /// How many alternatives each letter of a blemish may have had, for it to count as asked for.
    fn most_alternatives(&self, blemish: Blemish) -> usize {
        match blemish {
            // Untidiness must be unavoidable.
            Blemish::Untidy => 0,
            // A cluster may stand if the user picked each letter, if only from a few.
            Blemish::Cluster => (self.alphabet.letters() / 3).clamp(1, 8) - 1,
        }
    }
}

/// An index of the names that a new one must not come within `edits` of. At the usual distance, it also finds misspelled
/// obscenities at no further cost.
fn known_names(trained: &Trained, avoid: &Names, edits: usize) -> Neighbours {
    let mut known = trained.names().clone();
    known.extend(trained.reserved().iter());
    known.extend(avoid.iter().map(|name| trained.alphabet().spell(name)));
    if edits == 1 {
        known.extend(lexicon::obscene_words());
    }
    Neighbours::new(edits, known)
}
