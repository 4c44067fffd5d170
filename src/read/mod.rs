//! A list as people keep it → its entries, not yet cleaned.

mod columns;
mod delimited;
mod grid;
pub(crate) mod header;
mod json;
mod listing;
mod pbs;
pub(crate) mod table;
mod text;
mod xlsx;

use std::{borrow::Cow, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

pub(crate) use grid::{Dialect, Grid};
pub use listing::{Listing, Spelling};

use crate::{Error, Result, files};

/// What helps to find the names in a file.
#[derive(Clone, Copy)]
pub struct Hints<'a> {
    /// The column or field to take, by header or by number from 1; `all` for every cell, `line` for whole lines.
    pub column: Option<&'a str>,
    /// The language to take where there is a name per language.
    pub language: Option<&'a str>,
    /// Recognises a species, which marks the name column of a table with no helpful header.
    pub is_species: &'a dyn Fn(&str) -> bool,
    /// Recognises a name such as `Nidoran`, which only the rest of its row can settle.
    pub needs_row: &'a dyn Fn(&str) -> bool,
}

/// Finds the entries in the `bytes` of the file at `path`. The content decides the format; the extension only breaks ties.
pub fn parse(bytes: &[u8], path: &Path, hints: Hints) -> Result<Listing> {
    let mut listing = Listing::new(files::label(path));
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
        } else if text.trim_start().starts_with('<')
            && ["<!doctype", "<html", "<?xml"].iter().any(|tag| starts_with(&text, tag))
        {
            return Err(Error::line(&listing.origin, 1, "is HTML or XML, not a list; save the names as text or CSV"));
        } else {
            delimited::read(&text, &extension, hints, &mut listing)?;
        }
    }
    if !listing.names().iter().any(|name| name.contains(char::is_alphabetic)) {
        return Err(Error::line(
            &listing.origin,
            1,
            "holds no names; give one name a line, or a table with a Name column",
        ));
    }
    Ok(listing)
}

fn starts_with(text: &str, tag: &str) -> bool {
    text.trim_start().get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag))
}

/// The encoding of a file without a byte-order mark. With one, decoding follows the mark instead.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // Mostly valid UTF-8 is UTF-8: read as anything else, one bad byte would garble every accent in silence.
    let sample = bytes.utf8_chunks().take(1000);
    let lead: isize = sample
        .map(|chunk| {
            isize::from(!chunk.valid().is_ascii()) * accents(chunk.valid()) - 2 * chunk.invalid().len() as isize
        })
        .sum();
    if lead >= 0 {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(100);
    detector.feed(&bytes[start..bytes.len().min(start + (1 << 20))], false);
    detector.guess(None, Utf8Detection::Deny)
}

fn accents(text: &str) -> isize {
    text.bytes().filter(|&byte| byte >= 0xc0).count() as isize
}

/// The text in `bytes`, or an error if they are not text.
fn decode<'a>(bytes: &'a [u8], origin: &str) -> Result<Cow<'a, str>> {
    let (text, encoding, damaged) = encoding_of(bytes).decode(bytes);
    let is_binary = |byte: u8| (byte < 9) | ((13 < byte) & (byte < 26));
    let binary =
        text.as_bytes().chunks(4096).position(|chunk| chunk.iter().fold(false, |any, &byte| any | is_binary(byte)));
    let (offset, problem) = match binary {
        Some(_) => {
            (text.bytes().position(is_binary), "is binary, not text; save it as UTF-8 text, CSV, JSON or xlsx".into())
        }
        None if damaged => (text.find('\u{fffd}'), format!("is not valid {}; save it again as UTF-8", encoding.name())),
        None => return Ok(text),
    };
    Err(Error::line(origin, line_at(&text, offset.unwrap_or_default()), problem))
}

fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count() + 1
}
