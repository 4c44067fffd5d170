//! Names whole lines with puns. A line keeps its creature, and its names are put in the order of growing up.

use rayon::prelude::*;

use super::sheet::Sheet;
use crate::{
    Result,
    generate::{Drafter, Spread},
    lexicon::Element,
    pun::Pun,
    text::Neighbours,
};

/// The creatures that are tried for a line. Not every one has enough good puns.
const IDEAS_PER_LINE: u64 = 8;

/// A name for rows of those `lines` that puns are found for. None is near a name in `taken`, to which each is added.
pub fn name_lines(
    sheet: &Sheet,
    lines: &[Vec<usize>],
    drafter: &Drafter,
    taken: &mut Neighbours,
) -> Result<Vec<(usize, String)>> {
    let ideas_of = |line: &Vec<usize>| {
        let types = sheet.rows[line[0]].place.iter().flat_map(|place| place.types.iter());
        let elements: Vec<Element> = types.filter_map(|name| name.parse().ok()).collect();
        drafter.puns(&elements, line[0] as u64, IDEAS_PER_LINE)
    };
    let ideas_by_line = lines.par_iter().map(ideas_of).collect::<Result<Vec<_>>>()?;

    let mut spread = Spread::default();
    let mut names = Vec::new();
    for (line, ideas) in lines.iter().zip(ideas_by_line) {
        let families = ideas.iter().filter_map(|puns| family(puns, line.len(), &spread, taken));
        let worth = |family: &Vec<&Pun>| family.iter().map(|pun| spread.score(pun)).sum::<f32>();
        let Some(mut best) = families.max_by(|one, other| worth(one).total_cmp(&worth(other))) else { continue };
        best.sort_by_key(|pun| (pun.maturity, pun.name.len()));
        for (&row, pun) in line.iter().zip(best) {
            spread.add(pun);
            taken.extend([pun.name.as_str()]);
            names.push((row, pun.name.clone()));
        }
    }
    Ok(names)
}

/// The best `size` of the puns of one idea that differ enough from each other and from those `taken`.
fn family<'a>(puns: &'a [Pun], size: usize, spread: &Spread, taken: &Neighbours) -> Option<Vec<&'a Pun>> {
    let mut ranked: Vec<_> = puns.iter().map(|pun| (spread.score(pun), pun)).collect();
    ranked.sort_by(|(one, _), (other, _)| other.total_cmp(one));

    let mut family = Vec::<&Pun>::new();
    let mut relatives = Neighbours::new(taken.edits(), size);
    for (_, pun) in ranked {
        let letters: Vec<_> = pun.name.chars().collect();
        let has_same_words = |other: &&Pun| other.parts.iter().all(|part| pun.parts.contains(part));
        if taken.find(&letters).is_none() && relatives.find(&letters).is_none() && !family.iter().any(has_same_words) {
            relatives.extend([pun.name.as_str()]);
            family.push(pun);
        }
        if family.len() == size {
            return Some(family);
        }
    }
    None
}
