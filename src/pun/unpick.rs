//! Guesses what a finished name is made of: Voltabbit is a volt rabbit.

use crate::lexicon::{BUNDLED, Kind, Lexicon, claims_on};

/// A word is recognised by this many of its letters, which must be at least half of them, or by all of a shorter one.
const SHORTEST_PIECE: usize = 4;
const SHORTEST_WORD: usize = 3;

/// A word that a name begins or ends with, in whole or in part.
#[derive(Clone, Copy)]
struct Reading {
    word: &'static str,
    /// The headword that it is a root of.
    headword: &'static str,
    /// Higher for more letters, for more of the word, and for a word that is better known.
    worth: f32,
}

/// The concept that a lower-case `name` suggests, if it suggests any.
pub fn concept_of_name(name: &str, lexicon: &Lexicon) -> Option<String> {
    let name = name.as_bytes();
    let shared_start =
        |word: &str| name.iter().zip(word.as_bytes()).take_while(|(ours, theirs)| ours == theirs).count();
    let shared_end =
        |word: &str| name.iter().rev().zip(word.bytes().rev()).take_while(|(ours, theirs)| *ours == theirs).count();
    let mut readings: Vec<_> = [best_reading(shared_start), best_reading(shared_end)].into_iter().flatten().collect();
    readings.dedup_by_key(|reading| reading.word);
    let words: Vec<_> = readings.iter().map(|reading| meaningful(reading.word, reading.headword, lexicon)).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// The concept of a name whose `parts` are known.
pub fn concept_of_parts(parts: &[&str], lexicon: &Lexicon) -> String {
    let headword_of = |part: &str| roots().find(|&(word, _)| word == part).map(|(_, headword)| headword);
    let words: Vec<_> = parts.iter().map(|part| meaningful(part, headword_of(part).unwrap_or(part), lexicon)).collect();
    words.join(" ")
}

/// `word` if a theme would be understood with it, or else the `headword` that it is a root of.
fn meaningful<'a>(word: &'a str, headword: &'a str, lexicon: &Lexicon) -> &'a str {
    if lexicon.find(word).is_some() { word } else { headword }
}

/// Each headword and each of its nearest roots, with the headword.
fn roots() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUNDLED.entries.iter().flat_map(|entry| {
        let nearest = entry.roots().take_while(|root| root.tier == 0).map(|root| root.text);
        [entry.headword].into_iter().chain(nearest).map(|word| (word, entry.headword))
    })
}

fn best_reading(shared_letters: impl Fn(&str) -> usize) -> Option<Reading> {
    let read = |(word, headword): (&'static str, &'static str)| {
        let letters = shared_letters(word);
        if letters < word.len().clamp(SHORTEST_WORD, SHORTEST_PIECE) || 2 * letters < word.len() {
            return None;
        }
        // Rules of thumb.
        let is_creature = BUNDLED.get(word).is_some_and(|entry| entry.kind == Kind::Animal);
        let fame = 0.2 * claims_on(word).ln() + 0.5 * f32::from(is_creature);
        Some(Reading { word, headword, worth: letters as f32 + 4.0 * letters as f32 / word.len() as f32 + fame })
    };
    roots().filter_map(read).max_by(|one, other| one.worth.total_cmp(&other.worth))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_from_both_ends() {
        let concept = |name| concept_of_name(name, &Lexicon::default());
        assert_eq!(concept("voltabbit").unwrap(), "volt rabbit");
        assert_eq!(concept("emberfox").unwrap(), "ember fox");
        assert_eq!(concept("xqzzv"), None);
    }
}
