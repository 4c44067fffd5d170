//! The plain case: the beginning of one given word and the ending of another, as people would join them.

use std::sync::LazyLock;

use indexmap::IndexSet;

use super::{
    joins::{Bounds, Joiner},
    network::{Features, Network},
    shape,
    word::Word,
};
use crate::{Error, Result, error::Fault, limits, text};

const RANKER_TABLE: &str = include_str!("../../data/puns/portmanteaus.tsv");
static RANKER: LazyLock<Network> = LazyLock::new(|| Network::parse(RANKER_TABLE));

/// The likeliest portmanteaus of `first` and `second`, in that order, in lower case and unfiltered. There may be fewer
/// than `count`.
///
/// ```
/// assert_eq!(pokecorpus::pun::portmanteaus("motor", "hotel", 1)?, ["motel"]);
/// # Ok::<(), pokecorpus::Error>(())
/// ```
pub fn portmanteaus(first: &str, second: &str, count: usize) -> Result<Vec<String>> {
    let mut scored = Vec::new();
    each_portmanteau(first, second, &mut Features::default(), |name, features| {
        scored.push((RANKER.predict(&features.values), name));
    })?;
    scored.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    let distinct: IndexSet<_> = scored.into_iter().map(|(_, name)| name).collect();
    Ok(distinct.into_iter().take(count).collect())
}

/// Reads two words a line, with spaces, a tab, a comma, a semicolon or a plus between them. Messages call the text `origin`.
pub fn parse_pairs(lines: &str, origin: &str) -> Result<Vec<[String; 2]>> {
    let mut pairs = Vec::new();
    for (number, line) in (1..).zip(text::lines(lines)) {
        // With any other separator, a space is part of a word: `ice cream,dream`.
        let separators = if line.contains(['\t', ',', ';', '+']) { &['\t', ',', ';', '+'][..] } else { &[' '] };
        let cells = line.split(separators).map(|cell| cell.trim().trim_matches('"'));
        match cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>()[..] {
            [] => {}
            [first, second] if is_joinable(first) && is_joinable(second) => pairs.push([first.into(), second.into()]),
            _ => return Err(Error::at_line(origin, number, Fault::NotAPair)),
        }
    }
    Ok(pairs)
}

/// Visits each candidate with its features. Neither word is a portmanteau of the two.
pub(super) fn each_portmanteau(
    first: &str,
    second: &str,
    features: &mut Features,
    mut visit: impl FnMut(String, &Features),
) -> Result<()> {
    let first = word(first)?;
    let second = word(second)?;
    Joiner::new().splices(&first, &second, &Bounds::lengths(1..=usize::MAX), |join| {
        let name = join.name();
        if name != first.text && name != second.text {
            features.clear();
            shape::describe(&join, features);
            visit(name, features);
        }
    });
    Ok(())
}

fn is_joinable(word: &str) -> bool {
    let word = text::normalize(word);
    word.contains(char::is_alphanumeric) && !limits::is_too_long(&word)
}

fn word(given: &str) -> Result<Word> {
    if !is_joinable(given) {
        return Err(Error::UnjoinableWord { limit: limits::NAME_CHARS });
    }
    Ok(Word::new(&text::normalize(given).replace(' ', "")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ranker_was_fitted_to_todays_features() {
        let mut features = Features::named();
        each_portmanteau("smoke", "fog", &mut features, |_, _| {}).unwrap();
        crate::pun::network::assert_fitted_to(RANKER_TABLE, &features);
    }
}
