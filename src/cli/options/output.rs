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

#[derive(clap::Args, Default)]
pub struct Output {
    /// Write to this file, whose extension picks the format, instead of standard output
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl Output {
    pub fn to(path: &Path) -> Self {
        Self { path: Some(path.into()) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|&path| path != "-")
    }

    /// The format that is `given`, or else the one that the extension names, if any.
    pub fn format<F: ValueEnum>(&self, given: Option<F>) -> Result<Option<F>> {
        let extension = self.path().map(files::extension).unwrap_or_default();
        let format = given.or_else(|| F::from_str(&extension, true).ok());
        if format.is_none() && ["csv", "json", "xlsx", "xls", "npz", "safetensors"].contains(&extension.as_str()) {
            let names =
                F::value_variants().iter().filter_map(|format| Some(format.to_possible_value()?.get_name().into()));
            let names = names.collect::<Vec<String>>().join(", ");
            let problem =
                format!("this command cannot write .{extension}; choose another file name or a --format: {names}");
            return Err(Failure::Usage(problem));
        }
        Ok(format)
    }

    /// Fails before long work rather than after it.
    pub fn check(&self) -> Result<()> {
        Ok(self.path().map_or(Ok(()), files::check_writable)?)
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
