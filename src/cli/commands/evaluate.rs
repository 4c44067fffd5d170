use std::path::PathBuf;

use pokecorpus::{
    evaluate::{self, Figures, Trial},
    model::Trained,
    records::Cell,
};

use crate::cli::{
    Failure, Result,
    options::{Choice, CorpusOptions, MarkovFlags, Output, TableFormat, check_markov_options, describe},
    progress::Bar,
};

const FIELDS: [&str; 7] = ["model", "loss", "copies", "repeats", "too_long", "too_short", "rediscovered"];

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus evaluate --folds 2 --model markov-3-unsmoothed --model blend")]
pub struct Evaluate {
    /// Hold out each name once, in this many random folds
    #[arg(long, value_name = "K", default_value_t = 10)]
    folds: usize,
    /// Hold out the names in this file instead
    #[arg(long, value_name = "FILE", conflicts_with = "folds")]
    test: Option<PathBuf>,
    /// Decides the folds and the draws
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    output: Output,
    /// The format of the figures (default: table)
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<TableFormat>,
    /// naive, markov, a variant such as markov-5-unsmoothed or markov-2-phonemes, lstm, blend, or a file (repeatable)
    #[arg(
        long = "model",
        value_name = "MODEL",
        value_parser = |given: &str| given.parse::<Choice>().map(|choice| (given.to_owned(), choice)),
        default_values = ["naive", "markov-3-unsmoothed", "markov", "lstm", "blend"],
        help_heading = "Model"
    )]
    models: Vec<(String, Choice)>,
    #[command(flatten)]
    markov: MarkovFlags,
    #[command(flatten)]
    corpus: CorpusOptions,
}

impl Evaluate {
    pub fn run(self) -> Result<()> {
        let format = self.output.format(self.format)?.unwrap_or_default();
        let choices: Vec<_> = self.models.iter().map(|(_, choice)| choice.clone()).collect();
        let mut inputs = self.corpus.inputs();
        inputs.extend(choices.iter().filter_map(Choice::file).chain(self.test.as_deref()));
        self.output.check(&inputs)?;
        check_markov_options(self.markov.options(), &choices)?;
        let rows = self.models.iter().zip(self.measure()?).map(|((label, _), figures)| {
            let Figures { loss, copies, repeats, too_long, too_short, rediscovered } = figures;
            let mut cells = vec![Cell::Text(label)];
            cells.extend([loss, copies, repeats, too_long, too_short].map(|figure| Cell::Number(figure, 3)));
            cells.push(Cell::Number(rediscovered, 1));
            cells
        });
        self.output.write(|out| format.write(&FIELDS, rows, out))
    }

    fn measure(&self) -> Result<Vec<Figures>> {
        let corpus = self.corpus.load()?;
        let test = |path| {
            let pokedex = self.corpus.pokedex()?;
            let cleaner = self.corpus.cleaner(&pokedex);
            cleaner.corpus(&[cleaner.read(path).inspect(describe)?])
        };
        let test = self.test.as_deref().map(test).transpose()?;
        let bar = Bar::new("evaluating");
        bar.get().set_length(self.models.len().saturating_mul(if test.is_some() { 1 } else { self.folds }) as u64);
        let measure = |(label, choice): &(String, Choice)| {
            bar.get().set_message(label.clone());
            let trial = match (choice, &test) {
                (Choice::File(path), Some(test)) => {
                    return Ok(evaluate::measure(Trained::load(path)?, test.texts(), self.seed)?);
                }
                (Choice::File(_), None) => {
                    let problem = format!("{label} has learned its names already; give others with --test FILE");
                    return Err(Failure::usage(problem));
                }
                (_, Some(test)) => Trial::Fixed(&evaluate::test_split(corpus.texts(), test.texts())?),
                (_, None) => Trial::Folds(corpus.texts(), self.folds),
            };
            let recipe = choice.recipe(self.markov.options(), corpus.texts())?;
            Ok(evaluate::evaluate(&recipe, &trial, self.seed, &|| bar.get().inc(1))?)
        };
        self.models.iter().map(measure).collect()
    }
}
