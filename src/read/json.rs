//! JSON and JSON Lines: finds the collection that holds the names, and reads it as a table.

use csv::StringRecord;
use indexmap::{IndexMap, IndexSet};
use serde_json::value::RawValue;

use super::{
    Hints, Listing, columns,
    header::{self, Rank},
    line_at, table,
};
use crate::{Result, corpus, limits};

type Object<'a> = IndexMap<String, &'a RawValue, foldhash::fast::RandomState>;

/// A member of the collection, with its key if the collection is an object.
type Item<'a> = (Option<String>, &'a RawValue);

const WRAPPERS: [&str; 7] = ["results", "data", "items", "list", "entries", "rows", "records"];

pub fn is_json(text: &str, extension: &str) -> bool {
    let text = text.trim_start();
    let first_member = text.get(1..).unwrap_or_default().trim_start();
    matches!(extension, "json" | "jsonl" | "ndjson")
        || (text.starts_with(['[', '{']) && first_member.starts_with(['"', '\'', '{', '[', '}']))
        || text.trim_end() == "[]"
}

pub fn read(text: &str, hints: Hints, listing: &mut Listing) -> Result<()> {
    if let Some((offset, problem)) = past_limit(text) {
        return Err(listing.error(line_at(text, offset), problem));
    }
    let values: serde_json::Result<Vec<&RawValue>> = serde_json::Deserializer::from_str(text).into_iter().collect();
    let values = values.map_err(|error| listing.error(error.line(), format!("is not valid JSON: {error}")))?;
    let mut hints = hints;
    let items = match values[..] {
        [document] => collection(document, &mut hints).map_err(|problem| listing.error(1, problem))?,
        _ => values.into_iter().map(|value| (None, value)).collect(),
    };

    let mut fields = IndexSet::<String>::new();
    for (_, value) in items.iter().take(columns::SAMPLE_ROWS) {
        flatten("", value, 0, &mut |field, _| _ = fields.insert(field.to_owned()));
    }
    // Members that are arrays are the rows of a table, perhaps with a header of its own.
    let is_grid = items.first().is_some_and(|(key, value)| key.is_none() && value.get().starts_with('['));
    let is_name = |field: &String| header::rank(field, hints.language).is_some_and(|rank| rank <= Rank::Language);
    let keys_are_words =
        items.first().and_then(|item| item.0.as_deref()).is_some_and(|key| key.contains(char::is_alphabetic));
    let key_field = if keys_are_words && !fields.iter().any(is_name) { "name (the keys)" } else { "key" };
    if items.first().is_some_and(|item| item.0.is_some()) {
        fields.insert(key_field.into());
    }
    if key_field != "key" && hints.column.is_none() {
        hints.column = Some(key_field);
    }
    // Facts are left out where unknown, so the sample may not show them.
    fields.extend(corpus::FIELDS[2..].iter().map(|&field| field.into()));

    let mut items = items.iter();
    let mut row = vec![String::new(); fields.len()];
    let (mut line, mut counted, mut header_is_due) = (1, 0, !is_grid);
    let next = |cells: &mut StringRecord| {
        cells.clear();
        if std::mem::take(&mut header_is_due) {
            cells.extend(fields.iter().map(|field| if field.is_empty() { "name" } else { field }));
            return Ok(Some(1));
        }
        let Some((key, value)) = items.next() else { return Ok(None) };
        let offset = value.get().as_ptr() as usize - text.as_ptr() as usize;
        line += line_at(&text[counted.min(offset)..], offset.saturating_sub(counted)) - 1;
        counted = counted.max(offset);
        if is_grid {
            cells.extend(members(value).iter().map(|member| scalar(member)));
            return Ok(Some(line));
        }
        row.iter_mut().for_each(String::clear);
        let mut set = |field: &str, text: String| _ = fields.get_index_of(field).map(|column| row[column] = text);
        key.iter().for_each(|key| set(key_field, key.clone()));
        flatten("", value, 0, &mut set);
        cells.extend(&row);
        Ok(Some(line))
    };
    table::read(next, !is_grid, hints, listing)
}

/// Where `text` passes a limit, and which. This takes no memory, as parsing it would.
fn past_limit(text: &str) -> Option<(usize, String)> {
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    // The separators so far in each open array or object; outside them all, the lines.
    let mut members = [0; limits::NESTING + 2];
    let offset = text.bytes().position(|byte| {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'[' | b'{' => {
                depth += 1;
                members[depth] = 0;
            }
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => members[depth] += 1,
            b'\n' if depth == 0 => members[depth] += 1,
            _ => {}
        }
        depth > limits::NESTING || members[depth] > limits::ENTRIES
    })?;
    Some(match depth > limits::NESTING {
        true => (offset, format!("is nested deeper than the limit of {}", limits::NESTING)),
        false => (offset, format!("has more than the limit of {} entries; split it", limits::ENTRIES)),
    })
}

fn object(value: &RawValue) -> Option<Object<'_>> {
    value.get().starts_with('{').then(|| serde_json::from_str(value.get()).ok()).flatten()
}

fn members(value: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(value.get()).unwrap_or_default()
}

fn scalar(value: &RawValue) -> String {
    match value.get().as_bytes()[0] {
        b'"' => serde_json::from_str(value.get()).unwrap_or_default(),
        b'-' | b'0'..=b'9' => value.get().into(),
        _ => String::new(),
    }
}

/// Calls `cell` with each field, such as `name.english`, and its text.
fn flatten(path: &str, value: &RawValue, depth: usize, cell: &mut dyn FnMut(&str, String)) {
    if let Some(object) = object(value) {
        for (key, value) in object.into_iter().take(if depth < 3 { 500 } else { 0 }) {
            let path = if path.is_empty() { key } else { format!("{path}.{key}") };
            flatten(&path, value, depth + 1, cell);
        }
    } else if value.get().starts_with('[') {
        let members = members(value);
        // PokéAPI's way with a name per language: [{"language": {"name": "fr"}, "name": "…"}].
        for member in members.iter().take_while(|_| path == "names").filter_map(|member| object(member)) {
            if let (Some(&language), Some(name)) = (member.get("language"), member.get("name")) {
                let language = object(language).and_then(|link| link.get("name").copied()).unwrap_or(language);
                cell(&format!("names.{}", scalar(language)), scalar(name));
            }
        }
        let words: Vec<_> = members.into_iter().map(scalar).filter(|word| !word.is_empty()).collect();
        cell(path, words.join("/"));
    } else {
        cell(path, scalar(value));
    }
}

/// The members of the array or object that holds the names, however it is wrapped.
fn collection<'a>(value: &'a RawValue, hints: &mut Hints) -> Result<Vec<Item<'a>>, String> {
    let Some(object) = object(value) else {
        let members = if value.get().starts_with('[') { members(value) } else { vec![value] };
        return Ok(members.into_iter().map(|member| (None, member)).collect());
    };
    let is_nested = |value: &RawValue| value.get().starts_with(['[', '{']);
    let nested: Vec<_> =
        object.iter().filter(|(_, value)| is_nested(value)).map(|(key, value)| (key.as_str(), *value)).collect();
    let keyed = || Ok(object.iter().map(|(key, value)| (Some(key.clone()), *value)).collect());
    if let Some(&(_, chosen)) =
        nested.iter().find(|(key, _)| hints.column.is_some_and(|column| column.eq_ignore_ascii_case(key)))
    {
        hints.column = None;
        return collection(chosen, hints);
    }
    let sample = || object.keys().take(columns::SAMPLE_ROWS);
    if 2 * sample().filter(|key| (hints.is_species)(key) || key.parse::<u32>().is_ok()).count() > sample().len() {
        return keyed();
    }
    let rank = |key: &str| {
        let wrapper = WRAPPERS.contains(&key.to_lowercase().as_str()).then_some(Rank::Thing);
        header::rank(key, hints.language).or(wrapper).filter(|&rank| rank <= Rank::Thing)
    };
    let is_record =
        object.iter().any(|(key, value)| !is_nested(value) && rank(key).is_some_and(|rank| rank <= Rank::Name));
    let lists: Vec<_> =
        nested.iter().filter(|(key, value)| value.get().starts_with('[') && header::fact(key).is_none()).collect();
    let longest = lists.iter().take(columns::SAMPLE_ROWS).map(|(_, list)| members(list).len()).max().unwrap_or(0);
    let is_long = longest > object.len();
    let announced = nested.iter().filter_map(|&(key, value)| Some((rank(key)?, value))).min_by_key(|(rank, _)| *rank);
    // Words that never repeat may well be the names, and the keys only their groups.
    let are_word_lists = || {
        let words: Vec<_> =
            lists.iter().take(columns::SAMPLE_ROWS).flat_map(|(_, list)| members(list)).map(RawValue::get).collect();
        longest > 1
            && words.iter().all(|word| word.starts_with('"'))
            && words.iter().collect::<IndexSet<_>>().len() == words.len()
    };
    let has_rival =
        hints.language.is_none() && lists.iter().filter(|(key, _)| key.to_lowercase().ends_with("names")).count() > 1;
    match (announced, &lists[..]) {
        (Some((_, inner)), _) if object.len() < 50 && !has_rival && (!is_record || is_long) => collection(inner, hints),
        _ if is_record && !is_long && (object.contains_key("text") || lists.len() != 1) => Ok(vec![(None, value)]),
        (_, [(_, only)]) => collection(only, hints),
        (_, [])
            if nested.len() == 1
                && self::object(nested[0].1).is_some_and(|inner| inner.values().all(|value| is_nested(value))) =>
        {
            collection(nested[0].1, hints)
        }
        _ if hints.column == Some("all") => {
            hints.column = None;
            Ok(lists.iter().flat_map(|(_, list)| members(list)).map(|member| (None, member)).collect())
        }
        _ if hints.column == Some("keys") || (longest < object.len() && longest <= 4 && !are_word_lists()) => {
            hints.column = hints.column.filter(|&column| column != "keys");
            keyed()
        }
        _ => {
            let keys: Vec<_> = lists.iter().take(20).map(|(key, _)| format!("{key:?}")).collect();
            Err(format!(
                "the names could be in several arrays; give --column one of {}, or `all`, or `keys`",
                keys.join(", ")
            ))
        }
    }
}
