//! How a word is said, letter by letter: from the dictionary, or else by spelling rules learned from it.

use super::{
    phones::{Phone, Stress},
    table::Table,
};

/// A word, its commonness, and the sound of each letter if that is known.
const WORDS: Table = Table(include_str!("../../data/words/words.tsv"));
/// A letter followed by those at [`OFFSETS`] from it, as many as matter, and its sound there.
const RULES: Table = Table(include_str!("../../data/words/spelling-rules.tsv"));
const OFFSETS: [isize; 9] = [0, 1, -1, 2, -2, 3, -3, 4, -4];

pub struct Pronunciation {
    pub phones: Vec<Phone>,
    /// For each letter, and for the end of the word: how many phones come before it.
    pub starts: Vec<u8>,
    /// Whether it comes from the dictionary.
    pub is_known: bool,
}

/// Whether the dictionary has a lower-case word.
pub fn is_word(word: &str) -> bool {
    WORDS.get(word.as_bytes()).is_some()
}

/// `letters` are in a to z; any other is silent. They are no more than a name has.
pub fn pronounce(letters: &[u8]) -> Pronunciation {
    let row = WORDS.get(letters).and_then(|row| row.split_once('\t'));
    match row {
        Some((_, sounds)) if !sounds.is_empty() => parse(sounds, true),
        _ => parse(&(0..letters.len()).map(|index| sound_by_rule(letters, index)).collect::<String>(), false),
    }
}

/// By the rule that looks furthest.
fn sound_by_rule(letters: &[u8], index: usize) -> &'static str {
    let letter_at = |offset| index.checked_add_signed(offset).and_then(|at| letters.get(at)).copied();
    let context = OFFSETS.map(|offset| letter_at(offset).unwrap_or(b'#'));
    (1..=context.len()).rev().find_map(|length| RULES.get(&context[..length])).unwrap_or("-")
}

/// Reads a sound for each letter: `-` for none, a phone, or two with `+` between. A digit is a vowel's stress.
fn parse(sounds: &str, is_known: bool) -> Pronunciation {
    let mut phones = Vec::with_capacity(sounds.len());
    let mut starts = Vec::with_capacity(sounds.len() + 1);
    let mut symbols = sounds.bytes().peekable();
    while let Some(mut symbol) = symbols.next() {
        if symbol == b'+' {
            symbol = symbols.next().unwrap_or_default();
        } else {
            starts.push(phones.len() as u8);
        }
        let stress = match symbols.next_if(u8::is_ascii_digit) {
            Some(b'1') => Stress::Primary,
            Some(b'2') => Stress::Secondary,
            _ => Stress::None,
        };
        phones.extend(Phone::new(symbol, stress));
    }
    starts.push(phones.len() as u8);
    Pronunciation { phones, starts, is_known }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_letter_gets_its_sounds() {
        let knight = pronounce(b"knight");
        assert_eq!(knight.phones, pronounce(b"night").phones);
        assert_eq!(knight.starts, [0, 0, 1, 2, 2, 2, 3]);
        assert_eq!(pronounce(b"fox").starts, [0, 1, 2, 4]);
    }

    #[test]
    fn the_rules_say_most_letters_as_the_dictionary_does() {
        let mut right = 0;
        let mut all = 0;
        for word in WORDS.0.lines().step_by(20).filter_map(|row| row.split('\t').next()).map(str::as_bytes) {
            let known = pronounce(word);
            for index in (0..word.len()).filter(|_| known.is_known) {
                let expected = &known.phones[known.starts[index].into()..known.starts[index + 1].into()];
                let guessed = parse(sound_by_rule(word, index), false).phones;
                right += usize::from(guessed == expected);
                all += 1;
            }
        }
        assert!(100 * right > 85 * all, "{right} of {all}");
        assert!(!pronounce(b"zorblax").is_known && pronounce(b"zorblax").phones.len() == 8);
    }
}
