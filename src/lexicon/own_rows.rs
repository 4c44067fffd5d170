//! A user's own rows, as people type them or save them from a spreadsheet.

use super::bundled::BUNDLED;
use crate::{error::Fault, listing, text};

/// The most roots in a row. Every root is tried with every other, so the work grows with the square of this.
const MOST_ROOTS: usize = 200;
/// What may stand between a headword and its roots.
const AFTER_HEADWORD: [char; 5] = [':', '=', '\t', ';', ','];
/// What a spreadsheet's first column is called, where it has a header.
const HEADERS: [&str; 3] = ["headword", "word", "name"];

/// A line that is split into its words.
pub enum Line {
    /// Blank, a comment or a header.
    Skipped,
    /// Text with no roots after it, such as a title.
    Lone,
    /// The roots are in the bundled spelling.
    Row { headword: String, roots: String },
}

pub fn parse(line: &str) -> Result<Line, Fault> {
    let line = text::unaccented(&text::fold(&line.replace('\t', ";"))).replace('"', "");
    // A sheet may have empty columns on the left.
    let line = line.trim_start_matches(|letter: char| AFTER_HEADWORD.contains(&letter) || letter == ' ');
    if line.is_empty() || line.starts_with('#') {
        return Ok(Line::Skipped);
    }
    let (head, rest) = line.split_once(AFTER_HEADWORD).unwrap_or((line, ""));
    let headword = words(head.split('[').next().unwrap_or(head)).join(" ");
    listing::check_length(&headword)?;

    let mut tiers = Vec::new();
    for tier in rest.split('|') {
        let roots = words(tier);
        roots.iter().try_for_each(|root| listing::check_length(root))?;
        tiers.push(roots.join(" "));
    }
    let roots = tiers.join("|");
    if HEADERS.contains(&headword.as_str()) && roots.starts_with("root") {
        Ok(Line::Skipped)
    } else if headword.is_empty() || !roots.contains(char::is_alphabetic) {
        Ok(Line::Lone)
    } else {
        Ok(Line::Row { headword, roots })
    }
}

/// `new` roots before the `old` ones of `headword`, or else before its bundled ones, tier by tier.
pub fn merge(headword: &str, new: &str, old: Option<&str>) -> Result<String, Fault> {
    let old = old.or_else(|| Some(BUNDLED.get(headword)?.roots)).unwrap_or_default();
    let mut tiers = [const { String::new() }; 3];
    for roots in [new, old] {
        for (tier, words) in roots.split('|').enumerate() {
            tiers[tier.min(2)].extend([words, " "]);
        }
    }
    if tiers.iter().flat_map(|tier| tier.split_whitespace()).count() > MOST_ROOTS {
        return Err(Fault::TooManyRoots { limit: MOST_ROOTS });
    }
    Ok(tiers.join("|"))
}

/// The words in `text`, each with any mark of age.
fn words(text: &str) -> Vec<String> {
    let is_in_word = |letter: char| text::is_letter(letter) || matches!(letter, '<' | '>' | '\'');
    let words = text.split(|letter| !is_in_word(letter)).filter(|word| word.contains(char::is_alphabetic));
    words.map(|word| word.replace('\'', "")).collect()
}
