//! The title or header above a plain list.

use super::{
    header::{self, Rank},
    list::{is_heading, is_marked},
};
use crate::read::{Hints, Purpose, parse::SAMPLE_ROWS};

/// How far down a title or a header can stand. A rule of thumb.
const PREAMBLE: usize = 10;

fn is_underline(line: &str) -> bool {
    line.len() > 2 && line.bytes().all(|byte| byte == b'=' || byte == b'-')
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
pub fn lines(text: &str, is_table_file: bool, hints: Hints) -> usize {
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
