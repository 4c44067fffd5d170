//! Themes and elements, as pieces of words that a letter model builds names around.
//!
//! The shares in this file are rules of thumb, set by reading the names that they give.

use indexmap::IndexSet;

use super::constraints::{Placement, Position, check_letters};
use crate::{Error, Field, Result, error::Unit, lexicon::Element, limits, model::Alphabet};

pub const MOST_THEME_WORDS: usize = 8;
/// A piece of a longer word has from this many letters to that many.
const SHORTEST_PIECE: usize = 4;
const LONGEST_PIECE: usize = 7;
/// An ending says less about its word than a beginning does, so it needs more letters.
const SHORTEST_ENDING: usize = 5;

/// How a piece that stands alone divides its weight among the positions.
const POSITION_SHARES: [(Position, f64); 3] = [(Position::Start, 0.55), (Position::Middle, 0.1), (Position::End, 0.35)];
/// Against 1 for a theme word alone: the weight of two theme words together.
const TWO_WORDS: f64 = 0.35;
/// With elements as well: the weights of a theme word alone, after a root, and before one.
const WORD_WITHOUT_ROOT: f64 = 0.3;
const ROOT_THEN_WORD: f64 = 0.5;
const WORD_THEN_ROOT: f64 = 0.3;

/// A piece in one place, and how often to choose it. Choosing first and sampling after keeps the variety: left to the
/// model, the likeliest piece would always win.
pub struct Motif {
    pub placement: Placement,
    pub weight: f64,
}

/// Part of a word, and where in a name it is recognisable.
#[derive(PartialEq, Eq, Hash)]
struct Piece {
    text: String,
    can_lead: bool,
    can_end: bool,
}

/// The words of a theme in training spelling.
pub fn theme_words(theme: &[String], alphabet: &Alphabet) -> Result<Vec<String>> {
    let written = theme.iter().flat_map(|words| words.split([',', ';', '/', '+', '-', ' ']));
    let words: Vec<_> = written.map(|word| alphabet.spell(word)).filter(|word| !word.is_empty()).collect();
    if words.len() > MOST_THEME_WORDS {
        return Err(Error::PastLimit { field: Field::Theme, limit: MOST_THEME_WORDS as u64, unit: Unit::Words });
    }
    if words.iter().any(|word| limits::is_too_long(word)) {
        return Err(Error::PastLimit { field: Field::Theme, limit: limits::NAME_CHARS as u64, unit: Unit::Characters });
    }
    Ok(words)
}

/// The motifs of theme words and of elements. Elements that the alphabet cannot spell give none. `margin` is how many
/// letters of its own a name needs beside a piece.
pub fn motifs(words: &[String], elements: &[Element], alphabet: &Alphabet, margin: usize) -> Result<Vec<Motif>> {
    let words = words.iter().map(|word| pieces_of_word(word, alphabet)).collect::<Result<Vec<_>>>()?;
    let mut elements: Vec<_> = elements.iter().map(|&element| roots_of(element, alphabet)).collect();
    elements.retain(|roots| !roots.is_empty());

    let mut motifs = Vec::new();
    if words.is_empty() {
        motifs.extend(elements.iter().flat_map(|roots| alone(roots, margin, 1.0)));
    }
    for (index, word) in words.iter().enumerate() {
        motifs.extend(alone(word, margin, if elements.is_empty() { 1.0 } else { WORD_WITHOUT_ROOT }));
        for other in words[..index].iter().chain(&words[index + 1..]) {
            motifs.extend(paired(word, other, TWO_WORDS / (words.len() - 1) as f64));
        }
        for roots in &elements {
            motifs.extend(paired(roots, word, ROOT_THEN_WORD / elements.len() as f64));
            motifs.extend(paired(word, roots, WORD_THEN_ROOT / elements.len() as f64));
        }
    }
    Ok(motifs)
}

/// Whether `name` is no more than a word of the theme, or two of them glued together.
pub fn is_glued(name: &str, words: &[String]) -> bool {
    words.iter().filter_map(|first| name.strip_prefix(first.as_str())).any(|rest| {
        let rest = rest.trim_start_matches([' ', '-']);
        rest.is_empty() || words.iter().any(|second| second == rest)
    })
}

fn roots_of(element: Element, alphabet: &Alphabet) -> Vec<Piece> {
    let spellable = element.roots().filter(|root| alphabet.can_spell(root.text));
    spellable.map(|root| Piece { text: root.text.into(), can_lead: true, can_end: root.can_end_name }).collect()
}

/// The word itself, and each beginning and ending that keeps enough of it.
fn pieces_of_word(word: &str, alphabet: &Alphabet) -> Result<Vec<Piece>> {
    let letters: Vec<_> = word.chars().collect();
    let length = letters.len();
    let mut pieces = IndexSet::<_, foldhash::fast::RandomState>::default();
    for size in length.min(SHORTEST_PIECE)..=length.min(LONGEST_PIECE) {
        let is_whole = size == length;
        pieces.insert(Piece { text: letters[..size].iter().collect(), can_lead: true, can_end: is_whole });
        if size >= SHORTEST_ENDING || size + 1 == length {
            pieces.insert(Piece { text: letters[length - size..].iter().collect(), can_lead: is_whole, can_end: true });
        }
    }
    pieces.retain(|piece| alphabet.can_spell(&piece.text));
    if pieces.is_empty() {
        check_letters(Field::Theme, word, alphabet)?;
    }
    Ok(pieces.into_iter().collect())
}

/// One piece at the start, in the middle or at the end.
fn alone(pieces: &[Piece], margin: usize, weight: f64) -> Vec<Motif> {
    let mut motifs = Vec::new();
    for (position, share) in POSITION_SHARES {
        let fits = |piece: &&Piece| if position == Position::End { piece.can_end } else { piece.can_lead };
        let place = |piece: &Piece| Placement::InWord { piece: piece.text.clone(), position, margin };
        motifs.extend(sharing(share * weight, pieces.iter().filter(fits).map(place).collect()));
    }
    motifs
}

/// A piece of `firsts` and then one of `seconds`.
fn paired(firsts: &[Piece], seconds: &[Piece], weight: f64) -> impl Iterator<Item = Motif> {
    let mut placements = Vec::new();
    for first in firsts.iter().filter(|piece| piece.can_lead) {
        for second in seconds {
            let tail = match second {
                Piece { can_end: false, .. } => 1..=3,
                Piece { can_lead: true, .. } => 0..=2,
                // An ending is recognisable only at the very end.
                Piece { .. } => 0..=0,
            };
            placements.push(Placement::Pair { first: first.text.clone(), second: second.text.clone(), tail });
        }
    }
    sharing(weight, placements)
}

/// Divides `weight` evenly among `placements`.
fn sharing(weight: f64, placements: Vec<Placement>) -> impl Iterator<Item = Motif> {
    let weight = weight / placements.len() as f64;
    placements.into_iter().map(move |placement| Motif { placement, weight })
}
