use std::path::PathBuf;

use pokecorpus::{
    dex::{self, Outline, Sheet},
    files,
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
    /// One JSON object a line
    #[value(alias = "ndjson")]
    Jsonl,
    /// Pokémon Essentials v21 stubs
    Pbs,
}

impl Dex {
    pub(in crate::cli) fn run(self) -> Result<Ending> {
        let format = self.format()?;
        self.output.check()?;
        let keep = self.keep.as_deref().map(Sheet::read).transpose()?;
        let request = self.naming.request(self.count.unwrap_or(if keep.is_some() { 0 } else { USUAL_NAMES }));
        let corpus = self.generator.model.corpus.load()?;
        let (filters, taken) = self.filters.load_with_ids()?;
        let generator = self.generator.load(&request, filters, Some(&corpus))?;
        let outline = Outline { stages: self.stages, keep };
        let dex = dex::Dex::new(&generator, &corpus, &request, outline, &Bar::new("naming"))?;

        self.output.write(|out| match format {
            DexFormat::Table => aligned(out, |out| dex.write(Format::Txt, out)),
            DexFormat::Csv => dex.write(Format::Csv, out),
            DexFormat::Jsonl => dex.write(Format::Jsonl, out),
            DexFormat::Pbs => dex.write_pbs(&CorpusOptions::pokedex()?, &taken, out),
        })?;
        if self.keep.is_some() || self.output.path().is_some() {
            say!(
                "{} names, {} of them new",
                dex.members().filter(|member| !member.name.is_empty()).count(),
                dex.invented
            );
        }
        if dex.mended > 0 {
            say!("{} evolves_from cells named something that is gone, and now name the stage before", dex.mended);
        }
        Ok(match dex.missing {
            0 => Ending::Done,
            missing => Ending::Short(format!(
                "{missing} names could not be found that differ enough from the rest; loosen the constraints, or use a larger corpus"
            )),
        })
    }

    /// A file that is written back stays a spreadsheet, since no other format holds all of it.
    fn format(&self) -> Result<DexFormat> {
        match self.keep.as_deref().zip(self.output.path()).filter(|(keep, output)| files::is_same(keep, output)) {
            None => Ok(self.output.format(self.format)?.unwrap_or(DexFormat::Table)),
            Some(_) if self.format.is_none_or(|format| format == DexFormat::Csv) => Ok(DexFormat::Csv),
            Some(_) => Err(Failure::usage("only CSV can replace the --keep file without loss; give -o another name")),
        }
    }
}
