//! The spellings that names are reduced to.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark, is_nfkc};

/// Lower case, Unicode NFKC, plain apostrophes and hyphens, single spaces. Applying it twice changes nothing.
pub fn normalize(name: &str) -> String {
    let mut text = String::new();
    normalize_into(name, &mut text);
    text
}

/// [`normalize`] into a buffer that is used again.
pub(crate) fn normalize_into(name: &str, text: &mut String) {
    text.clear();
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        text.push_str(name);
        return text.make_ascii_lowercase();
    }
    push_words(&fold(name), text);
}

/// [`normalize`] for a piece of a name, whose outer spaces matter.
pub(crate) fn fold(piece: &str) -> String {
    let mut text: String = piece.chars().filter_map(plain).collect();
    // Either step can give the other more to do: NFKC turns ™ into TM, and lowering İ leaves a loose dot.
    for _ in 0..4 {
        text = text.to_lowercase();
        if text.is_ascii() || is_nfkc(&text) {
            break;
        }
        text = text.nfkc().filter_map(plain).collect();
    }
    text
}

/// The usual form of a typographic character; None for one that cannot be seen.
fn plain(letter: char) -> Option<char> {
    match letter {
        '‘' | '’' | 'ʼ' | '´' => Some('\''),
        '‐'..='―' | '−' => Some('-'),
        // Invisible, and no part of any script's spelling (the joiners U+200C and U+200D are).
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => None,
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => None,
        _ if letter.is_whitespace() => Some(' '),
        _ => (!letter.is_control()).then_some(letter),
    }
}

/// Appends the words of `name` with one space between them.
pub(crate) fn push_words(name: &str, text: &mut String) {
    for word in name.split_whitespace() {
        if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(word);
    }
}

/// The lines of `text`, whichever system's line ends it has.
#[cfg(feature = "puns")]
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The number in `7`, `#007` or, as pandas saves it, `7.0`.
pub(crate) fn whole_number(cell: &str) -> Option<u32> {
    cell.trim_start_matches('#').trim_end_matches(".0").parse().ok()
}

/// Whether `letter` is part of a word, as opposed to a space or a mark between words.
pub(crate) fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || (!letter.is_ascii() && is_combining_mark(letter))
}

/// Whether a lower-case letter of an alphabet is a vowel: a, e, i, o, u, y, or one that is written so in Latin letters.
pub(crate) fn is_vowel(letter: char) -> bool {
    const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'y'];
    if letter.is_ascii() { VOWELS.contains(&letter) } else { latin(letter).contains(VOWELS) }
}

/// A letter as it is written in a to z; empty if it has no such spelling.
pub(crate) fn latin(letter: char) -> String {
    // Not `deunicode_char`: that is inlined, and brings another copy of its tables into the program each time.
    deunicode::deunicode_with_tofu(letter.encode_utf8(&mut [0; 4]), "")
}

/// [`normalize`], with apostrophes dropped and other punctuation turned into spaces: `M. Mime` is `m mime`.
pub(crate) fn unpunctuated(name: &str) -> String {
    let kept = |letter| if is_letter(letter) || matches!(letter, '♀' | '♂') { letter } else { ' ' };
    normalize(&fold(name).chars().filter(|&letter| letter != '\'').map(kept).collect::<String>())
}

/// Only a to z and space: accents folded, other scripts transliterated, numbers spelled out.
pub fn ascii(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return name.to_ascii_lowercase();
    }
    let signed = fold(name).replace('♀', " f ").replace('♂', " m ");
    let latin = deunicode::deunicode_with_tofu(&signed, " ").to_ascii_lowercase().replace(['\'', '`'], "");
    let mut spelled = String::new();
    for run in latin.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let run = String::from_utf8_lossy(run);
        if run.starts_with(|letter: char| letter.is_ascii_digit()) {
            spelled += &format!(" {} ", number_words(&run));
        } else {
            spelled += &run;
        }
    }
    normalize(&spelled.replace(|letter: char| !letter.is_ascii_lowercase(), " "))
}

/// A word in Latin letters without its accents, as English names are spelled. Any other is left as it is.
#[cfg(feature = "puns")]
pub(crate) fn unaccented(word: &str) -> String {
    let unaccent = |letter: char| if ('À'..='ɏ').contains(&letter) { latin(letter) } else { letter.into() };
    word.chars().map(unaccent).collect()
}

/// `42` is forty-two; `007`, and a number too long to say, go digit by digit.
fn number_words(digits: &str) -> String {
    let say = |number: u32| num2words::Num2Words::new(number).to_words().unwrap_or_default();
    match digits.parse() {
        Ok(number) if !digits.starts_with('0') => say(number),
        _ => digits.bytes().map(|digit| say(u32::from(digit - b'0')) + " ").collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_folds_transliterates_and_spells_out() {
        for (name, expected) in [
            ("Flabe\u{301}bé", "flabebe"),
            ("Nidoran♀", "nidoran f"),
            ("Type: Null", "type null"),
            ("Farfetch’d", "farfetchd"),
            ("Porygon2", "porygon two"),
            ("Area 51", "area fifty one"),
            ("007", "zero zero seven"),
            ("Москва", "moskva"),
            ("Þórður", "thordur"),
        ] {
            assert_eq!(ascii(name), expected);
        }
    }
}
