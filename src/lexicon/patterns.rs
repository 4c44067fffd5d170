//! The sounds of offensive words as a table that `build.rs` writes, so that a search needs no set-up.
//!
//! In the lists, entries stand between spaces. `^` and `$` tie one to the start and the end of a word in the name, `?` is
//! any vowel, and `#` begins a comment.

use std::{collections::BTreeMap, hint::select_unpredictable, ops::Range};

use super::fingerprints;

/// The fewest and the most sounds in a pattern.
const SHORTEST: usize = 3;
const LONGEST: usize = 20;
/// A table begins with a screen: a bit for the hash of each pattern's first four sounds, or its only three. Few places in
/// a name get past that.
const SCREEN_BITS: u32 = 18;
const SCREEN_BYTES: usize = (1 << SCREEN_BITS) / 8;

/// How bad a pattern is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gravity {
    NearMiss,
    Offensive,
}

/// The table of `lists`. Of two patterns that sound alike, the later counts.
#[allow(dead_code, reason = "only build.rs writes a table")]
pub fn table(lists: &[(String, Gravity)]) -> Vec<u8> {
    let mut screen = vec![0; SCREEN_BYTES];
    let mut gravities = BTreeMap::new();
    for (list, gravity) in lists {
        for pattern in patterns(list) {
            assert!((SHORTEST..=LONGEST).contains(&pattern.len()), "{:?}", String::from_utf8_lossy(&pattern));
            let (byte, bit) = place_in_screen(pattern.iter().take(SHORTEST + 1).fold(0, shifted_in));
            screen[byte] |= bit;
            gravities.insert(pattern, *gravity as u8);
        }
    }
    let entries: Vec<_> = gravities.iter().map(|(sounds, &gravity)| (&sounds[..], gravity)).collect();
    [screen, fingerprints::table(&entries, 0.3)].concat()
}

/// Whether any pattern of `table` that is found in `sounds` `counts`.
pub fn any(table: &[u8], sounds: &[u8], mut counts: impl FnMut(Range<usize>, Gravity) -> bool) -> bool {
    let (screen, gravities) = table.split_at(SCREEN_BYTES);
    let passes = |window| {
        let (byte, bit) = place_in_screen(window);
        screen[byte] & bit != 0
    };
    let mut counts_at = |span: Range<usize>| match fingerprints::get(gravities, &sounds[span.clone()]) {
        None => false,
        Some(value) => {
            counts(span, if value == Gravity::Offensive as u8 { Gravity::Offensive } else { Gravity::NearMiss })
        }
    };
    let mut last_four = 0;
    for (end, sound) in (1..).zip(sounds) {
        last_four = shifted_in(last_four, sound);
        let last_three = last_four & 0x00ff_ffff;
        if end >= SHORTEST && passes(last_three) && counts_at(end - SHORTEST..end) {
            return true;
        }
        if end > SHORTEST && passes(last_four) {
            let start = end - SHORTEST - 1;
            if (end..=sounds.len().min(start + LONGEST)).any(|end| counts_at(start..end)) {
                return true;
            }
        }
    }
    false
}

fn shifted_in(window: u32, sound: &u8) -> u32 {
    window << u8::BITS | u32::from(*sound)
}

/// The byte and the bit, by Fibonacci hashing.
fn place_in_screen(window: u32) -> (usize, u8) {
    let hash = window.wrapping_mul(0x9e37_79b9) >> (u32::BITS - SCREEN_BITS);
    (hash as usize / 8, 1 << (hash % 8))
}

/// The sounds of every spelling of the entries of `list`.
fn patterns(list: &str) -> Vec<Vec<u8>> {
    let entries = list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    let mut unfinished: Vec<_> = entries.map(|entry| entry.replace(['^', '$'], " ")).collect();
    let mut patterns = Vec::new();
    while let Some(spelling) = unfinished.pop() {
        if spelling.contains('?') {
            unfinished.extend(["a", "e", "i", "o", "u"].map(|vowel| spelling.replacen('?', vowel, 1)));
            continue;
        }
        if spelling.contains('f') {
            unfinished.push(spelling.replace('f', "ph"));
        }
        let plain: Vec<_> = sounds(&spelling).collect();
        // A doubled e or o is another sound, but these are only drawn out: `Chiink`.
        for index in (0..plain.len()).filter(|&index| matches!(plain[index], b'a' | b'i' | b'u')) {
            patterns.push([&plain[..=index], &plain[index..]].concat());
        }
        patterns.push(plain);
    }
    patterns
}

/// A byte for each byte of `text`, the same for letters that sound the same.
pub fn sounds(text: &str) -> impl Iterator<Item = u8> {
    let letters = text.as_bytes();
    (0..letters.len()).map(move |index| {
        let next = letters.get(index + 1).copied().unwrap_or_default();
        let letter = letters[index];
        let is_hard = (letter == b'q') | ((letter == b'c') & !matches!(next, b'e' | b'h' | b'i' | b'y'));
        select_unpredictable(is_hard, b'k', select_unpredictable(letter == b'y', b'i', letter))
    })
}
