//! The capitals that a corpus has inside its words: McLeod, O'Brien.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Case, Names};

/// A beginning has at most this many characters, and at least that many follow it: there is no capital in Mack.
const LONGEST_BEGINNING: usize = 4;
const SHORTEST_REST: usize = 3;
/// How many names, spread over a corpus, are looked at.
const SAMPLE: usize = 20_000;
/// Stands for every beginning that ends in one.
const APOSTROPHE: &str = "'";

/// The beginnings of words, in lower case, after which most names have a capital.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capitals(Vec<String>);

/// Each place inside `word` where a capital could stand, with the beginning that decides whether one does.
fn places(word: &str) -> impl Iterator<Item = (usize, String)> {
    let last = word.chars().count().saturating_sub(SHORTEST_REST);
    word.char_indices().enumerate().take(last + 1).skip(2).filter_map(move |(index, (offset, _))| {
        let beginning = &word[..offset];
        let by_letters = || (index <= LONGEST_BEGINNING).then(|| beginning.to_lowercase());
        let key = if beginning.ends_with(['\'', '’']) { Some(APOSTROPHE.into()) } else { by_letters() };
        Some((offset, key?))
    })
}

impl Capitals {
    /// Learns from `names` as they were written. Those all in one case say nothing.
    pub fn of(names: &Names) -> Self {
        let sample = names.iter().step_by(names.len().div_ceil(SAMPLE).max(1));
        let words = sample.flat_map(|name| name.split([' ', '-']));
        let words = words.filter(|word| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase));
        if !words.clone().any(|word| word.chars().skip(1).any(char::is_uppercase)) {
            return Self::default();
        }
        let mut votes = BTreeMap::<String, i32>::new();
        for word in words {
            for (offset, beginning) in places(word) {
                *votes.entry(beginning).or_default() +=
                    if word[offset..].starts_with(char::is_uppercase) { 1 } else { -1 };
            }
        }
        Self(votes.into_iter().filter(|&(_, votes)| votes > 0).map(|(beginning, _)| beginning).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// [`Case::apply`], with these capitals in title case.
    pub fn apply(&self, case: Case, names: &str) -> String {
        let cased = case.apply(names);
        if self.is_empty() || case != Case::Title {
            return cased;
        }
        let with_capital = |word: &str| match places(word.trim_end_matches([' ', '-', '\n']))
            .find(|(_, beginning)| self.0.binary_search(beginning).is_ok())
        {
            Some((offset, _)) => word[..offset].to_owned() + &Case::Title.apply(&word[offset..]),
            None => word.to_owned(),
        };
        cased.split_inclusive([' ', '-', '\n']).map(with_capital).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_names_follow_the_majority() {
        let capitals =
            Capitals::of(&["McLeod", "O'Brien", "MacRae", "DeShawn", "Dennis", "Derek", "MCNAB"].into_iter().collect());
        let shown = capitals.apply(Case::Title, "mcdorn\nd'arvy macgill\nmack\ndevlin\nmoe's\n");
        assert_eq!(shown, "McDorn\nD'Arvy MacGill\nMack\nDevlin\nMoe's\n");
        assert_eq!(capitals.apply(Case::Lower, "mcdorn"), "mcdorn");
    }
}
