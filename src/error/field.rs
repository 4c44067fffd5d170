//! The things that a user can set, as errors refer to them.

/// One part of a request. Each interface has its own word for it; see [`super::Vocabulary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after the field or argument that it stands for")]
pub enum Field {
    // Of a request for names.
    Count,
    Temperature,
    Raw,
    StartsWith,
    EndsWith,
    Contains,
    Matches,
    MinLength,
    MaxLength,
    Theme,
    Element,
    MinDistance,
    Block,
    // Of a corpus.
    Language,
    Rules,
    KeepForms,
    Generation,
    Type,
    Column,
    Extract,
    Encoding,
    // Of a model.
    Model,
    Order,
    Smoothing,
    Tokens,
    Hidden,
    Epochs,
    BatchSize,
    Dropout,
    Holdout,
    LearningRate,
    WeightDecay,
    Weights,
    Lexicon,
    // Of other work.
    Folds,
    Test,
    Names,
    Stages,
    Subject,
    BaseUrl,
    Port,
}

impl Field {
    /// Its name in lower case with hyphens, such as `min-length`, for programs to go by.
    pub fn id(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::Temperature => "temperature",
            Self::Raw => "raw",
            Self::StartsWith => "starts-with",
            Self::EndsWith => "ends-with",
            Self::Contains => "contains",
            Self::Matches => "matches",
            Self::MinLength => "min-length",
            Self::MaxLength => "max-length",
            Self::Theme => "theme",
            Self::Element => "element",
            Self::MinDistance => "min-distance",
            Self::Block => "block",
            Self::Language => "language",
            Self::Rules => "rules",
            Self::KeepForms => "keep-forms",
            Self::Generation => "generation",
            Self::Type => "type",
            Self::Column => "column",
            Self::Extract => "extract",
            Self::Encoding => "encoding",
            Self::Model => "model",
            Self::Order => "order",
            Self::Smoothing => "smoothing",
            Self::Tokens => "tokens",
            Self::Hidden => "hidden",
            Self::Epochs => "epochs",
            Self::BatchSize => "batch-size",
            Self::Dropout => "dropout",
            Self::Holdout => "holdout",
            Self::LearningRate => "learning-rate",
            Self::WeightDecay => "weight-decay",
            Self::Weights => "weights",
            Self::Lexicon => "lexicon",
            Self::Folds => "folds",
            Self::Test => "test",
            Self::Names => "names",
            Self::Stages => "stages",
            Self::Subject => "subject",
            Self::BaseUrl => "base-url",
            Self::Port => "port",
        }
    }
}
