//! Names by a regular expression, which serves for any text.

use foldhash::HashSet;
use regex::{Regex, RegexBuilder};

use super::{choose::Choice, line_at, looks};
use crate::{
    Error, Field, Result,
    error::Suggestion,
    listing::{Entry, Listing},
};

/// Where names stand in text of other kinds, the most particular first. None has an apostrophe, so any shell can quote it.
const USUAL_PLACES: [&str; 11] = [
    r#"(?i)\bname"?\s*[:=]\s*"([^"]+)""#,
    r"(?i)<name>([^<]+)",
    r"<(?:li|td)[^>]*>(?:<[^/>][^>]*>)*([^<]+)",
    r"^[^\[\n]*\[\[([^\]|(]+)",
    r#""([^"@\n]*)@*""#,
    r"\x27([^\x27\n]+)\x27",
    r"(\pL[\pL -]*)\.\w{2,4}$",
    r"^\w+\s*=\s*(\pL.*)",
    r"^#define [A-Z]+_(\w+) +\d",
    r"^[^\pL\n]*(\pL[\pL\x27-]*)",
    r"\p{Lu}\p{Ll}+",
];
/// How much of a text the patterns are tried on, and how many of their names are shown.
const SAMPLE_BYTES: usize = 64 << 10;
const SHOWN: usize = 3;

fn compile(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).multi_line(true).build()
}

/// Each match or its first group, with its offset.
fn matches<'a>(regex: &Regex, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let found = regex.captures_iter(text).filter_map(|groups| groups.iter().skip(1).flatten().next().or(groups.get(0)));
    found.map(|found| (found.start(), found.as_str().trim())).filter(|(_, name)| !name.is_empty())
}

pub fn read(text: &str, pattern: &str, listing: &mut Listing) -> Result<Choice> {
    let invalid = |error: regex::Error| Error::InvalidRegex {
        field: Field::Extract,
        regex: pattern.into(),
        detail: error.to_string(),
    };
    let regex = compile(pattern).map_err(invalid)?;
    let mut line = 1;
    let mut counted = 0;
    for (offset, name) in matches(&regex, text) {
        line += line_at(&text[counted..], offset - counted) - 1;
        counted = offset;
        listing.push(line, &Entry { name, ..Entry::default() })?;
    }
    Ok(Choice::from("the matches of the pattern"))
}

/// A pattern that finds a fair number of names in `text`, and little else.
pub fn suggest(text: &str) -> Option<Suggestion> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let lines = sample.lines().filter(|line| line.contains(char::is_alphabetic)).count();
    USUAL_PLACES.into_iter().find_map(|pattern| {
        let regex = compile(pattern).ok()?;
        let found: Vec<_> =
            matches(&regex, sample).map(|(_, name)| name).filter(|name| name.contains(char::is_alphabetic)).collect();
        let names: HashSet<_> = found.iter().filter(|name| looks::is_name(name)).collect();
        // A record may take up many lines.
        let is_good = names.len() > 1 && 4 * names.len() >= 3 * found.len() && 30 * names.len() >= lines;
        let examples = found.iter().take(SHOWN).map(|&name| name.into()).collect();
        is_good.then_some(Suggestion::Extract { pattern, examples })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_suggestion_gives_the_names() {
        for text in [
            "[A_ZOR] = _(\"Zor\"),\n[A_QUIL] = _(\"Quil\"),\n",
            "2\nZor/SM\nQuil/M\n",
            "img/01-Zor.png\nimg/02-Quil.png\n",
            "<ul><li><a href=\"z\">Zor</a></li>\n<li>Quil</li></ul>",
        ] {
            let Some(Suggestion::Extract { pattern, .. }) = suggest(text) else { panic!("{text}") };
            assert_eq!(
                matches(&compile(pattern).unwrap(), text).map(|(_, name)| name).collect::<Vec<_>>(),
                ["Zor", "Quil"]
            );
        }
    }
}
