//! Blemishes in the spelling of a name: stray letters, loose marks, triples, and clusters that nobody could say.

use std::ops::Range;

use foldhash::HashSet;

use crate::{
    Names,
    model::{Alphabet, Token},
    spelling,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sound {
    Vowel,
    Consonant,
    /// A kana, a hanzi, a digit: anything that can be said by itself.
    Syllable,
    /// A space or a hyphen.
    Gap,
    Mark,
}

fn sound(letter: char) -> Sound {
    match letter {
        ' ' | '-' => Sound::Gap,
        _ if !spelling::is_letter(letter) => Sound::Mark,
        // Scripts with letter case are the ones that write their vowels as letters.
        _ if !letter.is_lowercase() => Sound::Syllable,
        _ if deunicode::deunicode_char(letter).is_some_and(|latin| latin.contains(['a', 'e', 'i', 'o', 'u', 'y'])) => {
            Sound::Vowel
        }
        _ => Sound::Consonant,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blemish {
    /// A one-letter word, a doubled or outer mark, or a letter three times running.
    Untidy,
    /// A run of consonants or vowels unlike any in the corpus.
    Cluster,
}

pub struct Shapes {
    sounds: Vec<Sound>,
    /// The [`key`] of each run of consonants or vowels in the corpus.
    clusters: HashSet<u64>,
}

/// Tells runs apart by their tokens, and by whether they begin or end a word.
fn key(run: &[Token], edges: [bool; 2]) -> u64 {
    run.iter().fold(4 + u64::from(edges[0]) * 2 + u64::from(edges[1]), |key, &token| {
        key.wrapping_mul(65_599) + u64::from(token)
    })
}

impl Shapes {
    pub fn new(names: &Names, alphabet: &Alphabet) -> Self {
        let sounds = alphabet.units().iter().map(|unit| unit.chars().next().map_or(Sound::Gap, sound)).collect();
        let mut shapes = Self { sounds, clusters: HashSet::default() };
        let (mut clusters, mut letters) = (HashSet::default(), Vec::new());
        for name in names.iter() {
            letters.clear();
            letters.extend(name.chars().filter_map(|letter| alphabet.token(letter)));
            let runs = shapes
                .runs(&letters)
                .filter(|(run, sound, _)| run.len() > 1 && matches!(sound, Sound::Vowel | Sound::Consonant));
            runs.for_each(|(run, _, edges)| _ = clusters.insert(key(&letters[run], edges)));
        }
        shapes.clusters = clusters;
        shapes
    }

    fn is_gap(&self, letters: &[Token], index: usize) -> bool {
        letters.get(index).is_none_or(|&token| self.sounds[token as usize] == Sound::Gap)
    }

    /// Each run of one kind of sound, and whether it begins and ends a word.
    fn runs(&self, letters: &[Token]) -> impl Iterator<Item = (Range<usize>, Sound, [bool; 2])> {
        let mut end = 0;
        letters.chunk_by(|&a, &b| self.sounds[a as usize] == self.sounds[b as usize]).map(move |run| {
            let start = end;
            end += run.len();
            (
                start..end,
                self.sounds[run[0] as usize],
                [self.is_gap(letters, start.wrapping_sub(1)), self.is_gap(letters, end)],
            )
        })
    }

    fn is_sayable(&self, run: &[Token], sound: Sound, edges: [bool; 2]) -> bool {
        let is_known = |run: &[Token], edges| run.len() == 1 || self.clusters.contains(&key(run, edges));
        let is_join = |cut| is_known(&run[..cut], [false, true]) && is_known(&run[cut..], [true, false]);
        match sound {
            Sound::Vowel => run.len() <= 2 || is_known(run, edges),
            // Inside a word, the end of one syllable may meet the start of another.
            _ if edges == [false; 2] && run.len() <= 3 => run.len() <= 2 || is_known(run, edges) || (1..3).any(is_join),
            _ => is_known(run, edges),
        }
    }

    /// The first blemish in `letters` that is not excused, given its kind and the letters that make it one.
    pub fn blemish(&self, letters: &[Token], is_excused: impl Fn(Blemish, Range<usize>) -> bool) -> Option<Blemish> {
        let counts = |blemish, span| (!is_excused(blemish, span)).then_some(blemish);
        let is_mark = |index: usize| matches!(self.sounds[letters[index] as usize], Sound::Gap | Sound::Mark);
        let triples =
            letters.windows(3).enumerate().filter(|(_, three)| (three[0] == three[1]) & (three[1] == three[2]));
        triples.into_iter().find_map(|(start, _)| counts(Blemish::Untidy, start..start + 3)).or_else(|| {
            self.runs(letters).find_map(|(run, sound, edges)| {
                let around = run.start.saturating_sub(1)..letters.len().min(run.end + 1);
                match sound {
                    Sound::Gap | Sound::Mark if run.len() > 1 => counts(Blemish::Untidy, run),
                    Sound::Gap | Sound::Mark if run.start == 0 || run.end == letters.len() => {
                        counts(Blemish::Untidy, run)
                    }
                    Sound::Gap | Sound::Mark => {
                        is_mark(run.end).then(|| counts(Blemish::Untidy, run.start..around.end))?
                    }
                    _ if run.len() == 1 => {
                        (edges == [true; 2] && letters.len() > 1).then(|| counts(Blemish::Untidy, around))?
                    }
                    Sound::Syllable => None,
                    _ => (!self.is_sayable(&letters[run.clone()], sound, edges))
                        .then(|| counts(Blemish::Cluster, run))?,
                }
            })
        })
    }
}
