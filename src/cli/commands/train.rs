use std::{
    io,
    path::PathBuf,
    sync::Mutex,
    time::{Duration, Instant},
};

use pokecorpus::{
    Corpus,
    api::EpochReport,
    model::{Adjustments, Epoch, Kind, Precision, Recipe, Trained, Watcher},
    progress::Progress,
    records::{Cell, Format, RecordWriter},
};

use crate::cli::{
    Failure, Result,
    options::{Choice, Force, ModelOptions, Output},
    plot::{self, Losses},
    progress::Bar,
    signals,
};

const SAMPLE_EVERY: usize = 25;
const SHOWN_SAMPLES: usize = 3;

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
    /// Write the losses and some samples of each epoch, from epoch 0, as .csv or .jsonl
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
}

impl NetworkOptions {
    fn apply(&self, recipe: Recipe, seed: u64) -> Result<Recipe> {
        let &Self { hidden, epochs, batch_size, dropout, holdout, learning_rate, .. } = self;
        let adjusted = Adjustments { hidden, epochs, batch_size, dropout, holdout, learning_rate }.apply(recipe, seed);
        let adjusted = adjusted.filter(|recipe| recipe.settings().is_some() || *self == Self::default());
        adjusted.ok_or_else(|| Failure::usage("the network options belong to --model lstm and blend; leave them out"))
    }
}

impl Train {
    pub fn run(mut self) -> Result<()> {
        if self.network != NetworkOptions::default() {
            self.model.model.get_or_insert(Choice::Letters(Kind::Lstm));
        }
        let (output, plot) = self.outputs()?;
        let history = self.history(&output, plot.as_ref())?;
        let choice = self.model.choice()?;
        let start = choice.file().map(Trained::load).transpose()?;
        // A model file goes on with its own names, unless it is given others.
        let has_own_names = start.is_some() && self.model.corpus.files.is_empty();
        let corpus = if has_own_names { None } else { Some(self.model.corpus.load()?) };
        let names = corpus.as_ref().map(Corpus::texts).or(start.as_ref().map(Trained::names)).expect("one is loaded");
        let recipe = self.network.apply(choice.recipe(self.model.markov.options(), names)?, self.seed)?;
        if recipe.settings().is_some() {
            signals::soften_first_interrupt();
        }

        let started = Instant::now();
        let log = Log {
            bar: Bar::new("training"),
            reports: Mutex::default(),
            keeps_history: history.is_some(),
            last_line: started.into(),
        };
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
        let reports = log.reports.into_inner().unwrap_or_default();
        if let Some((history, format)) = history {
            history.write(|out| write_history(&reports, format, out))?;
        }
        let passes = reports.iter().filter(|report| report.epoch > 0);
        let losses: Vec<_> =
            passes.map(|report| Losses { training: report.training_loss, held_out: report.held_out_loss }).collect();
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

    fn history(&self, model: &Output, plot: Option<&Output>) -> Result<Option<(Output, Format)>> {
        let Some(path) = &self.network.history else { return Ok(None) };
        let history = Output::to(path, self.force);
        history.check(&self.model.inputs())?;
        if plot.into_iter().chain([model]).any(|other| other.is_same(&history)) {
            return Err(Failure::usage("--history would overwrite another output; give it its own file"));
        }
        let format = history.format(None)?.unwrap_or(Format::Csv);
        Ok(Some((history, format)))
    }
}

fn write_history(reports: &[EpochReport], format: Format, out: &mut dyn io::Write) -> io::Result<()> {
    let mut rows = RecordWriter::new(format, &["epoch", "training_loss", "held_out_loss", "samples"], out)?;
    for report in reports {
        let samples: Vec<_> = report.samples.iter().map(String::as_str).collect();
        let held_out_loss = report.held_out_loss.map_or(Cell::Null, |loss| Cell::Number(loss, 4));
        rows.write(&[
            Cell::Count(report.epoch as u64),
            Cell::Number(report.training_loss, 4),
            held_out_loss,
            Cell::List(&samples),
        ])?;
    }
    rows.finish()
}

struct Log {
    bar: Bar,
    reports: Mutex<Vec<EpochReport>>,
    keeps_history: bool,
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
    fn wants_epoch_zero(&self) -> bool {
        self.keeps_history
    }

    fn epoch(&self, epoch: &Epoch) {
        let (Ok(mut reports), Ok(mut last_line)) = (self.reports.lock(), self.last_line.lock()) else { return };
        let shows_samples = epoch.number.is_multiple_of(SAMPLE_EVERY) || epoch.number == epoch.total;
        let report = EpochReport::of(epoch, shows_samples || self.keeps_history);
        let samples = report.samples[..report.samples.len().min(SHOWN_SAMPLES)].join(", ");
        reports.push(report);
        let mut line = format!("epoch {}/{}  training loss {:.3}", epoch.number, epoch.total, epoch.training_loss);
        line.extend(epoch.held_out_loss.map(|loss| format!("  held-out loss {loss:.3}")));
        let bar = self.bar.get();
        bar.set_message(line.clone());
        if shows_samples {
            line += &format!("  {samples}");
        } else if !bar.is_hidden() || last_line.elapsed() < Duration::from_secs(1) {
            return;
        }
        bar.suspend(|| say!("{line}"));
        *last_line = Instant::now();
    }
}
