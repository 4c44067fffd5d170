//! Names lines with puns. The searches run side by side; the choices are made in order, so that no root is worn out.
//!
//! The weights are in points of rating, and are rules of thumb.

use foldhash::HashMap;
use rand::RngExt;
use rayon::prelude::*;

use super::{
    concepts::{Basis, Concepts},
    growth::{Chooser, Family, Seat},
    naming::Roll,
    offers::{self, Offer, RUNNERS_UP},
    sheet::{Column, Sheet},
};
use crate::{
    Result,
    generate::{Drafter, stem},
    lexicon::Element,
    progress::Progress,
    pun::{Lexicon, Pun, Sketch, Subject},
    random::{self, Random},
};

/// Lines that are searched at once, which bounds the memory.
const BATCH: usize = 64;
/// Against a root, times the square of the other lines that have it; and against an invented creature or trait that another has.
const WORN_ROOT: f32 = 0.3;
const WORN_INVENTION: f32 = 1.0;
/// Against an invented creature for each runner-up that it lacks.
const MISSING_RUNNER_UP: f32 = 0.2;
/// The share of evolutions that look for a run in common with the stage before, and what one is worth to them. Others
/// share one by chance, which makes about half in all, as in the real dex.
const SEEKING_KINSHIP: f64 = 0.55;
const KINSHIP: f32 = 0.4;
/// Its worth beside a name that the maker gave, which the rest of the line is to take after.
const KINSHIP_WITH_GIVEN: f32 = 1.0;
/// The creatures that are searched for a line of one, two and more stages. Few have several good puns.
const SKETCHES: [usize; 3] = [3, 13, 22];
/// How many of a line's creatures, the most promising, are tried as a family.
const FINALISTS: usize = 4;
/// How many of a row's puns are considered. More never matter, except for a concept that many rows have.
const MOST_CANDIDATES: usize = 120;

/// A blank row, and what a run in common with a relative is worth to it.
struct Vacancy {
    row: usize,
    kinship: f32,
    /// The index of its puns among those of a [`Proposal`].
    search: usize,
}

/// One thing that a line could be.
struct Proposal {
    /// To be written into the sheet, if it has none.
    concept: Option<String>,
    inventions: Vec<String>,
    searches: Vec<Vec<Pun>>,
}

impl From<Sketch> for Proposal {
    fn from(Sketch { concept, inventions, puns }: Sketch) -> Self {
        Self { concept: Some(concept), inventions, searches: vec![puns] }
    }
}

/// How many lines have each root, and each invented creature or trait.
#[derive(Default)]
struct Wear {
    roots: HashMap<String, f32>,
    inventions: HashMap<String, f32>,
}

/// Offers a pun to each blank row that one is found for, and writes the concepts that it invents.
pub fn name_lines(
    sheet: &mut Sheet,
    drafter: &Drafter,
    lexicon: &Lexicon,
    roll: &mut Roll,
    seed: u64,
    progress: &dyn Progress,
) -> Result<()> {
    let concepts = Concepts::new(sheet, lexicon);
    let mut wear = Wear::default();
    let (open_lines, full_lines): (Vec<_>, Vec<_>) =
        sheet.lines().into_iter().partition(|line| line.iter().any(|&row| roll.tree.name(row).is_none()));
    for line in full_lines {
        wear.add_roots(line.iter().flat_map(|&row| offers::parts(sheet.cell(row, Column::Parts))));
    }

    // Spacers and headings have no say in the names.
    let members: Vec<_> = sheet.members().map(|(row, _)| row).collect();
    for batch in open_lines.chunks(BATCH) {
        let search = |line: &Vec<usize>| {
            let random = &mut random::stream(seed, members.partition_point(|&row| row < line[0]) as u64);
            Searcher { sheet, drafter, lexicon }.search(line, concepts.basis(sheet, line), random)
        };
        for (vacancies, proposals) in batch.par_iter().map(search).collect::<Result<Vec<_>>>()? {
            let Some((proposal, offers)) = choose(&vacancies, &proposals, &wear, roll) else { continue };
            wear.add_roots(offers.iter().flat_map(|(_, offer)| offer.parts.iter().map(String::as_str)));
            proposal.inventions.iter().for_each(|word| *wear.inventions.entry(word.clone()).or_default() += 1.0);
            for (row, offer) in offers {
                if let Some(concept) = &proposal.concept {
                    sheet.set(row, Column::Concept, concept);
                }
                roll.add(row, offer);
            }
        }
        roll.report(progress)?;
    }
    Ok(())
}

struct Searcher<'a> {
    sheet: &'a Sheet,
    drafter: &'a Drafter<'a>,
    lexicon: &'a Lexicon,
}

impl Searcher<'_> {
    fn search(&self, line: &[usize], basis: Basis, random: &mut Random) -> Result<(Vec<Vacancy>, Vec<Proposal>)> {
        let is_blank = |row: usize| self.sheet.cell(row, Column::Name).is_empty();
        let mut vacancies = Vec::new();
        for &row in line.iter().filter(|&&row| is_blank(row)) {
            let usual = if random.random_bool(SEEKING_KINSHIP) { KINSHIP } else { 0.0 };
            let kinship = if matches!(basis, Basis::Inferred(_)) { KINSHIP_WITH_GIVEN } else { usual };
            vacancies.push(Vacancy { row, kinship, search: 0 });
        }

        let theme = self.drafter.request().theme.join(" ");
        let (concepts, written) = match basis {
            Basis::Opaque => return Ok((vacancies, Vec::new())),
            Basis::Open => {
                let sketches =
                    self.drafter.sketches(&self.subject(&theme, line[0])?, SKETCHES[line.len().min(3) - 1], random);
                return Ok((vacancies, sketches.into_iter().map(Proposal::from).collect()));
            }
            Basis::Inferred(concept) => (vec![concept.clone(); line.len()], Some(concept)),
            Basis::Described(concepts) => (concepts, None),
        };

        // Rows with the same concept and types share one search.
        let mut searched = Vec::new();
        let mut searches = Vec::new();
        let blank_concepts = line.iter().zip(&concepts).filter(|&(&row, _)| is_blank(row));
        for (vacancy, (&row, concept)) in vacancies.iter_mut().zip(blank_concepts) {
            let key = (concept, self.elements(row));
            vacancy.search = searched.iter().position(|other| *other == key).unwrap_or(searched.len());
            if vacancy.search == searched.len() {
                let subject = self.subject(&format!("{concept} with {}", crate::pun::abridged(&theme)), row)?;
                searches.push(self.drafter.puns(&subject.without_implied_elements(), random));
                searched.push(key);
            }
        }
        Ok((vacancies, vec![Proposal { concept: written, inventions: Vec::new(), searches }]))
    }

    fn subject(&self, theme: &str, row: usize) -> Result<Subject<'_>> {
        Subject::new(self.lexicon, &[theme.into()], &self.elements(row))
    }

    fn elements(&self, row: usize) -> Vec<Element> {
        self.sheet.rows[row].place.iter().flat_map(|place| place.types.iter()).filter_map(Element::named).collect()
    }
}

/// The proposal that makes the best family, and its offers.
fn choose<'a>(
    vacancies: &[Vacancy],
    proposals: &'a [Proposal],
    wear: &Wear,
    roll: &Roll,
) -> Option<(&'a Proposal, Vec<(usize, Offer)>)> {
    let drawbacks = |proposal: &Proposal| {
        let lacking = (vacancies.len() + RUNNERS_UP).saturating_sub(proposal.searches[0].len());
        let repeats: f32 = proposal.inventions.iter().filter_map(|word| wear.inventions.get(word)).sum();
        MISSING_RUNNER_UP * lacking as f32 + WORN_INVENTION * repeats
    };
    let promise = |proposal: &Proposal| {
        let best = proposal.searches[0].iter().take(vacancies.len());
        best.map(|pun| wear.worth(pun)).sum::<f32>() - drawbacks(proposal)
    };
    let mut finalists: Vec<_> = proposals.iter().map(|proposal| (promise(proposal), proposal)).collect();
    finalists.sort_by(|(one, _), (other, _)| other.total_cmp(one));

    let chooser = Chooser { tree: &roll.tree, edits: roll.edits() };
    let tried = finalists.into_iter().take(FINALISTS).map(|(_, proposal)| {
        let seats = seats(vacancies, proposal, wear, roll);
        let family = chooser.family(&seats);
        (family.worth - drawbacks(proposal), proposal, seats, family)
    });
    let (_, proposal, seats, family) = tried.max_by(|(one, ..), (other, ..)| one.total_cmp(other))?;
    Some((proposal, offers_of(&family, &seats, &chooser)))
}

fn seats<'a>(vacancies: &[Vacancy], proposal: &'a Proposal, wear: &Wear, roll: &Roll) -> Vec<Seat<'a>> {
    let free = |puns: &'a Vec<Pun>| -> Vec<_> {
        let free = puns.iter().filter(|pun| roll.is_free(&pun.name));
        free.take(MOST_CANDIDATES).map(|pun| (wear.worth(pun), pun)).collect()
    };
    let candidates: Vec<_> = proposal.searches.iter().map(free).collect();
    let seat = |&Vacancy { row, kinship, search }| Seat { row, kinship, candidates: candidates[search].clone() };
    vacancies.iter().map(seat).collect()
}

fn offers_of(family: &Family, seats: &[Seat], chooser: &Chooser) -> Vec<(usize, Offer)> {
    let mut offers = Vec::new();
    let mut used = Vec::new();
    for seat in seats {
        let Some(&(row, pun)) = family.members.iter().find(|&&(row, _)| row == seat.row) else { continue };
        // One is spare, in case another line takes a runner-up as its name.
        let runners_up = chooser.runners_up(seat, family, &used, RUNNERS_UP + 1);
        used.extend(runners_up.iter().take(RUNNERS_UP));
        let runners_up = runners_up.iter().map(|other| other.name.clone()).collect();
        offers.push((row, Offer { name: pun.name.clone(), parts: pun.parts.to_vec(), runners_up }));
    }
    offers
}

impl Wear {
    /// Counts the `roots` of one line.
    fn add_roots<'a>(&mut self, roots: impl Iterator<Item = &'a str>) {
        for stem in roots.map(stem).collect::<foldhash::HashSet<_>>() {
            *self.roots.entry(stem.into()).or_default() += 1.0;
        }
    }

    fn worth(&self, pun: &Pun) -> f32 {
        let uses: f32 = pun.parts.iter().filter_map(|part| self.roots.get(stem(part))).map(|lines| lines * lines).sum();
        pun.rating + pun.luck - WORN_ROOT * uses
    }
}
