//! Turns a [`Source`] into the names asked for: draws while that finds new ones, then lists what is left.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::{
    answer::Shortfall,
    candidates::{Enumerator, Pass},
    delivery::Delivery,
    filter::{Flaw, Scratch},
    source::{Chunk, Source, Worker},
};
use crate::random;

/// Drawing has stalled when this many draws in a row bring fewer than [`STALL_NAMES`] new names: one in 200.
const STALL_DRAWS: usize = 3000;
const STALL_NAMES: u64 = 15;

/// The work of the final search, in tokens tried: what it gets at first (about a second's worth), what each name that
/// is found earns it, and what turning one down costs.
const SEARCH_BUDGET: usize = 12_000_000;
const NAME_REWARD: usize = 3000;
const FLAW_COST: usize = 10;

/// How a stage of the run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// No more names are wanted.
    Complete,
    /// New names had become too rare to go on.
    GaveUp,
    /// Every possible name was tried.
    Exhausted,
}

/// Delivers names from `source`, and gives the reason if they are too few.
pub fn run(source: &Source, delivery: &mut Delivery) -> Option<Shortfall> {
    let request = source.job.request;
    if delivery.is_complete() {
        return None;
    }
    let is_worth_drawing = request.raw || !source.is_tiny();
    if is_worth_drawing && draw(source, delivery) == Outcome::Complete {
        return None;
    }
    let mut turned_down = BTreeMap::new();
    let outcome = if request.raw { Outcome::GaveUp } else { search(source, delivery, &mut turned_down) };
    if outcome == Outcome::Complete {
        return None;
    }
    let is_exhaustive = outcome == Outcome::Exhausted;
    Some(Shortfall { asked: request.count, found: delivery.delivered(), is_exhaustive, turned_down })
}

/// Draws chunks until they stall.
fn draw(source: &Source, delivery: &mut Delivery) -> Outcome {
    let mut workers = vec![source.worker()];
    let outcome = draw_with(&mut workers, source, delivery);
    workers.into_iter().for_each(|worker| source.retire(worker));
    outcome
}

/// A chunk depends on its number alone, and chunks are delivered in order, so the number of threads changes nothing.
fn draw_with<'a>(workers: &mut Vec<Worker<'a>>, source: &'a Source, delivery: &mut Delivery) -> Outcome {
    let mut tally = Tally::default();
    let mut waiting: Vec<Chunk> = Vec::new();
    let mut next = 0;
    loop {
        let size = source.chunk_size(next);
        let is_brief = source.is_brief(size);
        // Chunks that may well be enough are delivered before any more are drawn; others while the next are.
        let may_be_enough = waiting.iter().map(|chunk| chunk.drawn).sum::<usize>() >= delivery.missing() / 2;
        if (may_be_enough || is_brief)
            && let Some(outcome) = tally.deliver(std::mem::take(&mut waiting), delivery)
        {
            return outcome;
        }

        let mut drawn = Vec::new();
        if is_brief || (next == 0 && delivery.missing() < size) {
            drawn.push(source.draw(&mut workers[0], next));
        } else {
            workers.resize_with(rayon::current_num_threads(), || source.worker());
            let chunks = workers.par_iter_mut().enumerate().map(|(offset, worker)| source.draw(worker, next + offset));
            let outcome = rayon::in_place_scope(|scope| {
                scope.spawn(|_| drawn = chunks.collect());
                tally.deliver(waiting, delivery)
            });
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
        next += drawn.len();
        waiting = drawn;
    }
}

/// How drawing has fared since it was last checked for a stall.
#[derive(Default)]
struct Tally {
    draws: usize,
    delivered_before: u64,
}

impl Tally {
    /// Delivers `chunks` in order. Gives an outcome if that ends the drawing.
    fn deliver(&mut self, chunks: Vec<Chunk>, delivery: &mut Delivery) -> Option<Outcome> {
        for chunk in chunks {
            delivery.offer(&chunk.lines);
            if delivery.is_complete() {
                return Some(Outcome::Complete);
            }
            self.draws += chunk.drawn;
            if self.draws >= STALL_DRAWS {
                let new_names = delivery.delivered() - self.delivered_before;
                if new_names < STALL_NAMES * (self.draws / STALL_DRAWS) as u64 {
                    return Some(Outcome::GaveUp);
                }
                *self = Self { draws: 0, delivered_before: delivery.delivered() };
            }
        }
        None
    }
}

/// Goes through the names that drawing missed, likeliest first.
fn search(source: &Source, delivery: &mut Delivery, turned_down: &mut BTreeMap<Flaw, u64>) -> Outcome {
    let job = source.job;
    let mut searches = Vec::new();
    for plan in source.plans() {
        let Some(lookahead) = plan.lookahead() else { return Outcome::GaveUp };
        searches.push((&plan.automaton, Enumerator::new(lookahead, job.alphabet())));
    }

    // No chunk has this number, so the stream is the search's own.
    let mut random = random::stream(job.request.seed, u64::MAX);
    let mut scratch = Scratch::default();
    let mut budget = SEARCH_BUDGET + NAME_REWARD * delivery.delivered() as usize;
    while !searches.is_empty() {
        for (wanted, enumerator) in &mut searches {
            // Names are listed in alphabetical order, so far more than are missing are needed for a varied choice.
            let plenty = delivery.missing().saturating_mul(8).saturating_add(1000);
            let mut lines = Vec::new();
            let pass = enumerator.pass(&mut budget, &mut |name, budget| match job.judge(name, wanted, &mut scratch) {
                Ok(()) if delivery.has_delivered(name) => {}
                Ok(()) => {
                    lines.push(format!("{name}\n"));
                    // With plenty there is no need to finish the pass, so it gets no more budget.
                    *budget = if lines.len() < plenty { *budget + NAME_REWARD } else { 0 };
                }
                Err(flaw) => {
                    *turned_down.entry(flaw).or_default() += 1;
                    *budget = budget.saturating_sub(FLAW_COST);
                }
            });
            lines.shuffle(&mut random);
            delivery.offer(&lines.concat());
            if delivery.is_complete() {
                return Outcome::Complete;
            }
            if pass == Pass::OutOfBudget {
                return Outcome::GaveUp;
            }
        }
        searches.retain(|(_, enumerator)| !enumerator.is_finished());
    }
    Outcome::Exhausted
}
