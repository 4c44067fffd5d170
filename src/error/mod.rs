//! The one error type of the library. An error is data; [`Error::worded`] makes a sentence of it for one interface.

mod fault;
mod field;
mod wording;

use std::{fmt, io, ops::RangeInclusive, path::Path};

pub use fault::{Column, Doubt, Fault, NetworkFault, StoredFormat, Suggestion};
pub use field::Field;
pub(crate) use wording::Words;
pub use wording::{Action, RustVocabulary, Vocabulary};

/// A result with the library's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Error {
    /// A file could not be read or written.
    Io { action: &'static str, path: String, source: io::Error },
    /// A list, sheet, snapshot or model file holds something unusable.
    Input { origin: String, line: Option<usize>, fault: Fault },
    /// PokéAPI gave no usable answer.
    Network { url: String, fault: NetworkFault },
    /// The port is taken or forbidden.
    CannotServe { port: u16, source: io::Error },
    /// The work was asked to stop.
    Stopped,
    /// This build lacks a Cargo feature that the work needs.
    MissingFeature { feature: &'static str },

    /// A number lies outside its range.
    OutOfRange { field: Field, value: String, range: RangeInclusive<String> },
    /// A value has more than `limit` of some unit.
    PastLimit { field: Field, limit: u64, unit: Unit },
    /// The address of PokéAPI is not an http or https one.
    InvalidAddress { given: String },
    /// A list of generations is not like `1-3,9`.
    InvalidGenerations { given: String },
    /// No encoding goes by this name.
    UnknownEncoding { given: String },
    /// Options of a Markov chain were given for another model, or a lexicon for one that makes no puns.
    Inapplicable { field: Field, model: &'static str },
    /// Weights are not those of one LSTM layer and one output layer, or the model has none such.
    UnfitWeights { detail: String },
    /// No model goes by this name.
    UnknownModel { given: String },
    /// An element is none of the `known` ones.
    UnknownElement { given: String, known: Vec<&'static str> },
    /// No name of the corpus has this type.
    UnknownType { given: String },
    /// The snapshot or the list has names in the `known` languages only.
    UnknownLanguage { given: String, known: Vec<String> },
    /// The bundled species lack what `field` asks for.
    NeedsSnapshot { field: Field },
    /// The dash-split rules were asked for in a language other than English.
    DashSplitNeedsEnglish,

    /// The shortest length is more than the longest.
    LengthsCrossed { shortest: usize, longest: usize },
    /// A piece of text is longer than the longest name, which the corpus decides unless `is_limit_given`.
    PieceTooLong { field: Field, length: usize, longest: usize, is_limit_given: bool },
    /// A piece of text has a letter that the corpus lacks.
    ForeignLetter { field: Field, text: String, letter: char, alphabet: String },
    /// A piece of text holds an obscene or blocked word.
    BlockedPiece { field: Field, text: String },
    /// A regular expression does not parse.
    InvalidRegex { field: Field, regex: String, detail: String },
    /// A regular expression has `\b`, and the corpus is not within ASCII.
    UnsupportedWordBoundary { regex: String },
    /// The constraints would take a huge automaton.
    TooComplex { fields: Vec<Field> },
    /// No name of these lengths meets all these constraints, though one would if any of them were left out.
    Clash { constraints: Vec<(Field, String)>, lengths: RangeInclusive<usize>, alphabet: String },
    /// An unsmoothed model cannot spell any name that meets the constraints.
    NeverSeen { fields: Vec<Field> },
    /// No piece of the theme or element fits into a name that meets the constraints.
    NoRoom { field: Field },
    /// The corpus is in a script that cannot spell the roots of the elements.
    UnspellableElement,

    /// There is no name to learn from.
    NoNames,
    /// The selection leaves no name.
    EmptySelection,
    /// Nothing can be held out, because all names are of one family.
    OneFamily,
    /// Folds need at least two names.
    OneName,
    /// Every name of the corpus is to be tested on.
    AllHeldOut,
    /// A model is to be tested on a name that it learned from.
    TestedOnOwnName { name: String },
    /// A name to score is empty, or has more than `limit` characters.
    UnscorableName { limit: usize },
    /// A word to join has no letter, or more than `limit` characters.
    UnjoinableWord { limit: usize },
    /// Training would take more than `limit` bytes of memory.
    TrainingTooLarge { needed: usize, limit: usize },
    /// Training was to continue with a size other than that of the model's own networks.
    OtherHidden { hidden: usize },
    /// A blend was asked for with a size other than that of the pre-trained networks.
    FixedHidden { hidden: usize },
    /// The arrays of an export would take more than `limit` bytes.
    ExportTooLarge { limit: u64 },
    /// A quiz needs more real names.
    TooFewRealNames { needed: usize },
    /// No model can invent enough names for a quiz.
    TooFewFakes,
}

/// What a limit counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Unit {
    Bytes,
    Characters,
    Words,
    Pieces,
    DistinctNames,
}

impl Error {
    /// The parts of the request that are at fault. There are none if the cause lies in a file, the corpus or the system.
    pub fn fields(&self) -> Vec<Field> {
        match self {
            Self::OutOfRange { field, .. }
            | Self::PastLimit { field, .. }
            | Self::ForeignLetter { field, .. }
            | Self::InvalidRegex { field, .. }
            | Self::Inapplicable { field, .. }
            | Self::BlockedPiece { field, .. }
            | Self::NoRoom { field } => vec![*field],
            Self::TooComplex { fields } | Self::NeverSeen { fields } => fields.clone(),
            Self::Clash { constraints, .. } => constraints.iter().map(|&(field, _)| field).collect(),
            Self::PieceTooLong { field, .. } => vec![*field, Field::MaxLength],
            Self::LengthsCrossed { .. } => vec![Field::MinLength, Field::MaxLength],
            Self::UnknownEncoding { .. } => vec![Field::Encoding],
            Self::UnsupportedWordBoundary { .. } => vec![Field::Matches],
            Self::InvalidAddress { .. } => vec![Field::BaseUrl],
            Self::InvalidGenerations { .. } => vec![Field::Generation],
            Self::UnfitWeights { .. } => vec![Field::Weights],
            Self::UnknownModel { .. } => vec![Field::Model],
            Self::UnknownElement { .. } | Self::UnspellableElement => vec![Field::Element],
            Self::UnknownType { .. } => vec![Field::Type],
            Self::UnknownLanguage { .. } => vec![Field::Language],
            Self::DashSplitNeedsEnglish => vec![Field::Rules],
            Self::OneFamily => vec![Field::Holdout],
            Self::AllHeldOut | Self::TestedOnOwnName { .. } => vec![Field::Test],
            Self::UnscorableName { .. } | Self::UnjoinableWord { .. } => vec![Field::Names],
            Self::TrainingTooLarge { .. } => vec![Field::Hidden, Field::BatchSize],
            Self::OtherHidden { .. } | Self::FixedHidden { .. } => vec![Field::Hidden],
            Self::Io { .. }
            | Self::Input { .. }
            | Self::Network { .. }
            | Self::CannotServe { .. }
            | Self::Stopped
            | Self::MissingFeature { .. }
            | Self::NeedsSnapshot { .. }
            | Self::NoNames
            | Self::EmptySelection
            | Self::OneName
            | Self::ExportTooLarge { .. }
            | Self::TooFewRealNames { .. }
            | Self::TooFewFakes => Vec::new(),
        }
    }

    /// The cause, the place and what to do next, in the terms of one interface.
    pub fn worded(&self, vocabulary: &dyn Vocabulary) -> String {
        Words(vocabulary).error(self)
    }

    /// For `map_err`: a failure to `action` the file at `path`.
    pub fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| source.downcast().unwrap_or_else(|source| Self::Io { action, path: label(path), source })
    }

    pub(crate) fn in_file(origin: impl ToString, fault: Fault) -> Self {
        Self::Input { origin: origin.to_string(), line: None, fault }
    }

    pub(crate) fn at_line(origin: &str, line: usize, fault: Fault) -> Self {
        Self::Input { origin: origin.to_owned(), line: Some(line), fault }
    }
}

/// What messages call the input at `path`.
pub fn label(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(&RustVocabulary))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Io { source, .. } | Self::CannotServe { source, .. } => Some(source),
            _ => None,
        }
    }
}

/// Lets work that also writes fail with either kind of error. [`Error::io`] takes it out again.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}
