//! Lists that are not tables: a name a line, or names between commas, perhaps numbered, bulleted or titled.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    Hints, Listing,
    header::{self, Rank},
};
use crate::{Result, corpus::Entry, records};

/// `1.`, `2)`, `(3)`, `#004`, `No. 5 -`, `6` and the like, with the space after them.
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(?:(?:#|№|[Nn][Oo]\.?)[ \t]*[0-9]+[.):]?|[(\[]?[0-9]+[.):\]、]|[0-9]+[ \t\u{a0}])[ \t\u{a0}]*(?:[-–—:.][ \t]+)?";
    Regex::new(pattern).expect("the pattern is valid")
});

/// How far down a title or a header can stand.
const PREAMBLE: usize = 10;

/// Splits `#004 Charmander` into its number and its name.
pub fn split_number(item: &str) -> Option<(&str, &str)> {
    let opens = matches!(item.as_bytes().first()?, b'0'..=b'9' | b'#' | b'(' | b'[' | b'N' | b'n' | 0xe2);
    if !opens || !item.bytes().take(8).any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (number, name) = item.split_at(NUMBERING.find(item)?.end());
    (!name.is_empty()).then(|| (number.trim_matches(|letter: char| !letter.is_ascii_digit()), name))
}

fn without_bullet(item: &str) -> &str {
    if item.starts_with(|letter: char| letter.is_ascii_alphanumeric()) {
        return item;
    }
    let spaced = || item.strip_prefix(['-', '*', '+', '–', '—', '>']).filter(|rest| rest.starts_with([' ', '\t']));
    let rest = item.strip_prefix(['•', '◦', '▪', '‣', '·', '●', '・']).or_else(spaced).unwrap_or(item).trim_start();
    ["[ ] ", "[x] ", "[X] "].iter().find_map(|tick| rest.strip_prefix(tick)).unwrap_or(rest)
}

/// The text of a Markdown link, or what stands in bold, italics or backticks.
pub fn without_markup(mut item: &str) -> &str {
    while item.starts_with(['*', '`', '[']) {
        let wrapped = |mark| item.strip_prefix(mark)?.strip_suffix(mark);
        let linked = || Some(item.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?.0);
        let Some(inner) = wrapped('*').or_else(|| wrapped('`')).or_else(linked) else { break };
        item = inner.trim();
    }
    item
}

/// The comma of Chinese, Japanese or Arabic, if lines hold several names between them.
pub fn other_comma(text: &str) -> Option<char> {
    let top = || text.lines().filter(|line| !line.trim().is_empty()).take(200);
    ['、', '，', '،']
        .into_iter()
        .find(|&comma| top().map(|line| line.matches(comma).count()).sum::<usize>() > top().count())
}

/// A Markdown heading, a comment, or a line that introduces a list.
pub fn is_heading(line: &str) -> bool {
    let is_comment = line.starts_with("//") || (line.starts_with('#') && line.trim_start_matches('#').starts_with(' '));
    (is_comment && split_number(line).is_none()) || line.ends_with(':')
}

fn is_underline(line: &str) -> bool {
    line.len() > 2 && line.bytes().all(|byte| byte == b'=' || byte == b'-')
}

/// How many lines at the top are a title or a header.
fn preamble(text: &str, is_table_file: bool, hints: Hints) -> usize {
    let top: Vec<_> = text.lines().map(str::trim).take(200).collect();
    let filled: Vec<_> = (0..top.len()).filter(|&index| !top[index].is_empty()).collect();
    let is_set_off = |index: usize| top.get(index + 1).is_some_and(|next| next.is_empty() || is_underline(next));
    let is_phrase = |index: usize| (top[index].contains(' ') || is_set_off(index)) && !(hints.is_species)(top[index]);
    let is_marked = |line: &str| split_number(line).is_some() || without_bullet(line).len() < line.len();
    let mostly_marked = 2 * filled.iter().filter(|&&index| is_marked(top[index])).count() > filled.len();

    for (nth, &index) in filled.iter().enumerate().take(PREAMBLE) {
        let line = top[index].trim_matches('"');
        let rank = header::rank(line, hints.language);
        let is_header = hints.column.is_some_and(|column| column.eq_ignore_ascii_case(line))
            || rank.is_some_and(|rank| rank <= Rank::Subject || (is_table_file && nth == 0));
        if is_header || (nth == 1 && is_underline(line) && is_phrase(filled[0])) {
            return index + 1;
        }
        if mostly_marked && is_marked(line) && !is_heading(line) {
            return index;
        }
        if !is_phrase(index) && !is_heading(line) {
            break;
        }
    }
    // One phrase alone above an otherwise unbroken list, and wordier than any name in it.
    let words = |index: &usize| top[*index].split_whitespace().count();
    match filled[..] {
        [title, first, .., last] if is_set_off(title) && is_phrase(title) && last - first == filled.len() - 2 => {
            let is_wordy = words(&title) > filled[1..].iter().map(words).max().unwrap_or(0).max(2);
            if is_wordy || header::mentions_names(top[title]) { title + 1 } else { 0 }
        }
        _ => 0,
    }
}

/// Reads a name a line or, with a `separator`, several.
pub fn read(
    text: &str,
    separator: Option<char>,
    is_table_file: bool,
    hints: Hints,
    listing: &mut Listing,
) -> Result<()> {
    let preamble = preamble(text, is_table_file, hints);
    let lines = || (1..).zip(text.split('\n').map(str::trim)).filter(|(_, line)| !line.is_empty());
    let is_skipped = |number, line| number <= preamble || is_heading(line);
    let items = |line| items(line, separator);

    let (mut all, mut numbered) = (0, 0);
    if text.bytes().any(|byte| byte.is_ascii_digit()) {
        for item in lines().filter(|&(number, line)| !is_skipped(number, line)).flat_map(|(_, line)| items(line)) {
            all += 1;
            numbered += usize::from(split_number(item).is_some());
        }
    }
    for (number, line) in lines() {
        if is_skipped(number, line) {
            listing.skip(number, line);
            continue;
        }
        for item in items(line) {
            let (label, name) = if 2 * numbered > all { split_number(item).unwrap_or(("", item)) } else { ("", item) };
            let unquoted;
            let name = match name.strip_prefix('"').and_then(|name| name.strip_suffix('"')) {
                Some(quoted) => {
                    unquoted = quoted.replace("\"\"", "\"");
                    &unquoted
                }
                None => name,
            };
            listing.push(number, &Entry { name: without_markup(records::from_text(name)), ..Entry::default() })?;
            if (hints.needs_row)(name) {
                listing.keep_row(label.into());
            }
        }
    }
    Ok(())
}

fn items(line: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let split = separator.map(|separator| {
        line.split(move |letter| {
            quoted ^= letter == '"';
            letter == separator && !quoted
        })
    });
    let whole = separator.is_none().then(|| line.strip_suffix([',', ';']).unwrap_or(line));
    split.into_iter().flatten().chain(whole).map(|item| without_bullet(item.trim())).filter(|item| !item.is_empty())
}
