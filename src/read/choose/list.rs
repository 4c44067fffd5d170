//! Lists that are not tables: a name a line, or names between commas, perhaps numbered, bulleted, titled or described.

use std::{borrow::Cow, sync::LazyLock};

use regex::Regex;

use super::{
    Choice, columns,
    header::{self, Rank},
    preamble,
};
use crate::{
    Result,
    listing::{Entry, Listing},
    read::{
        Hints, Purpose, looks,
        parse::{Row, SAMPLE_ROWS},
    },
    records,
    text::each_line,
};

/// What stands between a name and its description.
const LABEL_ENDS: [&str; 5] = [": ", " - ", " – ", " — ", "："];
/// The share of cells that counts as nearly all of them, and the fewest names in a line that wraps. Rules of thumb.
const NEARLY_ALL: f64 = 0.8;
const WIDE: usize = 5;

/// How the names stand in their lines.
pub enum Layout {
    Lines,
    /// Several, with this between them. A label before the first, as in `Elves: Aelar, Mialee`, is no name.
    Between(String),
    /// One, and then its description.
    Described,
}

/// `1.`, `2)`, `(3)`, `#004`, `No. 5 -`, `6` and the like, with the space after them.
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(?:(?:#|№|[Nn][Oo]\.?)[ \t]*[0-9]+[.):]?|[(\[]?[0-9]+[.):\]、]|[0-9]+[ \t\u{a0}])[ \t\u{a0}]*(?:[-–—:.][ \t]+)?";
    Regex::new(pattern).expect("the pattern is valid")
});

/// The first byte of `№` in UTF-8.
const NUMERO_LEAD: u8 = "№".as_bytes()[0];

/// Splits `#004 Charmander` into its number and its name.
pub fn split_number(item: &str) -> Option<(&str, &str)> {
    // Most items have no number, which their first bytes show sooner than the pattern does.
    let opens = matches!(item.bytes().next()?, b'0'..=b'9' | b'#' | b'(' | b'[' | b'N' | b'n' | NUMERO_LEAD);
    if !opens || !item.bytes().take(8).any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (number, name) = item.split_at(NUMBERING.find(item)?.end());
    if name.is_empty() {
        return None;
    }
    let digits = number.trim_matches(|letter: char| !letter.is_ascii_digit());
    Some((digits, name))
}

fn without_bullet(item: &str) -> &str {
    if item.starts_with(|letter: char| letter.is_ascii_alphanumeric()) {
        return item;
    }
    // These are bullets only before a space: `*Mew*` is in italics.
    let spaced = || item.strip_prefix(['-', '*', '+', '–', '—', '>']).filter(|rest| rest.starts_with([' ', '\t']));
    let rest = item.strip_prefix(['•', '◦', '▪', '‣', '·', '●', '・']).or_else(spaced).unwrap_or(item).trim_start();
    ["[ ] ", "[x] ", "[X] "].iter().find_map(|tick| rest.strip_prefix(tick)).unwrap_or(rest)
}

/// The text of a Markdown link, or what stands in bold, italics or backticks.
pub fn without_markup(mut item: &str) -> &str {
    while item.starts_with(['*', '`', '[']) {
        let wrapped = |mark| item.strip_prefix(mark)?.strip_suffix(mark);
        let Some(inner) = wrapped('*').or_else(|| wrapped('`')).or_else(|| link_text(item)) else { break };
        item = inner.trim();
    }
    item
}

/// The text in `[text](address)`.
fn link_text(item: &str) -> Option<&str> {
    let (text, _address) = item.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?;
    Some(text)
}

fn first_lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_heading(line)).take(SAMPLE_ROWS).collect()
}

/// What comes before and after the colon or dash of a line such as `Zorvat - a bat`.
fn split_label(line: &str) -> Option<(&str, &str)> {
    let line = without_bullet(line);
    let line = split_number(line).map_or(line, |(_, rest)| rest);
    let (start, mark) = LABEL_ENDS.into_iter().filter_map(|mark| Some((line.find(mark)?, mark))).min()?;
    let label = without_markup(line[..start].trim());
    (looks::is_name(label) && !label.contains(',')).then(|| (label, line[start + mark.len()..].trim()))
}

/// The layout of a text in which most lines begin with a label: names that are described, or groups of names.
pub fn labelled_layout(text: &str, hints: Hints) -> Option<Layout> {
    let lines = first_lines(text);
    let labelled = lines.iter().filter_map(|line| split_label(line).filter(|_| !(hints.is_species)(line)));
    let rests: Vec<_> = labelled.map(|(_, rest)| rest).collect();
    if rests.len() < 2 || 2 * rests.len() <= lines.len() {
        return None;
    }
    let is_capitalised = |item: &str| looks::is_name(item) && !item.starts_with(char::is_lowercase);
    let is_group =
        |rest: &&&str| rest.split(',').count() > 2 && rest.split_terminator(',').map(str::trim).all(is_capitalised);
    Some(if 2 * rests.iter().filter(is_group).count() > rests.len() {
        Layout::Between(",".into())
    } else {
        Layout::Described
    })
}

/// The layout of a text that no separator runs through.
pub fn plain_layout(text: &str) -> Layout {
    let lines = first_lines(text);
    // One comma may belong to a name, as in `Smith, Jo`; a line with two is a list.
    let divides = |separator: &&str| {
        let is_list = |line: &&str| {
            line.matches(separator).count() > 1
                && line.split(separator).map(str::trim).all(|item| item.is_empty() || looks::is_name(item))
        };
        lines.iter().any(is_list)
    };
    let separator = ["、", "，", "،", "->", "→", " > ", ","].into_iter().find(divides);
    separator.map_or(Layout::Lines, |separator| Layout::Between(separator.into()))
}

/// Whether every cell is a name, and the lines merely wrap.
pub fn is_list(rows: &[Row], is_table_file: bool, hints: Hints) -> bool {
    if hints.purpose == Purpose::Block && (!is_table_file || rows.len() == 1) {
        return true;
    }
    let header = columns::split_header(rows, hints.language);
    if header.is_some_and(|header| is_convincing_header(&rows[header], is_table_file, hints)) {
        return false;
    }
    let split: Vec<_> = rows.iter().filter(|row| row.cells.len() > 1).collect();
    if split.len() == 1 && (rows.len() == 1 || !is_table_file) {
        return true;
    }
    let all_cells = || split.iter().flat_map(|row| &row.cells);
    let filled: Vec<_> = all_cells().map(str::trim).filter(|cell| !cell.is_empty()).collect();
    if !filled.iter().all(|cell| cell.contains(char::is_alphabetic)) {
        return false;
    }
    let share = |count: usize| count as f64 / filled.len() as f64;
    let species = all_cells().filter(|cell| (hints.is_species)(cell)).count();
    if share(species) > NEARLY_ALL {
        return true;
    }
    // A table gives itself away by cells that repeat, or by species in its first column alone.
    let distinct = filled.iter().collect::<foldhash::HashSet<_>>().len();
    let repeats_little = share(distinct) > NEARLY_ALL;
    let leading_species = split.iter().filter(|row| (hints.is_species)(&row.cells[0])).count();
    let one_species_a_row = 2 * leading_species > split.len() && leading_species == species;
    let is_ragged = rows.iter().any(|row| row.cells.len() != split[0].cells.len());
    let is_prose = split.iter().any(|row| row.filled() > 2);
    (!is_table_file || header.is_some()) && repeats_little && !one_species_a_row && (is_ragged || is_prose)
}

/// Whether a row with a word like `Name` or `Kana` in it is a header, even if all below it could be names.
fn is_convincing_header(row: &Row, is_table_file: bool, hints: Hints) -> bool {
    let ranks: Vec<_> = row.cells.iter().map(|cell| header::rank(cell, hints.language)).collect();
    let titles =
        row.cells.iter().zip(&ranks).filter(|(cell, rank)| rank.is_some() || header::fact(cell).is_some()).count();
    let is_sure = |rank: &Option<Rank>| rank.is_some_and(|rank| rank <= Rank::Subject);
    let is_narrow = row.cells.len() < WIDE;
    (titles > 1 && 3 * titles >= row.cells.len())
        || is_sure(&ranks[0])
        || (is_narrow && (is_table_file || ranks.iter().any(is_sure)))
}

/// A Markdown heading, a comment, or a line that introduces a list.
pub fn is_heading(line: &str) -> bool {
    let is_comment = line.starts_with("//") || (line.starts_with('#') && line.trim_start_matches('#').starts_with(' '));
    (is_comment && split_number(line).is_none()) || line.ends_with(':')
}

/// Whether a line opens with a number or a bullet.
pub fn is_marked(line: &str) -> bool {
    split_number(line).is_some() || without_bullet(line).len() < line.len()
}

pub fn read(text: &str, layout: &Layout, is_table_file: bool, hints: Hints, listing: &mut Listing) -> Result<Choice> {
    let preamble = preamble::lines(text, is_table_file, hints);
    let lines = || (1..).zip(each_line(text).map(str::trim)).filter(|(_, line)| !line.is_empty());
    let is_skipped = |number, line| number <= preamble || is_heading(line);
    let items = |line| items(line, layout);

    // A number is dropped only where most items have one; elsewhere it is part of the name.
    let mut all = 0;
    let mut numbered = 0;
    if text.bytes().any(|byte| byte.is_ascii_digit()) {
        for item in lines().filter(|&(number, line)| !is_skipped(number, line)).flat_map(|(_, line)| items(line)) {
            all += 1;
            numbered += usize::from(split_number(item).is_some());
        }
    }
    let is_numbered = 2 * numbered > all;

    for (number, line) in lines() {
        if is_skipped(number, line) {
            listing.skip(number, line);
            continue;
        }
        for item in items(line) {
            let (label, name) = if is_numbered { split_number(item).unwrap_or(("", item)) } else { ("", item) };
            let name = unquoted(name);
            listing
                .push(number, &Entry { name: without_markup(records::unescape_formula(&name)), ..Entry::default() })?;
            if (hints.needs_row)(&name) {
                listing.keep_row(label.into());
            }
        }
    }
    let place = match layout {
        Layout::Lines => "its lines".into(),
        Layout::Between(separator) => format!("between each {:?}", separator.trim()),
        Layout::Described => "before each description".into(),
    };
    Ok(Choice { place, insist: Some("line".into()), ..Choice::default() })
}

fn unquoted(name: &str) -> Cow<'_, str> {
    let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('„', '“'), ('«', '»'), ('「', '」')];
    if name.starts_with(|letter: char| letter.is_ascii_alphanumeric()) {
        return name.into();
    }
    let inner = pairs.into_iter().find_map(|(open, close)| name.strip_prefix(open)?.strip_suffix(close));
    inner.map_or(name.into(), |inner| inner.trim().replace("\"\"", "\"").into())
}

/// The items of a line, without their bullets.
fn items<'a>(line: &'a str, layout: &Layout) -> impl Iterator<Item = &'a str> {
    // A line of one name, which is the usual case, takes no allocation.
    let (one, several) = match layout {
        Layout::Lines => (Some(line.strip_suffix([',', ';']).unwrap_or(line)), Vec::new()),
        Layout::Described => (Some(split_label(line).map_or(line, |(name, _)| name)), Vec::new()),
        Layout::Between(separator) => (None, split_outside_quotes(without_group_label(line), separator)),
    };
    one.into_iter().chain(several).map(|item| without_bullet(item.trim())).filter(|item| !item.is_empty())
}

/// `Type: Null` is a name, and no label.
fn without_group_label(line: &str) -> &str {
    split_label(line).filter(|&(label, _)| !label.eq_ignore_ascii_case("type")).map_or(line, |(_, names)| names)
}

fn split_outside_quotes<'a>(line: &'a str, separator: &str) -> Vec<&'a str> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut counted = 0;
    let mut quotes = 0;
    for (end, _) in line.match_indices(separator) {
        quotes += line[counted..end].matches('"').count();
        counted = end;
        if quotes % 2 == 0 {
            items.push(&line[start..end]);
            start = end + separator.len();
        }
    }
    items.push(&line[start..]);
    items
}

#[cfg(test)]
mod tests {
    use crate::read::names_in;

    #[test]
    fn names_are_found_however_a_list_is_typed() {
        for text in [
            "Zor, Kana, Quil\nVex\nOss\nPim",
            "Zor, Kana, Quil,\nVex, Oss, Pim",
            "“Zor”, “Kana”, 'Quil', \"Vex\", Oss, Pim",
            "Elves: Zor, Kana, Quil\nOrcs: Vex, Oss, Pim",
            "Zor -> Kana -> Quil\nVex -> Oss\nPim",
            "1. Zor - a bat, mostly\n2. Kana: a cat\n3. **Quil** — a hen\n4. Vex - sly, quick, red\n5. Oss: old\nPim",
        ] {
            assert_eq!(names_in("a.txt", text), "Zor|Kana|Quil|Vex|Oss|Pim", "{text}");
        }
        assert_eq!(names_in("a.txt", "Smith, Jo\nZor\nQuil"), "Smith, Jo|Zor|Quil");
    }
}
