//! The "Is it a Pokémon?" quiz, as one page that needs nothing else.

use std::collections::BTreeMap;

use rand::{Rng, seq::SliceRandom};
use rayon::prelude::*;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Case, Corpus, Error, Field, Generator, Lineup, Names, Request, Result,
    error::Unit,
    limits,
    listing::{Entry, Types},
    pages::{self, Frame, Host},
    pokedex::Pokedex,
    random,
    text::{self, Capitals, NameSet},
};

/// How many fakes the letter models share between them, and how many puns there are besides, which take longer to make.
const FAKES: usize = 10_000;
const PUNS: usize = 400;
/// What real and fake names may add to the page, which must stay under 500 KB.
const REAL_BYTES: usize = 150_000;
const FAKE_BYTES: usize = 270_000;
/// A longest round, should every name in it be real.
const FEWEST_NAMES: usize = 20;

/// A real name as it is asked, then what is revealed about it.
struct Real<'a> {
    asked: String,
    /// Empty if it tells nothing more.
    official: &'a str,
    id: Option<u32>,
    generation: Option<u32>,
    types: Types,
}

impl<'a> Real<'a> {
    /// Real names are asked in the fakes' spelling: `Mr. Mime` as `Mr Mime`.
    /// Only public facts are revealed: the page is made to be shared, and a user's other columns may not be.
    fn of(entry: Entry<'a>, is_public: bool, capitals: &Capitals) -> Self {
        let facts = if is_public { entry } else { Entry::default() };
        let asked = capitals.apply(Case::Title, entry.text);
        let official = if entry.name == asked || entry.name == entry.text { "" } else { entry.name };
        Self { asked, official, id: facts.id, generation: facts.generation, types: facts.types.clone() }
    }
}

/// As an array, since keys would take up room in the page.
impl Serialize for Real<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.asked, self.official, self.id, self.generation, &self.types).serialize(serializer)
    }
}

#[derive(Serialize)]
struct Data<'a> {
    /// Tells this quiz's results from those of others.
    id: String,
    subject: Option<&'a str>,
    real: Vec<Real<'a>>,
    /// Each model, and its fakes.
    fakes: Vec<(&'a str, Vec<String>)>,
}

/// What would give a fake away besides its letters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    length: usize,
    is_several_words: bool,
}

/// The fakes of one shape that are asked of one model.
struct Batch {
    shape: Shape,
    count: usize,
    seed: u64,
}

/// The page. `subject` is what a real name is a name of, such as `dinosaur`.
pub fn page(lineup: &Lineup, subject: Option<&str>, seed: u64) -> Result<String> {
    hosted_page(lineup, subject, seed, None)
}

/// The same, with links to the studio if it has a `host`.
pub fn hosted_page(lineup: &Lineup, subject: Option<&str>, seed: u64, host: Option<Host>) -> Result<String> {
    if subject.is_some_and(limits::is_too_long) {
        return Err(Error::PastLimit {
            field: Field::Subject,
            limit: limits::NAME_CHARS as u64,
            unit: Unit::Characters,
        });
    }
    if lineup.corpus().texts().len() < FEWEST_NAMES {
        return Err(Error::TooFewRealNames { needed: FEWEST_NAMES });
    }
    let mut random = random::stream(seed, 0);
    let mut order: Vec<_> = (0..lineup.corpus().texts().len()).collect();
    order.shuffle(&mut random);
    let capitals = lineup.corpus().capitals();
    let entries = order.into_iter().map(|index| lineup.corpus().entry(index));
    let real = within_bytes(entries.map(|entry| Real::of(entry, lineup.corpus().is_built_in(), &capitals)), REAL_BYTES);
    let shapes = count_shapes(&real);

    let letter_models = lineup.generators();
    let mut levels: Vec<_> =
        letter_models.iter().map(|(model, generator)| (*model, generator, FAKES / letter_models.len())).collect();
    levels.extend(lineup.puns().map(|puns| ("pun", puns, PUNS)));
    let mut fakes = Vec::new();
    let mut seen = real_names(lineup.corpus());
    for (model, generator, count) in levels {
        let batches = apportion(&shapes, count, &mut random);
        let mut names = draw_unseen(generator, &batches, &mut seen)?;
        names.shuffle(&mut random);
        fakes.push((model, within_bytes(names.into_iter(), FAKE_BYTES / letter_models.len())));
    }
    fakes.retain(|(_, names)| names.len() >= FEWEST_NAMES);
    if fakes.is_empty() {
        return Err(Error::TooFewFakes);
    }
    let id = format!("{:016x}", xxh3_64(lineup.corpus().texts().lines().as_bytes()));
    let frame = Frame { host, has_species: lineup.corpus().is_built_in() };
    Ok(pages::QUIZ.render(&frame, &Data { id, subject, real, fakes }))
}

/// The [`bare`] form of all that a player could take for real, whatever the filters let through: every known name, and
/// each word of one (Nidoran).
fn real_names(corpus: &Corpus) -> NameSet {
    let pokedex = Pokedex::compiled_in();
    let species = pokedex.species.iter().map(|species| species.name.as_str());
    let known = [corpus.texts(), corpus.unselected(), corpus.official_unselected()];
    let mut real = NameSet::default();
    for name in known.into_iter().flat_map(Names::iter).chain(species) {
        for piece in name.split(' ').chain([name]) {
            real.insert(&bare(piece));
        }
    }
    real
}

/// A name without its capitals, spaces and marks.
fn bare(name: &str) -> String {
    text::normalize(name).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// As many of the first `items` as fit in a JSON array of `bytes`.
fn within_bytes<T: Serialize>(items: impl Iterator<Item = T>, bytes: usize) -> Vec<T> {
    let mut kept = Vec::new();
    let mut used = 0;
    for item in items {
        used += pages::json(&item).len() + ",".len();
        if used > bytes {
            break;
        }
        kept.push(item);
    }
    kept
}

fn count_shapes(real: &[Real]) -> BTreeMap<Shape, usize> {
    let mut counts = BTreeMap::new();
    for Real { asked, .. } in real {
        let shape = Shape { length: asked.chars().count(), is_several_words: asked.contains(' ') };
        *counts.entry(shape).or_default() += 1;
    }
    counts
}

/// Divides `total` among the shapes in their proportions.
fn apportion(shapes: &BTreeMap<Shape, usize>, total: usize, random: &mut impl Rng) -> Vec<Batch> {
    let all_real: usize = shapes.values().sum();
    let mut batches = Vec::new();
    let mut real_so_far = 0;
    let mut given = 0;
    for (&shape, &real) in shapes {
        // Rounding the running total, and not each share, makes the shares add up to `total`.
        real_so_far += real;
        let due = real_so_far * total / all_real;
        batches.push(Batch { shape, count: due - given, seed: random.next_u64() });
        given = due;
    }
    batches
}

/// The names of every batch, without those whose [`bare`] form is in `seen`, which gains the rest.
fn draw_unseen(generator: &Generator, batches: &[Batch], seen: &mut NameSet) -> Result<Vec<String>> {
    let drawn = batches.par_iter().map(|batch| draw(generator, batch)).collect::<Result<Vec<_>>>()?;
    let mut names = Vec::new();
    for (batch, candidates) in batches.iter().zip(drawn) {
        let unseen = candidates.into_iter().filter(|name| name.trim() == name && seen.insert(&bare(name)));
        names.extend(unseen.take(batch.count));
    }
    Ok(names)
}

/// Somewhat more names than `batch` needs, since another model may have thought of some. A rare shape may have fewer.
fn draw(generator: &Generator, batch: &Batch) -> Result<Vec<String>> {
    let Shape { length, is_several_words } = batch.shape;
    // A rule of thumb.
    let spares = batch.count / 8 + 4;
    let pattern = if is_several_words { "^[^ ].* .*[^ ]$" } else { "^[^ ]+$" };
    let request = Request::new((batch.count + spares) as u64).seed(batch.seed).length(length, length).matches(pattern);
    match generator.generate(&request) {
        Ok(generated) => Ok(generated.names),
        // The model has no name of this shape.
        Err(error) if error.fields().contains(&Field::Matches) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}
