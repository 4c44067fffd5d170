//! The sounds of English, and how alike they are.

use std::sync::LazyLock;

/// Each vowel's symbol, how open the mouth is and how far back the tongue, from 0 to 4, and where it glides to.
/// `data/README.md` gives the symbols in ARPAbet.
#[rustfmt::skip]
const VOWELS: [(u8, [u8; 3]); 15] = [
    (b'i', [0, 0, 0]), (b'I', [1, 1, 0]), (b'e', [2, 0, 1]), (b'E', [3, 1, 0]), (b'@', [4, 1, 0]),
    (b'^', [3, 2, 0]), (b'R', [2, 2, 3]), (b'a', [4, 3, 0]), (b'Y', [4, 2, 1]), (b'W', [4, 3, 2]),
    (b'c', [3, 4, 0]), (b'O', [3, 4, 1]), (b'o', [2, 4, 2]), (b'U', [1, 3, 0]), (b'u', [0, 4, 0]),
];

/// Each consonant's symbol, its place from the lips to the throat, its manner (stop, affricate, fricative, nasal,
/// approximant) and whether it is voiced.
#[rustfmt::skip]
const CONSONANTS: [(u8, [u8; 3]); 24] = [
    (b'p', [0, 0, 0]), (b'b', [0, 0, 1]), (b't', [2, 0, 0]), (b'd', [2, 0, 1]), (b'k', [4, 0, 0]), (b'g', [4, 0, 1]),
    (b'C', [3, 1, 0]), (b'J', [3, 1, 1]), (b'f', [0, 2, 0]), (b'v', [0, 2, 1]), (b'T', [1, 2, 0]), (b'D', [1, 2, 1]),
    (b's', [2, 2, 0]), (b'z', [2, 2, 1]), (b'S', [3, 2, 0]), (b'Z', [3, 2, 1]), (b'h', [5, 2, 0]), (b'm', [0, 3, 1]),
    (b'n', [2, 3, 1]), (b'G', [4, 3, 1]), (b'w', [0, 4, 1]), (b'l', [2, 4, 1]), (b'r', [3, 4, 1]), (b'y', [4, 4, 1]),
];

const SOUNDS: usize = VOWELS.len() + CONSONANTS.len();

/// By two sounds. Each vowel comes a second time, after all the rest, for when it is unstressed.
pub struct Likeness([[f32; SOUNDS + VOWELS.len()]; SOUNDS + VOWELS.len()]);

pub static LIKENESS: LazyLock<Likeness> =
    LazyLock::new(|| Likeness(std::array::from_fn(|one| std::array::from_fn(|other| likeness(one, other)))));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stress {
    /// Also that of every consonant.
    None,
    Secondary,
    Primary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phone {
    /// Its row in the [`Likeness`].
    index: u8,
    pub stress: Stress,
}

impl Phone {
    pub fn new(symbol: u8, stress: Stress) -> Option<Self> {
        let sound = VOWELS.iter().chain(&CONSONANTS).position(|&(own, _)| own == symbol)?;
        let is_weak = sound < VOWELS.len() && stress == Stress::None;
        Some(Self { index: (sound + if is_weak { SOUNDS } else { 0 }) as u8, stress })
    }

    pub fn is_vowel(self) -> bool {
        usize::from(self.index) % SOUNDS < VOWELS.len()
    }

    /// From 0 for a stop to 5 for a vowel.
    pub fn sonority(self) -> u8 {
        if self.is_vowel() {
            return 5;
        }
        let (_, [_, manner, _]) = CONSONANTS[usize::from(self.index) - VOWELS.len()];
        manner
    }
}

impl Likeness {
    /// 1 for the same sound, about 0.5 for one that can pass for the other in a pun, and down to -1.
    pub fn of(&self, one: Phone, other: Phone) -> f32 {
        self.0[usize::from(one.index)][usize::from(other.index)]
    }
}

/// The steps are rules of thumb: listeners forgive a change of voicing most, and hardly hear an unstressed vowel.
fn likeness(one: usize, other: usize) -> f32 {
    let is_either_weak = one.max(other) >= SOUNDS;
    let (one, other) = (one % SOUNDS, other % SOUNDS);
    let differences = |(_, ours): (u8, [u8; 3]), (_, theirs): (u8, [u8; 3])| {
        std::array::from_fn::<_, 3, _>(|feature| f32::from(ours[feature].abs_diff(theirs[feature])))
    };
    match (one.checked_sub(VOWELS.len()), other.checked_sub(VOWELS.len())) {
        _ if one == other => 1.0,
        (None, None) => {
            let [height, backness, glide] = differences(VOWELS[one], VOWELS[other]);
            let near = 0.9 - 0.17 * (height + backness) - 0.15 * glide.min(1.0);
            if is_either_weak { near.max(0.45) } else { near }
        }
        (Some(one), Some(other)) => {
            let [place, manner, voicing] = differences(CONSONANTS[one], CONSONANTS[other]);
            0.8 - 0.25 * place.min(2.0) - 0.45 * manner.min(2.0) - 0.25 * voicing
        }
        _ => -1.0,
    }
}
