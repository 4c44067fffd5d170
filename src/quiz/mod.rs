//! The "Is it a Pokémon?" quiz, as one page that needs nothing else.

mod lineup;

use std::collections::BTreeMap;

pub use lineup::Lineup;
use rand::{Rng, seq::SliceRandom};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Error, Generator, Request, Result, corpus::Entry, limits, names::NameSet, pages, random, spelling::Case};

const FAKES: usize = 10_000;
/// What real and fake names may add to the page, which must stay under 500 KB.
const REAL_BYTES: usize = 150_000;
const FAKE_BYTES: usize = 270_000;
/// A longest round, should every name in it be real.
const FEWEST_NAMES: usize = 20;

/// A real name as it is asked, then what is revealed: its official spelling if that differs, number, generation, types.
type Real<'a> = (String, &'a str, Option<u32>, Option<u32>, &'a str);

#[derive(Serialize)]
struct Data<'a> {
    subject: Option<&'a str>,
    real: Vec<Real<'a>>,
    /// Each model, and its fakes.
    fakes: Vec<(&'a str, Vec<String>)>,
}

/// What would give a fake away besides its letters: its length, and whether it is several words.
type Shape = (usize, bool);

/// The page. `subject` is what a real name is a name of, such as `dinosaur`.
pub fn page(lineup: &Lineup, subject: Option<&str>, seed: u64) -> Result<String> {
    render(lineup, subject, seed, "")
}

/// The page with `links` to others in its header.
pub(crate) fn render(lineup: &Lineup, subject: Option<&str>, seed: u64, links: &str) -> Result<String> {
    if subject.is_some_and(limits::is_too_long) {
        return Err(Error::request("subject", format!("--subject is limited to {} characters", limits::NAME_CHARS)));
    }
    if lineup.corpus().texts().len() < FEWEST_NAMES {
        return Err(Error::Unworkable(format!(
            "a quiz needs at least {FEWEST_NAMES} real names; give a larger corpus"
        )));
    }
    let mut random = random::stream(seed, 0);
    let mut order: Vec<_> = (0..lineup.corpus().texts().len()).collect();
    order.shuffle(&mut random);
    let entries = order.into_iter().map(|index| lineup.corpus().entry(index));
    let real = within_bytes(entries.map(real), REAL_BYTES);
    let mut shapes = BTreeMap::<Shape, usize>::new();
    real.iter().for_each(|(name, ..)| *shapes.entry((name.chars().count(), name.contains(' '))).or_default() += 1);

    let (mut fakes, mut seen, share) = (Vec::new(), NameSet::default(), FAKES / lineup.generators().len());
    for (model, generator) in lineup.generators() {
        let orders: Vec<_> = apportion(&shapes, share).map(|order| (order, random.next_u64())).collect();
        let draw =
            |&((shape, count), seed): &((Shape, usize), u64)| Ok((count, of_shape(generator, shape, count, seed)?));
        let mut names = Vec::new();
        for (count, drawn) in orders.par_iter().map(draw).collect::<Result<Vec<_>>>()? {
            names.extend(drawn.into_iter().filter(|name| seen.insert(name)).take(count));
        }
        names.shuffle(&mut random);
        fakes.push((*model, within_bytes(names.into_iter(), FAKE_BYTES / lineup.generators().len())));
    }
    fakes.retain(|(_, names)| names.len() >= FEWEST_NAMES);
    if fakes.is_empty() {
        return Err(Error::Unworkable("too few new names exist for a quiz; give a larger, more varied corpus".into()));
    }
    Ok(pages::QUIZ.render(links, &Data { subject, real, fakes }))
}

/// Real names are asked in the fakes' spelling: `Mr. Mime` as `Mr Mime`.
fn real(entry: Entry<'_>) -> Real<'_> {
    let asked = Case::Title.apply(entry.text);
    let official = if entry.name == asked || entry.name == entry.text { "" } else { entry.name };
    (asked, official, entry.id, entry.generation, entry.types)
}

fn within_bytes<T: Serialize>(items: impl Iterator<Item = T>, mut bytes: usize) -> Vec<T> {
    items
        .take_while(|item| bytes.checked_sub(pages::json(item).len() + 1).inspect(|&left| bytes = left).is_some())
        .collect()
}

/// Divides `total` among the shapes in their proportions.
fn apportion(shapes: &BTreeMap<Shape, usize>, total: usize) -> impl Iterator<Item = (Shape, usize)> {
    let all: usize = shapes.values().sum();
    shapes.iter().scan(0, move |before, (&shape, &count)| {
        *before += count;
        Some((shape, *before * total / all - (*before - count) * total / all))
    })
}

/// Somewhat more than `count` names, since another model may have thought of some. A rare shape may have fewer.
fn of_shape(generator: &Generator, (length, has_gap): Shape, count: usize, seed: u64) -> Result<Vec<String>> {
    let request = Request::new((count + count / 8 + 4) as u64).seed(seed).length(length, length);
    match generator.generate(&request.matches(if has_gap { " " } else { "^[^ ]+$" })) {
        Ok(generated) => Ok(generated.names),
        Err(Error::Request { options, .. }) if options.contains(&"matches") => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}
