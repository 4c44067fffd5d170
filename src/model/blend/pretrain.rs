//! Teaches the base networks English, and how its words run together.

use std::collections::BTreeSet;

use rand::{
    RngExt,
    distr::{Distribution, weighted::WeightedIndex},
    seq::IndexedRandom,
};

use super::{HIDDEN, Member};
use crate::{
    Error, Names, Result,
    model::{
        Alphabet, Recipe, Tokens, Trained,
        lstm::{self, Settings, Watcher},
    },
    random::{self, Random},
};

const NETWORKS: usize = 2;
const PORTMANTEAUS: usize = 200_000;
/// The share of pairs left as two words, as a few real names are.
const PHRASES: f64 = 0.02;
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
        .filter(|word| (3..=11).contains(&word.len()) && !is_inflected(word, &words))
        .collect();
    let odds = WeightedIndex::new(stems.iter().map(|stem| appeal(stem, &words)));
    let odds = odds.map_err(|_| Error::Unworkable("the dictionary has no usable words".into()))?;
    let alphabet = Alphabet::of(stems.iter().copied().chain([" "]), Tokens::Letters);

    let train = |index: usize| {
        let mut random = random::stream(index as u64, 0);
        let mut coin = || {
            let [first, second] = [(); 2].map(|()| stems[odds.sample(&mut random)]);
            match random.random_bool(PHRASES) {
                true => Some(format!("{first} {second}")).filter(|phrase| phrase.len() <= 12),
                false => portmanteau(first, second, &mut random),
            }
        };
        let mut lessons: Names = stems.iter().collect();
        lessons.extend(
            (0..20 * PORTMANTEAUS)
                .filter_map(|_| coin())
                .filter(|word| !excluded.contains(&word.replace(' ', "")))
                .take(PORTMANTEAUS),
        );
        lstm::train(
            None,
            &lessons,
            &alphabet,
            &Settings { seed: index as u64, ..SETTINGS },
            &Member { watcher, index, count: NETWORKS },
        )
    };
    let networks = (0..NETWORKS).map(train).collect::<Result<_>>()?;
    // Only the networks are ever used; a sample of the words makes this a model file like any other.
    Ok(Trained::assemble(Recipe::Blend(SETTINGS), alphabet, stems.iter().step_by(100).collect(), networks))
}

fn is_inflected(word: &str, words: &BTreeSet<String>) -> bool {
    SUFFIXES.iter().filter_map(|suffix| word.strip_suffix(suffix)).filter(|base| base.len() >= 3).any(|base| {
        let (shorter, last) = base.split_at(base.len() - 1);
        words.contains(base)
            || words.contains(&format!("{base}e"))
            || (shorter.ends_with(last) && words.contains(shorter))
            || (last == "i" && words.contains(&format!("{shorter}y")))
    })
}

/// How likely a stem is to be punned on: short ones are, and everyday ones, which show by the words built on them.
fn appeal(stem: &str, words: &BTreeSet<String>) -> f64 {
    let endings = words.range(stem.to_owned()..).map_while(|word| word.strip_prefix(stem));
    let derived = endings
        .filter(|&rest| ["s", "y", "ed", "ing"].contains(&rest) || (rest.len() >= 3 && words.contains(rest)))
        .take(6)
        .count();
    let brevity = match stem.len() {
        ..=6 => 1.0,
        7..=8 => 0.4,
        _ => 0.1,
    };
    (1 + derived) as f64 * brevity
}

/// The start of `first` joined to the end of `second` at a letter that they share, or to all of it.
fn portmanteau(first: &str, second: &str, random: &mut Random) -> Option<String> {
    let cuts = (3..=first.len().min(6))
        .flat_map(|head| (second.len().saturating_sub(6)..=second.len() - 3).map(move |tail| (head, tail)));
    let fits = |&(head, tail): &(usize, usize)| match tail {
        _ if head + second.len() - tail > 11 => false,
        0 => head == first.len() || random.random_bool(0.3),
        _ => first.as_bytes()[head - 1] == second.as_bytes()[tail - 1],
    };
    let &(head, tail) = cuts.filter(fits).collect::<Vec<_>>().choose(random)?;
    Some([&first[..head], &second[tail..]].concat())
}
