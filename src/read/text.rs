//! Lists that are not tables: a name a line, or names between commas, perhaps numbered, bulleted or titled.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    Hints, Listing, Purpose,
    columns::SAMPLE_ROWS,
    header::{self, Rank},
};
use crate::{Result, listing::Entry, records};

/// `1.`, `2)`, `(3)`, `#004`, `No. 5 -`, `6` and the like, with the space after them.
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(?:(?:#|№|[Nn][Oo]\.?)[ \t]*[0-9]+[.):]?|[(\[]?[0-9]+[.):\]、]|[0-9]+[ \t\u{a0}])[ \t\u{a0}]*(?:[-–—:.][ \t]+)?";
    Regex::new(pattern).expect("the pattern is valid")
});

/// How far down a title or a header can stand. A rule of thumb.
const PREAMBLE: usize = 10;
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

/// The comma of Chinese, Japanese or Arabic, if lines hold several names between them.
pub fn other_comma(text: &str) -> Option<char> {
    let top: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_ROWS).collect();
    let count = |comma: char| top.iter().map(|line| line.matches(comma).count()).sum::<usize>();
    ['、', '，', '،'].into_iter().find(|&comma| count(comma) > top.len())
}

/// A Markdown heading, a comment, or a line that introduces a list.
pub fn is_heading(line: &str) -> bool {
    let is_comment = line.starts_with("//") || (line.starts_with('#') && line.trim_start_matches('#').starts_with(' '));
    (is_comment && split_number(line).is_none()) || line.ends_with(':')
}

fn is_underline(line: &str) -> bool {
    line.len() > 2 && line.bytes().all(|byte| byte == b'=' || byte == b'-')
}

/// Whether a line opens with a number or a bullet.
fn is_marked(line: &str) -> bool {
    split_number(line).is_some() || without_bullet(line).len() < line.len()
}

/// A line near the top that is not blank.
struct TopLine<'a> {
    /// From 1.
    number: usize,
    text: &'a str,
    /// A blank line or an underline follows.
    is_set_off: bool,
}

impl TopLine<'_> {
    /// Whether this could be a title rather than a name.
    fn is_phrase(&self, hints: Hints) -> bool {
        (self.text.contains(' ') || self.is_set_off) && !(hints.is_species)(self.text)
    }

    fn word_count(&self) -> usize {
        self.text.split_whitespace().count()
    }
}

fn top_lines(text: &str) -> Vec<TopLine<'_>> {
    let lines: Vec<_> = text.lines().map(str::trim).take(SAMPLE_ROWS).collect();
    let mut top = Vec::new();
    for (index, &text) in lines.iter().enumerate() {
        if !text.is_empty() {
            let is_set_off = lines.get(index + 1).is_some_and(|next| next.is_empty() || is_underline(next));
            top.push(TopLine { number: index + 1, text, is_set_off });
        }
    }
    top
}

/// How many lines at the top are a title or a header.
fn preamble(text: &str, is_table_file: bool, hints: Hints) -> usize {
    let top = top_lines(text);
    let mostly_marked = 2 * top.iter().filter(|line| is_marked(line.text)).count() > top.len();

    for (nth, line) in top.iter().enumerate().take(PREAMBLE) {
        let text = line.text.trim_matches('"');
        let is_asked = hints.column.is_some_and(|column| column.eq_ignore_ascii_case(text));
        let rank = header::rank(text, hints.language).filter(|_| hints.purpose != Purpose::Block);
        let is_header = rank.is_some_and(|rank| rank <= Rank::Subject || (is_table_file && nth == 0));
        let underlines_title = nth == 1 && is_underline(text) && top[0].is_phrase(hints);
        if is_asked || is_header || underlines_title {
            return line.number;
        }
        let is_first_item = mostly_marked && is_marked(text) && !is_heading(text);
        if is_first_item {
            return line.number - 1;
        }
        if !line.is_phrase(hints) && !is_heading(text) {
            break;
        }
    }
    if has_lone_title(&top, hints) { top[0].number } else { 0 }
}

/// Whether one phrase stands alone above an otherwise unbroken list, and reads like its title.
fn has_lone_title(top: &[TopLine], hints: Hints) -> bool {
    let [title, names @ ..] = top else { return false };
    let [first, .., last] = names else { return false };
    let is_unbroken = last.number - first.number + 1 == names.len();
    if !(title.is_set_off && title.is_phrase(hints) && is_unbroken) {
        return false;
    }
    // Two words may be a name, as `Mr. Mime` is, even in a list that has no other like it.
    let most_words = names.iter().map(TopLine::word_count).max().unwrap_or(0).max(2);
    title.word_count() > most_words || header::mentions_names(title.text)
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
            let unquoted;
            let name = match name.strip_prefix('"').and_then(|name| name.strip_suffix('"')) {
                Some(quoted) => {
                    unquoted = quoted.replace("\"\"", "\"");
                    &unquoted
                }
                None => name,
            };
            listing
                .push(number, &Entry { name: without_markup(records::unescape_formula(name)), ..Entry::default() })?;
            if (hints.needs_row)(name) {
                listing.keep_row(label.into());
            }
        }
    }
    Ok(())
}

/// The items of a line, without their bullets. A separator inside quotation marks separates nothing.
fn items(line: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let split = separator.map(|separator| {
        line.split(move |letter| {
            quoted ^= letter == '"';
            letter == separator && !quoted
        })
    });
    let whole = separator.is_none().then(|| line.strip_suffix([',', ';']).unwrap_or(line));
    // Just one of the two is there; chaining them gives both cases one type.
    let pieces = split.into_iter().flatten().chain(whole);
    pieces.map(|item| without_bullet(item.trim())).filter(|item| !item.is_empty())
}
