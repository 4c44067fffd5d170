//! Recognises a species however it is spelled, and whatever form it is in.

use foldhash::HashMap;

use crate::{pokedex::Pokedex, spelling};

/// Form words that go with any species.
const GENERAL: &[&str] = &[
    "mega",
    "primal",
    "gigantamax",
    "gmax",
    "g max",
    "totem",
    "alola",
    "alolan",
    "galar",
    "galarian",
    "hisui",
    "hisuian",
    "paldea",
    "paldean",
    "kanto",
    "kantonian",
    "johto",
    "johtonian",
    "hoenn",
    "hoennian",
    "sinnoh",
    "sinnohan",
    "unova",
    "unovan",
    "kalos",
    "kalosian",
];
/// Words that may accompany a form word, as in `Attack Forme` or `Hero of Many Battles`, and mean nothing alone.
const FILLERS: &[&str] = &[
    "form",
    "forme",
    "mode",
    "size",
    "cloak",
    "style",
    "variety",
    "pattern",
    "flower",
    "trim",
    "sea",
    "face",
    "rider",
    "drive",
    "type",
    "core",
    "color",
    "sword",
    "shield",
    "of many battles",
    "mask",
    "breed",
    "plumage",
    "cap",
];
/// Ways to write each sex, beginning with the word that its sign becomes.
const SEXES: [&[&str]; 2] = [&["f", "female", "fe"], &["m", "male", "ma"]];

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
    /// The species told apart only by a sign: the name without it, the sex and the index.
    sexed: Vec<(String, usize, usize)>,
}

/// Lower-case words with single spaces. A capital inside a word begins a new one, and the signs become `f` and `m`.
fn words(name: &str) -> String {
    let mut spaced = String::with_capacity(name.len() + 4);
    let mut before = ' ';
    for letter in name.chars() {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(letter);
        before = letter;
    }
    let folded = if spaced.is_ascii() {
        spaced.to_ascii_lowercase()
    } else {
        spelling::fold(&spaced).replace('♀', " f ").replace('♂', " m ")
    };
    let mut text = String::with_capacity(folded.len());
    folded.split(|letter| !spelling::is_letter(letter)).for_each(|word| spelling::push_words(word, &mut text));
    text
}

impl<'a> Matcher<'a> {
    pub fn new(pokedex: &'a Pokedex) -> Self {
        let mut matcher = Self { pokedex, spellings: HashMap::default(), sexed: Vec::new() };
        for (index, species) in pokedex.species.iter().enumerate() {
            if species.name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                matcher.add(species.name.to_ascii_lowercase(), index);
                continue;
            }
            let official = words(&species.name);
            let number = official.find(|letter: char| letter.is_ascii_digit()).unwrap_or(official.len());
            let mut spellings =
                vec![format!("{} {}", &official[..number], &official[number..]), spelling::ascii(&species.name)];
            if let (Some(stem), Some(sex)) = (
                species.name.strip_suffix(['♀', '♂']).map(words),
                SEXES.iter().position(|sex| official.ends_with(sex[0])),
            ) {
                spellings.extend(SEXES[sex].iter().map(|word| format!("{stem} {word}")));
                spellings.extend([format!("{} {stem}", SEXES[sex][1]), format!("{official} {}", SEXES[sex][1])]);
                spellings.push(format!("{stem} {} {}", &SEXES[sex][1][..1], &SEXES[sex].last().unwrap_or(&"")[1..]));
                matcher.sexed.push((stem, sex, index));
            }
            // Spaces may be left out, but not put in: a Sea King is no Seaking.
            for spelling in spellings {
                let mut words = spelling.split_whitespace().take(6);
                let first = vec![words.next().unwrap_or_default().to_owned()];
                let join = |starts: Vec<String>, word| {
                    starts.iter().flat_map(|start| [format!("{start} {word}"), format!("{start}{word}")]).collect()
                };
                words.fold(first, join).into_iter().for_each(|spelling| matcher.add(spelling, index));
            }
        }
        matcher
            .spellings
            .values_mut()
            .for_each(|spellings| spellings.sort_by_key(|(spelling, _)| usize::MAX - spelling.len()));
        matcher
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
        let hints_at_species = || {
            let spaced = |byte: u8| if byte.is_ascii_punctuation() { b' ' } else { byte };
            text.as_bytes().windows(3).any(|start| self.spellings.contains_key(&[start[0], start[1], spaced(start[2])]))
        };
        if is_one_word || !hints_at_species() {
            return None;
        }
        // The normalised spelling splits into other words, and is all that a second cleaning will see.
        [name, text].into_iter().find_map(|spelling| {
            let words = words(&spelling.replace(['\'', '’'], ""));
            let mut starts = std::iter::once(0).chain(words.match_indices(' ').map(|(space, _)| space + 1));
            starts.find_map(|start| self.find_at(&words, start))
        })
    }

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
            (before || after).then_some(Match { species, is_form: true })
        })
    }

    /// None if `rest` has a word that does not belong with `species`; otherwise whether any names a form.
    fn form_words(&self, species: usize, rest: &str, depth: usize) -> Option<bool> {
        let is_glued = !rest.starts_with(' ');
        let rest = rest.trim_start();
        if rest.is_empty() || depth == 8 {
            return rest.is_empty().then_some(false);
        }
        let own = self.pokedex.species[species].form_words.split_whitespace();
        let own =
            own.flat_map(|word| SEXES.into_iter().find(|sex| sex[1] == word).map_or(vec![word], <[&str]>::to_vec));
        let own = own.chain(self.sexed.iter().filter(|sexed| sexed.2 == species).map(|sexed| SEXES[sexed.1][1]));
        let forms = own.chain(GENERAL.iter().copied()).map(|word| (rest.strip_prefix(word), true));
        let fillers = FILLERS.iter().map(|word| (rest.strip_prefix(word), false));
        let repeats = self.beginning(rest).filter(|found| found.0 == species).map(|(_, after)| (Some(after), false));
        forms.chain(fillers).chain(repeats).find_map(|(after, is_form)| {
            // Single letters must not string together, or Unown would have every word as a form.
            let after = after.filter(|after| {
                rest.len() - after.len() > 1 || after.is_empty() || (after.starts_with(' ') && (!is_glued || depth > 0))
            })?;
            Some(self.form_words(species, after, depth + 1)? || is_form)
        })
    }

    /// The species of a PokéAPI slug, whose form words need not be known.
    pub fn find_slug(&self, slug: &str) -> Option<Match> {
        let words = words(slug);
        let (species, rest) = self.beginning(&words).find(|(_, rest)| rest.is_empty() || rest.starts_with(' '))?;
        Some(Match { species, is_form: !rest.is_empty() })
    }

    /// Whether `name` stands for two species that differ in sex.
    pub fn needs_row(&self, name: &str) -> bool {
        self.sexed.iter().any(|(stem, ..)| stem.eq_ignore_ascii_case(name))
    }

    /// The species that a bare `name` is, going by the dex number or the sex among the cells of its `row`.
    pub fn settle(&self, name: &str, row: &str) -> Option<Match> {
        let candidates = || self.sexed.iter().filter(|(stem, ..)| stem.eq_ignore_ascii_case(name));
        let by_sex = |&&(_, sex, species): &&(String, usize, usize)| {
            let names_it =
                |cell: &str| self.find(cell, &spelling::normalize(cell)).is_some_and(|found| found.species == species);
            row.split('\t').any(|cell| SEXES[sex][..2].contains(&words(cell).as_str()) || names_it(cell))
        };
        let by_number = |sexed: &&(String, usize, usize)| {
            row.split('\t').next().and_then(|cell| cell.trim_start_matches('#').parse().ok())
                == Some(self.pokedex.species[sexed.2].id)
        };
        let &(.., species) = candidates().find(by_sex).or_else(|| candidates().find(by_number))?;
        Some(Match { species, is_form: false })
    }
}
