//! Reads a theme, which is a few words or a sentence, into the things that it mentions.

use crate::{
    Error, Field, Result,
    error::Unit,
    lexicon::{self, Found, Kind, Lexicon},
    limits, text,
};

/// Words to pass over. Those on a line that begins with `>` also end the phrase that names the creature.
const FILLER: &str = include_str!("../../data/words/filler.txt");
/// Far more than a sentence has.
const MOST_WORDS: usize = 100;
/// Each half of an unknown compound, such as `moonjelly`, has at least this many letters.
const SHORTEST_HALF: usize = 3;

/// A word, or two that belong together.
pub struct Mention<'a> {
    pub typed: String,
    pub found: Option<Found<'a>>,
    /// Whether it comes before any word such as `that` or `with`.
    pub is_in_subject: bool,
}

impl Mention<'_> {
    pub fn kind(&self) -> Option<Kind> {
        self.found.map(|found| found.entry.kind)
    }

    /// As `bundled` is, which says something of the creature even if a bundle could be one.
    pub fn is_participle(&self) -> bool {
        let is_headword = self.found.is_none_or(|found| found.entry.headword == self.typed);
        self.typed.ends_with("ed") && !self.typed.ends_with("eed") && !is_headword
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filler {
    Plain,
    EndsSubject,
}

/// The words of `theme` that lead to no row of `lexicon`. They are used just as they are.
pub fn unknown_words(theme: &[String], lexicon: &Lexicon) -> Result<Vec<String>> {
    let mentions = mentions(theme, lexicon)?;
    Ok(mentions.into_iter().filter(|mention| mention.found.is_none()).map(|mention| mention.typed).collect())
}

/// The start of `description`, well within what a theme may have, so that two can be joined.
#[cfg(feature = "dex")]
pub fn abridged(description: &str) -> String {
    let words = description.split(|letter| !text::is_letter(letter) && letter != '\'');
    let usable = words.filter(|word| !word.is_empty() && word.len() <= limits::NAME_CHARS / 2);
    usable.take(MOST_WORDS / 4).collect::<Vec<_>>().join(" ")
}

/// What `theme` mentions, in order.
pub fn mentions<'a>(theme: &[String], lexicon: &'a Lexicon) -> Result<Vec<Mention<'a>>> {
    let words = words(theme)?;
    let mut mentions = Vec::<Mention>::new();
    let mut is_in_subject = true;
    let mut rest = &words[..];
    while let [word, later @ ..] = rest {
        let pair = later.first().map(|next| format!("{word} {next}"));
        if let Some(pair) = pair
            && let Some(found) = lexicon.find(&pair)
        {
            mentions.push(Mention { typed: pair, found: Some(found), is_in_subject });
            rest = &later[1..];
            continue;
        }
        match filler(word, lexicon) {
            Some(Filler::EndsSubject) => is_in_subject = mentions.is_empty(),
            Some(Filler::Plain) => {}
            None => mentions.extend(understand(word, lexicon, is_in_subject)),
        }
        rest = later;
    }
    // If all of it is filler, such as `love`, it was meant after all.
    if mentions.is_empty() {
        mentions.extend(words.iter().flat_map(|word| understand(word, lexicon, true)));
    }
    Ok(mentions)
}

fn words(theme: &[String]) -> Result<Vec<String>> {
    let text = text::normalize(&theme.join(" ")) + " ";
    let text = text::unaccented(&text::unpunctuated(&text.replace("'s ", " ")));
    let words: Vec<_> = text.split(' ').filter(|word| word.contains(char::is_alphabetic)).map(String::from).collect();
    if words.len() > MOST_WORDS {
        return Err(Error::PastLimit { field: Field::Theme, limit: MOST_WORDS as u64, unit: Unit::Words });
    }
    if words.iter().any(|word| limits::is_too_long(word)) {
        return Err(Error::PastLimit { field: Field::Theme, limit: limits::NAME_CHARS as u64, unit: Unit::Characters });
    }
    Ok(words)
}

fn filler(word: &str, lexicon: &Lexicon) -> Option<Filler> {
    let listed = |form: &str| {
        let mut lines = FILLER.lines().filter(|line| !line.starts_with('#'));
        let line = lines.find(|line| line.split(' ').any(|listed| listed == form))?;
        Some(if line.starts_with('>') { Filler::EndsSubject } else { Filler::Plain })
    };
    // `leaves` and `hissing` only look like forms of `leave` and `his`.
    let is_other_word =
        |form: &str| lexicon.find(word).is_some_and(|found| found.is_exact && found.entry.headword != form);
    lexicon::base_forms(word).find_map(|form| listed(&form).filter(|_| form == word || !is_other_word(&form)))
}

/// One mention, or two for a compound that only its halves explain.
fn understand<'a>(word: &str, lexicon: &'a Lexicon, is_in_subject: bool) -> Vec<Mention<'a>> {
    let mention = |typed: &str| Mention { typed: typed.into(), found: lexicon.find(typed), is_in_subject };
    let whole = mention(word);
    if whole.found.is_none() && !lexicon::is_word(word) {
        for cut in SHORTEST_HALF..=word.len().saturating_sub(SHORTEST_HALF) {
            let Some((start, end)) = word.split_at_checked(cut) else { continue };
            let halves = [mention(start), mention(end)];
            if halves.iter().all(|half| half.found.is_some_and(|found| found.is_exact)) {
                return halves.into();
            }
        }
    }
    vec![whole]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headwords(theme: &str) -> Vec<String> {
        let lexicon = Lexicon::default();
        let mentions = mentions(&[theme.into()], &lexicon).unwrap();
        mentions.iter().map(|mention| mention.found.map_or("?", |found| found.entry.headword).into()).collect()
    }

    #[test]
    fn filler_inflections_pairs_and_relatives_are_understood() {
        assert_eq!(headwords("A sleepy sheep that stores lightning"), ["sleepy", "sheep", "lightning"]);
        assert_eq!(headwords("Wolves that become a pirate's candles"), ["wolf", "pirate", "candle"]);
        assert_eq!(headwords("polar-bear, digging"), ["polar bear", "dig"]);
        assert_eq!(headwords("a frog that uses leaves"), ["frog", "leaf"]);
        assert_eq!(headwords("guenon"), ["monkey"]);
        assert_eq!(headwords("cactusfox zorblax"), ["cactus", "fox", "?"]);
    }
}
