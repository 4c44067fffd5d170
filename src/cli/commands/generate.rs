use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
};

use pokecorpus::{
    Generator, Request,
    generate::Shortfall,
    progress::Progress,
    records::{Cell, Format, RecordWriter},
};

use crate::cli::{
    Ending, Flags, Result,
    options::{FilterOptions, ModelOptions, NamingOptions, Output},
    progress::Bar,
};

/// From this many names on, writing them to a file or a pipe shows a progress bar.
const MANY: u64 = 20_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus generate -n 20 --element fire --ends-with saur --max-length 10")]
pub struct Generate {
    /// How many names
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10)]
    count: u64,
    /// The model's own draws: unfiltered, with copies and repeats
    #[arg(long, conflicts_with_all = ["min_distance", "avoid", "block"])]
    raw: bool,
    #[command(flatten)]
    output: Output,
    /// The format of the names (default: txt)
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    naming: NamingOptions,
    #[command(flatten)]
    filters: FilterOptions,
    #[command(flatten)]
    model: ModelOptions,
}

impl Generate {
    pub(in crate::cli) fn run(self) -> Result<Ending> {
        let format = self.output.format(self.format)?.unwrap_or(Format::Txt);
        self.output.check()?;
        let filters = self.filters.load()?;
        let request = self.naming.request(self.count).raw(self.raw);
        let generator = Generator::new(self.model.load()?, filters);
        let is_unseen = self.output.path().is_some() || !io::stdout().is_terminal();
        let bar = (self.count >= MANY && is_unseen && io::stderr().is_terminal()).then(|| Bar::new("generating"));
        let shortfall = self.output.write(|out| write(&generator, &request, format, bar, out))?;
        Ok(shortfall.map_or(Ending::Done, |shortfall| Ending::Short(shortfall.worded(&Flags))))
    }
}

fn write(
    generator: &Generator,
    request: &Request,
    format: Format,
    bar: Option<Bar>,
    out: &mut dyn Write,
) -> io::Result<Option<Shortfall>> {
    let stream = |put: &mut dyn FnMut(&str) -> io::Result<()>| {
        let mut written = Ok(());
        let mut done = 0;
        let shortfall = generator.stream(request, &mut |lines| {
            if let Some(bar) = &bar {
                done += memchr::memchr_iter(b'\n', lines.as_bytes()).count();
                bar.step(done, request.count as usize);
            }
            written = put(lines);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written.map(|()| shortfall)
    };
    if format == Format::Txt {
        return stream(&mut |lines| out.write_all(lines.as_bytes()));
    }
    let mut rows = RecordWriter::new(format, &["name"], out)?;
    let shortfall = stream(&mut |lines| lines.lines().try_for_each(|name| rows.write(&[Cell::Text(name)])))?;
    rows.finish().map(|()| shortfall)
}
