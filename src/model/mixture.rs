//! The constants of a blend. They are saved with it, so that retuning them never changes a saved model.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How much each expert of a blend counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mixture {
    /// The exponent of the networks together.
    pub network_exponent: f32,
    pub chains: Vec<ChainExpert>,
    /// In nats: the cost of the first, the second and any later run of four letters that neither dictionary nor corpus
    /// has.
    pub unknown_four_costs: [f32; 3],
    /// What it costs besides if even the last three letters are unknown.
    pub unknown_three_cost: f32,
    /// In nats, added to the logits of these letters.
    pub letter_bonuses: BTreeMap<char, f32>,
    /// The default temperature.
    pub temperature: f64,
}

/// A Kneser-Ney chain of the corpus.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChainExpert {
    pub order: u8,
    pub exponent: f32,
}

impl Mixture {
    /// What a new blend gets. The exponents and costs were set by hand against the held-out loss of the species, and
    /// the temperature by blind rating; `docs/models.md` has both figures.
    pub fn current() -> Self {
        Self { letter_bonuses: BTreeMap::new(), temperature: 0.5, ..Self::of_format_1() }
    }

    /// What release 0.1.0 gave every blend. Its files do not hold them, so these must never change.
    pub fn of_format_1() -> Self {
        let vowels = "aeiou".chars().map(|letter| (letter, -0.2));
        let harsh_letters = "kqxz ".chars().map(|letter| (letter, 0.25));
        Self {
            network_exponent: 0.8,
            chains: vec![ChainExpert { order: 5, exponent: 0.3 }, ChainExpert { order: 1, exponent: -0.15 }],
            unknown_four_costs: [0.0, 0.2, 2.0],
            unknown_three_cost: 1.1,
            letter_bonuses: vowels.chain(harsh_letters).collect(),
            temperature: 1.0,
        }
    }

    /// Whether values from a file are safe to compute with.
    pub fn is_sane(&self) -> bool {
        const MOST_CHAINS: usize = 4;
        const LARGEST_VALUE: f32 = 100.0;
        let exponents = self.chains.iter().map(|chain| chain.exponent).chain([self.network_exponent]);
        let costs = self.unknown_four_costs.into_iter().chain([self.unknown_three_cost]);
        let mut values = exponents.chain(costs).chain(self.letter_bonuses.values().copied());
        values.all(|value| value.abs() <= LARGEST_VALUE)
            && self.chains.len() <= MOST_CHAINS
            && self.chains.iter().all(|chain| super::ORDERS.contains(&chain.order))
            && super::TEMPERATURES.contains(&self.temperature)
    }
}
