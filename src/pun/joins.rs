//! The ways to make one name of two words.

use std::ops::RangeInclusive;

use super::{
    echo::Echoes,
    word::{Word, syllables},
};
use crate::lexicon::{LIKENESS, Likeness, Phone};

/// A piece of a word needs this many letters to be recognised, unless it is the whole word.
const SHORTEST_PIECE: usize = 3;
/// A word that goes inside another has at most this many phones, and its host at least that many letters.
const LONGEST_GUEST: usize = 4;
const SHORTEST_HOST: usize = 6;
/// The mean likeness of a guest to the sounds that it replaces.
const LEAST_GUEST_LIKENESS: f32 = 0.65;

/// The name `first[..head] + second[tail..] + first[resume..]`.
#[derive(Clone, Copy)]
pub struct Join<'a> {
    pub first: &'a Word,
    pub second: &'a Word,
    pub head: usize,
    pub tail: usize,
    /// The length of `first`, unless `second` stands inside it.
    pub resume: usize,
    /// How many letters at the end of the head belong to `second` as well.
    pub shared_letters: usize,
    /// How many phones the two have in common before the cut, and after it.
    pub echo_before: f32,
    pub echo_after: f32,
}

impl Join<'_> {
    pub fn len(&self) -> usize {
        self.head + (self.second.len() - self.tail) + (self.first.len() - self.resume)
    }

    pub fn is_insertion(&self) -> bool {
        self.resume < self.first.len()
    }

    pub fn name(&self) -> String {
        let first = || self.first.text.chars();
        first()
            .take(self.head)
            .chain(self.second.text.chars().skip(self.tail))
            .chain(first().skip(self.resume))
            .collect()
    }

    pub fn letters(&self) -> Vec<u8> {
        [&self.first.letters[..self.head], &self.second.letters[self.tail..], &self.first.letters[self.resume..]]
            .concat()
    }

    /// How the name is meant to be said, and how many of those phones come from the start of `first`.
    pub fn phones(&self) -> (Vec<Phone>, usize) {
        let Self { first, second, .. } = self;
        let cut_at = |back: usize| (first.phones_before(self.head - back), second.phones_before(self.tail - back));
        // Shared letters are said as in the word that makes more of them: one may end in a silent e.
        let (late_head, late_tail) = cut_at(0);
        let (early_head, early_tail) = cut_at(self.shared_letters);
        let is_second_fuller = late_tail - early_tail > late_head - early_head;
        let (head, tail) = if is_second_fuller { (early_head, early_tail) } else { (late_head, late_tail) };
        let rest = &first.phones()[first.phones_before(self.resume)..];
        ([&first.phones()[..head], &second.phones()[tail..], rest].concat(), head)
    }

    /// The letters of each word that the name has.
    pub fn kept(&self) -> [usize; 2] {
        [self.head + self.first.len() - self.resume, self.second.len() - self.tail + self.shared_letters]
    }

    /// A quick guess at its worth, to choose which joins get a closer look: about 3 for two whole words that are merely
    /// glued, and up to 5.5 if they overlap. The weights are rules of thumb.
    pub fn promise(&self) -> f32 {
        let Self { first, second, .. } = self;
        let [first_kept, second_kept] = self.kept();
        let first_phones = first.phones_before(self.head) + first.phones().len() - first.phones_before(self.resume);
        let second_phones = second.phones().len() - second.phones_before(self.tail);
        let presence = |word: &Word, letters: usize, phones: f32| {
            let seen = letters as f32 / word.len() as f32;
            let heard = phones / word.phones().len().max(1) as f32;
            seen.max(heard).min(1.0)
        };
        let both = presence(first, first_kept, first_phones as f32 + self.echo_after)
            + presence(second, second_kept, second_phones as f32 + self.echo_before);
        let sound = (self.echo_before + self.echo_after).min(3.0);
        let spelling = self.shared_letters.min(3) as f32;
        let excess_length = self.len().saturating_sub(10) as f32;
        2.5 * both - 2.0 + 0.55 * sound + 0.25 * spelling - 0.15 * excess_length
    }
}

/// Which joins are of interest.
pub struct Bounds {
    pub lengths: RangeInclusive<usize>,
    /// The least that the words have in common at the cut, in phones or in letters.
    pub least_overlap: f32,
}

impl Bounds {
    pub fn lengths(lengths: RangeInclusive<usize>) -> Self {
        Self { lengths, least_overlap: 0.0 }
    }
}

/// Finds joins, and keeps its tables from one pair of words to the next.
pub struct Joiner {
    echoes: Echoes,
    likeness: &'static Likeness,
}

impl Joiner {
    pub fn new() -> Self {
        Self { echoes: Echoes::default(), likeness: &LIKENESS }
    }

    /// Visits each beginning of `first` followed by each ending of `second`, once for each name that they spell.
    pub fn splices<'a>(&mut self, first: &'a Word, second: &'a Word, bounds: &Bounds, mut visit: impl FnMut(Join<'a>)) {
        self.echoes.align(first.phones(), second.phones(), self.likeness);
        for head in 1..=first.len() {
            let first_phones = first.phones_before(head);
            for tail in 0..second.len() {
                let second_phones = second.phones_before(tail);
                let echo_before = self.echoes.before(first_phones, second_phones);
                let echo_after = self.echoes.after(first_phones, second_phones);
                let pairs = first.letters[..head].iter().rev().zip(second.letters[..tail].iter().rev());
                let shared_letters = pairs.take_while(|(ours, theirs)| ours == theirs).count();
                if echo_before + echo_after < bounds.least_overlap && (shared_letters as f32) < bounds.least_overlap {
                    continue;
                }
                // Where both go on with the same letter, the next cut along spells the same name.
                let can_slide = first.letters.get(head) == Some(&second.letters[tail]) && tail + 1 < second.len();
                if can_slide || !bounds.lengths.contains(&(head + second.len() - tail)) {
                    continue;
                }
                visit(Join { first, second, head, tail, resume: first.len(), shared_letters, echo_before, echo_after });
            }
        }
    }

    /// Visits the joins that could be puns: splices in which both words can be told, and `second` inside `first`.
    pub fn puns<'a>(&mut self, first: &'a Word, second: &'a Word, bounds: &Bounds, mut visit: impl FnMut(Join<'a>)) {
        self.splices(first, second, bounds, |join| {
            let [first_kept, second_kept] = join.kept();
            let are_recognisable =
                first_kept >= SHORTEST_PIECE.min(first.len()) && second_kept >= SHORTEST_PIECE.min(second.len());
            // Otherwise the name is just a piece of one of them.
            let adds_to_second = join.head > join.shared_letters;
            let adds_to_first = !first.letters[join.head..].starts_with(&second.letters[join.tail..]);
            if are_recognisable && adds_to_second && adds_to_first {
                visit(join);
            }
        });
        if first.len() >= SHORTEST_HOST && second.phones().len() <= LONGEST_GUEST && syllables(second.phones()) == 1 {
            self.insertions(first, second).filter(|join| bounds.lengths.contains(&join.len())).for_each(visit);
        }
    }

    /// `guest` in place of each stretch inside `host` that sounds like it: a-paw-calypse.
    fn insertions<'a>(&self, host: &'a Word, guest: &'a Word) -> impl Iterator<Item = Join<'a>> {
        let size = guest.phones().len();
        // The last letter that begins at a phone, so that silent letters stay with the sound before them.
        let letter_at = |phone: usize| host.sound.starts.iter().rposition(|&start| usize::from(start) == phone);
        (1..host.phones().len().saturating_sub(size)).filter_map(move |start| {
            let pairs = guest.phones().iter().zip(&host.phones()[start..]);
            let echo: f32 = pairs.map(|(&ours, &theirs)| self.likeness.of(ours, theirs)).sum();
            if size < 2 || echo < LEAST_GUEST_LIKENESS * size as f32 {
                return None;
            }
            let (head, resume) = (letter_at(start)?, letter_at(start + size)?);
            let join = Join {
                first: host,
                second: guest,
                head,
                tail: 0,
                resume,
                shared_letters: 0,
                echo_before: 0.0,
                echo_after: echo,
            };
            (host.letters[head..resume] != guest.letters).then_some(join)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn most_promising(first: &str, second: &str) -> String {
        let [first, second] = [first, second].map(Word::new);
        let mut joins = Vec::new();
        Joiner::new().puns(&first, &second, &Bounds::lengths(3..=12), |join| joins.push(join));
        joins.iter().max_by(|one, other| one.promise().total_cmp(&other.promise())).unwrap().name()
    }

    #[test]
    fn words_meet_in_letters_in_sounds_and_in_place_of_a_syllable() {
        assert_eq!(most_promising("tesla", "lamb"), "teslamb");
        assert_eq!(most_promising("whisper", "purr"), "whispurr");
        assert_eq!(most_promising("owl", "alarm"), "owlarm");
        assert_eq!(most_promising("apocalypse", "paw"), "apawcalypse");
    }

    #[test]
    fn splices_spell_every_beginning_and_ending() {
        let [first, second] = ["banana", "ananas"].map(Word::new);
        let mut found = std::collections::BTreeSet::new();
        Joiner::new().splices(&first, &second, &Bounds::lengths(1..=100), |join| _ = found.insert(join.name()));
        let every =
            (1..=6).flat_map(|head| (0..6).map(move |tail| format!("{}{}", &"banana"[..head], &"ananas"[tail..])));
        assert_eq!(found, every.collect());
    }
}
