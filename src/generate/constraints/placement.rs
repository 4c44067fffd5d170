//! A piece of a name at a place in it.

use std::ops::RangeInclusive;

use super::pattern::Pattern;
use crate::model::Alphabet;

/// The most letters that the model may put between the two pieces of a pair.
const LONGEST_LINK: usize = 2;

/// Where in a name some letters stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Start,
    /// With something before and after.
    Middle,
    End,
}

/// Letters that a name must have, in training spelling, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placement {
    /// A piece at any position.
    Somewhere { piece: String },
    /// A piece with anything beside it.
    At { piece: String, position: Position },
    /// A piece with at least `margin` more letters in its word.
    InWord { piece: String, position: Position, margin: usize },
    /// One word: `first`, a short link or none, `second`, and a `tail` of letters.
    Pair { first: String, second: String, tail: RangeInclusive<usize> },
}

/// One step of a glob, which is all the pattern language that placements need.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Exactly(char),
    AnyCharacter,
    /// Any character but a space.
    Letter,
    /// One such character, or none.
    MaybeLetter,
    /// Any number of characters.
    Rest,
}

/// The steps of a glob that a name may have reached, a bit for each.
type Reached = u128;

impl Placement {
    /// The piece, or the first of two.
    pub fn piece(&self) -> &str {
        match self {
            Self::Somewhere { piece }
            | Self::At { piece, .. }
            | Self::InWord { piece, .. }
            | Self::Pair { first: piece, .. } => piece,
        }
    }

    /// None if it can take up any part of the name.
    pub fn position(&self) -> Option<Position> {
        match self {
            Self::At { position, .. } | Self::InWord { position, .. } => Some(*position),
            Self::Somewhere { .. } | Self::Pair { .. } => None,
        }
    }

    /// The names of up to `longest` characters that have it. None if that takes too many states.
    pub(in crate::generate) fn pattern(&self, alphabet: &Alphabet, longest: usize) -> Option<Pattern> {
        let glob = self.glob();
        if glob.len() >= Reached::BITS as usize {
            return None;
        }
        let step = |reached, token| {
            let unit = &alphabet.units()[token as usize];
            Some(unit.chars().fold(reached, |reached, letter| advance(&glob, reached, letter)))
                .filter(|&next| next != 0)
        };
        let accepts = |reached: Reached| reached >> glob.len() & 1 == 1;
        Pattern::explore(skip_optional(&glob, 1), alphabet.size(), longest, step, accepts)
    }

    fn glob(&self) -> Vec<Step> {
        let exactly = |text: &str| text.chars().map(Step::Exactly).collect::<Vec<_>>();
        let letters = |count| vec![Step::Letter; count];
        let rest = || vec![Step::Rest];
        let parts = match self {
            Self::Somewhere { piece } => vec![rest(), exactly(piece), rest()],
            Self::At { piece, position } => match position {
                Position::Start => vec![exactly(piece), rest()],
                Position::Middle => {
                    vec![rest(), vec![Step::AnyCharacter], exactly(piece), vec![Step::AnyCharacter], rest()]
                }
                Position::End => vec![rest(), exactly(piece)],
            },
            Self::InWord { piece, position, margin } => match position {
                Position::Start => vec![exactly(piece), letters(*margin), rest()],
                // The margin is split: one letter after the piece, and up to two before.
                Position::Middle => vec![rest(), letters(2.min(*margin)), exactly(piece), letters(1), rest()],
                Position::End => vec![rest(), letters(*margin), exactly(piece)],
            },
            Self::Pair { first, second, tail } => {
                let link = vec![Step::MaybeLetter; LONGEST_LINK];
                let longer_tail = vec![Step::MaybeLetter; tail.end() - tail.start()];
                vec![exactly(first), link, exactly(second), letters(*tail.start()), longer_tail]
            }
        };
        parts.concat()
    }
}

/// The steps reached after one more character.
fn advance(glob: &[Step], reached: Reached, letter: char) -> Reached {
    let mut next = 0;
    for (index, &step) in glob.iter().enumerate().filter(|(index, _)| reached >> index & 1 == 1) {
        next |= match step {
            Step::Rest => 1 << index,
            Step::Exactly(wanted) if !is_same_letter(letter, wanted) => 0,
            Step::Letter | Step::MaybeLetter if letter == ' ' => 0,
            _ => 1 << (index + 1),
        };
    }
    skip_optional(glob, next)
}

/// Greek writes sigma differently at the end of a word, and a piece that was typed in capitals cannot say which it is.
fn is_same_letter(one: char, other: char) -> bool {
    one == other || matches!((one, other), ('σ', 'ς') | ('ς', 'σ'))
}

/// Adds the steps that can be reached with no character at all.
fn skip_optional(glob: &[Step], mut reached: Reached) -> Reached {
    for (index, step) in glob.iter().enumerate() {
        if matches!(step, Step::MaybeLetter | Step::Rest) && reached >> index & 1 == 1 {
            reached |= 1 << (index + 1);
        }
    }
    // Once only the rest is left, every name matches, and other ways to match need no states.
    let last = glob.len() - 1;
    if glob[last] == Step::Rest && reached >> last & 1 == 1 { 0b11 << last } else { reached }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{generate::constraints::Automaton, model::Tokens};

    #[test]
    fn each_placement_accepts_what_its_regex_does() {
        let at = |position| Placement::At { piece: "aba".into(), position };
        let in_word = |position| Placement::InWord { piece: "ab".into(), position, margin: 3 };
        let alphabet = Alphabet::of(["ab "].into_iter(), Tokens::Letters);
        let spell =
            |length, code: usize| (0..length).map(|place| ['a', 'b', ' '][code / 3usize.pow(place) % 3]).collect();
        let names: Vec<String> =
            (1..=7).flat_map(|length| (0..3usize.pow(length)).map(move |code| spell(length, code))).collect();
        for (placement, regex) in [
            (Placement::Somewhere { piece: "ab a".into() }, "ab a"),
            (at(Position::Start), "^aba"),
            (at(Position::Middle), ".aba."),
            (at(Position::End), "aba$"),
            (in_word(Position::Start), "^ab[^ ]{3}"),
            (in_word(Position::Middle), "[^ ]{2}ab[^ ]"),
            (in_word(Position::End), "[^ ]{3}ab$"),
            (Placement::Pair { first: "a".into(), second: "bb".into(), tail: 1..=3 }, "^a[^ ]{0,2}bb[^ ]{1,3}$"),
        ] {
            let automaton = Automaton::new(placement.pattern(&alphabet, 7).unwrap(), 1..=7, &alphabet).unwrap();
            let regex = regex::Regex::new(regex).unwrap();
            for name in &names {
                assert_eq!(automaton.accepts(name, &alphabet), regex.is_match(name), "{regex}: {name:?}");
            }
        }
    }
}
