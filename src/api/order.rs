//! What is asked of a generator, as plain data.

use serde::{Deserialize, Deserializer};

use crate::{Case, Field, Request, Result, generate::Constraints, limits};

/// An order for names. Each field means the same as in a [`Request`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "see `Request`")]
pub struct Order {
    pub count: Option<u64>,
    pub seed: Option<u64>,
    pub theme: Option<String>,
    pub part: Option<String>,
    /// Types, such as `fire` or `water,ice`.
    #[serde(deserialize_with = "one_or_many")]
    pub element: Vec<String>,
    #[serde(alias = "startsWith")]
    pub starts_with: Option<String>,
    #[serde(alias = "endsWith")]
    pub ends_with: Option<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub contains: Vec<String>,
    pub matches: Option<String>,
    #[serde(alias = "minLength")]
    pub min_length: Option<usize>,
    #[serde(alias = "maxLength")]
    pub max_length: Option<usize>,
    pub temperature: Option<f64>,
    pub case: Case,
    pub raw: bool,
}

impl Order {
    /// Like [`Self::request`], for names that are all to be held in memory, which limits even raw ones.
    pub fn bounded_request(self, usual_count: u64) -> Result<Request> {
        let request = self.request(usual_count);
        limits::within(Field::Count, request.count, 0..=limits::DISTINCT_NAMES).map(|_| request)
    }

    /// The request, for `usual_count` names unless it says otherwise.
    pub fn request(self, usual_count: u64) -> Request {
        let Self { starts_with, ends_with, contains, matches, min_length, max_length, .. } = self;
        let usual = Request::new(self.count.unwrap_or(usual_count));
        Request {
            seed: self.seed.unwrap_or(usual.seed),
            temperature: self.temperature,
            raw: self.raw,
            constraints: Constraints { starts_with, ends_with, contains, matches, min_length, max_length },
            theme: self.theme.into_iter().filter(|theme| !theme.trim().is_empty()).collect(),
            part: self.part,
            elements: split_at_commas(&self.element),
            case: self.case,
            ..usual
        }
    }
}

pub(super) fn split_at_commas(lists: &[String]) -> Vec<String> {
    lists.iter().flat_map(|list| list.split(',')).map(String::from).collect()
}

/// Reads a list of strings, one string, or nothing.
pub(super) fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a string or a list of strings")]
    enum Strings {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Option::deserialize(deserializer)? {
        None => Vec::new(),
        Some(Strings::One(one)) => vec![one],
        Some(Strings::Many(many)) => many,
    })
}
