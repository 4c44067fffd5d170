//! Recognises a species however it is spelled, and whatever form it is in.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::{pokedex::Pokedex, text};

/// Form words that go with any species.
#[rustfmt::skip]
const GENERAL: &[&str] = &[
    "mega", "primal", "gigantamax", "gmax", "g max", "totem", "alola", "alolan", "galar", "galarian", "hisui",
    "hisuian", "paldea", "paldean", "kanto", "kantonian", "johto", "johtonian", "hoenn", "hoennian", "sinnoh",
    "sinnohan", "unova", "unovan", "kalos", "kalosian",
];
/// Words that may accompany a form word, as in `Attack Forme` or `Hero of Many Battles`, and mean nothing alone.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "form", "forme", "mode", "size", "cloak", "style", "variety", "pattern", "flower", "trim", "sea", "face", "rider",
    "drive", "type", "core", "color", "sword", "shield", "of many battles", "mask", "breed", "plumage", "cap",
];
/// A name of n words has 2ⁿ⁻¹ spacings, so only this many words count. A rule of thumb.
const MOST_NAME_WORDS: usize = 6;
/// How many words may stand on either side of a species, which bounds the search. A rule of thumb.
const MOST_FORM_WORDS: usize = 8;

/// The ways to write a sex.
struct Sex {
    sign: char,
    /// What [`words`] makes of the sign.
    letter: &'static str,
    word: &'static str,
    abbreviation: &'static str,
}

static SEXES: [Sex; 2] = [
    Sex { sign: '♀', letter: "f", word: "female", abbreviation: "fe" },
    Sex { sign: '♂', letter: "m", word: "male", abbreviation: "ma" },
];

/// A species told from another only by the sign that ends its name.
struct Sexed {
    species: usize,
    /// The name without the sign, in [`words`].
    stem: String,
    sex: &'static Sex,
}

impl Sexed {
    fn of(species: usize, name: &str) -> Option<Self> {
        let sex = SEXES.iter().find(|sex| name.ends_with(sex.sign))?;
        Some(Self { species, stem: words(name.strip_suffix(sex.sign)?), sex })
    }

    /// Whether `name` is its own without the sign, or with what an old encoding has left of that.
    fn is_called(&self, name: &str) -> bool {
        let Some((start, rest)) = name.split_at_checked(self.stem.len()) else { return false };
        self.stem.eq_ignore_ascii_case(start) && rest.trim_matches(['?', ' ', char::REPLACEMENT_CHARACTER]).is_empty()
    }

    fn spellings(&self) -> [String; 6] {
        let stem = &self.stem;
        let Sex { letter, word, abbreviation, .. } = self.sex;
        let second_letter = &abbreviation[1..];
        [
            format!("{stem} {letter}"),
            format!("{stem} {word}"),
            format!("{stem} {abbreviation}"),
            format!("{word} {stem}"),
            format!("{stem} {letter} {word}"),
            // `words` splits NIDORANfE at its last capital.
            format!("{stem} {letter} {second_letter}"),
        ]
    }
}

/// What the words beside a species amount to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Beside {
    /// No words, or only fillers and repeats of its name.
    Nothing,
    Form,
}

/// A species found in an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// Its index in the Pokédex.
    pub species: usize,
    pub is_form: bool,
}

pub struct Matcher<'a> {
    pokedex: &'a Pokedex,
    /// Every spelling of every species, in [`words`], by its first bytes and longest first.
    spellings: HashMap<[u8; 3], Vec<(String, usize)>>,
    sexed: Vec<Sexed>,
}

/// Lower-case words with single spaces. A capital inside a word begins a new one, and the signs become `f` and `m`.
fn words(name: &str) -> String {
    let spaced = text::split_camel_case(name);
    let folded = if spaced.is_ascii() {
        spaced.to_ascii_lowercase()
    } else {
        text::fold(&spaced).replace('♀', " f ").replace('♂', " m ")
    };
    let mut text = String::with_capacity(folded.len());
    for word in folded.split(|letter| !text::is_letter(letter)) {
        text::push_words(word, &mut text);
    }
    text
}

/// `porygon2` as `porygon 2`.
fn with_number_apart(name: &str) -> String {
    let first_digit = name.find(|letter: char| letter.is_ascii_digit()).unwrap_or(name.len());
    let (stem, number) = name.split_at(first_digit);
    format!("{stem} {number}")
}

/// `spelling` with and without each of its spaces. None is put in: a Sea King is no Seaking.
fn spacings(spelling: &str) -> Vec<String> {
    let mut words = spelling.split_whitespace().take(MOST_NAME_WORDS);
    let mut spacings = vec![words.next().unwrap_or_default().to_owned()];
    for word in words {
        spacings = spacings.iter().flat_map(|start| [format!("{start} {word}"), format!("{start}{word}")]).collect();
    }
    spacings
}

impl<'a> Matcher<'a> {
    pub fn new(pokedex: &'a Pokedex) -> Self {
        let mut matcher = Self { pokedex, spellings: HashMap::default(), sexed: Vec::new() };
        for (index, species) in pokedex.species.iter().enumerate() {
            matcher.add_species(&species.name, index);
        }
        for spellings in matcher.spellings.values_mut() {
            spellings.sort_by_key(|(spelling, _)| Reverse(spelling.len()));
        }
        matcher
    }

    /// Adds every spelling of the species whose official name is `name`.
    fn add_species(&mut self, name: &str, species: usize) {
        if name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            self.add(name.to_ascii_lowercase(), species);
            return;
        }
        let mut spellings = vec![with_number_apart(&words(name)), text::ascii(name)];
        if let Some(sexed) = Sexed::of(species, name) {
            spellings.extend(sexed.spellings());
            self.sexed.push(sexed);
        }
        for spelling in spellings.iter().flat_map(|spelling| spacings(spelling)) {
            self.add(spelling, species);
        }
    }

    fn add(&mut self, spelling: String, species: usize) {
        if let Some(&start) = spelling.as_bytes().first_chunk() {
            self.spellings.entry(start).or_default().push((spelling, species));
        }
    }

    /// The species that `text` begins with, longest first, each with the rest of `text`.
    fn beginning<'t>(&self, text: &'t str) -> impl Iterator<Item = (usize, &'t str)> {
        let candidates = text.as_bytes().first_chunk().and_then(|start| self.spellings.get(start));
        candidates
            .into_iter()
            .flatten()
            .filter_map(move |(spelling, species)| Some((*species, text.strip_prefix(spelling.as_str())?)))
    }

    /// The species that `name` is, or is a form of. `text` is its normalised spelling.
    pub fn find(&self, name: &str, text: &str) -> Option<Match> {
        // Most names of most lists are one plain word, and need no more than this.
        if let Some(found) = self.find_at(text, 0) {
            return Some(found);
        }
        let is_one_word = text.chars().all(|letter| letter.is_alphanumeric())
            && !name.bytes().skip(1).any(|byte| byte.is_ascii_uppercase());
        if is_one_word || !self.hints_at_species(text) {
            return None;
        }
        // The normalised spelling splits into other words, and is all that a second cleaning will see.
        self.find_at_any_word(name).or_else(|| self.find_at_any_word(text))
    }

    /// Whether the first bytes of any species occur in `text`: a cheap test that spares most names the search.
    fn hints_at_species(&self, text: &str) -> bool {
        text.as_bytes().array_windows().any(|&[first, second, third]| {
            let third = if third.is_ascii_punctuation() { b' ' } else { third };
            self.spellings.contains_key(&[first, second, third])
        })
    }

    fn find_at_any_word(&self, name: &str) -> Option<Match> {
        let words = words(&name.replace(['\'', '’'], ""));
        let later_starts = words.match_indices(' ').map(|(space, _)| space + 1);
        std::iter::once(0).chain(later_starts).find_map(|start| self.find_at(&words, start))
    }

    /// The species that begins at byte `start` of `text`, if all that surrounds it belongs with it.
    fn find_at(&self, text: &str, start: usize) -> Option<Match> {
        self.beginning(&text[start..]).find_map(|(species, after)| {
            if start == 0 && after.is_empty() {
                return Some(Match { species, is_form: false });
            }
            // One letter stuck on makes a look-alike (Absolz), unless it is a sex (Showdown's meowsticf).
            if after.len() == 1 && after != "f" {
                return None;
            }
            let before = self.form_words(species, &text[..start], 0)?;
            let after = self.form_words(species, after, 0)?;
            let is_form = before == Beside::Form || after == Beside::Form;
            is_form.then_some(Match { species, is_form })
        })
    }

    /// What `rest` says of `species`, or None if it has a word that does not belong. `depth` words are read already.
    fn form_words(&self, species: usize, rest: &str, depth: usize) -> Option<Beside> {
        let is_glued = depth == 0 && !rest.starts_with(' ');
        let rest = rest.trim_start();
        if rest.is_empty() {
            return Some(Beside::Nothing);
        }
        if depth == MOST_FORM_WORDS {
            return None;
        }
        // Goes on with what is left `after` one word of `rest`.
        let read_on = |after: &str| {
            // Single letters must not string together, or Unown would have every word as a form.
            let is_single_letter = rest.len() - after.len() <= 1;
            let stands_apart = after.is_empty() || (after.starts_with(' ') && !is_glued);
            if is_single_letter && !stands_apart {
                return None;
            }
            self.form_words(species, after, depth + 1)
        };

        let forms = self.own_form_words(species).chain(GENERAL.iter().copied());
        let mut after_forms = forms.filter_map(|word| rest.strip_prefix(word));
        if after_forms.any(|after| read_on(after).is_some()) {
            return Some(Beside::Form);
        }
        let after_fillers = FILLERS.iter().filter_map(|word| rest.strip_prefix(word));
        let after_repeats = self.beginning(rest).filter(|&(other, _)| other == species).map(|(_, after)| after);
        after_fillers.chain(after_repeats).find_map(read_on)
    }

    /// The form words of `species` alone, with every way to write a sex that is among them.
    fn own_form_words(&self, species: usize) -> impl Iterator<Item = &str> {
        let with_synonyms = |word| match SEXES.iter().find(|sex| sex.word == word) {
            Some(sex) => vec![sex.letter, sex.word, sex.abbreviation],
            None => vec![word],
        };
        let listed = self.pokedex.species[species].form_words.split_whitespace().flat_map(with_synonyms);
        let own_sex = self.sexed.iter().filter(move |sexed| sexed.species == species).map(|sexed| sexed.sex.word);
        listed.chain(own_sex)
    }

    /// The species of a PokéAPI slug, whose form words need not be known.
    pub fn find_slug(&self, slug: &str) -> Option<Match> {
        let words = words(slug);
        let (species, rest) = self.beginning(&words).find(|(_, rest)| rest.is_empty() || rest.starts_with(' '))?;
        Some(Match { species, is_form: !rest.is_empty() })
    }

    /// Whether `name` stands for two species that differ in sex.
    pub fn needs_row(&self, name: &str) -> bool {
        self.sexed.iter().any(|sexed| sexed.is_called(name))
    }

    /// The species that a bare `name` is, going by the dex number or the sex among the cells of its `row`.
    pub fn settle(&self, name: &str, row: &str) -> Option<Match> {
        let candidates = || self.sexed.iter().filter(|sexed| sexed.is_called(name));
        let by_sex = candidates().find(|sexed| row.split('\t').any(|cell| self.points_to(cell, sexed)));
        let by_number = || {
            let first_cell = row.split('\t').next()?;
            let number = text::whole_number(first_cell)?;
            candidates().find(|sexed| self.pokedex.species[sexed.species].id == number)
        };
        let sexed = by_sex.or_else(by_number)?;
        Some(Match { species: sexed.species, is_form: false })
    }

    /// Whether `cell` gives the sex of `sexed`, or its whole name.
    fn points_to(&self, cell: &str, sexed: &Sexed) -> bool {
        let cell_words = words(cell);
        if cell_words == sexed.sex.letter || cell_words == sexed.sex.word {
            return true;
        }
        self.find(cell, &text::normalize(cell)).is_some_and(|found| found.species == sexed.species)
    }
}
