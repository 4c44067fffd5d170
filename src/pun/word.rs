//! A word as joining sees it: its letters, its sounds, and how well its pieces identify it.

use crate::{
    lexicon::{self, Phone, Pronunciation},
    text,
};

pub struct Word {
    pub text: String,
    /// A byte for each character of the text: its nearest in a to z, or else one that only the same character has.
    pub letters: Vec<u8>,
    pub sound: Pronunciation,
    /// From 0 for a word that the dictionary lacks to 7 for an everyday one.
    pub commonness: f32,
}

impl Word {
    /// `text` is in training spelling, and no longer than a name.
    pub fn new(text: &str) -> Self {
        let letters: Vec<_> = text.chars().map(nearest_byte).collect();
        let commonness = weight_of(&[b"^", &letters, b"$"]).unwrap_or(0.0);
        Self { text: text.into(), sound: lexicon::pronounce(&letters), letters, commonness }
    }

    pub fn len(&self) -> usize {
        self.letters.len()
    }

    pub fn phones(&self) -> &[Phone] {
        &self.sound.phones
    }

    /// How many phones the first `letters` letters have.
    pub fn phones_before(&self, letters: usize) -> usize {
        self.sound.starts[letters].into()
    }

    /// Whether there is a letter at `index` that has no sound of its own, as the second of `sh` or `ee`.
    pub fn is_silent(&self, index: usize) -> bool {
        index < self.len() && self.phones_before(index) == self.phones_before(index + 1)
    }

    /// In bits, how far the first `length` letters are from telling this word from all others.
    pub fn doubt_of_start(&self, length: usize) -> f32 {
        self.doubt(weight_of(&[b"^", &self.letters[..length]]))
    }

    /// The same for the letters from `start` on.
    pub fn doubt_of_end(&self, start: usize) -> f32 {
        self.doubt(weight_of(&[&self.letters[start..], b"$"]))
    }

    fn doubt(&self, weight_of_all: Option<f32>) -> f32 {
        weight_of_all.map_or(0.0, |weight| (weight - self.commonness).max(0.0))
    }
}

/// The weight of the fragment that `pieces` spell together.
pub fn weight_of(pieces: &[&[u8]]) -> Option<f32> {
    // This is called too often to allocate, and no fragment is as long as the buffer.
    let mut buffer = [0; 32];
    let mut length = 0;
    for piece in pieces {
        buffer.get_mut(length..length + piece.len())?.copy_from_slice(piece);
        length += piece.len();
    }
    lexicon::fragment_weight(&buffer[..length])
}

pub fn syllables(phones: &[Phone]) -> usize {
    phones.iter().filter(|phone| phone.is_vowel()).count()
}

fn nearest_byte(letter: char) -> u8 {
    if letter.is_ascii() {
        return letter as u8;
    }
    match text::latin(letter).as_bytes() {
        [latin] => latin.to_ascii_lowercase(),
        // Two letters of one script rarely agree in their low seven bits.
        _ => letter as u8 | 0x80,
    }
}
