//! Finds the names of a dex. Puns, if the generator makes them, come first. The letter model fills the rest in rounds:
//! first rows that begin a line or stand next to a name, then their relatives. A row that a round fails asks for less in
//! the next.

use foldhash::HashSet;
use rand::Rng;
use rayon::prelude::*;

use super::{
    briefs::{Briefer, Concession},
    family::FamilyTree,
    habits::Habits,
    offers::{self, Offer},
    puns,
    sheet::Sheet,
};
use crate::{
    Result,
    corpus::Lengths,
    generate::{Brief, Drafter},
    progress::Progress,
    random::{self, Random},
    text::Neighbours,
};

/// Rows whose candidates are drawn in one batch, and rows in one round.
const BATCH: usize = 8;
const ROUND: usize = 256;

/// The names of a dex so far.
pub struct Roll {
    pub tree: FamilyTree,
    /// The new ones, each with its row.
    pub offers: Vec<(usize, Offer)>,
    /// How many rows were blank at first.
    pub wanted: usize,
    taken: Neighbours,
    spent: HashSet<String>,
}

impl Roll {
    fn new(sheet: &Sheet, drafter: &Drafter) -> Self {
        let tree = FamilyTree::of(sheet, drafter.alphabet());
        let given = (0..sheet.rows.len()).filter_map(|row| tree.name(row));
        let taken = Neighbours::new(too_few_edits(drafter.corpus_lengths()), given.collect());
        let wanted = sheet.members().filter(|&(row, _)| tree.name(row).is_none()).count();
        Self { tree, offers: Vec::new(), wanted, taken, spent: offers::spent_names(sheet) }
    }

    /// Names within this many edits are too alike.
    pub fn edits(&self) -> usize {
        self.taken.edits()
    }

    /// Whether `name` was never offered, and differs enough from all that the dex has.
    pub fn is_free(&self, name: &str) -> bool {
        !self.spent.contains(name) && self.taken.find(&name.chars().collect::<Vec<_>>()).is_none()
    }

    pub fn add(&mut self, row: usize, offer: Offer) {
        self.taken.add(&offer.name);
        self.tree.nodes[row].name.clone_from(&offer.name);
        self.offers.push((row, offer));
    }

    pub fn report(&self, progress: &dyn Progress) -> Result<()> {
        progress.step(self.offers.len(), self.wanted);
        crate::progress::go_on(progress)
    }
}

/// Finds names for the blank rows.
pub fn find(
    sheet: &mut Sheet,
    drafter: &Drafter,
    habits: &Habits,
    random: &mut Random,
    progress: &dyn Progress,
) -> Result<Roll> {
    let mut roll = Roll::new(sheet, drafter);
    if let Some(lexicon) = drafter.lexicon() {
        // A line that is blanked again gets other luck.
        let seed = random.next_u64() ^ roll.spent.len() as u64;
        puns::name_lines(sheet, drafter, lexicon, &mut roll, seed, progress)?;
    }
    if roll.offers.len() == roll.wanted {
        return Ok(roll);
    }

    let mut briefer = Briefer::new(sheet, drafter, habits)?;
    let mut failures = vec![0; sheet.rows.len()];
    let mut blank: Vec<_> = sheet.members().map(|(row, _)| row).collect();
    loop {
        blank.retain(|&row| roll.tree.name(row).is_none() && Concession::after(failures[row]) < Concession::Everything);
        let rows: Vec<_> = blank.iter().copied().filter(|&row| roll.tree.is_ready(row)).take(ROUND).collect();
        if rows.is_empty() {
            return Ok(roll);
        }
        let briefs: Vec<_> = rows.iter().map(|&row| briefer.brief(&roll.tree, row, failures[row], random)).collect();
        for (row, mut candidates) in rows.into_iter().zip(draft_all(drafter, &briefs, random.next_u64())?) {
            candidates.retain(|name| roll.is_free(name));
            candidates.dedup();
            if candidates.is_empty() {
                failures[row] += 1;
                continue;
            }
            roll.add(row, Offer { name: candidates.remove(0), parts: Vec::new(), runners_up: candidates });
        }
        roll.report(progress)?;
    }
}

/// The candidates for each brief. Each batch has its own random stream, so threads change nothing.
fn draft_all(drafter: &Drafter, briefs: &[Brief], seed: u64) -> Result<Vec<Vec<String>>> {
    let draft = |(index, batch)| drafter.draft(batch, &mut random::stream(seed, index as u64));
    let batches: Vec<_> = briefs.par_chunks(BATCH).enumerate().map(draft).collect::<Result<_>>()?;
    Ok(batches.into_iter().flatten().collect())
}

/// No two names may be within this many edits. Short ones cannot share three letters and still differ in three.
fn too_few_edits(corpus: &Lengths) -> usize {
    if corpus.median <= 3 {
        0
    } else if corpus.are_very_short() || corpus.are_all_short() {
        1
    } else {
        2
    }
}
