//! A list as people keep it → its entries, not yet cleaned.

mod aligned;
mod columns;
mod delimited;
#[cfg(feature = "dex")]
mod dialect;
#[cfg(feature = "dex")]
mod grid;
mod header;
mod json;
mod json_collection;
mod json_value;
mod pbs;
mod table;
mod text;
mod xlsx;

use std::{borrow::Cow, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

#[cfg(feature = "dex")]
pub(crate) use self::{
    dialect::{Dialect, SavedRow},
    grid::Grid,
    header::{Fact, fact as header_fact, words as header_words},
};

use crate::{
    Error, Result,
    error::{self, Fault},
    files,
    listing::Listing,
};

// Rules of thumb for how much of a file a guess at its encoding rests on.
/// How many stretches of valid UTF-8, each up to an invalid sequence, are weighed.
const UTF8_CHUNKS: usize = 1000;
/// How many bytes the detector sees in all, and how many of them before the first that is not ASCII.
const DETECTOR_BYTES: usize = 1 << 20;
const DETECTOR_LEAD_IN: usize = 100;

/// What a list is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Names to learn from, where a stray entry does harm.
    Learn,
    /// Names to stay away from, where a missed one does: every sheet of a workbook counts.
    Avoid,
    /// Words to block. The same, and in a plain list no word is taken for a header.
    Block,
}

/// What helps to find the names in a file.
#[derive(Clone, Copy)]
pub struct Hints<'a> {
    pub purpose: Purpose,
    /// The column or field to take, by header or by number from 1; `all` for every cell, `line` for whole lines.
    pub column: Option<&'a str>,
    /// The language to take where there is a name per language.
    pub language: Option<&'a str>,
    /// Recognises a species, which marks the name column of a table with no helpful header.
    pub is_species: &'a dyn Fn(&str) -> bool,
    /// Recognises a name such as `Nidoran`, which only the rest of its row can settle.
    pub needs_row: &'a dyn Fn(&str) -> bool,
}

/// The text of the file at `path`, or of standard input for `-`, in any encoding that a list may have.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&files::read(path)?, &error::label(path))?.into_owned())
}

/// Finds the entries in the `bytes` of the file at `path`. The content decides the format; the extension only breaks ties.
pub fn parse(bytes: &[u8], path: &Path, hints: Hints) -> Result<Listing> {
    let mut listing = Listing::new(error::label(path));
    if xlsx::is_workbook(bytes) {
        xlsx::read(bytes, hints, &mut listing)?;
    } else {
        let text = decode(bytes, &listing.origin)?;
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
        let extension = files::extension(path);
        if pbs::is_pbs(&text) {
            pbs::read(&text, hints, &mut listing)?;
        } else if json::is_json(&text, &extension) {
            json::read(&text, hints, &mut listing)?;
        } else if is_markup(&text) {
            return Err(listing.error(1, Fault::Markup));
        } else if aligned::is_aligned(&text) {
            aligned::read(&text, hints, &mut listing)?;
        } else {
            delimited::read(&text, &extension, hints, &mut listing)?;
        }
    }
    if !listing.names().iter().any(|name| name.contains(char::is_alphabetic)) {
        return Err(listing.error(1, Fault::NoNames));
    }
    Ok(listing)
}

/// Whether the text opens as HTML or XML does.
fn is_markup(text: &str) -> bool {
    let text = text.trim_start();
    let opens_with = |tag: &str| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    ["<!doctype", "<html", "<?xml"].into_iter().any(opens_with)
}

/// The encoding of a file without a byte-order mark. With one, decoding follows the mark instead.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // Mostly valid UTF-8 is UTF-8: read as anything else, one bad byte would garble every accent in silence.
    if is_mostly_utf8(bytes) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(DETECTOR_LEAD_IN);
    let end = bytes.len().min(start + DETECTOR_BYTES);
    detector.feed(&bytes[start..end], false);
    detector.guess(None, Utf8Detection::Deny)
}

/// Whether there are at least two valid characters beyond ASCII for each invalid byte.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let opens_character = |byte: u8| byte >= 0xc0;
    let mut valid = 0;
    let mut invalid = 0;
    for chunk in bytes.utf8_chunks().take(UTF8_CHUNKS) {
        if !chunk.valid().is_ascii() {
            valid += chunk.valid().bytes().filter(|&byte| opens_character(byte)).count();
        }
        invalid += chunk.invalid().len();
    }
    valid >= 2 * invalid
}

/// The text in `bytes`, or an error if they are not text.
fn decode<'a>(bytes: &'a [u8], origin: &str) -> Result<Cow<'a, str>> {
    let (text, encoding, damaged) = encoding_of(bytes).decode(bytes);
    let (offset, fault) = if let Some(offset) = first_binary_byte(&text) {
        (offset, Fault::Binary)
    } else if damaged {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        (offset, Fault::InvalidEncoding { encoding: encoding.name() })
    } else {
        return Ok(text);
    };
    Err(Error::at_line(origin, line_at(&text, offset), fault))
}

/// The offset of the first control character that text does not have.
fn first_binary_byte(text: &str) -> Option<usize> {
    // Text may have tab to carriage return, and the controls from 0x1a (DOS's end of file) up.
    let is_binary = |byte: u8| (byte < b'\t') | ((b'\r' < byte) & (byte < 0x1a));
    // With no branch inside a chunk, the compiler can test many bytes at once.
    let has_binary = |chunk: &[u8]| chunk.iter().fold(false, |any, &byte| any | is_binary(byte));
    if !text.as_bytes().chunks(4096).any(has_binary) {
        return None;
    }
    text.bytes().position(is_binary)
}

/// The line, from 1, of the byte at `offset`.
fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count() + 1
}
