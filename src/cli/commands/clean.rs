use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use pokecorpus::{
    Corpus,
    clean::{Cleaner, Step, Summary},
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
    /// Text, CSV, xlsx, ods, JSON, YAML, JavaScript, Python or PBS files, or - for standard input (default: the Pokémon species)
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
        self.corpus.files.append(&mut self.lists);
        let pokedex = self.corpus.pokedex()?;
        if self.species_table {
            return self.output.write(|out| pokedex.write_table(out));
        }
        let format = self.output.format(self.format)?.unwrap_or(Format::Txt);
        self.output.check(&self.corpus.inputs())?;
        let report = self.report.as_deref().map(|path| self.report_output(path)).transpose()?;
        let cleaner = self.corpus.cleaner(&pokedex);
        let listings = self.corpus.listings(&cleaner)?;
        let mut summary = Summary::default();
        let corpus = match report {
            None => self.corpus.waiting("cleaning", || cleaner.clean(&listings, &mut |step| summary.add(step)))?,
            Some((report, format)) => {
                let clean = |out: &mut dyn Write| clean_with_report(&cleaner, &listings, &mut summary, format, out);
                self.corpus.waiting("cleaning", || report.write(clean))?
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

    fn report_output(&self, path: &Path) -> Result<(Output, Format)> {
        let report = Output::to(path, self.output.force);
        if report.path().is_some() && report.is_same(&self.output) {
            return Err(Failure::usage("--report would overwrite the corpus; give it its own file"));
        }
        report.check(&self.corpus.inputs())?;
        let format = report.format(None)?.unwrap_or(Format::Txt);
        Ok((report, format))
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
