//! What makes a drawn name usable.

mod fingerprints;
pub(crate) mod neighbours;
mod shape;
pub(crate) mod words;

use std::ops::Range;

use self::{
    neighbours::Neighbours,
    shape::{Blemish, Shapes},
    words::Blocklist,
};
use super::automaton::Automaton;
use crate::{
    Names, Result,
    corpus::Lengths,
    limits::within,
    model::{Alphabet, Token, Trained},
};

/// What new names must stay away from, besides the corpus.
#[derive(Clone, Debug, Default)]
pub struct Filters {
    /// The fewest edits between a new name and a known one. By default 2, or 1 where names are very short.
    pub min_distance: Option<usize>,
    /// More known names.
    pub avoid: Names,
    /// Words that no name may contain, in lower case.
    pub block: Names,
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
    /// It is an English word.
    English,
    /// It has a stray letter, a loose mark or a letter three times running.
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
            Self::TooClose => "too close to known names (see --min-distance)",
            Self::Blocked => "obscene or blocked",
            Self::English => "English words",
            Self::Untidy => "with stray or tripled letters",
            Self::Unsayable => "unpronounceable",
        }
    }
}

pub(super) struct Filter {
    known: Option<Neighbours>,
    shapes: Shapes,
    pub blocklist: Blocklist,
}

/// Buffers that outlive one check.
#[derive(Default)]
pub(crate) struct Scratch {
    letters: Vec<char>,
    tokens: Vec<Token>,
    marked: String,
}

impl Scratch {
    /// Takes `name` apart, and tells whether `automaton` accepts it.
    pub(super) fn load(&mut self, name: &str, alphabet: &Alphabet, automaton: &Automaton) -> bool {
        self.letters.clear();
        self.letters.extend(name.chars());
        self.tokens.clear();
        self.tokens.extend(self.letters.iter().map(|&letter| alphabet.token(letter).unwrap_or_default()));
        automaton.accepts(&self.tokens)
    }
}

impl Filter {
    pub fn new(trained: &Trained, filters: &Filters, lengths: &Lengths) -> Result<Self> {
        let usual = if lengths.are_very_short() { 1 } else { 2 };
        let distance = within("min-distance", filters.min_distance.unwrap_or(usual), 0..=5)?;
        let known = distance.checked_sub(1).map(|edits| {
            let avoid: Names = filters.avoid.iter().map(|name| trained.alphabet().spell(name)).collect();
            let lists = [trained.names(), trained.reserved(), &avoid];
            let mut known = Neighbours::new(edits, lists.iter().map(|names| names.len()).sum());
            known.extend(lists.into_iter().flat_map(Names::iter));
            known
        });
        Ok(Self {
            known,
            shapes: Shapes::new(trained.names(), trained.alphabet()),
            blocklist: Blocklist::new(&filters.block)?,
        })
    }

    /// Passes a usable name that `wanted` accepts.
    pub fn check(
        &self,
        name: &str,
        alphabet: &Alphabet,
        wanted: &Automaton,
        scratch: &mut Scratch,
    ) -> Result<(), Flaw> {
        if !scratch.load(name, alphabet, wanted) {
            return Err(Flaw::Unwanted);
        }
        if let Some(known) = self.known.as_ref().and_then(|known| known.find(&scratch.letters)) {
            return Err(if known == name { Flaw::Known } else { Flaw::TooClose });
        }
        match self
            .shapes
            .blemish(&scratch.tokens, |blemish, span| is_asked_for(blemish, span, &scratch.tokens, alphabet, wanted))
        {
            Some(Blemish::Untidy) => Err(Flaw::Untidy),
            Some(Blemish::Cluster) => Err(Flaw::Unsayable),
            None if self.blocklist.blocks(name, &mut scratch.marked) => Err(Flaw::Blocked),
            None if words::is_english(name) => Err(Flaw::English),
            None => Ok(()),
        }
    }
}

/// Whether the constraints call for a blemish, judged by which other letters they would accept in its place.
fn is_asked_for(
    blemish: Blemish,
    mut span: Range<usize>,
    letters: &[Token],
    alphabet: &Alphabet,
    wanted: &Automaton,
) -> bool {
    let choices = match blemish {
        // Untidiness must be unavoidable: no letter of it could be any other.
        Blemish::Untidy => 1,
        // A cluster may stand if the user picked each letter, if only from a few.
        Blemish::Cluster => (alphabet.letters() / 3).clamp(1, 8),
    };
    let mut changed = letters.to_vec();
    !span.any(|index| {
        let others = (1..=alphabet.letters() as Token).filter(|&token| token != letters[index]);
        let mut accepted = others.filter(|&token| {
            changed[index] = token;
            wanted.accepts(&changed)
        });
        let is_free = accepted.nth(choices - 1).is_some();
        changed[index] = letters[index];
        is_free
    })
}
