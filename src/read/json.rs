//! JSON and JSON Lines: reads the collection that holds the names as a table.

use csv::StringRecord;
use indexmap::IndexSet;
use serde_json::value::RawValue;

use super::{
    Hints, Listing, columns,
    header::{self, Rank},
    json_collection::{self, Item},
    json_value::{flatten, is_array, members, scalar},
    line_at,
    table::{self, Source},
};
use crate::{Result, error::Fault, limits, listing::Entry};

/// The header over the keys of an object, when they are the names.
const KEYS_AS_NAMES: &str = "name (the keys)";
/// The header over the keys of an object otherwise.
const KEYS: &str = "key";

pub fn is_json(text: &str, extension: &str) -> bool {
    let text = text.trim_start();
    let first_member = text.get(1..).unwrap_or_default().trim_start();
    matches!(extension, "json" | "jsonl" | "ndjson")
        || (text.starts_with(['[', '{']) && first_member.starts_with(['"', '\'', '{', '[', '}']))
        || text.trim_end() == "[]"
}

pub fn read(text: &str, mut hints: Hints, listing: &mut Listing) -> Result<()> {
    if let Some((offset, fault)) = past_limit(text) {
        return Err(listing.error(line_at(text, offset), fault));
    }
    let values: serde_json::Result<Vec<&RawValue>> = serde_json::Deserializer::from_str(text).into_iter().collect();
    let values =
        values.map_err(|error| listing.error(error.line(), Fault::InvalidJson { detail: error.to_string() }))?;
    let items = match values[..] {
        [document] => json_collection::find(document, &mut hints).map_err(|fault| listing.error(1, fault))?,
        _ => json_collection::unkeyed(values),
    };
    let lines = LineCounter { text, offset: 0, line: 1 };
    if items.first().is_some_and(|item| item.key.is_none() && is_array(item.value)) {
        read_arrays(&items, lines, hints, listing)
    } else {
        read_records(&items, lines, hints, listing)
    }
}

/// Reads arrays as the rows of a table, which may have a header of its own.
fn read_arrays(items: &[Item], mut lines: LineCounter, hints: Hints, listing: &mut Listing) -> Result<()> {
    let mut items = items.iter();
    let next = |cells: &mut StringRecord| {
        cells.clear();
        let Some(item) = items.next() else { return Ok(None) };
        cells.extend(members(item.value).into_iter().map(scalar));
        Ok(Some(lines.advance_to(item.value)))
    };
    table::read(next, Source::Sheet, hints, listing)
}

/// Reads objects or bare values as a table with a column for each field.
fn read_records(items: &[Item], mut lines: LineCounter, mut hints: Hints, listing: &mut Listing) -> Result<()> {
    let mut fields = sample_fields(items);
    let mut key_field = KEYS;
    if let Some(first_key) = items.first().and_then(|item| item.key.as_deref()) {
        if first_key.contains(char::is_alphabetic) && !has_name_field(&fields, hints.language) {
            key_field = KEYS_AS_NAMES;
            hints.column = hints.column.or(Some(KEYS_AS_NAMES));
        }
        fields.insert(key_field.into());
    }
    // Facts are left out where unknown, so the sample may not show them.
    let [_text, _name, facts @ ..] = Entry::FIELDS;
    fields.extend(facts.map(String::from));

    let mut items = items.iter();
    let mut row = vec![String::new(); fields.len()];
    let mut header_is_due = true;
    let next = |cells: &mut StringRecord| {
        cells.clear();
        if header_is_due {
            header_is_due = false;
            cells.extend(fields.iter().map(|field| if field.is_empty() { "name" } else { field }));
            return Ok(Some(1));
        }
        let Some(item) = items.next() else { return Ok(None) };
        fill_row(&mut row, item, &fields, key_field);
        cells.extend(&row);
        Ok(Some(lines.advance_to(item.value)))
    };
    table::read(next, Source::Json, hints, listing)
}

/// The fields of the first items, in the order in which they appear.
fn sample_fields(items: &[Item]) -> IndexSet<String> {
    let mut fields = IndexSet::new();
    for item in items.iter().take(columns::SAMPLE_ROWS) {
        flatten(item.value, &mut |field, _| {
            fields.insert(field.to_owned());
        });
    }
    fields
}

fn has_name_field(fields: &IndexSet<String>, language: Option<&str>) -> bool {
    fields.iter().filter_map(|field| header::rank(field, language)).any(|rank| rank <= Rank::Language)
}

/// Overwrites `row`, which has a cell for each of the `fields`, with what `item` has for them.
fn fill_row(row: &mut [String], item: &Item, fields: &IndexSet<String>, key_field: &str) {
    row.iter_mut().for_each(String::clear);
    let mut set = |field: &str, text: String| {
        if let Some(column) = fields.get_index_of(field) {
            row[column] = text;
        }
    };
    if let Some(key) = &item.key {
        set(key_field, key.clone());
    }
    flatten(item.value, &mut set);
}

/// Finds the lines of values in one pass over the text.
struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl LineCounter<'_> {
    /// Moves forward, never back, to `value`, which is a slice of the text. Gives the line reached.
    fn advance_to(&mut self, value: &RawValue) -> usize {
        let offset = value.get().as_ptr() as usize - self.text.as_ptr() as usize;
        if offset > self.offset {
            self.line += line_at(&self.text[self.offset..], offset - self.offset) - 1;
            self.offset = offset;
        }
        self.line
    }
}

/// Where `text` passes a limit, and which. This takes no memory, as parsing it would.
fn past_limit(text: &str) -> Option<(usize, Fault)> {
    let mut depth = 0;
    let mut in_string = false;
    let mut escaped = false;
    // The members so far in each open array or object; outside them all, the lines.
    let mut members = [0; limits::NESTING + 2];
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'[' | b'{' => {
                depth += 1;
                members[depth] = 1;
            }
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => members[depth] += 1,
            b'\n' if depth == 0 => members[depth] += 1,
            _ => {}
        }
        if depth > limits::NESTING {
            return Some((offset, Fault::NestedTooDeep { limit: limits::NESTING }));
        }
        if members[depth] > limits::ENTRIES {
            return Some((offset, Fault::TooManyEntries { limit: limits::ENTRIES }));
        }
    }
    None
}
