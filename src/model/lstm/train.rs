//! The training loop.

use rand::seq::SliceRandom;

use super::{Network, Settings, adam::Adam, backprop::Shard, dropout::Dropout};
use crate::{
    Error, Names, Result,
    corpus::Split,
    limits,
    model::{self, Alphabet, Epoch, Token, Watcher, alphabet::each_name},
    random,
};

/// The most names held out to choose the best epoch; more would only take time.
const HELD_OUT_NAMES: f64 = 20_000.0;

/// Dropout from one step to the next, as a share of that before the output.
const RECURRENT_DROPOUT: f64 = 0.7;

/// The floats in a cache line of 64 bytes.
const CACHE_LINE: usize = 16;

/// The network after the epoch with the lowest held-out loss so far.
struct Best {
    loss: f64,
    network: Network,
}

/// Trains `start`, or a new network, on `names`. Each batch is cut in two whatever the number of threads, so that a
/// seed always gives the same weights.
pub fn train(
    start: Option<Network>,
    names: &Names,
    alphabet: &Alphabet,
    settings: &Settings,
    watcher: &dyn Watcher,
) -> Result<Network> {
    let needed = memory_needed(names, alphabet, settings);
    if needed > limits::TRAINING_BYTES {
        return Err(Error::TrainingTooLarge { needed, limit: limits::TRAINING_BYTES });
    }
    let holdout = settings.holdout.min(HELD_OUT_NAMES / names.len() as f64);
    let Split { training, held_out } = Split::at_random(names, holdout, settings.seed);
    let tokens = alphabet.encode_all(training.iter());
    let mut names: Vec<_> = each_name(&tokens).collect();
    let mut random = random::stream(settings.seed, 1);
    let network = start.unwrap_or_else(|| Network::random(settings.hidden, alphabet.size(), &mut random));
    if watcher.wants_epoch_zero() {
        let [training_loss, held_out_loss] = [&training, &held_out].map(|names| loss_on(names, &network, alphabet));
        let training_loss = training_loss.unwrap_or_default();
        watcher.epoch(&Epoch {
            number: 0,
            total: settings.epochs,
            training_loss,
            held_out_loss,
            model: &network,
            alphabet,
        });
    }
    let mut trainer = Trainer::new(network, settings);
    let total_steps = settings.epochs * names.len().div_ceil(settings.batch_size);

    // Inside the pool, handing half a batch to the other thread costs no sleep and no wake-up.
    rayon::scope(|_| {
        let mut best: Option<Best> = None;
        let mut steps = 0;
        'training: for number in 1..=settings.epochs {
            names.shuffle(&mut random);
            let mut loss = 0.0;
            for batch in names.chunks_mut(settings.batch_size) {
                if watcher.should_stop() {
                    break 'training;
                }
                loss += trainer.step(batch, steps as f64 / total_steps as f64);
                steps += 1;
                watcher.step(steps, total_steps);
            }
            let model = &trainer.network;
            let held_out_loss = loss_on(&held_out, model, alphabet);
            if let Some(loss) = held_out_loss
                && best.as_ref().is_none_or(|best| loss < best.loss)
            {
                best = Some(Best { loss, network: model.clone() });
            }
            let training_loss = loss / tokens.len() as f64;
            watcher.epoch(&Epoch { number, total: settings.epochs, training_loss, held_out_loss, model, alphabet });
        }
        Ok(best.map_or(trainer.network, |best| best.network))
    })
}

/// In bytes, counted from the buffers of a [`Trainer`].
fn memory_needed(names: &Names, alphabet: &Alphabet, settings: &Settings) -> usize {
    let Settings { hidden, batch_size, .. } = *settings;
    // The network, the best one so far, Adam's two moments, and for each shard a gradient and a transposed copy.
    let weights = 8 * (4 * hidden + 5 * alphabet.size()) * hidden;
    // For each token of a batch: four gates, seven other vectors of states and gradients, two masks, and the logits.
    let tokens = batch_size.min(names.len()) * names.lines().chars().count().div_ceil(names.len());
    let activations = tokens.saturating_mul(13 * hidden + alphabet.size());
    weights.saturating_add(activations).saturating_mul(size_of::<f32>())
}

/// Nats a letter on `names`, if there are any.
fn loss_on(names: &Names, network: &Network, alphabet: &Alphabet) -> Option<f64> {
    if names.is_empty() {
        return None;
    }
    let log_probabilities = model::log_probabilities(network, alphabet, names);
    Some(model::loss(&log_probabilities, names))
}

/// Works on two threads: each takes half of a batch, and then half of the weights.
struct Trainer<'a> {
    network: Network,
    settings: &'a Settings,
    shards: [Shard; 2],
    optimisers: [Adam; 2],
    /// Where the weights are divided between the optimisers.
    middle: usize,
}

impl<'a> Trainer<'a> {
    fn new(network: Network, settings: &'a Settings) -> Self {
        let dropout = Dropout { output: settings.dropout, recurrent: settings.dropout * RECURRENT_DROPOUT };
        // Stream 1 shuffles the names, and each shard has its own after that.
        let shards = [2, 3].map(|index| Shard::new(&network, dropout, random::stream(settings.seed, index)));
        // Rounded down, so that the threads never write to the same cache line.
        let middle = network.weights.len() / 2 / CACHE_LINE * CACHE_LINE;
        let optimisers = [middle, network.weights.len() - middle].map(Adam::new);
        Self { network, settings, shards, optimisers, middle }
    }

    /// Learns from `batch`, `progress` of the way through training, and gives its summed loss.
    fn step(&mut self, batch: &mut [&[Token]], progress: f64) -> f64 {
        batch.sort_unstable();
        let tokens: usize = batch.iter().map(|name| name.len()).sum();
        let (first_half, second_half) = batch.split_at(halfway(batch, tokens));
        let [first, second] = &mut self.shards;
        let network = &self.network;
        let (first_loss, second_loss) =
            rayon::join(|| first.run(network, first_half), || second.run(network, second_half));

        // Dropout turns on the rest of the regularisation.
        let Settings { dropout, learning_rate, weight_decay, .. } = *self.settings;
        let rate = if dropout > 0.0 { learning_rate * (1.0 - progress) } else { learning_rate };
        let decay = if dropout > 0.0 { weight_decay } else { 0.0 };
        let update = |optimiser: &mut Adam, weights: &mut [f32], start: usize| {
            let gradients = [&first.gradient.weights[start..], &second.gradient.weights[start..]];
            optimiser.step(weights, gradients, (tokens as f32).recip(), rate as f32, decay as f32);
        };
        let [low_optimiser, high_optimiser] = &mut self.optimisers;
        let (low_weights, high_weights) = self.network.weights.split_at_mut(self.middle);
        rayon::join(|| update(low_optimiser, low_weights, 0), || update(high_optimiser, high_weights, self.middle));
        first_loss + second_loss
    }
}

/// How many names of `batch` hold about half of its `tokens`. A name goes to the half that its middle is in.
fn halfway(batch: &[&[Token]], tokens: usize) -> usize {
    let mut start = 0;
    for (index, name) in batch.iter().enumerate() {
        let middle = start + name.len() / 2;
        if 2 * middle >= tokens {
            return index;
        }
        start += name.len();
    }
    batch.len()
}
