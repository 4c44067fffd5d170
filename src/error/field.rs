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
    // Of a model.
    Model,
    Order,
    Smoothing,
    Hidden,
    Epochs,
    BatchSize,
    Dropout,
    Holdout,
    LearningRate,
    WeightDecay,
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
    pub fn id(self) -> String {
        crate::text::split_camel_case(&format!("{self:?}")).to_lowercase().replace(' ', "-")
    }
}
