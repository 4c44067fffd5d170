//! What the user asks of every name, and why it cannot be had when it cannot.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::{
    automaton::Automaton,
    pattern::{Pattern, TOO_COMPLEX},
};
use crate::{
    Error, Result,
    limits::{self, within},
    model::Alphabet,
    spelling,
};

const REGEX_BYTES: usize = 10_000;
const MAX_PIECES: usize = 10;

// clap would take a plain doc comment for the description of each command that has these options.
#[doc = concat!("Conditions on names. They combine freely and ignore letter case.")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Constraints"))]
pub struct Constraints {
    /// Names begin with this
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub starts_with: Option<String>,
    /// Names end with this
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub ends_with: Option<String>,
    /// Names have this in them (repeatable)
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub contains: Vec<String>,
    /// This regular expression finds a match in each name; anchor it with ^ and $
    #[cfg_attr(feature = "cli", arg(long, value_name = "REGEX"))]
    pub matches: Option<String>,
    /// The fewest characters (default: as in the corpus)
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_length: Option<usize>,
    /// The most characters (default: as in the corpus)
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_length: Option<usize>,
}

/// One constraint on the letters.
struct Part {
    option: &'static str,
    /// The option and its value, for messages.
    label: String,
    pattern: Pattern,
}

impl Constraints {
    /// Each piece of text that names must have, with its option and its anchors.
    pub(super) fn literals(&self) -> impl Iterator<Item = (&'static str, String, [&'static str; 2])> {
        let starts = self.starts_with.iter().map(|text| ("starts-with", text, ["^", ""]));
        let ends = self.ends_with.iter().map(|text| ("ends-with", text, ["", "$"]));
        let contains = self.contains.iter().map(|text| ("contains", text, ["", ""]));
        starts.chain(ends).chain(contains).map(|(option, text, anchors)| (option, spelling::fold(text), anchors))
    }

    pub(super) fn is_only_lengths(&self) -> bool {
        self.literals().next().is_none() && self.matches.is_none()
    }

    /// The options that are given.
    pub(super) fn options(&self) -> Vec<&'static str> {
        let others = [
            ("matches", self.matches.is_some()),
            ("min-length", self.min_length.is_some()),
            ("max-length", self.max_length.is_some()),
        ];
        self.literals()
            .map(|literal| literal.0)
            .chain(others.into_iter().filter(|other| other.1).map(|other| other.0))
            .collect()
    }

    /// The lengths asked for. A limit that is not given comes from `usual`, and gives way to one that is.
    pub(super) fn lengths(&self, usual: RangeInclusive<usize>) -> Result<RangeInclusive<usize>> {
        let min = self.min_length.map(|min| within("min-length", min, 0..=limits::NAME_CHARS)).transpose()?;
        let max = self.max_length.map(|max| within("max-length", max, 1..=limits::NAME_CHARS)).transpose()?;
        let longest = match (min, max) {
            (_, Some(max)) => max,
            (Some(min), None) if min > *usual.end() => limits::NAME_CHARS.min(min + 3),
            _ => *usual.end(),
        };
        let shortest = min.unwrap_or(longest.min(*usual.start())).max(1);
        if shortest > longest {
            let problem = format!("--min-length {shortest} is more than --max-length {longest}");
            return Err(Error::Request { options: vec!["min-length", "max-length"], problem });
        }
        Ok(shortest..=longest)
    }

    /// All constraints as one pattern, or the smallest clash among them.
    pub(super) fn compile(&self, alphabet: &Alphabet, lengths: &RangeInclusive<usize>) -> Result<Pattern> {
        let parts = self.parts(alphabet, *lengths.end())?;
        let join = |parts: &[&Part]| {
            let anything = Pattern::anything(alphabet.size());
            let pattern = parts.iter().try_fold(anything, |all, part| all.intersect(&part.pattern, *lengths.end()))?;
            Some((pattern.clone(), Automaton::new(pattern, lengths.clone(), alphabet)))
        };
        let all: Vec<_> = parts.iter().collect();
        let mut culprits = match join(&all) {
            Some((pattern, Some(_))) => return Ok(pattern),
            Some((_, None)) => all,
            None => return Err(self.too_complex()),
        };
        for index in (0..culprits.len()).rev() {
            let others = [&culprits[..index], &culprits[index + 1..]].concat();
            if matches!(join(&others), Some((_, None))) {
                culprits = others;
            }
        }
        let labels = culprits.iter().map(|part| part.label.as_str()).collect::<Vec<_>>().join(" together with ");
        let (shortest, longest) = (lengths.start(), lengths.end());
        let letters = if culprits.iter().any(|part| part.option == "matches") {
            format!(" in the corpus's letters ({})", letters(alphabet))
        } else {
            String::new()
        };
        let problem = format!(
            "no name of {shortest} to {longest} characters{letters} can satisfy {labels}; change that, or --min-length and --max-length"
        );
        Err(Error::Request { options: culprits.iter().map(|part| part.option).collect(), problem })
    }

    pub(super) fn too_complex(&self) -> Error {
        Error::Request { options: self.options(), problem: format!("the combination of constraints {TOO_COMPLEX}") }
    }

    fn parts(&self, alphabet: &Alphabet, longest: usize) -> Result<Vec<Part>> {
        if self.contains.len() > MAX_PIECES {
            return Err(Error::request("contains", format!("--contains can be given at most {MAX_PIECES} times")));
        }
        let part = |option, value: &str, regex: &str| {
            let label = format!("--{option} '{value}'");
            let pattern = Pattern::compile(regex, alphabet, longest)
                .map_err(|problem| Error::request(option, format!("{label} {problem}")))?;
            Ok(Part { option, label, pattern })
        };
        let mut parts = Vec::new();
        for (option, text, [before, after]) in self.literals() {
            let length = text.chars().count();
            if length > longest {
                let source = if self.max_length.is_some() { "" } else { ", the corpus's longest" };
                let problem = format!(
                    "--{option} has {length} characters, more than the maximum length of {longest}{source}; shorten it or raise --max-length"
                );
                return Err(Error::Request { options: vec![option, "max-length"], problem });
            }
            check_letters(option, &text, alphabet)?;
            parts.push(part(option, &text, &format!("{before}{}{after}", regex::escape(&text)))?);
        }
        if let Some(regex) = &self.matches {
            if regex.len() > REGEX_BYTES {
                return Err(Error::request(
                    "matches",
                    format!("--matches is longer than the limit of {REGEX_BYTES} bytes"),
                ));
            }
            parts.push(part("matches", regex, &regex.nfc().collect::<String>())?);
        }
        Ok(parts)
    }
}

/// Refuses `text` if the model cannot spell it.
pub(super) fn check_letters(option: &'static str, text: &str, alphabet: &Alphabet) -> Result<()> {
    alphabet.encode(text, &mut Vec::new()).map_err(|letter| {
        Error::request(
            option,
            format!(
                "--{option} '{text}' has {letter:?}, which is not in the corpus's alphabet ({})",
                letters(alphabet)
            ),
        )
    })
}

fn letters(alphabet: &Alphabet) -> String {
    let mut letters =
        alphabet.units().iter().filter(|unit| unit.chars().count() == 1 && *unit != " ").map(String::as_str);
    let shown: String = letters.by_ref().take(60).collect();
    shown + if letters.next().is_some() { "…" } else { "" }
}
