//! Finds the names of a dex. Puns, if the generator makes them, go to the lines that have no name yet. The letter model
//! fills the rest in rounds: first rows that begin a line or stand next to a name, then their relatives. A row that a
//! round fails asks for less in the next.

use rand::Rng;
use rayon::prelude::*;

use super::{
    briefs::{Briefer, Concession},
    family::FamilyTree,
    habits::Habits,
    puns,
    sheet::{Column, Sheet},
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

/// What became of the blank names.
pub struct Filled {
    pub invented: usize,
    pub missing: usize,
}

/// Fills the blank names.
pub fn fill(
    sheet: &mut Sheet,
    drafter: &Drafter,
    habits: &Habits,
    random: &mut Random,
    progress: &dyn Progress,
) -> Result<Filled> {
    let mut tree = FamilyTree::of(sheet, drafter.alphabet());
    let mut briefer = Briefer::new(sheet, drafter, habits)?;
    let mut taken = Neighbours::new(too_few_edits(drafter.corpus_lengths()), sheet.rows.len());
    taken.extend((0..sheet.rows.len()).filter_map(|row| tree.name(row)));

    let mut failures = vec![0; sheet.rows.len()];
    let mut blank: Vec<_> = sheet.members().map(|(row, _)| row).filter(|&row| tree.name(row).is_none()).collect();
    let total = blank.len();
    let mut invented = 0;

    let mut unnamed_lines = sheet.lines();
    unnamed_lines.retain(|line| line.iter().all(|&row| tree.name(row).is_none()));
    for (row, name) in puns::name_lines(sheet, &unnamed_lines, drafter, &mut taken)? {
        sheet.set(row, Column::Name, &drafter.request().case.apply(&name));
        tree.nodes[row].name = name;
        invented += 1;
    }

    loop {
        blank.retain(|&row| tree.name(row).is_none() && Concession::after(failures[row]) < Concession::Everything);
        let rows: Vec<_> = blank.iter().copied().filter(|&row| tree.is_ready(row)).take(ROUND).collect();
        if rows.is_empty() {
            return Ok(Filled { invented, missing: total - invented });
        }
        let briefs: Vec<_> = rows.iter().map(|&row| briefer.brief(&tree, row, failures[row], random)).collect();
        for (row, candidates) in rows.into_iter().zip(draft_all(drafter, &briefs, random.next_u64())?) {
            let is_distinct = |name: &String| taken.find(&name.chars().collect::<Vec<_>>()).is_none();
            let Some(name) = candidates.into_iter().find(is_distinct) else {
                failures[row] += 1;
                continue;
            };
            taken.extend([name.as_str()]);
            sheet.set(row, Column::Name, &drafter.request().case.apply(&name));
            tree.nodes[row].name = name;
            invented += 1;
        }
        progress.step(invented, total);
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
