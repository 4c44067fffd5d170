//! Where results go.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use clap::ValueEnum;
use pokecorpus::{
    Error, files,
    records::{Cell, Format, RecordWriter},
};
use tabwriter::TabWriter;

use crate::cli::{Failure, Result};

/// Extensions that promise a format. A file with any other may hold anything.
const FORMAT_EXTENSIONS: [&str; 27] = [
    "csv",
    "docx",
    "gif",
    "gz",
    "htm",
    "html",
    "jpeg",
    "jpg",
    "json",
    "jsonl",
    "ndjson",
    "npy",
    "npz",
    "ods",
    "parquet",
    "pbs",
    "pdf",
    "png",
    "safetensors",
    "svg",
    "tsv",
    "xls",
    "xlsx",
    "xml",
    "yaml",
    "yml",
    "zip",
];

/// The ways to name standard output.
const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

#[derive(clap::Args, Default)]
pub struct Output {
    /// Write to this file, whose extension picks the format, instead of standard output
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    path: Option<PathBuf>,
    #[command(flatten)]
    pub force: Force,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Force {
    /// Replace a file that would be refused, such as one of the inputs
    #[arg(long)]
    force: bool,
}

impl Output {
    pub fn to(path: &Path, force: Force) -> Self {
        Self { path: Some(path.into()), force }
    }

    /// None for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|&path| !STANDARD_OUTPUT.iter().any(|&name| path == name))
    }

    pub fn label(&self) -> String {
        self.path().map_or("standard output".into(), |path| path.display().to_string())
    }

    /// Whether both would write to one place.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self.path(), other.path()) {
            (Some(one), Some(other)) => files::is_same(one, other) && one != "/dev/null",
            (one, other) => one == other,
        }
    }

    fn extension(&self) -> String {
        self.path().map(files::extension).unwrap_or_default()
    }

    /// The format that is `given`, or else the one that the extension names, if any.
    pub fn format<F: ValueEnum>(&self, given: Option<F>) -> Result<Option<F>> {
        let extension = self.extension();
        let format = given.or_else(|| F::from_str(&extension, true).ok());
        if format.is_none() && FORMAT_EXTENSIONS.contains(&extension.as_str()) {
            let names =
                F::value_variants().iter().filter_map(|format| Some(format.to_possible_value()?.get_name().into()));
            let names = names.collect::<Vec<String>>().join(", ");
            let problem =
                format!("this command cannot write .{extension}; choose another file name or a --format: {names}");
            return Err(Failure::Usage(problem));
        }
        Ok(format)
    }

    /// For a result that has only one format, with these `extensions`: refuses the extension of any other.
    pub fn check_extension(&self, extensions: &[&str]) -> Result<()> {
        let given = self.extension();
        let promises_format = FORMAT_EXTENSIONS.contains(&given.as_str()) || given == "txt";
        if promises_format && !extensions.contains(&given.as_str()) {
            let (label, own) = (self.label(), extensions[0]);
            return Err(Failure::Usage(format!("{label} would hold {own}, not {given}; end its name with .{own}")));
        }
        Ok(())
    }

    /// Refuses to replace one of the command's `inputs`, or what cannot be written, before any work is done.
    pub fn check(&self, inputs: &[&Path]) -> Result<()> {
        let Some(path) = self.path() else { return Ok(()) };
        files::check_writable(path)?;
        if path.is_file() && inputs.iter().any(|input| files::is_same(input, path)) {
            return self.refuse_unless_forced("is an input of this command");
        }
        Ok(())
    }

    /// The same for a file that users go on to edit, so that any existing one may hold their work.
    pub fn check_new(&self) -> Result<()> {
        self.check(&[])?;
        let holds_something = |path: &Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if self.path().is_some_and(holds_something) { self.refuse_unless_forced("exists already") } else { Ok(()) }
    }

    pub fn refuse_unless_forced(&self, reason: &str) -> Result<()> {
        if self.force.force {
            return Ok(());
        }
        Err(Failure::Usage(format!("{} {reason}; write to another file, or replace it with --force", self.label())))
    }

    /// A file changes only if `fill` succeeds.
    pub fn write<T>(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
        if let Some(path) = self.path() {
            return Ok(files::replace(path, |out| fill(out))?);
        }
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let written = fill(&mut out).and_then(|value| out.flush().map(|()| value));
        Ok(written.map_err(Error::io("write", Path::new("standard output")))?)
    }
}

/// The formats of a table of figures.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum TableFormat {
    /// Aligned columns
    #[default]
    Table,
    /// Comma-separated, with a header
    Csv,
    /// Tab-separated, with a header
    Tsv,
    /// One JSON object a line
    #[value(alias = "ndjson")]
    Jsonl,
}

impl TableFormat {
    pub fn write<'a>(
        self,
        fields: &[&str],
        rows: impl Iterator<Item = Vec<Cell<'a>>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let fill = |format, out: &mut dyn Write| {
            let mut records = RecordWriter::new(format, fields, out)?;
            rows.into_iter().try_for_each(|cells| records.write(&cells))?;
            records.finish()
        };
        match self {
            Self::Table => aligned(out, |out| fill(Format::Txt, out)),
            Self::Csv => fill(Format::Csv, out),
            Self::Tsv => fill(Format::Tsv, out),
            Self::Jsonl => fill(Format::Jsonl, out),
        }
    }
}

/// Lines up the tab-separated columns that `fill` writes.
pub fn aligned<T>(out: &mut dyn Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let mut rows = Vec::new();
    let value = fill(&mut rows)?;
    let mut table = TabWriter::new(out);
    table.write_all(&rows)?;
    table.flush().map(|()| value)
}
