//! Reads the collection that holds the names in a tree as a table.

use csv::StringRecord;
use indexmap::IndexSet;
use serde_json::value::RawValue;

use super::{
    Choice,
    collection::{self, Item},
    header::{self, Rank},
    table::{self, Source},
};
use crate::{
    Result,
    listing::{Entry, Listing},
    read::{
        Hints, line_at, looks,
        parse::{
            SAMPLE_ROWS,
            json::{self, flatten, is_array, members, scalar},
        },
    },
};

/// The header over the keys of an object, when they are the names.
const KEYS_AS_NAMES: &str = "name (the keys)";
/// The header over the keys of an object otherwise.
const KEYS: &str = "key";

/// `text` is valid JSON.
pub fn read(text: &str, mut hints: Hints, listing: &mut Listing) -> Result<Choice> {
    let documents = json::documents(text);
    let items = match documents[..] {
        [document] => collection::find(document, &mut hints).map_err(|fault| listing.error(1, fault))?,
        _ => collection::unkeyed(documents),
    };
    let lines = LineCounter { text, offset: 0, line: 1 };
    if items.first().is_some_and(|item| item.key.is_none() && is_array(item.value)) {
        read_arrays(&items, lines, hints, listing)
    } else {
        read_records(&items, lines, hints, listing)
    }
}

/// Reads arrays as the rows of a table, which may have a header of its own.
fn read_arrays(items: &[Item], mut lines: LineCounter, hints: Hints, listing: &mut Listing) -> Result<Choice> {
    let mut items = items.iter();
    let next = |cells: &mut StringRecord| {
        cells.clear();
        let Some(item) = items.next() else { return Ok(None) };
        cells.extend(members(item.value).into_iter().map(scalar));
        Ok(Some(lines.advance_to(item.value)))
    };
    table::read(Box::new(next), Source::Sheet, hints, listing)
}

/// Reads objects or bare values as a table with a column for each field.
fn read_records(items: &[Item], mut lines: LineCounter, mut hints: Hints, listing: &mut Listing) -> Result<Choice> {
    let mut fields = sample_fields(items);
    let mut key_field = KEYS;
    if let Some(first_key) = items.first().and_then(|item| item.key.as_deref()) {
        if first_key.contains(char::is_alphabetic)
            && !has_name_field(&fields, hints.language)
            && !are_values_names(items)
        {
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
    table::read(Box::new(next), Source::Json, hints, listing)
}

/// The fields of the first items, in the order in which they appear.
fn sample_fields(items: &[Item]) -> IndexSet<String> {
    let mut fields = IndexSet::new();
    for item in items.iter().take(SAMPLE_ROWS) {
        flatten(item.value, &mut |field, _| {
            fields.insert(field.to_owned());
        });
    }
    fields
}

fn has_name_field(fields: &IndexSet<String>, language: Option<&str>) -> bool {
    fields.iter().filter_map(|field| header::rank(field, language)).any(|rank| rank <= Rank::Language)
}

/// As in `{"elf_1": "Aelar"}`, where the keys are only IDs.
fn are_values_names(items: &[Item]) -> bool {
    let is_id = |key: &str| key.contains(|letter: char| letter.is_ascii_digit());
    items
        .iter()
        .take(SAMPLE_ROWS)
        .all(|item| item.key.as_deref().is_some_and(is_id) && looks::is_name(&scalar(item.value)))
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

#[cfg(test)]
mod tests {
    use crate::read::names_in;

    #[test]
    fn names_are_found_wherever_a_tree_has_them() {
        for text in [
            r#"[{"name": ["Zor", "Quil"]}, {"name": ["Vex"]}]"#,
            r#"{"clans": [{"clan": "North", "members": ["Zor", "Quil"]}, {"clan": "South", "members": ["Vex"]}]}"#,
            r#"[{"title": "Earl", "who": {"name": "Zor"}}, {"title": "Earl", "who": {"name": "Quil"}}, {"title": "Earl", "who": {"name": "Vex"}}]"#,
            r#"{"source": ["A book"], "towns": [{"town": "Zor"}, {"town": "Quil"}, {"town": "Vex"}]}"#,
            r#"{"en": {"game": {"heroes": ["Zor", "Quil", "Vex"], "formats": ["{{a}} {{b}}"]}}}"#,
        ] {
            assert_eq!(names_in("a.json", text), "Zor|Quil|Vex", "{text}");
        }
    }
}
