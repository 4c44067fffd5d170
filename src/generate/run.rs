//! Turns a [`Source`] into the names asked for: draws while that finds new ones, then lists what is left.

use std::{collections::BTreeMap, ops::ControlFlow};

use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::{
    Flaw, Shortfall,
    enumerate::Enumerator,
    filter::Scratch,
    source::{Chunk, Source, Worker},
};
use crate::{
    names::{NameSet, each_line},
    random,
};

/// Drawing has stalled when this many draws in a row bring fewer than [`STALL_NAMES`] new names.
const STALL_DRAWS: usize = 3000;
const STALL_NAMES: u64 = 15;

/// The work of the final search, in tokens tried: what it gets at first, what each name that is found earns it, and
/// what turning one down costs.
const SEARCH_BUDGET: usize = 12_000_000;
const NAME_REWARD: usize = 3000;
const FLAW_COST: usize = 10;

/// Takes names in lower case, one a line, and may ask for no more.
pub type Sink<'a> = &'a mut dyn FnMut(&str) -> ControlFlow<()>;

pub struct Run<'a> {
    source: &'a Source<'a>,
    sink: Sink<'a>,
    seen: NameSet,
    found: u64,
    /// Draws since the last check for a stall, and how many names had been found by then.
    recent_draws: usize,
    found_earlier: u64,
}

impl<'a> Run<'a> {
    pub fn new(source: &'a Source<'a>, sink: Sink<'a>) -> Self {
        let request = source.job.request;
        let seen = NameSet::with_capacity(if request.raw { 0 } else { request.count.min(1 << 20) as usize });
        Self { source, sink, seen, found: 0, recent_draws: 0, found_earlier: 0 }
    }

    pub fn finish(mut self) -> Option<Shortfall> {
        let request = self.source.job.request;
        if request.count == 0 {
            return None;
        }
        if request.raw || !self.source.is_tiny() {
            self.draw().continue_value()?;
        }
        let mut turned_down = BTreeMap::new();
        let is_exhaustive = !request.raw && self.search(&mut turned_down).continue_value()?;
        Some(Shortfall { asked: request.count, found: self.found, is_exhaustive, turned_down })
    }

    fn missing(&self) -> usize {
        usize::try_from(self.source.job.request.count - self.found).unwrap_or(usize::MAX)
    }

    /// Hands on the new names among `lines`, and breaks when no more are wanted.
    fn deliver(&mut self, lines: &str) -> ControlFlow<()> {
        let (missing, before) = (self.missing(), self.seen.names().lines().len());
        let (fresh, count) = if self.source.job.request.raw {
            let line_ends = || memchr::memchr_iter(b'\n', lines.as_bytes());
            let count = line_ends().count();
            let end = (count > missing).then(|| line_ends().nth(missing - 1)).flatten();
            (end.map_or(lines, |end| &lines[..=end]), count.min(missing))
        } else {
            let count = each_line(lines).filter(|name| self.seen.insert(name)).take(missing).count();
            (&self.seen.names().lines()[before..], count)
        };
        self.found += count as u64;
        (self.sink)(fresh)?;
        if count == missing { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Draws chunks until they stall. A chunk depends on its number alone, and chunks are delivered in order, so the
    /// number of threads changes nothing.
    fn draw(&mut self) -> ControlFlow<()> {
        let source = self.source;
        let mut workers: Vec<Worker> = vec![source.worker()];
        let (mut next, mut waiting) = (0, Vec::<Chunk>::new());
        loop {
            let size = source.chunk_size(next);
            // Chunks that may well be enough are delivered before any more are drawn; others while the next are.
            let may_be_enough = waiting.iter().map(|chunk| chunk.drawn).sum::<usize>() >= self.missing() / 2;
            if (may_be_enough || source.is_brief(size)) && self.deliver_all(std::mem::take(&mut waiting))? {
                return ControlFlow::Continue(());
            }
            let mut drawn = Vec::new();
            if source.is_brief(size) || (next == 0 && self.missing() < size) {
                drawn.push(source.draw(&mut workers[0], next));
            } else {
                workers.resize_with(rayon::current_num_threads(), || source.worker());
                let chunks =
                    workers.par_iter_mut().enumerate().map(|(offset, worker)| source.draw(worker, next + offset));
                let has_stalled = rayon::in_place_scope(|scope| {
                    scope.spawn(|_| drawn = chunks.collect());
                    self.deliver_all(waiting)
                });
                if has_stalled? {
                    return ControlFlow::Continue(());
                }
            }
            next += drawn.len();
            waiting = drawn;
        }
    }

    /// Delivers chunks until drawing has stalled, and tells whether it has.
    fn deliver_all(&mut self, chunks: Vec<Chunk>) -> ControlFlow<(), bool> {
        for chunk in chunks {
            self.deliver(&chunk.lines)?;
            self.recent_draws += chunk.drawn;
            if self.recent_draws >= STALL_DRAWS {
                if self.found - self.found_earlier < STALL_NAMES * (self.recent_draws / STALL_DRAWS) as u64 {
                    return ControlFlow::Continue(true);
                }
                (self.recent_draws, self.found_earlier) = (0, self.found);
            }
        }
        ControlFlow::Continue(false)
    }

    /// Goes through the names that drawing missed, likeliest first. Tells whether that was all of them.
    fn search(&mut self, turned_down: &mut BTreeMap<Flaw, u64>) -> ControlFlow<(), bool> {
        let job = self.source.job;
        let (mut random, mut scratch) = (random::stream(job.request.seed, u64::MAX), Scratch::default());
        let mut budget = SEARCH_BUDGET + NAME_REWARD * self.found as usize;
        let mut searches = Vec::new();
        for plan in self.source.plans() {
            let Some(lookahead) = plan.lookahead() else { return ControlFlow::Continue(false) };
            searches.push((plan, Enumerator::new(lookahead, job.alphabet())));
        }
        while !searches.is_empty() {
            for (plan, enumerator) in &mut searches {
                let (mut band, plenty) = (Vec::new(), self.missing().saturating_mul(8).saturating_add(1000));
                let whole_pass =
                    enumerator.pass(&mut budget, &mut |name, budget| match job.check(name, plan, &mut scratch) {
                        Ok(()) if self.seen.contains(name) => {}
                        Ok(()) => {
                            band.push(format!("{name}\n"));
                            *budget = if band.len() < plenty { *budget + NAME_REWARD } else { 0 };
                        }
                        Err(flaw) => {
                            *turned_down.entry(flaw).or_default() += 1;
                            *budget = budget.saturating_sub(FLAW_COST);
                        }
                    });
                band.shuffle(&mut random);
                self.deliver(&band.concat())?;
                if whole_pass.is_none() {
                    return ControlFlow::Continue(false);
                }
            }
            searches.retain(|(_, enumerator)| !enumerator.is_finished());
        }
        ControlFlow::Continue(true)
    }
}
