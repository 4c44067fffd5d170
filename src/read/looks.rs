//! Whether a piece of text could be a name. The numbers are rules of thumb.

use crate::{error::Doubt, limits};

/// Marks that code is full of and names do without.
const CODE: [char; 13] = ['{', '}', '[', ']', '<', '>', '=', ';', '\\', '|', '"', '/', '\t'];
/// Even a title has fewer words than this.
const SENTENCE_WORDS: usize = 8;
/// With a full stop, this many words are a sentence, if most are in lower case.
const SHORT_SENTENCE_WORDS: usize = 3;

/// What `text` looks like, if not like a name.
pub fn doubt(text: &str) -> Option<Doubt> {
    if is_code(text) {
        Some(Doubt::Code)
    } else if is_data(text) {
        Some(Doubt::Data)
    } else {
        is_sentence(text).then_some(Doubt::Sentences)
    }
}

pub fn is_name(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !limits::is_too_long(text) && doubt(text).is_none()
}

fn is_code(text: &str) -> bool {
    let is_directive = text.starts_with('#') && text.contains('_');
    let is_extension = |end: &str| {
        (2..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    let is_file_name = text.rsplit_once('.').is_some_and(|(stem, end)| stem.len() > 2 && is_extension(end));
    // A mark at the very start is a formula's or a bullet's, which other rules deal with.
    text.chars().skip(1).any(|letter| CODE.contains(&letter)) || is_directive || is_file_name
}

/// One number may be part of a name, as in `Area 51`, but not two, not a long one, and not one after many words.
fn is_data(text: &str) -> bool {
    let numbers = text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
    let ends_in_figure = text.split(' ').count() > 3 && text.ends_with(|letter: char| letter.is_ascii_digit());
    letters > 0 && (ends_in_figure || (digits > 2 && (numbers > 1 || digits > letters)))
}

fn is_sentence(text: &str) -> bool {
    let words = text.split_whitespace().count();
    let small_words = text.split_whitespace().filter(|word| word.starts_with(char::is_lowercase)).count();
    let is_short_sentence =
        words >= SHORT_SENTENCE_WORDS && text.ends_with(['.', '!', '?']) && 2 * small_words >= words;
    let runs_on = words > 2 * SHORT_SENTENCE_WORDS && text.contains(". ");
    words >= SENTENCE_WORDS || runs_on || is_short_sentence || text.ends_with('。')
}

/// The names in a cell that holds many between commas; none if it is any other cell.
pub fn packed_names(cell: &str) -> Vec<&str> {
    const FEWEST: usize = 6;
    if memchr::memchr_iter(b',', cell.as_bytes()).nth(FEWEST - 2).is_none() {
        return Vec::new();
    }
    let items: Vec<_> = cell.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
    let names = items.iter().filter(|item| is_name(item) && item.split(' ').count() <= 3).count();
    if 10 * names >= 9 * items.len() { items } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_names_pass() {
        for name in [
            "Mr. Mime",
            "Type: Null",
            "R2-D2",
            "Area 51",
            "iron_sword",
            "Lord of the Rings",
            "Martin Luther King Jr.",
            "MR.MIME",
            "安平町",
        ] {
            assert_eq!(doubt(name), None, "{name}");
        }
    }

    #[test]
    fn code_data_and_sentences_do_not() {
        let doubts = ["a = _(\"B\")", "3.png", "otter/SM", "MARY 2.6 1", "Guards the harvest."]
            .map(|text| doubt(&format!("my{text}")));
        assert_eq!(doubts, [Doubt::Code, Doubt::Code, Doubt::Code, Doubt::Data, Doubt::Sentences].map(Some));
    }
}
