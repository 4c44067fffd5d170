//! What would keep a finished name out of a game, however likely its letters are.

use std::fmt;

use crate::{
    Names, Result,
    corpus::Lengths,
    lexicon::{self, Blocklist, Spellings},
    model::Trained,
    text::Neighbours,
};

/// Something that is wrong with a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Problem {
    /// It holds an offensive or blocked word.
    Offensive,
    /// It has more than `limit` characters.
    TooLong { limit: usize },
    /// It is the real name `to`, or all but that.
    TooClose { to: String },
    /// It is an English word or a well-known proper noun.
    PlainWord,
}

impl Problem {
    /// Its name in lower case with hyphens, for programs to go by.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Offensive => "offensive",
            Self::TooLong { .. } => "too-long",
            Self::TooClose { .. } => "too-close",
            Self::PlainWord => "plain-word",
        }
    }
}

/// As its [`Problem::id`].
impl serde::Serialize for Problem {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Offensive => write!(f, "the name holds an offensive or blocked word"),
            Self::TooLong { limit } => write!(f, "the name is too long, with more than {limit} characters"),
            Self::TooClose { to } => write!(f, "the name is too close to the real {to:?}"),
            Self::PlainWord => write!(f, "the name is a plain word"),
        }
    }
}

/// Finds the problems of names.
pub(crate) struct Inspector {
    real: Neighbours,
    blocklist: Blocklist,
    longest: usize,
}

impl Inspector {
    /// Names may have `longest` characters, or else as many as the longest that `trained` learned from.
    pub fn new(trained: &Trained, blocked: &Names, longest: Option<usize>) -> Result<Self> {
        let lengths = Lengths::of(trained.names());
        let edits = usize::from(!lengths.are_very_short());
        let real = Neighbours::new(edits, trained.names().iter().chain(trained.reserved().iter()).collect());
        Ok(Self { real, blocklist: Blocklist::new(blocked)?, longest: longest.unwrap_or(*lengths.range.end()) })
    }

    /// `name` is in training spelling.
    pub fn problems(&self, name: &str) -> Vec<Problem> {
        let letters: Vec<_> = name.chars().collect();
        // Whoever wrote the name chose all its letters, so a near miss is no fault.
        let is_offensive = self.blocklist.blocks(name, |_| true, &mut Spellings::default());
        let found = [
            is_offensive.then_some(Problem::Offensive),
            (letters.len() > self.longest).then_some(Problem::TooLong { limit: self.longest }),
            self.real.find(&letters).map(|real| Problem::TooClose { to: real.into() }),
            lexicon::is_english(name).then_some(Problem::PlainWord),
        ];
        found.into_iter().flatten().collect()
    }
}
