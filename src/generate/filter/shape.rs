//! Blemishes in the spelling of a name: stray letters, loose marks, triples, and clusters that nobody could say.

use std::ops::Range;

use foldhash::HashSet;

use crate::{
    Names,
    model::{Alphabet, Token},
    text,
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
        _ if !text::is_letter(letter) => Sound::Mark,
        // Scripts with letter case are the ones that write their vowels as letters.
        _ if !letter.is_lowercase() => Sound::Syllable,
        _ if text::is_vowel(letter) => Sound::Vowel,
        _ => Sound::Consonant,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blemish {
    /// A stray word, a doubled or outer mark, a letter three times running, or a first letter that can only follow another.
    Untidy,
    /// A run of consonants or vowels unlike any in the corpus.
    Cluster,
}

/// Whether some letters begin a word, and whether they end one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Edges {
    begins: bool,
    ends: bool,
}

impl Edges {
    const INSIDE: Self = Self { begins: false, ends: false };
    const WORD_START: Self = Self { begins: true, ends: false };
    const WORD_END: Self = Self { begins: false, ends: true };
    const WHOLE_WORD: Self = Self { begins: true, ends: true };
}

/// Letters in a row with one kind of sound.
struct Run {
    span: Range<usize>,
    sound: Sound,
    edges: Edges,
}

pub struct Shapes {
    /// By token.
    sounds: Vec<Sound>,
    /// The [`key`] of each run of consonants or vowels in the corpus.
    clusters: HashSet<u64>,
    /// The [`key`] of each short word that may stand in a name of several.
    short_words: HashSet<u64>,
    /// By token: whether it only modifies the letter before it.
    followers: Vec<bool>,
}

/// In a name of several words, one of fewer letters than this reads as a leftover: `Flami Er`.
const SHORTEST_WORD: usize = 4;
/// If one name in this many has several words, such names are a habit of the corpus, as are its short words: `van`, `of`.
const HABIT: usize = 10;
/// Small kana, the long-vowel mark and the repeat marks.
const FOLLOWERS: &str = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶーゝゞヽヾ々";

/// A hash that tells runs apart by their tokens and their edges.
fn key(run: &[Token], edges: Edges) -> u64 {
    let seed = 4 + u64::from(edges.begins) * 2 + u64::from(edges.ends);
    run.iter().fold(seed, |key, &token| key.wrapping_mul(65_599).wrapping_add(token.into()))
}

impl Shapes {
    pub fn new(names: &Names, alphabet: &Alphabet) -> Self {
        let sounds: Vec<_> =
            alphabet.units().iter().map(|unit| unit.chars().next().map_or(Sound::Gap, sound)).collect();
        let mut clusters = HashSet::default();
        let mut short_words = HashSet::default();
        let has_several_words = |name: &&str| name.contains([' ', '-']);
        let is_habit = HABIT * names.iter().filter(has_several_words).count() >= names.len();
        let mut letters = Vec::new();
        for name in names.iter() {
            letters.clear();
            letters.extend(name.chars().filter_map(|letter| alphabet.token(letter)));
            // A short first word is a title, such as `Mr`, which suits other names too.
            for word in short_words_of(&letters, &sounds).filter(|word| is_habit || word.start == 0) {
                short_words.insert(key(&letters[word.clone()], word_edges(&word)));
            }
            for Run { span, sound, edges } in runs(&letters, &sounds) {
                if span.len() > 1 && matches!(sound, Sound::Vowel | Sound::Consonant) {
                    clusters.insert(key(&letters[span], edges));
                }
            }
        }
        let followers =
            alphabet.units().iter().map(|unit| unit.starts_with(|letter| FOLLOWERS.contains(letter))).collect();
        Self { sounds, clusters, short_words, followers }
    }

    /// The first blemish in `letters` that is not excused, given its kind and the letters that make it one.
    pub fn blemish(&self, letters: &[Token], is_excused: impl Fn(Blemish, Range<usize>) -> bool) -> Option<Blemish> {
        if letters.first().is_some_and(|&first| self.followers[first as usize]) && !is_excused(Blemish::Untidy, 0..1) {
            return Some(Blemish::Untidy);
        }
        for word in short_words_of(letters, &self.sounds) {
            let is_known = self.short_words.contains(&key(&letters[word.clone()], word_edges(&word)));
            let with_gap = if word.start == 0 { 0..word.end + 1 } else { word.start - 1..word.end };
            if !is_known && !is_excused(Blemish::Untidy, with_gap) {
                return Some(Blemish::Untidy);
            }
        }
        for (start, three) in letters.windows(3).enumerate() {
            let is_triple = (three[0] == three[1]) & (three[1] == three[2]);
            if is_triple && !is_excused(Blemish::Untidy, start..start + 3) {
                return Some(Blemish::Untidy);
            }
        }
        for run in runs(letters, &self.sounds) {
            if let Some((blemish, span)) = self.blemish_of(run, letters)
                && !is_excused(blemish, span)
            {
                return Some(blemish);
            }
        }
        None
    }

    /// What is wrong with one run, and which letters make it so.
    fn blemish_of(&self, Run { span, sound, edges }: Run, letters: &[Token]) -> Option<(Blemish, Range<usize>)> {
        let is_mark = |index: usize| matches!(self.sounds[letters[index] as usize], Sound::Gap | Sound::Mark);
        match sound {
            Sound::Gap | Sound::Mark => {
                if span.len() > 1 || span.start == 0 || span.end == letters.len() {
                    return Some((Blemish::Untidy, span));
                }
                is_mark(span.end).then_some((Blemish::Untidy, span.start..span.end + 1))
            }
            _ if span.len() == 1 => {
                let is_stray = edges == Edges::WHOLE_WORD && letters.len() > 1;
                let with_gaps = span.start.saturating_sub(1)..letters.len().min(span.end + 1);
                is_stray.then_some((Blemish::Untidy, with_gaps))
            }
            Sound::Syllable => None,
            _ if self.is_sayable(&letters[span.clone()], sound, edges) => None,
            _ => Some((Blemish::Cluster, span)),
        }
    }

    fn is_sayable(&self, run: &[Token], sound: Sound, edges: Edges) -> bool {
        let is_known = |run: &[Token], edges| run.len() == 1 || self.clusters.contains(&key(run, edges));
        // Inside a word, the end of one syllable may meet the start of another.
        let is_join = |cut| is_known(&run[..cut], Edges::WORD_END) && is_known(&run[cut..], Edges::WORD_START);
        match (sound, edges, run.len()) {
            (Sound::Vowel, _, 2) | (Sound::Consonant, Edges::INSIDE, 2) => true,
            (Sound::Consonant, Edges::INSIDE, 3) => is_known(run, edges) || (1..3).any(is_join),
            _ => is_known(run, edges),
        }
    }
}

/// The short words of a name that has several. Scripts of syllables say more in few letters, and have none.
fn short_words_of(letters: &[Token], sounds: &[Sound]) -> impl Iterator<Item = Range<usize>> {
    let sound_of = |token: &Token| sounds[*token as usize];
    let mut start = 0;
    letters.split(move |token| sound_of(token) == Sound::Gap).filter_map(move |word| {
        let span = start..start + word.len();
        start = span.end + 1;
        let is_short = (1..SHORTEST_WORD.min(letters.len())).contains(&word.len());
        (is_short && word.iter().all(|token| sound_of(token) != Sound::Syllable)).then_some(span)
    })
}

/// Tells a first word from a later one.
fn word_edges(word: &Range<usize>) -> Edges {
    Edges { begins: word.start == 0, ends: true }
}

fn runs(letters: &[Token], sounds: &[Sound]) -> impl Iterator<Item = Run> {
    let sound_of = |token: Token| sounds[token as usize];
    let is_gap = move |index: usize| letters.get(index).is_none_or(|&token| sound_of(token) == Sound::Gap);
    let mut end = 0;
    letters.chunk_by(move |&one, &next| sound_of(one) == sound_of(next)).map(move |run| {
        let start = end;
        end += run.len();
        let edges = Edges { begins: start == 0 || is_gap(start - 1), ends: is_gap(end) };
        Run { span: start..end, sound: sound_of(run[0]), edges }
    })
}
