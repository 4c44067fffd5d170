//! Estimates a Markov [`Chain`] from names.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{
    Chain, END, Token,
    chain::{Context, Edge, State},
};

/// The context of no tokens at all.
const EMPTY: Context = 0;
/// The context at the start of a name.
const START: Context = 1;
/// For counts too few to estimate discounts from.
const USUAL_DISCOUNT: f64 = 0.75;

/// What a chain makes of sequences that it never saw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Smoothing {
    /// They are impossible
    None,
    /// Interpolated Kneser-Ney: shorter contexts fill in
    #[default]
    KneserNey,
}

struct Gram {
    context: Context,
    token: Token,
    next: Context,
    lower: u32,
    count: u32,
}

/// Counts n-grams with one lookup a token. A shorter n-gram is counted only when a longer one is first seen, which is
/// just the continuation count that Kneser-Ney asks for.
struct Counter {
    order: u8,
    /// Each context's length, and the context without its oldest token.
    contexts: Vec<(u8, Context)>,
    grams: Vec<Gram>,
    index: HashMap<(Context, Token), u32>,
}

impl Counter {
    fn count(&mut self, context: Context, token: Token) -> u32 {
        if let Some(&gram) = self.index.get(&(context, token)) {
            self.grams[gram as usize].count += 1;
            return gram;
        }
        let (length, shorter) = self.contexts[context as usize];
        let lower = (context != EMPTY).then(|| self.count(shorter, token));
        let mut next = lower.map_or(EMPTY, |lower| self.grams[lower as usize].next);
        if token == END {
            next = START;
        } else if length < self.order {
            self.contexts.push((length + 1, next));
            next = self.contexts.len() as Context - 1;
        }
        let gram = self.grams.len() as u32;
        self.grams.push(Gram { context, token, next, lower: lower.unwrap_or(gram), count: 1 });
        self.index.insert((context, token), gram);
        gram
    }

    /// For each context length, what is taken off a count of 0, 1, 2 and more (Chen and Goodman 1998, equation 26).
    fn discounts(&self) -> Vec<[f64; 4]> {
        let mut tallies = vec![[0.0; 5]; usize::from(self.order) + 1];
        for gram in self.grams.iter().filter(|gram| gram.count <= 4) {
            tallies[usize::from(self.contexts[gram.context as usize].0)][gram.count as usize] += 1.0;
        }
        let estimate = |n: [f64; 5]| {
            let y = n[1] / (n[1] + 2.0 * n[2]);
            let discounts =
                [0.0, 1.0 - 2.0 * y * n[2] / n[1], 2.0 - 3.0 * y * n[3] / n[2], 3.0 - 4.0 * y * n[4] / n[3]];
            let is_sound = n[4] >= 5.0 && (1..4).all(|count| 0.0 < discounts[count] && discounts[count] < count as f64);
            if is_sound { discounts } else { [0.0, USUAL_DISCOUNT, USUAL_DISCOUNT, USUAL_DISCOUNT] }
        };
        tallies.into_iter().map(estimate).collect()
    }
}

impl Chain {
    /// A chain with `order` tokens of context, from names encoded by [`super::Alphabet::encode_all`].
    pub fn markov(tokens: &[Token], symbols: usize, order: u8, smoothing: Smoothing) -> Self {
        let room = tokens.len().min(7000);
        let index = HashMap::with_capacity_and_hasher(room, Default::default());
        let mut counter =
            Counter { order, contexts: vec![(0, EMPTY), (1, EMPTY)], grams: Vec::with_capacity(room), index };
        tokens.iter().fold(START, |context, &token| {
            let gram = counter.count(context, token);
            counter.grams[gram as usize].next
        });
        let discounts = if smoothing == Smoothing::None { Vec::new() } else { counter.discounts() };
        let Counter { contexts, mut grams, index, .. } = counter;
        // The empty context ends every back-off, so it needs an edge for every token.
        for token in (0..symbols as Token).filter(|&token| !index.contains_key(&(EMPTY, token))) {
            grams.push(Gram { context: EMPTY, token, next: EMPTY, lower: grams.len() as u32, count: 0 });
        }
        drop(index);

        let by_token = counting_sort(0..grams.len() as u32, symbols, |gram| grams[gram as usize].token);
        let sorted = counting_sort(by_token.into_iter(), contexts.len(), |gram| grams[gram as usize].context);
        let mut places = vec![0; grams.len()];
        let mut states: Vec<_> = contexts.iter().map(|&(_, shorter)| State { shorter, ..State::default() }).collect();
        let mut edges: Vec<Edge> = Vec::with_capacity(grams.len());
        for run in sorted.chunk_by(|&a, &b| grams[a as usize].context == grams[b as usize].context) {
            let context = grams[run[0] as usize].context;
            let length = usize::from(contexts[context as usize].0);
            let count = |gram: u32| grams[gram as usize].count;
            let discount = |gram| discounts.get(length).map_or(0.0, |by_count| by_count[count(gram).min(3) as usize]);
            let total: f64 = run.iter().map(|&gram| f64::from(count(gram))).sum();
            let freed = run.iter().map(|&gram| discount(gram)).sum::<f64>() / total;
            let state = &mut states[context as usize];
            state.edges = edges.len() as u32..(edges.len() + run.len()) as u32;
            state.backoff = if context == EMPTY { 0.0 } else { freed };
            for &gram in run {
                places[gram as usize] = edges.len() as u32;
                let Gram { token, next, lower, .. } = grams[gram as usize];
                let lower = places[lower as usize];
                let below = if context == EMPTY { 1.0 / symbols as f64 } else { edges[lower as usize].probability };
                let probability = (f64::from(count(gram)) - discount(gram)) / total + freed * below;
                edges.push(Edge { token, next, lower, probability });
            }
        }
        Self { states, edges, start: START, symbols }
    }
}

/// A stable sort by a key below `keys`.
fn counting_sort(items: impl ExactSizeIterator<Item = u32> + Clone, keys: usize, key: impl Fn(u32) -> u32) -> Vec<u32> {
    let mut starts = vec![0u32; keys + 1];
    items.clone().for_each(|item| starts[key(item) as usize + 1] += 1);
    (1..=keys).for_each(|index| starts[index] += starts[index - 1]);
    let mut sorted = vec![0; items.len()];
    for item in items {
        let start = &mut starts[key(item) as usize];
        sorted[*start as usize] = item;
        *start += 1;
    }
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Alphabet, Tokens, log_probabilities};

    fn chain(names: &[&str], order: u8, smoothing: Smoothing) -> (Chain, Alphabet) {
        let alphabet = Alphabet::of(names.iter().copied(), Tokens::Letters);
        (Chain::markov(&alphabet.encode_all(names.iter().copied()), alphabet.size(), order, smoothing), alphabet)
    }

    fn probability((chain, alphabet): &(Chain, Alphabet), name: &str) -> f64 {
        log_probabilities(chain, alphabet, &[name].into_iter().collect())[0].exp()
    }

    #[test]
    fn unsmoothed_probabilities_are_relative_frequencies() {
        let model = chain(&["ab", "aab", "b"], 1, Smoothing::None);
        assert!((probability(&model, "aaab") - 2.0 / 3.0 * (1.0 / 3.0) * (1.0 / 3.0) * (2.0 / 3.0)).abs() < 1e-12);
        assert_eq!(probability(&model, "ba"), 0.0);
    }

    #[test]
    fn kneser_ney_matches_a_calculation_by_hand() {
        // a follows {start, a}, b follows {start, a}, the end follows {b}: continuation counts 2, 2 and 1.
        let single = |count: f64| (count - 0.75) / 5.0 + (3.0 * 0.75 / 5.0) / 3.0;
        let b_at_start = (1.0 - 0.75) / 3.0 + (2.0 * 0.75 / 3.0) * single(2.0);
        let a_after_b = (0.75 / 3.0) * single(2.0);
        let end_after_a = (2.0 * 0.75 / 3.0) * single(1.0);
        let model = chain(&["ab", "aab", "b"], 1, Smoothing::KneserNey);
        assert!((probability(&model, "ba") - b_at_start * a_after_b * end_after_a).abs() < 1e-12);
    }

    #[test]
    fn every_context_sums_to_one_and_tempering_is_a_power() {
        let species = crate::Corpus::species();
        let (chain, _) = chain(&species.texts().iter().collect::<Vec<_>>(), 4, Smoothing::KneserNey);
        let cold = chain.tempered(0.5, 1.0);
        for context in 0..chain.states.len() as Context {
            let row = |chain: &Chain| (0..28).map(|token| chain.step(context, token).0).collect::<Vec<_>>();
            let (plain, squared) = (row(&chain), row(&cold));
            assert!((plain.iter().sum::<f64>() - 1.0).abs() < 1e-9);
            let total: f64 = plain.iter().map(|p| p * p).sum();
            assert!(plain.iter().zip(squared).all(|(p, q)| (p * p / total / q - 1.0).abs() < 1e-6));
        }
    }
}
