//! Looks into JSON a level at a time. Values stay slices of the text, which keeps memory low and their lines known.

use indexmap::IndexMap;
use serde_json::value::RawValue;

pub type Object<'a> = IndexMap<String, &'a RawValue, foldhash::fast::RandomState>;

// Rules of thumb for how much of a record is worth flattening.
const FIELD_DEPTH: usize = 3;
const FIELDS_PER_OBJECT: usize = 500;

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
        let words: Vec<_> = members.into_iter().map(scalar).filter(|word| !word.is_empty()).collect();
        cell(path, words.join("/"));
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
