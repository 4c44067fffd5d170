//! How two names of one family sound related: by a run of letters that both have.

use std::ops::Range;

use rand::seq::IndexedRandom;

use crate::{
    generate::{Placement, Position},
    random::Random,
    text,
};

/// The shortest run that counts among names of usual length.
pub const SHORTEST_RUN: usize = 3;

/// A way to be related, apart from the letters themselves. Charmander and Charmeleon: five, at both starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinship {
    length: usize,
    in_parent: Position,
    in_child: Position,
}

impl Kinship {
    pub fn between(parent: &str, child: &str) -> Option<Self> {
        let parent: Vec<_> = parent.chars().collect();
        let child: Vec<_> = child.chars().collect();
        let (in_parent, in_child) = longest_shared_run(&parent, &child);
        (in_parent.len() >= SHORTEST_RUN).then(|| Self {
            length: in_parent.len(),
            in_parent: position(&in_parent, parent.len()),
            in_child: position(&in_child, child.len()),
        })
    }

    /// The run of `relative` that this kinship would hand on: at least `shortest` letters, and never most of the name.
    pub fn hand_on(self, relative: &str, shortest: usize, random: &mut Random) -> Option<Placement> {
        let letters: Vec<_> = relative.chars().collect();
        let longest = letters.len().saturating_sub(shortest).clamp(shortest, 2 * shortest - 1);
        // Where names are short, runs shrink in proportion.
        let scaled = self.length * shortest / SHORTEST_RUN;
        let length = scaled.clamp(shortest, longest).min(letters.len());
        let runs: Vec<_> = (0..=letters.len() - length)
            .map(|start| start..start + length)
            .filter(|run| position(run, letters.len()) == self.in_parent && is_audible(&letters[run.clone()]))
            .collect();
        let run = runs.choose(random)?.clone();
        Some(Placement::At { piece: letters[run].iter().collect(), position: self.in_child })
    }
}

/// The run that two relatives have in common already, for the stage between them.
pub fn common_run(one: &str, other: &str, shortest: usize) -> Option<Placement> {
    let one: Vec<_> = one.chars().collect();
    let other: Vec<_> = other.chars().collect();
    let (run, _) = longest_shared_run(&one, &other);
    let position = position(&run, one.len());
    let length = run.len().min(shortest + 1);
    let start = if position == Position::End { run.end - length } else { run.start };
    (length >= shortest).then(|| Placement::At { piece: one[start..start + length].iter().collect(), position })
}

/// Whether two names share a run that a listener would notice: a long one, or a short one at an edge of each.
pub fn are_akin(one: &str, other: &str) -> bool {
    let one: Vec<_> = one.chars().collect();
    let other: Vec<_> = other.chars().collect();
    let (in_one, in_other) = longest_shared_run(&one, &other);
    let are_at_edges = ![position(&in_one, one.len()), position(&in_other, other.len())].contains(&Position::Middle);
    in_one.len() > SHORTEST_RUN || (in_one.len() == SHORTEST_RUN && are_at_edges)
}

fn position(run: &Range<usize>, name_length: usize) -> Position {
    if run.start == 0 {
        Position::Start
    } else if run.end == name_length {
        Position::End
    } else {
        Position::Middle
    }
}

/// The first of the longest runs within a word that both have, as its place in each.
fn longest_shared_run(one: &[char], other: &[char]) -> (Range<usize>, Range<usize>) {
    let mut in_one = 0..0;
    let mut in_other = 0..0;
    for here in 0..one.len() {
        for there in 0..other.len() {
            let pairs = one[here..].iter().zip(&other[there..]);
            let length = pairs.take_while(|&(&ours, &theirs)| ours == theirs && ours != ' ').count();
            if length > in_one.len() {
                in_one = here..here + length;
                in_other = there..there + length;
            }
        }
    }
    (in_one, in_other)
}

/// Whether an ear would notice the run: it lies within a word and, in a to z, has a vowel.
fn is_audible(run: &[char]) -> bool {
    let needs_vowel = run.len() >= SHORTEST_RUN && run.iter().all(char::is_ascii);
    let is_in_word = !run.is_empty() && run.iter().all(|&letter| text::is_letter(letter));
    is_in_word && (!needs_vowel || run.iter().any(|&letter| text::is_vowel(letter)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_kinship_is_handed_on_to_another_name() {
        let hand_on = |parent, child| {
            Kinship::between(parent, child)?.hand_on("voltabbit", SHORTEST_RUN, &mut crate::random::stream(0, 0))
        };
        let placed = |piece: &str, position| Some(Placement::At { piece: piece.into(), position });
        assert_eq!(hand_on("charmeleon", "charizard"), placed("volt", Position::Start));
        assert_eq!(hand_on("bulbasaur", "ivysaur"), placed("bbit", Position::End));
        assert_eq!(hand_on("magikarp", "gyarados"), None);
    }
}
