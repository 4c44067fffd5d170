//! JSON and JSON Lines, looked into a level at a time. Values stay slices of the text, which keeps memory low and their lines known.

use indexmap::IndexMap;
use serde_json::value::RawValue;

use crate::{Error, Result, error::Fault, limits, read::line_at};

/// Between the members of an array in one cell.
pub const MEMBER_SEPARATOR: &str = "\u{1f}";

pub type Object<'a> = IndexMap<String, &'a RawValue, foldhash::fast::RandomState>;

// Rules of thumb for how much of a record is worth flattening.
const FIELD_DEPTH: usize = 3;
const FIELDS_PER_OBJECT: usize = 500;

pub fn is_json(text: &str, extension: &str) -> bool {
    let text = text.trim_start();
    let first_member = text.get(1..).unwrap_or_default().trim_start();
    matches!(extension, "json" | "jsonl" | "ndjson")
        || (text.starts_with(['[', '{']) && first_member.starts_with(['"', '\'', '{', '[', '}']))
        || text.trim_end() == "[]"
}

/// Refuses what is past a limit or not JSON, without taking any memory for it.
pub fn check(text: &str, origin: &str) -> Result<()> {
    if let Some((offset, fault)) = past_limit(text) {
        return Err(Error::at_line(origin, line_at(text, offset), fault));
    }
    let invalid = |error: serde_json::Error| {
        Error::at_line(origin, error.line(), Fault::InvalidJson { detail: error.to_string() })
    };
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    values.try_for_each(|value| value.map(drop).map_err(invalid))
}

/// The document or, in JSON Lines, each line's. `text` has been checked.
pub fn documents(text: &str) -> Vec<&RawValue> {
    serde_json::Deserializer::from_str(text).into_iter().map_while(|value| value.ok()).collect()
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

pub fn is_array(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

/// Whether this is an array or an object.
pub fn is_nested(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{'])
}

pub fn as_object(value: &RawValue) -> Option<Object<'_>> {
    if !value.get().starts_with('{') {
        return None;
    }
    serde_json::from_str(value.get()).ok()
}

/// The members of an array; none for anything else.
pub fn members(value: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(value.get()).unwrap_or_default()
}

/// The text of a string or a number; empty for anything else.
pub fn scalar(value: &RawValue) -> String {
    match value.get().as_bytes()[0] {
        b'"' => serde_json::from_str(value.get()).unwrap_or_default(),
        b'-' | b'0'..=b'9' => value.get().into(),
        _ => String::new(),
    }
}

/// Calls `cell` with each field, such as `name.english`, and its text. A bare value is the field `""`.
pub fn flatten(value: &RawValue, cell: &mut dyn FnMut(&str, String)) {
    flatten_at("", value, 0, cell);
}

fn flatten_at(path: &str, value: &RawValue, depth: usize, cell: &mut dyn FnMut(&str, String)) {
    if let Some(object) = as_object(value) {
        if depth >= FIELD_DEPTH {
            return;
        }
        for (key, value) in object.into_iter().take(FIELDS_PER_OBJECT) {
            let path = if path.is_empty() { key } else { format!("{path}.{key}") };
            flatten_at(&path, value, depth + 1, cell);
        }
    } else if is_array(value) {
        let members = members(value);
        if path == "names" {
            for (language, name) in members.iter().copied().filter_map(translation) {
                cell(&format!("names.{language}"), name);
            }
        }
        // Of records within a record, such as `members: [{name: …}]`, only the names matter.
        let name_of = |member| as_object(member).and_then(|record| record.get("name").copied()).unwrap_or(member);
        let words: Vec<_> = members.into_iter().map(name_of).map(scalar).filter(|word| !word.is_empty()).collect();
        cell(path, words.join(MEMBER_SEPARATOR));
    } else {
        cell(path, scalar(value));
    }
}

/// The language and the name in PokéAPI's `{"language": {"name": "fr"}, "name": "…"}`. The language may be a bare code.
fn translation(value: &RawValue) -> Option<(String, String)> {
    let object = as_object(value)?;
    let language = *object.get("language")?;
    let name = *object.get("name")?;
    let linked_code = as_object(language).and_then(|link| link.get("name").copied());
    Some((scalar(linked_code.unwrap_or(language)), scalar(name)))
}
