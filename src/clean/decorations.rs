//! What a list about Pokémon adds to a species besides its forms: brackets, sexes, the titles of cards, looks.

use foldhash::HashSet;

use super::matcher::{Match, Matcher};
use crate::{pokedex::Pokedex, text};

/// Words before a species on a card.
const PREFIXES: &[&str] = &["m", "dark", "light", "shining", "radiant", "shiny", "shadow", "male", "female"];
/// Words after one, on a card or for its sex.
#[rustfmt::skip]
const SUFFIXES: &[&str] = &[
    "ex", "gx", "v", "vmax", "vstar", "union", "break", "lv", "x", "y", "z", "δ", "star", "prism", "prime", "legend",
    "f", "m", "male", "female", "shiny", "form", "forme", "pattern", "poke", "poké", "ball", "sweet", "unknown",
];

pub struct Decorations<'a> {
    /// Those and the form words of any species: a Cherrim may be as sunny as a Castform.
    suffixes: HashSet<&'a str>,
}

impl<'a> Decorations<'a> {
    pub fn new(pokedex: &'a Pokedex) -> Self {
        let form_words = pokedex.species.iter().flat_map(|species| species.form_words.split(' '));
        Self { suffixes: form_words.filter(|word| word.len() > 1).chain(SUFFIXES.iter().copied()).collect() }
    }

    /// The species that `name` is without them.
    pub fn find(&self, name: &str, matcher: &Matcher) -> Option<Match> {
        let is_slug = name.contains('-') && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        let found = if is_slug { matcher.find_slug(name) } else { None };
        found.or_else(|| self.strip(name, matcher)).map(|found| Match { is_form: true, ..found })
    }

    fn strip(&self, name: &str, matcher: &Matcher) -> Option<Match> {
        let before_bracket = name.split(['(', '[']).next()?;
        // As in `Brock's Onix`.
        let after_owner = before_bracket.rsplit("'s ").next()?.rsplit("’s ").next()?;
        let plain = text::unpunctuated(after_owner).replace('♀', " f").replace('♂', " m");
        let all_words: Vec<_> = plain.split_whitespace().collect();
        let mut words = match &all_words[..] {
            [first, rest @ ..] if PREFIXES.contains(first) => rest,
            all => all,
        };
        loop {
            let rest = words.join(" ");
            if let Some(found) = matcher.find(&rest, &rest) {
                return Some(found);
            }
            let (last, earlier) = words.split_last()?;
            if !self.suffixes.contains(last) {
                return None;
            }
            words = earlier;
        }
    }
}
