use std::{
    path::PathBuf,
    sync::Mutex,
    time::{Duration, Instant},
};

use pokecorpus::{
    Corpus, generate,
    model::{Epoch, Precision, Recipe, Settings, Trained, Watcher},
    progress::Progress,
};

use crate::cli::{
    Failure, Result,
    options::{Choice, Force, ModelOptions, Output},
    plot::{self, Losses},
    progress::Bar,
    signals,
};

const SAMPLE_EVERY: usize = 25;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus train --model lstm -o lstm.safetensors --plot loss.svg")]
pub struct Train {
    /// The model file to write
    #[arg(short, long, value_name = "FILE.safetensors")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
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
        let (output, plot) = self.outputs()?;
        let choice = self.model.choice()?;
        let start = choice.file().map(Trained::load).transpose()?;
        // A model file goes on with its own names, unless it is given others.
        let has_own_names = start.is_some() && self.model.corpus.files.is_empty();
        let corpus = if has_own_names { None } else { Some(self.model.corpus.load()?) };
        let names = corpus.as_ref().map(Corpus::texts).or(start.as_ref().map(Trained::names)).expect("one is loaded");
        let recipe = self.network.apply(choice.recipe(self.model.markov, names)?, self.seed)?;
        if recipe.settings().is_some() {
            signals::soften_first_interrupt();
        }

        let started = Instant::now();
        let log = Log { bar: Bar::new("training"), losses: Mutex::default(), last_line: started.into() };
        let mut trained = match &start {
            Some(start) => start.continued(&recipe, names, &log)?,
            None => recipe.train(names, &log)?,
        };
        if let Some(corpus) = &corpus {
            trained = trained.for_corpus(corpus);
        }
        drop(log.bar);
        let bytes = trained.to_bytes(Precision::Full)?;
        output.write(|out| out.write_all(&bytes))?;
        let losses = log.losses.into_inner().unwrap_or_default();
        if let Some(plot) = plot {
            plot.write(|out| out.write_all(plot::loss_curves(&losses)?.as_bytes()))?;
        }
        if signals::is_interrupted() {
            say!("interrupted after {} epochs", losses.len());
        }
        let held_out = (1..).zip(&losses).filter_map(|(epoch, losses)| Some((epoch, losses.held_out?)));
        if let (Recipe::Lstm(_), Some((epoch, loss))) =
            (recipe, held_out.min_by(|(_, one), (_, other)| one.total_cmp(other)))
        {
            say!("kept epoch {epoch}, with held-out loss {loss:.3}");
        }
        let seconds = started.elapsed().as_secs_f64();
        say!("wrote {}: {recipe} of {} names, in {seconds:.1} s", output.label(), names.len());
        say!("the file holds the names that it learned from, as plain text; whoever gets it can read them");
        Ok(())
    }

    /// Where the model goes, and the plot.
    fn outputs(&self) -> Result<(Output, Option<Output>)> {
        let checked = |path, extension| {
            let output = Output::to(path, self.force);
            output.check_extension(&[extension])?;
            output.check(&self.model.inputs()).map(|()| output)
        };
        let model = checked(&self.output, "safetensors")?;
        let plot = self.network.plot.as_deref().map(|path| checked(path, "svg")).transpose()?;
        if plot.as_ref().is_some_and(|plot| plot.is_same(&model)) {
            return Err(Failure::usage("--plot would overwrite the model; give it its own file"));
        }
        Ok((model, plot))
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
        signals::is_interrupted()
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
