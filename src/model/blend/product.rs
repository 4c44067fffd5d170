//! The blend's distribution: a product of experts, so that a letter must please them all.
//!
//! The networks know what can be a word, a long chain knows the corpus's habits, and the dictionary knows which runs
//! of letters exist. The first two both know which letters are common, so a short chain divides that out once; without
//! it the names drift towards the bland.

use std::sync::Arc;

use crate::{
    Names,
    lexicon::{self, Code, Known, Recent, Runs},
    model::{
        Alphabet, Batch, Chain, Model, Move, Smoothing, Token,
        lstm::{Network, math},
        mixture::Mixture,
    },
};

pub struct Blend {
    mixture: Mixture,
    networks: Arc<[Network]>,
    /// One for each of the mixture's.
    chains: Vec<Chain>,
    runs: Runs,
    // By token.
    codes: Vec<Code>,
    bonuses: Vec<f32>,
}

impl Blend {
    pub(in crate::model) fn new(
        networks: Arc<[Network]>,
        mixture: &Mixture,
        names: &Names,
        alphabet: &Alphabet,
    ) -> Self {
        let tokens = alphabet.encode_all(names.iter());
        let of_order = |order| Chain::markov(&tokens, alphabet.size(), order, Smoothing::KneserNey);
        let chains = mixture.chains.iter().map(|chain| of_order(chain.order)).collect();

        let mut runs = lexicon::english_runs();
        names.iter().for_each(|name| runs.learn(name));

        let letters = || alphabet.units().iter().map(|unit| unit.chars().next());
        let codes = letters().map(Code::of).collect();
        let bonus = |letter: Option<char>| mixture.letter_bonuses.get(&letter?).copied();
        let bonuses = letters().map(|letter| bonus(letter).unwrap_or(0.0)).collect();
        Self { mixture: mixture.clone(), networks, chains, runs, codes, bonuses }
    }

    /// What the dictionary takes off the logit of `code`, in nats.
    fn cost(&self, word: Word, code: Code) -> f32 {
        let costs = &self.mixture.unknown_four_costs;
        let unknown_four = costs[word.unknown_fours.min(costs.len() - 1)];
        match self.runs.known(word.recent, code) {
            Known::Four => 0.0,
            Known::Three => unknown_four,
            Known::Fewer => unknown_four + self.mixture.unknown_three_cost,
        }
    }

    fn extend(&self, word: Word, token: Token) -> Word {
        let code = self.codes[token as usize];
        let is_unknown = self.runs.known(word.recent, code) != Known::Four;
        Word { recent: word.recent.then(code), unknown_fours: word.unknown_fours + usize::from(is_unknown) }
    }
}

impl Model for Blend {
    fn batch(&self) -> Box<dyn Batch + '_> {
        let mut experts = Vec::new();
        for network in self.networks.iter() {
            let exponent = self.mixture.network_exponent / self.networks.len() as f32;
            experts.push(Expert { batch: network.batch(), exponent });
        }
        for (chain, expert) in self.chains.iter().zip(&self.mixture.chains) {
            experts.push(Expert { batch: chain.batch(), exponent: expert.exponent });
        }
        let words = vec![Word::default()];
        let mut batch = BlendBatch { blend: self, experts, words, scratch: Vec::new(), probabilities: Vec::new() };
        batch.multiply();
        Box::new(batch)
    }
}

/// What the dictionary needs to know of a name in progress.
#[derive(Clone, Copy, Default)]
struct Word {
    recent: Recent,
    /// How many of its runs of four letters are unknown.
    unknown_fours: usize,
}

struct Expert<'a> {
    batch: Box<dyn Batch + 'a>,
    exponent: f32,
}

struct BlendBatch<'a> {
    blend: &'a Blend,
    experts: Vec<Expert<'a>>,
    /// By row.
    words: Vec<Word>,
    // By row and token.
    scratch: Vec<f32>,
    probabilities: Vec<f32>,
}

impl BlendBatch<'_> {
    /// Sums the experts' logits for each row, and turns them into probabilities.
    fn multiply(&mut self) {
        let blend = self.blend;
        let logits = &mut self.probabilities;
        logits.clear();
        for &word in &self.words {
            logits.extend(blend.codes.iter().map(|&code| -blend.cost(word, code)));
        }
        self.scratch.resize(logits.len(), 0.0);
        for expert in &self.experts {
            for (row, out) in self.scratch.chunks_exact_mut(blend.codes.len()).enumerate() {
                expert.batch.probabilities(row, out);
            }
            for (logit, probability) in logits.iter_mut().zip(&self.scratch) {
                *logit += expert.exponent * probability.max(f32::MIN_POSITIVE).ln();
            }
        }
        math::softmax(logits, &blend.bonuses);
    }
}

impl Batch for BlendBatch<'_> {
    fn restart(&mut self) {
        self.experts.iter_mut().for_each(|expert| expert.batch.restart());
        self.words = vec![Word::default()];
        self.multiply();
    }

    fn advance(&mut self, moves: &[Move]) {
        self.experts.iter_mut().for_each(|expert| expert.batch.advance(moves));
        self.words = moves.iter().map(|step| self.blend.extend(self.words[step.row], step.token)).collect();
        self.multiply();
    }

    fn probabilities(&self, row: usize, out: &mut [f32]) {
        out.copy_from_slice(&self.probabilities[row * out.len()..][..out.len()]);
    }

    fn probability(&self, row: usize, token: Token) -> f64 {
        self.probabilities[row * self.blend.codes.len() + token as usize].into()
    }
}
