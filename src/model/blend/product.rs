//! The blend's distribution: a product of experts, so that a letter must please them all.
//!
//! The networks know what can be a word, a long chain knows the corpus's habits, and the dictionary knows which runs
//! of letters exist. The first two both know which letters are common, so a short chain divides that out once; without
//! it the names drift towards the bland.

use std::sync::Arc;

use super::runs::{Code, Recent, Runs};
use crate::{
    Names,
    model::{
        Alphabet, Batch, Chain, Model, Move, Smoothing, Token,
        lstm::{Network, math},
    },
};

/// The exponent of the networks together; the order and exponent of each chain.
const NETWORK_POWER: f32 = 0.8;
const CHAINS: [(u8, f32); 2] = [(5, 0.3), (1, -0.15)];
/// In nats: the first, the second and any later run of four that neither dictionary nor corpus has. Most real names
/// have at most two, where their words meet.
const STRANGE_FOUR: [f32; 3] = [0.0, 0.2, 2.0];
/// What it costs besides if even the last three letters are unknown.
const STRANGE_THREE: f32 = 1.1;

/// In nats. Left alone, English and the filters give more vowels than a corpus of names has, and too few harsh letters.
fn leaning(unit: &str) -> f32 {
    match unit {
        "a" | "e" | "i" | "o" | "u" => -0.2,
        "k" | "q" | "x" | "z" | " " => 0.25,
        _ => 0.0,
    }
}

pub struct Blend {
    networks: Arc<[Network]>,
    /// Each with its exponent.
    chains: [(Chain, f32); 2],
    runs: Runs,
    /// By token.
    codes: Vec<Code>,
    leanings: Vec<f32>,
}

impl Blend {
    pub fn new(networks: Arc<[Network]>, names: &Names, alphabet: &Alphabet) -> Self {
        let tokens = alphabet.encode_all(names.iter());
        let chain = |(order, power)| (Chain::markov(&tokens, alphabet.size(), order, Smoothing::KneserNey), power);
        let mut runs = Runs::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/english.runs")));
        names.iter().for_each(|name| runs.learn(name));
        let codes = alphabet.units().iter().map(|unit| Code::of(unit.chars().next())).collect();
        let leanings = alphabet.units().iter().map(|unit| leaning(unit)).collect();
        Self { networks, leanings, chains: CHAINS.map(chain), runs, codes }
    }
}

impl Model for Blend {
    fn batch(&self) -> Box<dyn Batch + '_> {
        let networks =
            self.networks.iter().map(|network| (network.batch(), NETWORK_POWER / self.networks.len() as f32));
        let experts = networks.chain(self.chains.iter().map(|(chain, power)| (chain.batch(), *power))).collect();
        let scratch = vec![0.0; self.codes.len()];
        let mut batch =
            BlendBatch { blend: self, experts, words: vec![Word::default()], scratch, probabilities: Vec::new() };
        batch.multiply();
        Box::new(batch)
    }
}

/// What the dictionary needs to know of a name in progress.
#[derive(Clone, Copy, Default)]
struct Word {
    recent: Recent,
    strange_runs: usize,
}

struct BlendBatch<'a> {
    blend: &'a Blend,
    /// Each with its exponent.
    experts: Vec<(Box<dyn Batch + 'a>, f32)>,
    words: Vec<Word>,
    scratch: Vec<f32>,
    probabilities: Vec<f32>,
}

impl BlendBatch<'_> {
    fn multiply(&mut self) {
        let Blend { runs, codes, leanings, .. } = self.blend;
        self.probabilities.clear();
        for word in &self.words {
            let cost = STRANGE_FOUR[word.strange_runs.min(STRANGE_FOUR.len() - 1)];
            self.probabilities.extend(codes.iter().map(|&code| match runs.has(word.recent, code) {
                [_, true] => 0.0,
                [true, false] => -cost,
                [false, false] => -cost - STRANGE_THREE,
            }));
        }
        self.scratch.resize(self.probabilities.len(), 0.0);
        for (expert, power) in &self.experts {
            self.scratch
                .chunks_exact_mut(codes.len())
                .enumerate()
                .for_each(|(row, out)| expert.probabilities(row, out));
            let pairs = self.probabilities.iter_mut().zip(&self.scratch);
            pairs.for_each(|(logit, probability)| *logit += power * probability.max(f32::MIN_POSITIVE).ln());
        }
        math::softmax(&mut self.probabilities, leanings);
    }
}

impl Batch for BlendBatch<'_> {
    fn restart(&mut self) {
        self.experts.iter_mut().for_each(|(expert, _)| expert.restart());
        self.words = vec![Word::default()];
        self.multiply();
    }

    fn advance(&mut self, moves: &[Move]) {
        self.experts.iter_mut().for_each(|(expert, _)| expert.advance(moves));
        let follow = |step: &Move| {
            let (Word { recent, strange_runs }, code) = (self.words[step.row], self.blend.codes[step.token as usize]);
            Word {
                recent: recent.then(code),
                strange_runs: strange_runs + usize::from(!self.blend.runs.has(recent, code)[1]),
            }
        };
        self.words = moves.iter().map(follow).collect();
        self.multiply();
    }

    fn probabilities(&self, row: usize, out: &mut [f32]) {
        out.copy_from_slice(&self.probabilities[row * out.len()..][..out.len()]);
    }

    fn probability(&self, row: usize, token: Token) -> f64 {
        self.probabilities[row * self.blend.codes.len() + token as usize].into()
    }
}
