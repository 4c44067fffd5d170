mod files;

use std::path::{Path, PathBuf};

use files::Original;
use pokecorpus::{
    dex::{self, Game, Outline, Sheet},
    error,
    files::{check_writable, is_same},
    records::Format,
};

use crate::cli::{
    Ending, Failure, Result,
    options::{CorpusOptions, FilterOptions, GeneratorOptions, NamingOptions, Output, aligned},
    progress::Bar,
};

const USUAL_NAMES: u64 = 150;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus dex --keep ideas.csv --stages 3 -o ideas.csv")]
pub struct Dex {
    /// How many names in all (default: 150, or as many as --keep has)
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,
    /// The length of every line (default: 1 to 3, as in the real dex)
    #[arg(long, value_name = "N")]
    stages: Option<usize>,
    /// Revise this CSV or TSV file: its cells stay, and blank names are made from its `concept` column and types
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// The format of the dex (default: table, or pbs for pokemon.txt and pokemon_*.txt)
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
    /// Species for Pokémon Essentials v21, merged into the file if it exists
    Pbs,
}

impl Dex {
    pub(in crate::cli) fn run(self) -> Result<Ending> {
        let format = self.format()?;
        let is_revision = self.revised_file().is_some();
        let (game, game_file) = match format {
            DexFormat::Pbs => files::open_game(&self.output)?,
            _ if is_revision => self.output.check(&[]).map(|()| Default::default())?,
            _ => self.output.check_new().map(|()| Default::default())?,
        };
        let kept = self.keep.as_deref().map(Original::read).transpose()?;
        let mut keep = kept
            .as_ref()
            .map(|kept| {
                Sheet::parse_as(&kept.bytes, self.generator.model.corpus.encoding.as_deref(), &error::label(&kept.path))
            })
            .transpose()?;
        if let Some(sheet) = keep.as_mut().filter(|_| format == DexFormat::Pbs) {
            game.inform(sheet);
        }

        let request = self.naming.request(self.count.unwrap_or(if keep.is_some() { 0 } else { USUAL_NAMES }));
        self.generator.model.choice()?;
        let corpus = self.generator.model.corpus.load()?;
        let (filters, taken) = self.filters.load_with_ids(&self.generator.model.corpus)?;
        let generator = self.generator.load(&request, filters.avoid(game.names().iter()), Some(&corpus))?;
        let outline = Outline { stages: self.stages, keep };
        let mut dex = dex::Dex::new(&generator, &corpus, &request, outline, &Bar::started("naming"))?;
        if self.output.path().is_some() {
            dex.suit_spreadsheets();
        }

        match (format, &kept) {
            (_, Some(kept)) if is_revision => kept.replace_with_sheet(&dex)?,
            (DexFormat::Table, _) => self.output.write(|out| aligned(out, |out| dex.write(Format::Txt, out)))?,
            (DexFormat::Csv, _) => self.output.write(|out| dex.write(Format::Csv, out))?,
            (DexFormat::Tsv, _) => self.output.write(|out| dex.write(Format::Tsv, out))?,
            (DexFormat::Jsonl, _) => self.output.write(|out| dex.write(Format::Jsonl, out))?,
            (DexFormat::Pbs, _) => {
                let pokedex = CorpusOptions::pokedex_for_lists()?;
                let game = game.avoiding(pokedex.species.iter().map(|species| &*species.name).chain(taken.iter()));
                export(&mut dex, &game, game_file, kept.as_ref(), &self.output)?;
            }
        }
        report(&dex, self.keep.is_some() || self.output.path().is_some());
        Ok(match dex.missing {
            0 => Ending::Done,
            missing => Ending::Short(format!(
                "{missing} names could not be found that differ enough from the rest; loosen the constraints, or use a larger corpus"
            )),
        })
    }

    /// The `--keep` file, if the result is to replace it.
    fn revised_file(&self) -> Option<&Path> {
        self.output.path().filter(|output| self.keep.as_deref().is_some_and(|keep| is_same(keep, output)))
    }

    /// A file that is written back stays a spreadsheet, since no other format holds all of it.
    fn format(&self) -> Result<DexFormat> {
        match (self.revised_file(), self.format) {
            (None, None) if self.output.path().is_some_and(Game::reads_species_from) => Ok(DexFormat::Pbs),
            (None, _) => Ok(self.output.format(self.format)?.unwrap_or(DexFormat::Table)),
            (Some(_), None | Some(DexFormat::Csv | DexFormat::Tsv)) => Ok(DexFormat::Csv),
            (Some(_), _) => {
                Err(Failure::usage("only CSV or TSV can replace the --keep file without loss; give -o another name"))
            }
        }
    }
}

/// Writes the species. An export to a file also notes its IDs, and any new names, in the `kept` sheet.
fn export(
    dex: &mut dex::Dex,
    game: &Game,
    game_file: Option<Original>,
    kept: Option<&Original>,
    output: &Output,
) -> Result<()> {
    let export = dex.export_and_keep_ids(game);
    if let Some(kept) = kept.filter(|_| output.path().is_some()) {
        if kept.path.is_file() && check_writable(&kept.path).is_ok() {
            kept.replace_with_sheet(dex)?;
        } else {
            say!("{} cannot be written, so it does not keep the IDs that a rename needs", error::label(&kept.path));
        }
    }

    match game_file {
        Some(original) => original.replace(export.text.as_bytes())?,
        None => output.write(|out| out.write_all(export.text.as_bytes()))?,
    }
    if let Some(path) = output.path() {
        say!("{}: {} species added", path.display(), export.added);
        if !Game::reads_species_from(path) {
            say!("Essentials reads species only from PBS/pokemon.txt and PBS/pokemon_*.txt; give the file such a name");
        }
    }
    Ok(())
}

fn report(dex: &dex::Dex, has_summary: bool) {
    if has_summary {
        let names = dex.members().filter(|member| !member.name.is_empty()).count();
        say!("{names} names, {} of them new", dex.invented);
    }
    if dex.mended > 0 {
        say!("{} evolves_from cells named a row that was refilled, and now have its new name", dex.mended);
    }
    if !dex.unknown_words.is_empty() {
        say!(
            "not in the lexicon, and used as they are: {}; --lexicon FILE can give them roots",
            dex.unknown_words.join(", ")
        );
    }
    for remark in &dex.remarks {
        say!("{remark}");
    }
}
