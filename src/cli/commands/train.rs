use std::{
    io::Write,
    path::PathBuf,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use pokecorpus::{
    files, generate,
    model::{Epoch, Precision, Recipe, Settings, Watcher},
    progress::Progress,
};

use crate::cli::{
    Failure, Result,
    options::{Choice, ModelOptions},
    plot::{self, Losses},
    progress::Bar,
};

const SAMPLE_EVERY: usize = 25;
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus train --model lstm -o lstm.safetensors --plot loss.svg")]
pub struct Train {
    /// The model file to write
    #[arg(short, long, value_name = "FILE.safetensors")]
    output: PathBuf,
    /// Decides the first weights, the held-out names, the batches and the dropout
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    network: NetworkOptions,
    #[command(flatten)]
    model: ModelOptions,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Network (defaults suit the size of the corpus; with no --model these mean lstm)")]
struct NetworkOptions {
    /// Units in the LSTM layer
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// Passes over the names
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
    /// Names in one step
    #[arg(long, value_name = "N")]
    batch_size: Option<usize>,
    /// The share of units dropped; 0 also turns off weight decay and the falling learning rate
    #[arg(long, value_name = "FRACTION")]
    dropout: Option<f64>,
    /// The share of the names kept back to choose the best epoch by
    #[arg(long, value_name = "FRACTION")]
    holdout: Option<f64>,
    /// Adam's step size
    #[arg(long, value_name = "RATE")]
    learning_rate: Option<f64>,
    /// Draw the loss curves
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl NetworkOptions {
    fn apply(&self, recipe: Recipe, seed: u64) -> Result<Recipe> {
        let settings = |usual: Settings| Settings {
            hidden: self.hidden.unwrap_or(usual.hidden),
            epochs: self.epochs.unwrap_or(usual.epochs),
            batch_size: self.batch_size.unwrap_or(usual.batch_size),
            dropout: self.dropout.unwrap_or(usual.dropout),
            holdout: self.holdout.unwrap_or(usual.holdout),
            learning_rate: self.learning_rate.unwrap_or(usual.learning_rate),
            seed,
            ..usual
        };
        match recipe {
            Recipe::Lstm(usual) => Ok(Recipe::Lstm(settings(usual))),
            Recipe::Blend(usual) => Ok(Recipe::Blend(settings(usual))),
            _ if *self == Self::default() => Ok(recipe),
            _ => Err(Failure::usage("the network options belong to --model lstm and blend; leave them out")),
        }
    }
}

impl Train {
    pub fn run(mut self) -> Result<()> {
        if self.network != NetworkOptions::default() {
            self.model.model.get_or_insert(Choice::Lstm);
        }
        let plot = self.network.plot.as_ref();
        [&self.output].into_iter().chain(plot).try_for_each(|path| files::check_writable(path))?;
        if plot.is_some_and(|plot| files::is_same(plot, &self.output)) {
            return Err(Failure::usage("--plot would overwrite the model; give it its own file"));
        }
        let choice = self.model.choice()?;
        let corpus = self.model.corpus.load()?;
        let recipe = self.network.apply(choice.recipe(self.model.markov, corpus.texts())?, self.seed)?;
        if recipe.settings().is_some() {
            // Without a handler Ctrl-C simply ends the process, as a second one does.
            _ = ctrlc::set_handler(|| {
                if INTERRUPTED.swap(true, Ordering::Relaxed) {
                    std::process::exit(130);
                }
            });
        }

        let started = Instant::now();
        let log = Log { bar: Bar::new("training"), losses: Mutex::default(), last_line: started.into() };
        let trained = recipe.train(corpus.texts(), &log)?.reserving(corpus.unselected());
        drop(log.bar);
        trained.save(&self.output, Precision::Full)?;
        let losses = log.losses.into_inner().unwrap_or_default();
        if let Some(plot) = plot {
            files::replace(plot, |out| out.write_all(plot::loss_curves(&losses)?.as_bytes()))?;
        }
        if INTERRUPTED.load(Ordering::Relaxed) {
            say!("interrupted after {} epochs", losses.len());
        }
        let held_out = (1..).zip(&losses).filter_map(|(epoch, losses)| Some((epoch, losses.held_out?)));
        if let (Recipe::Lstm(_), Some((epoch, loss))) =
            (recipe, held_out.min_by(|(_, one), (_, other)| one.total_cmp(other)))
        {
            say!("kept epoch {epoch}, with held-out loss {loss:.3}");
        }
        let seconds = started.elapsed().as_secs_f64();
        say!("wrote {}: {recipe} of {} names, in {seconds:.1} s", self.output.display(), corpus.texts().len());
        Ok(())
    }
}

struct Log {
    bar: Bar,
    losses: Mutex<Vec<Losses>>,
    last_line: Mutex<Instant>,
}

impl Progress for Log {
    fn step(&self, done: usize, total: usize) {
        self.bar.step(done, total);
    }

    fn should_stop(&self) -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }
}

impl Watcher for Log {
    fn epoch(&self, epoch: &Epoch) {
        let (Ok(mut losses), Ok(mut last_line)) = (self.losses.lock(), self.last_line.lock()) else { return };
        losses.push(Losses { training: epoch.training_loss, held_out: epoch.held_out_loss });
        let mut line = format!("epoch {}/{}  training loss {:.3}", epoch.number, epoch.total, epoch.training_loss);
        line.extend(epoch.held_out_loss.map(|loss| format!("  held-out loss {loss:.3}")));
        let bar = self.bar.get();
        bar.set_message(line.clone());
        if epoch.number.is_multiple_of(SAMPLE_EVERY) || epoch.number == epoch.total {
            line += &format!("  {}", generate::sample(epoch.model, epoch.alphabet, 3, epoch.number as u64).join(", "));
        } else if !bar.is_hidden() || last_line.elapsed() < Duration::from_secs(1) {
            return;
        }
        bar.suspend(|| say!("{line}"));
        *last_line = Instant::now();
    }
}
