//! Estimates a Markov [`Chain`] from names.

use serde::{Deserialize, Serialize};

use super::{
    Chain, END, Token,
    chain::{Context, Edge, State},
    gram_index::GramIndex,
};

/// The context of no tokens at all.
const EMPTY: Context = 0;
/// The context at the start of a name.
const START: Context = 1;
/// For counts too few to estimate discounts from.
const USUAL_DISCOUNT: f64 = 0.75;
/// The most n-grams to make room for before counting; a rule of thumb.
const EXPECTED_GRAMS: usize = 7000;
const LANES: usize = 64;

/// What is taken off a count of 0, 1, 2 and more.
type Discounts = [f64; 4];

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

/// A token after a context, and how often it was seen there.
struct Gram {
    context: Context,
    token: Token,
    /// The context that follows.
    next: Context,
    /// The n-gram of the same token in the shorter context; itself if the context is empty.
    lower: u32,
    count: u32,
}

/// What is known of a context.
#[derive(Clone, Copy)]
struct History {
    length: u8,
    /// The context without its oldest token.
    shorter: Context,
}

/// A stretch of whole names, as far as it is not yet counted.
struct Lane<'a> {
    context: Context,
    tokens: &'a [Token],
}

impl<'a> Lane<'a> {
    /// Within a name each lookup waits for the one before, so [`LANES`] stretches are counted side by side.
    fn over(mut tokens: &'a [Token]) -> Vec<Self> {
        let share = tokens.len() / LANES;
        let mut lanes = Vec::new();
        while !tokens.is_empty() {
            let last = (share..tokens.len()).find(|&index| tokens[index] == END).unwrap_or(tokens.len() - 1);
            lanes.push(Self { context: START, tokens: &tokens[..=last] });
            tokens = &tokens[last + 1..];
        }
        lanes
    }
}

/// Counts n-grams with one lookup a token. A shorter n-gram is counted only when a longer one is first seen, which is
/// just the continuation count that Kneser-Ney asks for.
struct Counter {
    order: u8,
    contexts: Vec<History>,
    grams: Vec<Gram>,
    index: GramIndex,
}

impl Counter {
    /// The counts of all n-grams in `tokens`.
    fn of(tokens: &[Token], symbols: usize, order: u8) -> Self {
        let room = tokens.len().min(EXPECTED_GRAMS);
        let empty = History { length: 0, shorter: EMPTY };
        let start = History { length: 1, shorter: EMPTY };
        let mut counter = Self {
            order,
            contexts: vec![empty, start],
            grams: Vec::with_capacity(room),
            index: GramIndex::new(tokens.len(), symbols, order, room),
        };
        let mut lanes = Lane::over(tokens);
        let mut known = Vec::new();
        while !lanes.is_empty() {
            known.clear();
            known.extend(lanes.iter().map(|lane| counter.index.get(lane.context, lane.tokens[0])));
            for (lane, known) in lanes.iter_mut().zip(&known) {
                let gram = known.unwrap_or_else(|| counter.find_or_add(lane.context, lane.tokens[0]));
                let gram = &mut counter.grams[gram as usize];
                gram.count += 1;
                *lane = Lane { context: gram.next, tokens: &lane.tokens[1..] };
            }
            lanes.retain(|lane| !lane.tokens.is_empty());
        }
        counter
    }

    /// The index of the n-gram of `token` after `context`. If that is new, the shorter one is counted.
    fn find_or_add(&mut self, context: Context, token: Token) -> u32 {
        if let Some(gram) = self.index.get(context, token) {
            return gram;
        }
        let History { length, shorter } = self.contexts[context as usize];
        let lower = if context == EMPTY { None } else { Some(self.find_or_add(shorter, token)) };
        if let Some(lower) = lower {
            self.grams[lower as usize].count += 1;
        }
        let mut next = lower.map_or(EMPTY, |lower| self.grams[lower as usize].next);
        if token == END {
            next = START;
        } else if length < self.order {
            self.contexts.push(History { length: length + 1, shorter: next });
            next = self.contexts.len() as Context - 1;
        }
        let gram = self.grams.len() as u32;
        self.grams.push(Gram { context, token, next, lower: lower.unwrap_or(gram), count: 0 });
        self.index.insert(context, token, gram);
        gram
    }

    /// The discounts for each length of context.
    fn discounts(&self) -> Vec<Discounts> {
        let mut counts_of_counts = vec![[0.0; 5]; usize::from(self.order) + 1];
        for gram in self.grams.iter().filter(|gram| gram.count <= 4) {
            let length = self.contexts[gram.context as usize].length;
            counts_of_counts[usize::from(length)][gram.count as usize] += 1.0;
        }
        counts_of_counts.into_iter().map(estimate_discounts).collect()
    }
}

/// Chen and Goodman 1998, equation 26, where `n[k]` n-grams were seen `k` times.
fn estimate_discounts(n: [f64; 5]) -> Discounts {
    let y = n[1] / (n[1] + 2.0 * n[2]);
    let discounts = [0.0, 1.0 - 2.0 * y * n[2] / n[1], 2.0 - 3.0 * y * n[3] / n[2], 3.0 - 4.0 * y * n[4] / n[3]];
    let has_enough_counts = n[4] >= 5.0;
    let is_in_range = (1..4).all(|count| 0.0 < discounts[count] && discounts[count] < count as f64);
    if has_enough_counts && is_in_range { discounts } else { [0.0, USUAL_DISCOUNT, USUAL_DISCOUNT, USUAL_DISCOUNT] }
}

impl Chain {
    /// A chain with `order` tokens of context, from names encoded by [`super::Alphabet::encode_all`].
    pub fn markov(tokens: &[Token], symbols: usize, order: u8, smoothing: Smoothing) -> Self {
        let counter = Counter::of(tokens, symbols, order);
        let discounts = match smoothing {
            Smoothing::None => Vec::new(),
            Smoothing::KneserNey => counter.discounts(),
        };
        let Counter { contexts, mut grams, index, .. } = counter;
        // The empty context ends every back-off, so it needs an edge for every token.
        for token in 0..symbols as Token {
            if index.get(EMPTY, token).is_none() {
                grams.push(Gram { context: EMPTY, token, next: EMPTY, lower: grams.len() as u32, count: 0 });
            }
        }
        drop(index);
        Self::interpolate(&contexts, &grams, &discounts, symbols)
    }

    /// Turns counts into probabilities. What the `discounts` take off the counts of a context is shared out as the
    /// shorter context would.
    fn interpolate(contexts: &[History], grams: &[Gram], discounts: &[Discounts], symbols: usize) -> Self {
        let gram_at = |index: u32| &grams[index as usize];
        // By context and then by token. A shorter context comes first, so its edges are ready when they are needed.
        let by_token = counting_sort(0..grams.len() as u32, symbols, |index| gram_at(index).token);
        let sorted = counting_sort(by_token.into_iter(), contexts.len(), |index| gram_at(index).context);

        let mut states: Vec<_> =
            contexts.iter().map(|history| State { shorter: history.shorter, ..State::default() }).collect();
        let mut edges: Vec<Edge> = Vec::with_capacity(grams.len());
        let mut edge_of_gram = vec![0; grams.len()];
        for run in sorted.chunk_by(|&a, &b| gram_at(a).context == gram_at(b).context) {
            let context = gram_at(run[0]).context;
            let length = usize::from(contexts[context as usize].length);
            let discount = |count: u32| discounts.get(length).map_or(0.0, |by_count| by_count[count.min(3) as usize]);
            let counts = run.iter().map(|&index| gram_at(index).count);
            let total: f64 = counts.clone().map(f64::from).sum();
            let freed = counts.map(discount).sum::<f64>() / total;

            let state = &mut states[context as usize];
            state.edges = edges.len() as u32..(edges.len() + run.len()) as u32;
            state.backoff = if context == EMPTY { 0.0 } else { freed };
            for &index in run {
                edge_of_gram[index as usize] = edges.len() as u32;
                let Gram { token, next, lower, count, .. } = *gram_at(index);
                let lower = edge_of_gram[lower as usize];
                let below = if context == EMPTY { 1.0 / symbols as f64 } else { edges[lower as usize].probability };
                let probability = (f64::from(count) - discount(count)) / total + freed * below;
                edges.push(Edge { token, next, lower, probability });
            }
        }
        Self { states, edges, start: START, symbols }
    }
}

/// A stable sort by a key below `keys`.
fn counting_sort(items: impl ExactSizeIterator<Item = u32> + Clone, keys: usize, key: impl Fn(u32) -> u32) -> Vec<u32> {
    let mut starts = vec![0u32; keys + 1];
    for item in items.clone() {
        starts[key(item) as usize + 1] += 1;
    }
    for index in 1..=keys {
        starts[index] += starts[index - 1];
    }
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
