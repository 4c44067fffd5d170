//! Themes and elements, as pieces of words that names are built around.

use indexmap::IndexSet;

use super::constraints::check_letters;
use crate::{Error, Result, model::Alphabet};

/// A type, a tab, and its roots. A root that ends in `-` cannot end a name.
const ELEMENTS: &str = include_str!("../../data/elements.tsv");
const MAX_THEMES: usize = 8;

/// A regex that puts a piece in one place, and how often to choose it. Choosing first and sampling after keeps the
/// variety: left to the model, the likeliest piece would always win.
#[derive(Clone, Debug)]
pub(crate) struct Motif {
    pub regex: String,
    pub weight: f64,
    /// The piece, or the first of two.
    pub piece: String,
    pub spot: Spot,
}

/// Where in a name some letters stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Start,
    Middle,
    End,
    Throughout,
}

/// Part of a word, escaped for a regex, and where in a name it is recognisable.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Piece {
    regex: String,
    can_lead: bool,
    can_end: bool,
}

/// The 18 types that have roots.
pub fn elements() -> impl Iterator<Item = &'static str> {
    ELEMENTS.lines().filter_map(|row| row.split('\t').next())
}

/// The type that `given` names.
pub(crate) fn element(given: &str) -> Result<&'static str> {
    elements().find(|element| element.eq_ignore_ascii_case(given.trim())).ok_or_else(|| {
        Error::request(
            "element",
            format!("--element {given:?} is not a type; choose from {}", elements().collect::<Vec<_>>().join(", ")),
        )
    })
}

fn roots(element: &str, alphabet: &Alphabet) -> Vec<Piece> {
    let roots = ELEMENTS
        .lines()
        .filter_map(|row| row.strip_prefix(element)?.strip_prefix('\t'))
        .flat_map(str::split_whitespace);
    let piece =
        |root: &str| Piece { regex: root.trim_end_matches('-').into(), can_lead: true, can_end: !root.ends_with('-') };
    roots.map(piece).filter(|piece| piece.regex.chars().all(|letter| alphabet.token(letter).is_some())).collect()
}

/// The word itself, and each beginning and ending that keeps enough of it.
fn pieces(word: &str, alphabet: &Alphabet) -> Result<Vec<Piece>> {
    let letters: Vec<_> = word.chars().collect();
    let (shortest, mut pieces) = (letters.len().min(4), IndexSet::new());
    for size in shortest..=letters.len().min(7) {
        let is_whole = size == letters.len();
        for (part, can_lead, can_end) in
            [(&letters[..size], true, is_whole), (&letters[letters.len() - size..], is_whole, true)]
        {
            // An ending says less about its word than a beginning does.
            if part.iter().all(|&letter| alphabet.token(letter).is_some())
                && (can_lead || size >= 5 || size + 1 == letters.len())
            {
                pieces.insert(Piece { regex: regex::escape(&String::from_iter(part)), can_lead, can_end });
            }
        }
    }
    if pieces.is_empty() {
        check_letters("theme", word, alphabet)?;
    }
    Ok(pieces.into_iter().collect())
}

/// The words of a theme in training spelling.
pub(crate) fn theme_words(theme: &[String], alphabet: &Alphabet) -> Result<Vec<String>> {
    let words = theme.iter().flat_map(|words| words.split([',', ' '])).map(|word| alphabet.spell(word));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.len() > MAX_THEMES || words.iter().any(|word| crate::limits::is_too_long(word)) {
        return Err(Error::request(
            "theme",
            format!("--theme takes at most {MAX_THEMES} words, each no longer than a name"),
        ));
    }
    Ok(words)
}

/// Shares `weight` among `regexes`.
fn share<'a>(motifs: &mut Vec<Motif>, weight: f64, spot: Spot, regexes: impl Iterator<Item = (&'a Piece, String)>) {
    let regexes: Vec<_> = regexes.collect();
    let weight = weight / regexes.len() as f64;
    motifs.extend(regexes.into_iter().map(|(piece, regex)| Motif { regex, weight, piece: piece.regex.clone(), spot }));
}

/// One piece at the start, in the middle or at the end, with at least `rest` other letters.
fn alone(motifs: &mut Vec<Motif>, weight: f64, pieces: &[Piece], rest: usize) {
    let leading = || pieces.iter().filter(|piece| piece.can_lead);
    share(
        motifs,
        0.55 * weight,
        Spot::Start,
        leading().map(|piece| (piece, format!("^{}[^ ]{{{rest}}}", piece.regex))),
    );
    share(
        motifs,
        0.1 * weight,
        Spot::Middle,
        leading().map(|piece| (piece, format!("[^ ]{{{}}}{}[^ ]", rest.min(2), piece.regex))),
    );
    let ending = pieces.iter().filter(|piece| piece.can_end);
    share(motifs, 0.35 * weight, Spot::End, ending.map(|piece| (piece, format!("[^ ]{{{rest}}}{}$", piece.regex))));
}

/// A piece of `first` and then one of `second`, with whatever the model puts between or after them.
fn paired(motifs: &mut Vec<Motif>, weight: f64, first: &[Piece], second: &[Piece]) {
    let pairs =
        first.iter().filter(|piece| piece.can_lead).flat_map(|one| second.iter().map(move |other| (one, other)));
    let join = |(one, other): (&Piece, &Piece)| {
        let tail = if !other.can_end {
            "[^ ]{1,3}"
        } else if other.can_lead {
            "[^ ]{0,2}"
        } else {
            ""
        };
        format!("^{}[^ ]{{0,2}}{}{tail}$", one.regex, other.regex)
    };
    share(motifs, weight, Spot::Throughout, pairs.map(|pair| (pair.0, join(pair))));
}

/// The motifs of a theme and of elements. Elements that the alphabet cannot spell give none. `rest` is how many letters
/// of its own a name needs beside a piece.
pub(crate) fn motifs(words: &[String], elements: &[&str], alphabet: &Alphabet, rest: usize) -> Result<Vec<Motif>> {
    let themes = words.iter().map(|word| pieces(word, alphabet)).collect::<Result<Vec<_>>>()?;
    let elements: Vec<_> =
        elements.iter().map(|element| roots(element, alphabet)).filter(|roots| !roots.is_empty()).collect();
    let mut motifs = Vec::new();
    if themes.is_empty() {
        elements.iter().for_each(|roots| alone(&mut motifs, 1.0, roots, rest));
    }
    for (index, pieces) in themes.iter().enumerate() {
        alone(&mut motifs, if elements.is_empty() { 1.0 } else { 0.3 }, pieces, rest);
        for (_, other) in themes.iter().enumerate().filter(|&(other, _)| other != index) {
            paired(&mut motifs, 0.35 / (themes.len() - 1) as f64, pieces, other);
        }
        for roots in &elements {
            paired(&mut motifs, 0.5 / elements.len() as f64, roots, pieces);
            paired(&mut motifs, 0.3 / elements.len() as f64, pieces, roots);
        }
    }
    Ok(motifs)
}

/// Whether `name` is no more than a word of the theme, or two of them glued together.
pub(crate) fn is_glued(name: &str, words: &[String]) -> bool {
    let mut rests = words
        .iter()
        .filter_map(|word| name.strip_prefix(word.as_str()))
        .map(|rest| rest.trim_start_matches([' ', '-']));
    rests.any(|rest| rest.is_empty() || words.iter().any(|word| word == rest))
}
