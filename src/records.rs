//! Rows of results as CSV, JSON Lines or tab-separated text.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use crate::listing::Types;

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Plain text, with tabs between any columns
    Txt,
    /// Comma-separated, with a header
    Csv,
    /// Tab-separated, with a header
    Tsv,
    /// One JSON object a line
    #[cfg_attr(feature = "cli", value(alias = "ndjson"))]
    Jsonl,
}

/// One value of a row.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    /// Text, which a spreadsheet will never take for a formula.
    Text(&'a str),
    /// Types, such as `grass/poison`; an array in JSON.
    Types(&'a Types),
    /// Words, such as `bleat + battery`; an array in JSON.
    Words(&'a [String]),
    /// Items, such as `offensive, too-long`; an array in JSON.
    List(&'a [&'a str]),
    /// A whole number.
    Count(u64),
    /// A number, and how many decimals text shows. JSON has all of them, and `"inf"` or `"-inf"` for infinity.
    Number(f64, usize),
    /// Blank; `null` in JSON.
    Null,
    /// Blank; left out of JSON.
    Unknown,
}

impl<'a> Cell<'a> {
    pub(crate) fn count(count: u32) -> Self {
        Self::Count(count.into())
    }

    fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => escape_formula(text),
            Self::Types(types) => escape_formula(&types.to_string()).into_owned().into(),
            Self::Words(words) => escape_formula(&words.join(" + ")).into_owned().into(),
            Self::List(items) => escape_formula(&items.join(", ")).into_owned().into(),
            Self::Count(count) => count.to_string().into(),
            Self::Number(number, decimals) => format!("{number:.decimals$}").into(),
            Self::Null | Self::Unknown => "".into(),
        }
    }

    fn write_json(self, out: &mut dyn Write) -> serde_json::Result<()> {
        match self {
            Self::Text(text) => serde_json::to_writer(out, text),
            Self::Types(types) => serde_json::to_writer(out, &types.iter().collect::<Vec<_>>()),
            Self::Words(words) => serde_json::to_writer(out, words),
            Self::List(items) => serde_json::to_writer(out, items),
            Self::Count(count) => serde_json::to_writer(out, &count),
            Self::Number(number, _) if number.is_infinite() => serde_json::to_writer(out, &number.to_string()),
            Self::Number(number, _) => serde_json::to_writer(out, &number),
            Self::Null | Self::Unknown => serde_json::to_writer(out, &()),
        }
    }
}

fn could_be_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Puts an apostrophe before a cell that a spreadsheet would run.
pub(crate) fn escape_formula(cell: &str) -> Cow<'_, str> {
    if could_be_formula(cell) { format!("'{cell}").into() } else { cell.into() }
}

/// Undoes [`escape_formula`].
#[cfg(feature = "read")]
pub(crate) fn unescape_formula(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| could_be_formula(rest)).unwrap_or(cell)
}

/// Writes rows that all have the same fields.
pub struct RecordWriter<'a>(Sink<'a>);

enum Sink<'a> {
    Delimited(Box<csv::Writer<&'a mut dyn Write>>),
    Json { fields: &'a [&'a str], out: &'a mut dyn Write },
}

impl<'a> RecordWriter<'a> {
    /// Starts the output, with a header if the format has one.
    pub fn new(format: Format, fields: &'a [&'a str], out: &'a mut dyn Write) -> io::Result<Self> {
        let separator = match format {
            Format::Jsonl => return Ok(Self(Sink::Json { fields, out })),
            Format::Csv => b',',
            Format::Txt | Format::Tsv => b'\t',
        };
        let mut rows = csv::WriterBuilder::new().delimiter(separator).from_writer(out);
        rows.write_record(fields).map_err(io_error)?;
        Ok(Self(Sink::Delimited(Box::new(rows))))
    }

    /// Writes one row.
    pub fn write(&mut self, cells: &[Cell]) -> io::Result<()> {
        match &mut self.0 {
            Sink::Delimited(rows) => {
                cells.iter().try_for_each(|cell| rows.write_field(cell.text().as_bytes())).map_err(io_error)?;
                rows.write_record(None::<&[u8]>).map_err(io_error)
            }
            Sink::Json { fields, out } => {
                let known = fields.iter().zip(cells).filter(|(_, cell)| !matches!(cell, Cell::Unknown));
                for (index, (field, cell)) in known.enumerate() {
                    out.write_all(if index == 0 { b"{" } else { b"," })?;
                    Cell::Text(field).write_json(out)?;
                    out.write_all(b":")?;
                    cell.write_json(out)?;
                }
                out.write_all(b"}\n")
            }
        }
    }

    /// Flushes the last rows.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Sink::Delimited(mut rows) => rows.flush(),
            Sink::Json { out, .. } => out.flush(),
        }
    }
}

/// Keeps the kind of the error, so that a closed pipe is still known for one.
pub(crate) fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
