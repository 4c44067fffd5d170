use std::{
    io::{self, IsTerminal},
    path::Path,
};

use pokecorpus::{
    Names,
    clean::Cleaner,
    pokedex::Pokedex,
    records::Cell,
    score::{Problem, Scorer},
};

use crate::cli::{
    Failure, Result,
    options::{ModelOptions, Output, TableFormat, describe},
    progress::{Bar, spinning},
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus score Voltabbit Xkcd \"Mr. Mime\"")]
pub struct Score {
    /// The names to rate (default: a list on standard input)
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    output: Output,
    /// The format of the scores (default: table)
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<TableFormat>,
    #[command(flatten)]
    model: ModelOptions,
}

impl Score {
    pub fn run(self) -> Result<()> {
        let format = self.output.format(self.format)?.unwrap_or_default();
        self.output.check(&[self.model.inputs(), vec![Path::new("-")]].concat())?;
        let names = self.names()?;
        let trained = self.model.load()?;
        let scorer = Scorer::new(&trained, &ModelOptions::cache(), &Bar::started("cross-validating"))?;
        let scores = spinning("scoring", || scorer.score(&names))?;
        let problems: Vec<Vec<_>> =
            scores.iter().map(|score| score.problems.iter().map(Problem::id).collect()).collect();
        let rows = names.iter().zip(&scores).zip(&problems).map(|((name, score), problems)| {
            let log_prob = Cell::Number(score.log_prob, 2);
            let percentile = Cell::Number(score.percentile, 0);
            vec![Cell::Text(name), log_prob, percentile, Cell::Text(score.nearest), Cell::List(problems)]
        });
        self.output.write(|out| format.write(&["name", "log_prob", "percentile", "nearest", "problems"], rows, out))?;
        say!("the percentile says how usual a name's letters are, not how good, new or usable it is; see its problems");
        Ok(())
    }

    fn names(&self) -> Result<Names> {
        if !self.names.is_empty() && self.names != ["-"] {
            return Ok(self.names.iter().collect());
        }
        if self.names.is_empty() && io::stdin().is_terminal() {
            return Err(Failure::usage("give the names to rate as arguments, or pipe a list in"));
        }
        let listing = Cleaner::new(&Pokedex::bundled(), self.model.corpus.reading_beside()).read(Path::new("-"))?;
        describe(&listing);
        Ok(listing.names().iter().filter(|name| !name.is_empty()).collect())
    }
}
