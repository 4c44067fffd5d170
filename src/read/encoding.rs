//! Bytes → text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::line_at;
use crate::{Error, Names, Result, error::Fault, listing::Guess};

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    is_guess: bool,
}

impl Decoded<'_> {
    /// The guess, if there was one and it touched any of `names`.
    pub fn guess(&self, names: &Names) -> Option<Guess> {
        let example = self.is_guess.then(|| names.iter().find(|name| !name.is_ascii()))??;
        Some(Guess { encoding: self.encoding.name(), example: example.into() })
    }
}

/// The text in `bytes`, or an error if they are not text. A byte-order mark settles the encoding; next comes `label`.
pub fn decode<'a>(bytes: &'a [u8], label: Option<&str>, origin: &str) -> Result<Decoded<'a>> {
    let unknown = |given: &str| Error::UnknownEncoding { given: given.into() };
    let given = label.map(|label| by_label(label).ok_or_else(|| unknown(label))).transpose()?;
    let known = Encoding::for_bom(bytes)
        .map(|(marked, _)| marked)
        .or(given)
        .or_else(|| str::from_utf8(bytes).ok().map(|_| UTF_8));
    let (text, encoding, is_damaged) = known.unwrap_or_else(|| detect(bytes)).decode(bytes);

    if let Some(offset) = first_binary_byte(&text) {
        return Err(Error::at_line(origin, line_at(&text, offset), Fault::Binary));
    }
    if is_damaged {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        return Err(Error::at_line(
            origin,
            line_at(&text, offset),
            Fault::InvalidEncoding { encoding: encoding.name() },
        ));
    }
    Ok(Decoded { text, encoding, is_guess: known.is_none() })
}

/// Python writes `latin-1` for the web's `latin1`.
fn by_label(label: &str) -> Option<&'static Encoding> {
    [label, &label.replace(['-', '_'], "")]
        .into_iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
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
