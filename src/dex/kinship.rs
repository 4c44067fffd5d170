//! How two names of one family sound related: by a run of letters that both have.

use std::ops::Range;

use rand::seq::IndexedRandom;

use crate::{generate::motif::Spot, random::Random, spelling};

/// The shortest run that counts among names of usual length.
pub const RUN: usize = 3;

/// A way to be related, apart from the letters themselves. Charmander and Charmeleon: five, at both starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinship {
    length: usize,
    from: Spot,
    to: Spot,
}

/// Letters to take over from a relative, and where they go.
pub struct Heirloom {
    pub run: String,
    pub spot: Spot,
}

fn spot(run: &Range<usize>, length: usize) -> Spot {
    match (run.start, length - run.end) {
        (0, _) => Spot::Start,
        (_, 0) => Spot::End,
        _ => Spot::Middle,
    }
}

/// The longest run within a word that both have, as its place in each.
fn longest_run(one: &[char], other: &[char]) -> [Range<usize>; 2] {
    let starts = (0..one.len()).flat_map(|here| (0..other.len()).map(move |there| (here, there)));
    let runs = starts.map(|(here, there)| {
        let length = one[here..].iter().zip(&other[there..]).take_while(|(a, b)| a == b && **a != ' ').count();
        [here..here + length, there..there + length]
    });
    runs.rev().max_by_key(|[run, _]| run.len()).unwrap_or_default()
}

impl Kinship {
    pub fn between(parent: &str, child: &str) -> Option<Self> {
        let [parent, child] = [parent, child].map(|name| name.chars().collect::<Vec<_>>());
        let [here, there] = longest_run(&parent, &child);
        let (from, to) = (spot(&here, parent.len()), spot(&there, child.len()));
        (here.len() >= RUN).then_some(Self { length: here.len(), from, to })
    }

    /// The run of `relative` that this kinship would hand on: at least `shortest` letters, and never most of the name.
    pub fn heirloom(self, relative: &str, shortest: usize, random: &mut Random) -> Option<Heirloom> {
        let letters: Vec<_> = relative.chars().collect();
        let most = letters.len().saturating_sub(shortest).min(2 * shortest - 1).max(shortest);
        let length = (self.length * shortest / RUN).clamp(shortest, most).min(letters.len());
        let runs: Vec<_> = (0..=letters.len() - length)
            .map(|start| start..start + length)
            .filter(|run| spot(run, letters.len()) == self.from && is_catchy(&letters[run.clone()]))
            .collect();
        Some(Heirloom { run: letters[runs.choose(random)?.clone()].iter().collect(), spot: self.to })
    }
}

/// Whether an ear would notice the run: it lies within a word and, in Latin letters, has a vowel.
fn is_catchy(run: &[char]) -> bool {
    let has_vowel = run.len() < RUN || run.iter().any(|&letter| !letter.is_ascii() || "aeiouy".contains(letter));
    !run.is_empty() && has_vowel && run.iter().all(|&letter| spelling::is_letter(letter))
}

impl Heirloom {
    /// The run that two relatives have in common already, for the stage between them.
    pub fn common(one: &str, other: &str, shortest: usize) -> Option<Self> {
        let [one, other] = [one, other].map(|name| name.chars().collect::<Vec<_>>());
        let [run, _] = longest_run(&one, &other);
        let spot = spot(&run, one.len());
        let length = run.len().min(shortest + 1);
        let start = if spot == Spot::End { run.end - length } else { run.start };
        (length >= shortest).then(|| Self { run: one[start..start + length].iter().collect(), spot })
    }

    pub fn regex(&self) -> String {
        let run = regex::escape(&self.run);
        match self.spot {
            Spot::Start => format!("^{run}"),
            Spot::End => format!("{run}$"),
            Spot::Middle | Spot::Throughout => format!(".{run}."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_kinship_is_handed_on_to_another_name() {
        let hand_on = |parent, child| {
            let heirloom =
                Kinship::between(parent, child)?.heirloom("voltabbit", RUN, &mut crate::random::stream(0, 0));
            heirloom.map(|heirloom| heirloom.regex())
        };
        assert_eq!(hand_on("charmeleon", "charizard").as_deref(), Some("^volt"));
        assert_eq!(hand_on("bulbasaur", "ivysaur").as_deref(), Some("bbit$"));
        assert_eq!(hand_on("magikarp", "gyarados"), None);
    }
}
