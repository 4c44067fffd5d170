//! Finds the array or object that holds the names in a JSON document, however it is wrapped.

use indexmap::IndexSet;
use serde_json::value::RawValue;

use super::{
    columns::MOST_SUGGESTIONS,
    header::{self, Rank},
};
use crate::{
    error::Fault,
    read::{
        Hints, looks,
        parse::{
            SAMPLE_ROWS,
            json::{Object, as_object, is_array, is_nested, members, scalar},
        },
    },
};

/// Keys whose values are about the file itself.
const ABOUT_THE_FILE: [&str; 10] =
    ["author", "authors", "credits", "license", "meta", "metadata", "notes", "references", "source", "sources"];
/// The usual keys for the payload of an API's answer.
const WRAPPERS: [&str; 7] = ["results", "data", "items", "list", "entries", "rows", "records"];
/// An object with this many keys is a collection itself, even if one of them is `data`. A rule of thumb.
const MANY_KEYS: usize = 50;
/// Arrays no longer than this may be facts about their keys, such as types. A rule of thumb.
const SHORT_LIST: usize = 4;

/// A member of the collection.
pub struct Item<'a> {
    /// None unless the collection is an object.
    pub key: Option<String>,
    pub value: &'a RawValue,
}

/// A member of an object.
#[derive(Clone, Copy)]
struct Field<'key, 'a> {
    key: &'key str,
    value: &'a RawValue,
}

/// The members of the collection in `value`. Clears `hints.column` if it served to choose the collection.
pub fn find<'a>(value: &'a RawValue, hints: &mut Hints) -> Result<Vec<Item<'a>>, Fault> {
    let Some(object) = as_object(value) else {
        return Ok(if is_array(value) { unkeyed(members(value)) } else { unkeyed([value]) });
    };
    let fields = object.iter().map(|(key, &value)| Field { key, value });
    let nested: Vec<_> = fields.filter(|field| is_nested(field.value)).collect();

    // The user named the key.
    if let Some(asked) = hints.column
        && let Some(field) = nested.iter().find(|field| field.key.eq_ignore_ascii_case(asked))
    {
        hints.column = None;
        return find(field.value, hints);
    }
    // {"bulbasaur": …, "ivysaur": …} or {"1": …, "2": …}
    if is_keyed_by_species(&object, *hints) {
        return Ok(keyed(&object));
    }

    let nested: Vec<_> = nested.into_iter().filter(|field| !is_beside_the_point(field)).collect();
    // An array under a key such as `types` holds facts, never names.
    let could_hold_names = |field: &Field| is_array(field.value) && header::fact(field.key).is_none();
    let lists: Vec<_> = nested.iter().copied().filter(could_hold_names).collect();
    let longest = lists.iter().take(SAMPLE_ROWS).map(|list| members(list.value).len()).max().unwrap_or(0);
    // Beside a long list, a `name` is only the title of that list.
    let is_record = has_own_name(&object, hints.language) && longest <= object.len();

    // {"count": 151, "results": […]}
    if !is_record
        && object.len() < MANY_KEYS
        && !has_rival_lists(&lists, hints.language)
        && let Some(inner) = announced(&nested, hints.language)
    {
        return find(inner, hints);
    }
    // {"name": "Mew", …}, such as JSON Lines of one line.
    if is_record && (object.contains_key("text") || lists.len() != 1) {
        return Ok(unkeyed([value]));
    }
    // {"anything": […]}
    if let [only] = lists[..] {
        return find(only.value, hints);
    }
    // {"anything": {"a": {…}, "b": {…}}}
    if let [only] = nested[..]
        && as_object(only.value).is_some_and(|inner| object.len() == 1 || inner.values().copied().all(is_nested))
    {
        return find(only.value, hints);
    }

    // What is left is keys with a list each, or with none: the names are either in the lists or the keys.
    if hints.column == Some("all") {
        hints.column = None;
        return Ok(unkeyed(lists.iter().flat_map(|list| members(list.value))));
    }
    if hints.column == Some("keys") {
        hints.column = None;
        return Ok(keyed(&object));
    }
    // {"Emberfox": ["fire"], "Cindrake": ["fire", "dragon"], …}
    let are_short = longest < object.len() && longest <= SHORT_LIST;
    // Words that never repeat may well be the names, and the keys only their groups.
    if are_short && (longest <= 1 || !hold_distinct_words(&lists)) {
        return Ok(keyed(&object));
    }
    let keys: Vec<_> = lists.iter().take(MOST_SUGGESTIONS).map(|list| list.key.to_owned()).collect();
    Err(Fault::SeveralArrays { keys })
}

pub fn unkeyed<'a>(values: impl IntoIterator<Item = &'a RawValue>) -> Vec<Item<'a>> {
    values.into_iter().map(|value| Item { key: None, value }).collect()
}

fn keyed<'a>(object: &Object<'a>) -> Vec<Item<'a>> {
    object.iter().map(|(key, &value)| Item { key: Some(key.clone()), value }).collect()
}

/// Whether a field is about the file, or a list of templates or the like.
fn is_beside_the_point(field: &Field) -> bool {
    // Only the first member is looked at, so that a long list is not parsed once more.
    let mut first_member = serde_json::Deserializer::from_str(&field.value.get()[1..]).into_iter::<&RawValue>();
    let is_odd = |member| looks::doubt(&scalar(member)).is_some();
    let is_odd_list = is_array(field.value) && first_member.next().is_some_and(|first| first.is_ok_and(is_odd));
    ABOUT_THE_FILE.contains(&field.key.to_lowercase().as_str()) || is_odd_list
}

/// Whether most keys are species or their numbers.
fn is_keyed_by_species(object: &Object, hints: Hints) -> bool {
    let sample = object.keys().take(SAMPLE_ROWS);
    let sampled = sample.len();
    let species = sample.filter(|key| (hints.is_species)(key) || key.parse::<u32>().is_ok()).count();
    2 * species > sampled
}

/// How surely a key announces the names, if it does.
fn rank(key: &str, language: Option<&str>) -> Option<Rank> {
    let wrapper = WRAPPERS.contains(&key.to_lowercase().as_str()).then_some(Rank::Thing);
    header::rank(key, language).or(wrapper).filter(|&rank| rank <= Rank::Thing)
}

/// Whether the object has a plain value under a key such as `name`.
fn has_own_name(object: &Object, language: Option<&str>) -> bool {
    let is_name = |key: &str| rank(key, language).is_some_and(|rank| rank <= Rank::Name);
    object.iter().any(|(key, value)| !is_nested(value) && is_name(key))
}

/// The value under the key that most surely announces the names.
fn announced<'a>(fields: &[Field<'_, 'a>], language: Option<&str>) -> Option<&'a RawValue> {
    let ranked = fields.iter().filter_map(|field| Some((rank(field.key, language)?, field.value)));
    let (_, value) = ranked.min_by_key(|&(rank, _)| rank)?;
    Some(value)
}

/// Whether there are lists such as `names` and `lastNames`, and no language to choose between them by.
fn has_rival_lists(lists: &[Field], language: Option<&str>) -> bool {
    language.is_none()
        && lists.iter().filter(|list| list.key.to_lowercase().trim_end_matches('s').ends_with("name")).count() > 1
}

/// Whether the lists hold only strings, and none twice.
fn hold_distinct_words(lists: &[Field]) -> bool {
    let values = lists.iter().take(SAMPLE_ROWS).flat_map(|list| members(list.value));
    let mut seen = IndexSet::new();
    values.map(RawValue::get).all(|word| word.starts_with('"') && seen.insert(word))
}
