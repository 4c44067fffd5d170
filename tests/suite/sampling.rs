//! Draws against the distribution that they should follow, worked out from the model's own answers.

use std::collections::HashMap;

use pokecorpus::{
    Case, Corpus, Generator, Request,
    model::{END, Move, Trained},
};

use crate::sandbox::Sandbox;

const DRAWS: f64 = 30_000.0;

/// The probability of each token after `prefix`, at `temperature`.
fn next_tokens(trained: &Trained, prefix: &str, temperature: f64) -> Vec<f64> {
    let mut batch = trained.model().batch();
    for letter in prefix.chars() {
        batch.advance(&[Move { row: 0, token: trained.alphabet().token(letter).unwrap() }]);
    }
    let tokens = 0..trained.alphabet().size() as u32;
    let weights: Vec<_> = tokens.map(|token| batch.probability(0, token).powf(1.0 / temperature)).collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

/// Checks the first three letters of raw draws, for each beginning that is common enough to tell by.
fn assert_follows_model(generator: &Generator, temperature: f64) {
    let request = Request::new(DRAWS as u64).seed(1).raw(true).case(Case::Lower).temperature(temperature);
    let mut counts = HashMap::<String, f64>::new();
    for name in generator.generate(&request).unwrap().names {
        for length in 1..=name.len().min(3) {
            *counts.entry(name[..length].into()).or_default() += 1.0;
        }
    }

    let trained = generator.trained();
    // The empty name is never given.
    let nonempty = 1.0 - next_tokens(trained, "", temperature)[END as usize];
    let mut beginnings = vec![(String::new(), DRAWS / nonempty)];
    let mut checked = 0;
    while let Some((beginning, expected)) = beginnings.pop() {
        let probabilities = next_tokens(trained, &beginning, temperature);
        for (unit, probability) in trained.alphabet().units().iter().zip(probabilities).skip(1) {
            let longer = beginning.clone() + unit;
            let expected = expected * probability;
            let drawn = counts.get(&longer).copied().unwrap_or_default();
            assert!((drawn - expected).abs() <= 5.0 * expected.sqrt() + 3.0, "{longer}: {drawn}, not {expected}");
            checked += 1;
            if expected > 100.0 && longer.len() < 3 {
                beginnings.push((longer, expected));
            }
        }
    }
    assert!(checked > 1000);
}

#[test]
fn the_blend_is_drawn_from_its_own_distribution_at_any_temperature() {
    let generator = Generator::species();
    [1.0, 0.5].into_iter().for_each(|temperature| assert_follows_model(&generator, temperature));
}

#[test]
fn a_chain_is_too() {
    let generator = Generator::markov(&Corpus::species()).unwrap();
    [0.5, 2.0].into_iter().for_each(|temperature| assert_follows_model(&generator, temperature));
}

#[test]
fn a_lower_temperature_gives_likelier_names() {
    let sandbox = Sandbox::new();
    for (model, generator) in
        [("blend", Generator::species()), ("markov", Generator::markov(&Corpus::species()).unwrap())]
    {
        let nats_a_letter = |temperature| {
            let names = sandbox.lines(&format!("generate -n 200 --seed 1 --model {model} --temperature {temperature}"));
            names.iter().map(|name| -generator.log_probability(name) / (name.len() + 1) as f64).sum::<f64>() / 200.0
        };
        let [cold, plain, hot] = [0.5, 1.0, 2.0].map(nats_a_letter);
        assert!(cold + 0.2 < plain && plain + 0.2 < hot, "{model}: {cold}, {plain}, {hot}");
    }
}
