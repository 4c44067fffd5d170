use std::{
    io,
    path::{Path, PathBuf},
};

use pokecorpus::{
    dex::{self, Outline, Sheet},
    error, files,
    records::Format,
};

use crate::cli::{
    Ending, Failure, Result,
    options::{CorpusOptions, FilterOptions, GeneratorOptions, NamingOptions, Output, aligned},
    progress::Bar,
};

const USUAL_NAMES: u64 = 150;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus dex -n 150 --max-length 10 -o dex.csv")]
pub struct Dex {
    /// How many names in all (default: 150, or as many as --keep has)
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,
    /// The length of every line (default: 1 to 3, as in the real dex)
    #[arg(long, value_name = "N")]
    stages: Option<usize>,
    /// Revise this CSV file: its names and other cells stay, and blank ones are filled in
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// The format of the dex (default: table)
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<DexFormat>,
    #[command(flatten)]
    naming: NamingOptions,
    #[command(flatten)]
    filters: FilterOptions,
    #[command(flatten)]
    generator: GeneratorOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum DexFormat {
    /// Aligned columns
    Table,
    /// For a spreadsheet, and for --keep
    Csv,
    /// The same with tabs
    Tsv,
    /// One JSON object a line
    #[value(alias = "ndjson")]
    Jsonl,
    /// Pokémon Essentials v21 stubs
    Pbs,
}

impl Dex {
    pub(in crate::cli) fn run(self) -> Result<Ending> {
        let format = self.format()?;
        let revised = self.revised_file().map(Path::to_owned);
        if revised.is_some() {
            self.output.check(&[])?
        } else {
            self.output.check_new()?
        }
        let saved = self.keep.as_deref().map(files::read).transpose()?;
        let keep = self.keep.as_deref().zip(saved.as_deref());
        let keep = keep.map(|(path, bytes)| Sheet::parse(bytes, &error::label(path))).transpose()?;
        let request = self.naming.request(self.count.unwrap_or(if keep.is_some() { 0 } else { USUAL_NAMES }));
        self.generator.model.choice()?;
        let corpus = self.generator.model.corpus.load()?;
        let (filters, taken) = self.filters.load_with_ids(&self.generator.model.corpus)?;
        let generator = self.generator.load(&request, filters, Some(&corpus))?;
        let outline = Outline { stages: self.stages, keep };
        let dex = dex::Dex::new(&generator, &corpus, &request, outline, &Bar::new("naming"))?;

        self.output.write(|out| match (&revised, format) {
            (Some(path), _) => {
                dex.write_back(out)?;
                // This comes last, to leave no time for another save before the file is replaced.
                if Some(files::read(path)?) != saved {
                    return Err(io::Error::other(
                        "it was saved again while dex ran, and is left as it is; run dex again",
                    ));
                }
                Ok(())
            }
            (None, DexFormat::Table) => aligned(out, |out| dex.write(Format::Txt, out)),
            (None, DexFormat::Csv) => dex.write(Format::Csv, out),
            (None, DexFormat::Tsv) => dex.write(Format::Tsv, out),
            (None, DexFormat::Jsonl) => dex.write(Format::Jsonl, out),
            (None, DexFormat::Pbs) => dex.write_pbs(&CorpusOptions::pokedex_for_lists()?, &taken, out),
        })?;
        if self.keep.is_some() || self.output.path().is_some() {
            say!(
                "{} names, {} of them new",
                dex.members().filter(|member| !member.name.is_empty()).count(),
                dex.invented
            );
        }
        if dex.mended > 0 {
            say!("{} evolves_from cells named a row that was refilled, and now have its new name", dex.mended);
        }
        if !dex.unknown_parents.is_empty() {
            say!("these evolves_from cells name no row, and are left as they are: {}", dex.unknown_parents.join(", "));
        }
        Ok(match dex.missing {
            0 => Ending::Done,
            missing => Ending::Short(format!(
                "{missing} names could not be found that differ enough from the rest; loosen the constraints, or use a larger corpus"
            )),
        })
    }

    /// The `--keep` file, if the result is to replace it.
    fn revised_file(&self) -> Option<&Path> {
        self.output.path().filter(|output| self.keep.as_deref().is_some_and(|keep| files::is_same(keep, output)))
    }

    /// A file that is written back stays a spreadsheet, since no other format holds all of it.
    fn format(&self) -> Result<DexFormat> {
        match (self.revised_file(), self.format) {
            (None, _) => Ok(self.output.format(self.format)?.unwrap_or(DexFormat::Table)),
            (Some(_), None | Some(DexFormat::Csv | DexFormat::Tsv)) => Ok(DexFormat::Csv),
            (Some(_), _) => {
                Err(Failure::usage("only CSV can replace the --keep file without loss; give -o another name"))
            }
        }
    }
}
