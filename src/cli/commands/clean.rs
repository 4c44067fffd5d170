use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use pokecorpus::{
    Corpus,
    clean::{Cleaner, Step, Summary},
    files,
    listing::Listing,
    records::{Format, RecordWriter},
};

use crate::cli::{
    Failure, Result,
    options::{CorpusOptions, Output},
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus clean kaggle.csv my-dex.xlsx -o corpus.txt --report report.csv")]
pub struct Clean {
    /// Text, CSV, xlsx, JSON or PBS files, or - for standard input (default: the Pokémon species)
    #[arg(value_name = "FILE")]
    lists: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// The format of the corpus (default: txt)
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// List every entry with what became of it and by which rule, as .csv, .jsonl or tab-separated text
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// For maintainers: write the species in the format of data/species.tsv
    #[arg(long, hide = true, conflicts_with_all = ["lists", "files", "format", "report"])]
    species_table: bool,
    #[command(flatten)]
    corpus: CorpusOptions,
}

impl Clean {
    pub fn run(mut self) -> Result<()> {
        let pokedex = CorpusOptions::pokedex()?;
        if self.species_table {
            return self.output.write(|out| pokedex.write_table(out));
        }
        self.corpus.files.append(&mut self.lists);
        let format = self.output.format(self.format)?.unwrap_or(Format::Txt);
        self.output.check()?;
        let cleaner = self.corpus.cleaner(&pokedex);
        let listings = self.corpus.listings(&cleaner)?;
        let mut summary = Summary::default();
        let corpus = match &self.report {
            None => self.corpus.waiting("cleaning", || cleaner.clean(&listings, &mut |step| summary.add(step)))?,
            Some(path) => {
                let report = self.report_output(path)?;
                let format = report.format(None)?.unwrap_or(Format::Txt);
                report.write(|out| clean_with_report(&cleaner, &listings, &mut summary, format, out))?
            }
        };
        self.output.write(|out| corpus.write(format, out))?;
        let source = match (&listings[..], &pokedex.varieties[..]) {
            ([], []) => "bundled species: ",
            ([], _) => "snapshot: ",
            _ => "",
        };
        say!("{source}{summary}");
        Ok(())
    }

    fn report_output(&self, report: &Path) -> Result<Output> {
        let mut others = self.corpus.files.iter().map(PathBuf::as_path).chain(self.output.path());
        if others.any(|other| other != "-" && files::is_same(other, report)) {
            return Err(Failure::usage("--report would overwrite a list or the corpus; give it its own file"));
        }
        Ok(Output::to(report))
    }
}

fn clean_with_report(
    cleaner: &Cleaner,
    listings: &[Listing],
    summary: &mut Summary,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<Corpus> {
    let mut rows = RecordWriter::new(format, &Step::FIELDS, out)?;
    let mut written = Ok(());
    let corpus = cleaner.clean(listings, &mut |step| {
        summary.add(step);
        if written.is_ok() {
            written = rows.write(&step.cells());
        }
    })?;
    written.and_then(|()| rows.finish()).map(|()| corpus)
}
