use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
};

use pokecorpus::{
    Generator, Request,
    generate::{Batch, Shortfall},
    progress::Progress,
    records::{Cell, Format, RecordWriter},
};

use crate::cli::{
    Ending, Flags, Result,
    options::{FilterOptions, GeneratorOptions, NamingOptions, Output, aligned},
    progress::{Bar, spinner},
};

/// From this many names on, writing them to a file or a pipe shows a progress bar.
const MANY: u64 = 200;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pokecorpus generate --theme \"a sleepy sheep that stores lightning\" --max-length 10"
)]
pub struct Generate {
    /// How many names
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10)]
    count: u64,
    /// The model's own draws: unfiltered, with copies and repeats
    #[arg(long, conflicts_with_all = ["min_distance", "avoid", "block"])]
    raw: bool,
    #[command(flatten)]
    output: Output,
    /// The format of the names (default: txt, with the parts of each pun beside it on a terminal)
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<NameFormat>,
    #[command(flatten)]
    naming: NamingOptions,
    #[command(flatten)]
    filters: FilterOptions,
    #[command(flatten)]
    generator: GeneratorOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum NameFormat {
    /// One name a line
    Txt,
    /// Names and their parts, in aligned columns
    Table,
    /// Comma-separated, with a header
    Csv,
    /// Tab-separated, with a header
    Tsv,
    /// One JSON object a line
    #[value(alias = "ndjson")]
    Jsonl,
}

impl Generate {
    pub(in crate::cli) fn run(self) -> Result<Ending> {
        let format = self.output.format(self.format)?;
        self.output.check(&[self.generator.inputs(), self.filters.inputs()].concat())?;
        let filters = self.filters.load(&self.generator.model.corpus)?;
        let request = self.naming.request(self.count).raw(self.raw);
        let generator = self.generator.load(&request, filters, None)?;

        let is_on_terminal = self.output.path().is_none() && io::stdout().is_terminal();
        let has_bar = self.count >= MANY && !is_on_terminal && io::stderr().is_terminal();
        let names = Stream { generator: &generator, request: &request, bar: has_bar.then(|| Bar::new("generating")) };
        let shortfall = self.output.write(|out| match format {
            None if is_on_terminal => names.each_batch(|batch| write_annotated(batch, out)),
            None | Some(NameFormat::Txt) => names.each_batch(|batch| out.write_all(batch.lines.as_bytes())),
            Some(NameFormat::Table) => aligned(out, |out| names.write_records(Format::Txt, out)),
            Some(NameFormat::Csv) => names.write_records(Format::Csv, out),
            Some(NameFormat::Tsv) => names.write_records(Format::Tsv, out),
            Some(NameFormat::Jsonl) => names.write_records(Format::Jsonl, out),
        })?;
        Ok(shortfall.map_or(Ending::Done, |shortfall| Ending::Short(shortfall.worded(&Flags))))
    }
}

/// The names of a request, not yet drawn.
struct Stream<'a> {
    generator: &'a Generator,
    request: &'a Request,
    bar: Option<Bar>,
}

impl Stream<'_> {
    /// Stops at the first batch that cannot be written.
    fn each_batch(self, mut write: impl FnMut(Batch) -> io::Result<()>) -> io::Result<Option<Shortfall>> {
        let mut written = Ok(());
        let mut done = 0;
        // A long list or a hard request can take seconds to give its first name.
        let mut waiting = Some(spinner("preparing"));
        let shortfall = self.generator.stream_batches(self.request, &mut |batch| {
            drop(waiting.take());
            if let Some(bar) = &self.bar {
                done += memchr::memchr_iter(b'\n', batch.lines.as_bytes()).count();
                bar.step(done, self.request.count as usize);
            }
            written = write(batch);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written.map(|()| shortfall)
    }

    fn write_records(self, format: Format, out: &mut dyn Write) -> io::Result<Option<Shortfall>> {
        let mut rows = RecordWriter::new(format, &["name", "parts"], out)?;
        let shortfall = self.each_batch(|batch| {
            batch.lines.lines().try_for_each(|name| rows.write(&[Cell::Text(name), Cell::Words(batch.parts)]))
        })?;
        rows.finish().map(|()| shortfall)
    }
}

/// For a reader: a pun with its parts beside it, in a column that suits the species' twelve letters.
fn write_annotated(batch: Batch, out: &mut dyn Write) -> io::Result<()> {
    if batch.parts.is_empty() {
        return out.write_all(batch.lines.as_bytes());
    }
    writeln!(out, "{:12}  {}", batch.lines.trim_end(), batch.parts.join(" + "))
}
