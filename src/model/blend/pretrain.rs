//! Teaches the base networks English, and how its words run together.

use std::{collections::BTreeSet, ops::RangeInclusive};

use rand::{
    RngExt,
    distr::{Distribution, weighted::WeightedIndex},
    seq::IndexedRandom,
};

use super::{HIDDEN, Member};
use crate::{
    Error, Names, Result,
    model::{Alphabet, Recipe, Settings, Tokens, Trained, Watcher, lstm},
    random::{self, Random},
};

const NETWORKS: usize = 2;
const PORTMANTEAUS: usize = 200_000;
/// The share of pairs left as two words, as a few real names are.
const PHRASES: f64 = 0.02;
// The lengths, in letters, and the odds below are rules of thumb.
const SHORTEST_STEM: usize = 3;
const LONGEST_WORD: usize = 11;
const LONGEST_PHRASE: usize = 12;
/// How much of each of its two words a portmanteau keeps.
const PIECE: RangeInclusive<usize> = SHORTEST_STEM..=6;
/// The odds that a word may be cut short before a whole second word.
const CLIPPED: f64 = 0.3;
const SETTINGS: Settings = Settings {
    hidden: HIDDEN,
    epochs: 16,
    batch_size: 128,
    dropout: 0.05,
    holdout: 0.0,
    learning_rate: 0.005,
    weight_decay: 0.1,
    seed: 0,
};
/// Names do not end like inflected words, so these are left out.
const SUFFIXES: [&str; 13] = ["s", "es", "ed", "ing", "er", "ers", "est", "ly", "ally", "ness", "ment", "tion", "able"];

/// The base model, from a `dictionary` of one word a line. No name in `excluded` is learned from, not even by chance.
pub fn pretrain(dictionary: &str, excluded: &Names, watcher: &dyn Watcher) -> Result<Trained> {
    let excluded: BTreeSet<_> = excluded.iter().map(|name| name.replace(' ', "")).collect();
    let words: BTreeSet<_> = dictionary
        .lines()
        .map(str::to_ascii_lowercase)
        .filter(|word| word.is_ascii() && !excluded.contains(word))
        .collect();
    let stems: Vec<_> = words
        .iter()
        .map(String::as_str)
        .filter(|word| (SHORTEST_STEM..=LONGEST_WORD).contains(&word.len()) && !is_inflected(word, &words))
        .collect();
    let odds = WeightedIndex::new(stems.iter().map(|stem| appeal(stem, &words)));
    let odds = odds.map_err(|_| Error::NoNames)?;
    let alphabet = Alphabet::of(stems.iter().copied().chain([" "]), Tokens::Letters);

    let mut networks = Vec::new();
    for index in 0..NETWORKS {
        let seed = index as u64;
        let lessons = lessons(&stems, &odds, &excluded, &mut random::stream(seed, 0));
        let member = Member { watcher, index, count: NETWORKS };
        networks.push(lstm::train(None, &lessons, &alphabet, &Settings { seed, ..SETTINGS }, &member)?);
    }
    // Only the networks are ever used; a sample of the words makes this a model file like any other.
    let sample = stems.iter().step_by(100).collect();
    Ok(Trained::assemble(Recipe::Blend(SETTINGS), alphabet, sample).with_networks(networks))
}

/// What one network learns from: the `stems`, and words coined from pairs of them drawn by their `odds`.
fn lessons(stems: &[&str], odds: &WeightedIndex<f64>, excluded: &BTreeSet<String>, random: &mut Random) -> Names {
    // Not every pair can be joined.
    let attempts = 0..20 * PORTMANTEAUS;
    let coined = attempts.filter_map(|_| {
        let first = stems[odds.sample(random)];
        let second = stems[odds.sample(random)];
        if random.random_bool(PHRASES) { phrase(first, second) } else { portmanteau(first, second, random) }
    });
    let allowed = coined.filter(|word| !excluded.contains(&word.replace(' ', "")));
    let mut lessons: Names = stems.iter().collect();
    lessons.extend(allowed.take(PORTMANTEAUS));
    lessons
}

/// Whether `word` is another of the `words` with a suffix.
fn is_inflected(word: &str, words: &BTreeSet<String>) -> bool {
    let bases = SUFFIXES.iter().filter_map(|suffix| word.strip_suffix(suffix));
    bases.filter(|base| base.len() >= SHORTEST_STEM).any(|base| {
        let (shorter, last) = base.split_at(base.len() - 1);
        words.contains(base) // jump-ed
            || words.contains(&format!("{base}e")) // bak-ed
            || (shorter.ends_with(last) && words.contains(shorter)) // hopp-ed
            || (last == "i" && words.contains(&format!("{shorter}y"))) // carri-ed
    })
}

/// How likely a stem is to be punned on: short ones are, and everyday ones, which show by the words built on them.
fn appeal(stem: &str, words: &BTreeSet<String>) -> f64 {
    let endings = words.range(stem.to_owned()..).map_while(|word| word.strip_prefix(stem));
    let is_suffix = |ending: &str| ["s", "y", "ed", "ing"].contains(&ending);
    let is_word = |ending: &str| ending.len() >= SHORTEST_STEM && words.contains(ending);
    let derived = endings.filter(|ending| is_suffix(ending) || is_word(ending)).take(6).count();
    let brevity = match stem.len() {
        ..=6 => 1.0,
        7..=8 => 0.4,
        _ => 0.1,
    };
    (1 + derived) as f64 * brevity
}

fn phrase(first: &str, second: &str) -> Option<String> {
    let phrase = format!("{first} {second}");
    (phrase.len() <= LONGEST_PHRASE).then_some(phrase)
}

/// The start of `first` joined to the end of `second` at a letter that they share, or to all of it.
fn portmanteau(first: &str, second: &str, random: &mut Random) -> Option<String> {
    let (shortest, longest) = PIECE.into_inner();
    // Each cut keeps `first[..head]` and `second[tail..]`.
    let mut cuts = Vec::new();
    for head in shortest..=first.len().min(longest) {
        for tail in second.len().saturating_sub(longest)..=second.len() - shortest {
            if head + second.len() - tail > LONGEST_WORD {
                continue;
            }
            let joins_well = if tail == 0 {
                head == first.len() || random.random_bool(CLIPPED)
            } else {
                first.as_bytes()[head - 1] == second.as_bytes()[tail - 1]
            };
            if joins_well {
                cuts.push((head, tail));
            }
        }
    }
    let &(head, tail) = cuts.choose(random)?;
    Some([&first[..head], &second[tail..]].concat())
}
