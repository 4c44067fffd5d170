//! The third stage, the same for all formats: is what was chosen really names? The numbers are rules of thumb.

use foldhash::HashMap;

use super::{Hints, Purpose, choose::Choice, extract, looks};
use crate::{
    Error, Result,
    error::{Doubt, Fault, Suggestion},
    listing::Listing,
};

/// How many entries, spread over the file, the verdict rests on.
const SAMPLE: usize = 1000;
/// With fewer entries than this, repeats and blanks prove nothing.
const FEWEST_ROWS: usize = 5;
/// So few distinct names in so many entries are kinds of thing, not names.
const FEW_NAMES: usize = 5;
const MANY_ENTRIES: usize = 40;
/// How much of a line a message shows.
const SHOWN_CHARS: usize = 80;

/// An entry and its line.
type Located<'a> = (usize, &'a str);

/// Passes `listing` with a note of where it came from, or refuses it. `text` is the file, if it is text.
pub fn accept(mut listing: Listing, choice: Choice, text: &str, hints: Hints) -> Result<Listing> {
    let names = listing.names();
    // A user who has said where the names are is believed.
    if hints.column.is_none() && hints.extract.is_none() && !choice.is_own_output {
        let indices = (0..names.len()).step_by(names.len().div_ceil(SAMPLE).max(1));
        let sample: Vec<_> = indices.map(|index| (listing.line(index), names.get(index))).collect();
        let is_learned = hints.purpose == Purpose::Learn;
        let found = odd_looks(&sample).or_else(|| odd_counts(&sample).filter(|_| is_learned));
        if let Some((doubt, example)) = found.filter(|_| hints.purpose != Purpose::Block) {
            let better = (!choice.other_columns.is_empty()).then_some(Suggestion::Columns(choice.other_columns));
            return Err(refusal(
                &listing.origin,
                doubt,
                example,
                better.or_else(|| extract::suggest(text)),
                choice.insist,
            ));
        }
    }

    let count = names.iter().filter(|name| name.contains(char::is_alphabetic)).count();
    if count == 0 {
        return Err(listing.error(1, if hints.extract.is_some() { Fault::NoMatches } else { Fault::NoNames }));
    }
    listing.notes.push(format!("took {count} name{} from {}", if count == 1 { "" } else { "s" }, choice.place));
    Ok(listing)
}

/// Refuses `text` if its lines do not look like names.
pub fn lines(text: &str, origin: &str) -> Result<()> {
    let sample: Vec<_> = (1..).zip(text.lines().map(str::trim)).take(SAMPLE).collect();
    match odd_looks(&sample) {
        Some((doubt, example)) => Err(refusal(origin, doubt, example, extract::suggest(text), None)),
        None => Ok(()),
    }
}

/// The refusal of a `text` that is code, and no data that can be parsed.
pub fn code(text: &str, origin: &str) -> Error {
    let first = (1..).zip(text.lines().map(str::trim)).find(|(_, line)| looks::doubt(line).is_some());
    refusal(origin, Doubt::Code, first.unwrap_or((1, "")), extract::suggest(text), None)
}

fn refusal(
    origin: &str,
    doubt: Doubt,
    (line, entry): Located,
    suggestion: Option<Suggestion>,
    insist: Option<String>,
) -> Error {
    Error::at_line(
        origin,
        line,
        Fault::NotNames {
            doubt,
            example: entry.chars().take(SHOWN_CHARS).collect(),
            suggestion: suggestion.map(Box::new),
            insist,
        },
    )
}

/// Code has many lines that are plain words, so a third of the entries is enough to doubt them all. So is half
/// of the words, as in prose that was cut at its commas.
fn odd_looks<'a>(sample: &[Located<'a>]) -> Option<(Doubt, Located<'a>)> {
    let worded = sample.iter().filter(|(_, entry)| entry.contains(char::is_alphabetic));
    let odd: Vec<_> = worded.clone().filter_map(|&(line, entry)| Some((looks::doubt(entry)?, (line, entry)))).collect();
    let words = |&(_, entry): &Located| entry.split_whitespace().count();
    let odd_words: usize = odd.iter().map(|(_, located)| words(located)).sum();
    let is_much = 3 * odd.len() > worded.clone().count() || (odd.len() > 1 && 2 * odd_words > worded.map(words).sum());
    odd.get(odd.len() / 2).copied().filter(|_| is_much)
}

fn odd_counts<'a>(sample: &[Located<'a>]) -> Option<(Doubt, Located<'a>)> {
    if sample.len() < FEWEST_ROWS {
        return None;
    }
    let (filled, blank): (Vec<Located>, Vec<Located>) =
        sample.iter().partition(|(_, entry)| entry.contains(char::is_alphabetic));
    if blank.len() > filled.len() {
        return Some((Doubt::Blanks, blank[0])).filter(|_| !filled.is_empty());
    }
    let mut counts = HashMap::<&str, usize>::default();
    filled.iter().for_each(|&(_, entry)| *counts.entry(entry).or_default() += 1);
    let &commonest = filled.iter().max_by_key(|(_, entry)| counts[entry])?;
    let are_kinds = filled.len() >= MANY_ENTRIES && counts.len() <= FEW_NAMES;
    (are_kinds || 2 * counts[commonest.1] > filled.len()).then_some((Doubt::Repeats, commonest))
}

#[cfg(test)]
mod tests {
    use crate::read::names_in;

    #[test]
    fn what_is_not_names_is_refused_with_a_line_and_a_way_out() {
        let refusal = names_in("a.txt", "zor.png\nquil.png\n");
        assert!(
            refusal.contains("line 2") && refusal.contains("\"quil.png\"") && refusal.contains("gives zor, quil"),
            "{refusal}"
        );
        let prose = "The council met on Tuesday to talk about the roof and the\nwalls, and nobody there could agree on what should be done.";
        assert!(names_in("a.txt", prose).contains("sentences"));
        let repeats = names_in("a.csv", "name,town\nZor,Arn\nZor,Bel\nZor,Cad\nZor,Dor\nZor,Els\n");
        assert!(repeats.contains("the same") && repeats.contains("\"town\" (Arn"), "{repeats}");
        assert!(names_in("a.csv", "name,town\nZor,Arn\n,Bel\n,Cad\n,Dor\n,Els\n").contains("no name"));
    }
}
