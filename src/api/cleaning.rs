//! How to make a corpus, as plain data.

use serde::Deserialize;

use super::order::{one_or_many, split_at_commas};
use crate::{
    Result,
    clean::{Options, Rules, Selection},
};

/// Each field means the same as in [`Options`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "see `Options`")]
pub struct Cleaning {
    pub rules: Rules,
    pub keep_forms: bool,
    pub ascii: bool,
    pub language: Option<String>,
    pub column: Option<String>,
    pub extract: Option<String>,
    pub encoding: Option<String>,
    /// Such as `1-3,9`.
    pub generation: Option<String>,
    #[serde(rename = "type", deserialize_with = "one_or_many")]
    pub types: Vec<String>,
}

impl Cleaning {
    /// The options for a cleaner.
    pub fn options(self) -> Result<Options> {
        let Self { rules, keep_forms, ascii, language, column, extract, encoding, generation, types } = self;
        let generations = generation.map(|list| list.parse()).transpose()?;
        let selection = Selection { generations, types: split_at_commas(&types) };
        Ok(Options { rules, keep_forms, ascii, language, column, extract, encoding, selection })
    }
}
