//! The training loop.

use rand::seq::SliceRandom;

use super::{Network, Settings, adam::Adam, backprop::Shard};
use crate::{
    Error, Names, Result,
    corpus::Split,
    model::{self, Alphabet, Model, Token, each_name},
    random,
};

/// The state of training after a pass over the names.
pub struct Epoch<'a> {
    /// From 1.
    pub number: usize,
    /// How many there will be.
    pub total: usize,
    /// Nats a letter on the training names, averaged over the pass, with dropout on.
    pub training_loss: f64,
    /// Nats a letter on the held-out names, if there are any.
    pub held_out_loss: Option<f64>,
    /// The model as it is now.
    pub model: &'a dyn Model,
    /// Its alphabet.
    pub alphabet: &'a Alphabet,
}

/// Follows training, and may stop it.
pub trait Watcher: Sync {
    /// Called after each step, with the steps done and their total.
    fn step(&self, _done: usize, _total: usize) {}

    /// Called after each pass.
    fn epoch(&self, _epoch: &Epoch) {}

    /// Once this is true, training ends with the best model so far.
    fn should_stop(&self) -> bool {
        false
    }
}

/// A [`Watcher`] that does nothing.
pub struct Unwatched;

impl Watcher for Unwatched {}

/// The most names held out to choose the best epoch; more would only take time.
const HELD_OUT_NAMES: f64 = 20_000.0;

/// Dropout from one step to the next, as a share of that before the output.
const RECURRENT_DROPOUT: f64 = 0.7;

const MAX_WEIGHTS: usize = 25_000_000;

/// Trains `start`, or a new network, on `names`. Each batch is cut in two whatever the number of threads, so that a
/// seed always gives the same weights.
pub fn train(
    start: Option<Network>,
    names: &Names,
    alphabet: &Alphabet,
    settings: &Settings,
    watcher: &dyn Watcher,
) -> Result<Network> {
    let weights = (4 * settings.hidden + 5 * alphabet.size()) * settings.hidden;
    if weights > MAX_WEIGHTS {
        let problem = format!(
            "{} units over {} letters are more than the limit of {MAX_WEIGHTS} weights; lower --hidden",
            settings.hidden,
            alphabet.letters()
        );
        return Err(Error::request("hidden", problem));
    }
    let holdout = settings.holdout.min(HELD_OUT_NAMES / names.len() as f64);
    let Split { training, held_out } = Split::at_random(names, holdout, settings.seed);
    let tokens = alphabet.encode_all(training.iter());
    let mut names: Vec<_> = each_name(&tokens).collect();
    let mut random = random::stream(settings.seed, 1);
    let network = start.unwrap_or_else(|| Network::random(settings.hidden, alphabet.size(), &mut random));
    let mut trainer = Trainer::new(network, settings);
    let total_steps = settings.epochs * names.len().div_ceil(settings.batch_size);

    // Inside the pool, handing half a batch to the other thread costs no sleep and no wake-up.
    rayon::scope(|_| {
        let (mut best, mut steps) = (None::<(f64, Network)>, 0);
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
            let held_out_loss = (!held_out.is_empty())
                .then(|| model::loss(&model::log_probabilities(model, alphabet, &held_out), &held_out));
            if let Some(loss) = held_out_loss.filter(|&loss| best.as_ref().is_none_or(|best| loss < best.0)) {
                best = Some((loss, model.clone()));
            }
            let training_loss = loss / tokens.len() as f64;
            watcher.epoch(&Epoch { number, total: settings.epochs, training_loss, held_out_loss, model, alphabet });
        }
        Ok(best.map_or(trainer.network, |(_, network)| network))
    })
}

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
        let dropout = [settings.dropout, settings.dropout * RECURRENT_DROPOUT];
        let shards = [2, 3].map(|index| Shard::new(&network, dropout, random::stream(settings.seed, index)));
        let middle = network.weights.len() / 32 * 16;
        let optimisers = [middle, network.weights.len() - middle].map(Adam::new);
        Self { network, settings, shards, optimisers, middle }
    }

    /// Learns from `batch`, `progress` of the way through training, and gives its summed loss.
    fn step(&mut self, batch: &mut [&[Token]], progress: f64) -> f64 {
        batch.sort_unstable();
        let tokens: usize = batch.iter().map(|name| name.len()).sum();
        let ends = batch.iter().scan(0, |sum, name| Some(std::mem::replace(sum, *sum + name.len()) + name.len() / 2));
        let (first, second) = batch.split_at(ends.take_while(|&middle| 2 * middle < tokens).count());
        let ([one, other], network) = (&mut self.shards, &self.network);
        let losses = rayon::join(|| one.run(network, first), || other.run(network, second));

        let (rate, decay) = match self.settings.dropout > 0.0 {
            true => (self.settings.learning_rate * (1.0 - progress), self.settings.weight_decay),
            false => (self.settings.learning_rate, 0.0),
        };
        let update = |optimiser: &mut Adam, weights: &mut [f32], start: usize| {
            let gradients = [&one.gradient.weights[start..], &other.gradient.weights[start..]];
            optimiser.step(weights, gradients, (tokens as f32).recip(), rate as f32, decay as f32);
        };
        let ([lower, upper], (low, high)) = (&mut self.optimisers, self.network.weights.split_at_mut(self.middle));
        rayon::join(|| update(lower, low, 0), || update(upper, high, self.middle));
        losses.0 + losses.1
    }
}
