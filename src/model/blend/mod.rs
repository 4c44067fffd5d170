//! The blend: LSTMs that learned English first and the corpus second, multiplied with a Markov chain.

mod pretrain;
mod product;

pub use pretrain::pretrain;
pub(super) use product::Blend;

use super::{
    Alphabet, Epoch, Recipe, Settings, Trained, Watcher,
    lstm::{self, Network},
};
use crate::{Error, Names, Result, progress::Progress};

/// The units in each pre-trained network.
const HIDDEN: usize = 256;

/// The networks that have learned English.
#[cfg(feature = "pretrained")]
fn base() -> Result<Trained> {
    Trained::from_bytes(include_bytes!("../../../data/models/base.safetensors"), "the base model")
}

#[cfg(not(feature = "pretrained"))]
fn base() -> Result<Trained> {
    Err(Error::MissingFeature { feature: "pretrained" })
}

/// Whether English is a useful start for `names`: most of their letters are a to z.
fn suits_english(names: &Names) -> bool {
    let letters = || names.lines().chars().filter(|letter| letter.is_alphabetic());
    3 * letters().filter(char::is_ascii).count() > 2 * letters().count()
}

/// The defaults for fine-tuning; rules of thumb, checked against the held-out loss.
pub(super) fn settings(names: &Names) -> Settings {
    if !suits_english(names) {
        return Settings::for_corpus(names);
    }
    let (batch_size, dropout, learning_rate) = if names.len() < 5_000 { (32, 0.5, 0.002) } else { (64, 0.3, 0.003) };
    let epochs = (360_000 / names.len().max(1)).clamp(1, 12);
    Settings { hidden: HIDDEN, epochs, batch_size, dropout, holdout: 0.0, learning_rate, weight_decay: 0.1, seed: 0 }
}

/// The file of the blend of all species, if that could be what is asked for. Reading it to be sure takes milliseconds.
#[cfg(feature = "species")]
pub(super) fn species_file(recipe: &Recipe, names: &Names) -> Option<&'static [u8]> {
    let could_be_species = matches!(recipe, Recipe::Blend(_)) && (1000..2000).contains(&names.len());
    could_be_species.then_some(include_bytes!("../../../data/models/species.safetensors"))
}

pub(super) fn train(
    names: &Names,
    alphabet: &Alphabet,
    settings: &Settings,
    watcher: &dyn Watcher,
) -> Result<Vec<Network>> {
    if !suits_english(names) {
        return Ok(vec![lstm::train(None, names, alphabet, settings, watcher)?]);
    }
    if settings.hidden != HIDDEN {
        return Err(Error::FixedHidden { hidden: HIDDEN });
    }
    tune(&base()?, names, alphabet, settings, watcher)
}

/// Trains each network of `base` further, on `names`.
pub(super) fn tune(
    base: &Trained,
    names: &Names,
    alphabet: &Alphabet,
    settings: &Settings,
    watcher: &dyn Watcher,
) -> Result<Vec<Network>> {
    let tune = |(index, network): (usize, &Network)| {
        let start = network.respelled(base.alphabet(), alphabet);
        lstm::train(Some(start), names, alphabet, settings, &Member { watcher, index, count: base.networks.len() })
    };
    base.networks.iter().enumerate().map(tune).collect()
}

/// The blend of `names` that starts from `base` instead of the bundled one; for making the bundled files.
pub fn fine_tune(base: &Trained, names: &Names, watcher: &dyn Watcher) -> Result<Trained> {
    let settings = settings(names);
    let networks = tune(base, names, base.alphabet(), &settings, watcher)?;
    Ok(Trained::assemble(Recipe::Blend(settings), base.alphabet().clone(), names.clone()).with_networks(networks))
}

/// Shows the training of several networks, one after the other, as one run.
struct Member<'a> {
    watcher: &'a dyn Watcher,
    index: usize,
    count: usize,
}

impl Progress for Member<'_> {
    fn step(&self, done: usize, total: usize) {
        self.watcher.step(self.index * total + done, self.count * total);
    }

    fn should_stop(&self) -> bool {
        self.watcher.should_stop()
    }
}

impl Watcher for Member<'_> {
    fn epoch(&self, epoch: &Epoch) {
        let number = self.index * epoch.total + epoch.number;
        self.watcher.epoch(&Epoch { number, total: self.count * epoch.total, ..*epoch });
    }

    fn wants_epoch_zero(&self) -> bool {
        self.index == 0 && self.watcher.wants_epoch_zero()
    }
}
