//! How a table was saved, so that it can be written back with every untouched cell byte for byte.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use csv::StringRecord;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Error, error::Fault};

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub separator: u8,
    pub line_end: &'static str,
    pub encoding: &'static Encoding,
    /// Whether it begins with a byte-order mark.
    pub is_marked: bool,
    /// Whether it gets one if it has a letter beyond ASCII, without which Excel would misread that.
    pub may_gain_mark: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { separator: b',', line_end: "\n", encoding: UTF_8, is_marked: false, may_gain_mark: false }
    }
}

/// A row as it stood in the file. A new row has the default.
#[derive(Clone, Debug, Default)]
pub struct SavedRow {
    pub blank_lines_above: usize,
    pub cells: StringRecord,
    /// Without its line end.
    pub text: String,
}

impl SavedRow {
    /// The text of each cell, with any quotation marks.
    fn spellings(&self, separator: char) -> impl Iterator<Item = &str> {
        let mut is_inside_quotes = false;
        // A quotation mark counts only at the start of a cell, or right after one that closed.
        let mut can_open = true;
        self.text.split(move |letter| {
            let is_quote = letter == '"' && (can_open || is_inside_quotes);
            is_inside_quotes ^= is_quote;
            let is_separator = letter == separator && !is_inside_quotes;
            can_open = is_quote || is_separator;
            is_separator
        })
    }
}

impl Dialect {
    /// Writes each row's cells with `separator` between them.
    pub fn write<'a>(
        self,
        rows: impl Iterator<Item = (&'a [String], &'a SavedRow)>,
        separator: u8,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut text = String::new();
        for (cells, saved) in rows {
            text += &self.line_end.repeat(saved.blank_lines_above);
            let mut spellings = saved.spellings(self.separator.into());
            for (column, cell) in cells.iter().enumerate() {
                if column > 0 {
                    text.push(separator.into());
                }
                let is_untouched = separator == self.separator && saved.cells.get(column) == Some(cell);
                match spellings.next().filter(|_| is_untouched) {
                    Some(spelling) => text += spelling,
                    None => text += &quoted_if_needed(cell, separator.into()),
                }
            }
            text += self.line_end;
        }
        if self.is_marked || (self.may_gain_mark && !text.is_ascii()) {
            text.insert(0, '\u{feff}');
        }
        let unencodable = || Error::in_file("the sheet", Fault::Unencodable { encoding: self.encoding.name() });
        out.write_all(&self.encode(&text).ok_or_else(unencodable)?)
    }

    /// None if the encoding lacks one of the letters.
    pub fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        // encoding_rs reads UTF-16 and does not write it.
        if self.encoding == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, has_gaps) = self.encoding.encode(text);
        (!has_gaps).then_some(bytes)
    }
}

fn quoted_if_needed(cell: &str, separator: char) -> Cow<'_, str> {
    if cell.contains([separator, '"', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\"")).into()
    } else {
        cell.into()
    }
}
