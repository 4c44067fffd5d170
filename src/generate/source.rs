//! Chooses how a job's names are drawn, and draws them in numbered chunks.

use std::sync::OnceLock;

use rand::{
    RngExt,
    distr::{Distribution, weighted::WeightedIndex},
};

use super::{
    filter::Scratch,
    guided::Guided,
    job::{Job, Plan},
    motif::{Motif, Spot},
    walk::Walker,
};
use crate::{
    Error, Result,
    names::each_line,
    random::{self, Random},
};

/// The names in the first chunk. Chunks double from there, so that small requests do little work.
const FIRST_CHUNK: usize = 16;
/// Names drawn around each motif, of which the most natural is kept: a forced piece does not always join well.
const TRIES: usize = 2;

pub struct Source<'a> {
    pub job: &'a Job<'a>,
    whole: Plan<'a>,
    /// Whether draws are conditioned on `whole`. If not, nearly all fit anyway and the rest are discarded.
    is_steered: bool,
    motifs: Vec<(Motif, OnceLock<Option<Plan<'a>>>)>,
    odds: Option<WeightedIndex<f64>>,
    /// By length, the share of a chain's names that is kept; empty to keep all.
    length_odds: &'a [f32],
}

/// What one thread keeps between chunks.
pub enum Worker<'a> {
    Walk(Box<Walker<'a>>),
    Guided(Guided<'a>),
}

/// The names of a chunk that passed, one a line, and how many were drawn.
pub struct Chunk {
    pub lines: String,
    pub drawn: usize,
}

impl<'a> Source<'a> {
    pub fn new(job: &'a Job<'a>) -> Result<Self> {
        let elements = job.request.checked_elements()?;
        let motifs = job.motifs(&elements)?;
        if motifs.is_empty() && !elements.is_empty() {
            return Err(Error::request(
                "element",
                "--element has roots in a to z, which this corpus cannot spell; use --theme with words in its script",
            ));
        }
        let mut source = Self {
            job,
            whole: job.whole_plan()?,
            is_steered: !job.request.constraints.options().is_empty(),
            odds: WeightedIndex::new(motifs.iter().map(|motif| motif.weight)).ok(),
            length_odds: if job.is_free() { &job.usual_lengths().odds } else { &[] },
            motifs: motifs.into_iter().map(|motif| (motif, OnceLock::new())).collect(),
        };
        if source.plans().next().is_none() {
            return Err(Error::no_room_for(if job.request.theme.is_empty() { "element" } else { "theme" }));
        }
        source.is_steered = source.is_steered && source.motifs.is_empty() && !source.mostly_fits();
        if source.is_steered {
            job.ensure_possible(&source.whole)?;
        }
        Ok(source)
    }

    /// Whether a chain meets the constraints so often by itself that discarding, which gives the same distribution, is
    /// cheaper than looking ahead.
    fn mostly_fits(&self) -> bool {
        let Some(chain) = self.job.chain().filter(|_| !self.job.request.raw) else { return false };
        let (alphabet, mut scratch) = (self.job.alphabet(), Scratch::default());
        let trial = Walker::new(chain, None, alphabet, 100).draw(100, &mut random::stream(0, 0));
        5 * trial.lines().filter(|name| scratch.load(name, alphabet, &self.whole.automaton)).count()
            >= trial.lines().count()
    }

    fn motif_plan(&self, index: usize) -> Option<&Plan<'a>> {
        let (motif, plan) = &self.motifs[index];
        // Left alone, a model spells a whole name first and then adds the piece.
        let brief = || {
            let longest = (self.job.usual_lengths().median + 1).max(motif.piece.chars().count() + 3);
            (self.job.is_free() && motif.spot != Spot::Throughout)
                .then(|| self.job.plan(&[&motif.regex], 0..=longest))?
        };
        plan.get_or_init(|| brief().or_else(|| self.job.plan(&[&motif.regex], self.job.lengths.clone()))).as_ref()
    }

    /// The plans that between them hold every name.
    pub fn plans(&self) -> impl Iterator<Item = &Plan<'a>> {
        (0..self.motifs.len())
            .filter_map(|index| self.motif_plan(index))
            .chain(self.motifs.is_empty().then_some(&self.whole))
    }

    /// Whether there are so few names that listing them beats drawing.
    pub fn is_tiny(&self) -> bool {
        self.whole.automaton.size() <= self.job.request.count as f64
    }

    fn is_walk(&self) -> bool {
        self.motifs.is_empty() && self.job.chain().is_some()
    }

    pub fn worker(&self) -> Worker<'_> {
        match self.job.chain().filter(|_| self.is_walk()) {
            Some(chain) => Worker::Walk(Box::new(Walker::new(
                chain,
                self.is_steered.then(|| self.whole.lookahead()).flatten(),
                self.job.alphabet(),
                self.job.request.count,
            ))),
            None => Worker::Guided(self.job.sampler()),
        }
    }

    /// About how many names the chunk numbered `index` draws.
    pub fn chunk_size(&self, index: usize) -> usize {
        let largest =
            if self.is_walk() { 1 << 15 } else { ((1 << 20) / self.job.alphabet().size()).clamp(FIRST_CHUNK, 1 << 12) };
        // A network's draws are dear, so it takes a few more small chunks before they grow.
        largest.min(FIRST_CHUNK << index.saturating_sub(if self.is_walk() { 1 } else { 5 }).min(16))
    }

    /// Whether a chunk this small is over before another thread could help.
    pub fn is_brief(&self, size: usize) -> bool {
        self.is_walk() && size < 2048
    }

    pub fn draw(&self, worker: &mut Worker, index: usize) -> Chunk {
        let (size, mut random) = (self.chunk_size(index), random::stream(self.job.request.seed, index as u64));
        let (mut chunk, mut scratch) = (Chunk { lines: String::new(), drawn: 0 }, Scratch::default());
        let mut offer = |name: &str, plan| {
            chunk.drawn += 1;
            if self.job.check(name, plan, &mut scratch).is_ok() {
                chunk.lines.extend([name, "\n"]);
            }
        };
        match worker {
            // Only a smoothed chain can draw the empty name, which is no name.
            Worker::Walk(walker) if self.job.request.raw => {
                let lines = walker.draw(size, &mut random);
                if !self.job.chain().is_some_and(|chain| chain.is_smoothed()) {
                    return Chunk { lines, drawn: size };
                }
                chunk.lines.extend(lines.split_inclusive('\n').filter(|line| line.len() > 1));
            }
            Worker::Walk(walker) => {
                let lines = walker.draw(size, &mut random);
                let is_ascii = lines.is_ascii();
                for name in each_line(&lines) {
                    let length = if is_ascii { name.len() } else { name.chars().count() };
                    let odds = self.length_odds.get(length).copied().unwrap_or(1.0);
                    if odds == 1.0 || random.random::<f32>() < odds {
                        offer(name, &self.whole);
                    }
                }
            }
            Worker::Guided(sampler) => {
                let plans: Vec<_> = (0..size).map(|_| self.choose_plan(&mut random)).collect();
                let is_steered = self.is_steered || !self.motifs.is_empty();
                let tries = if self.motifs.is_empty() || self.job.request.raw { 1 } else { TRIES };
                let steering = plans.iter().flat_map(|&plan| std::iter::repeat_n(is_steered.then_some(plan), tries));
                for (draws, plan) in sampler.draw(steering, &mut random).chunks(tries).zip(&plans) {
                    let best = draws.iter().max_by(|a, b| a.fluency().total_cmp(&b.fluency()));
                    best.into_iter().for_each(|draw| offer(&draw.name, plan));
                }
            }
        }
        chunk
    }

    fn choose_plan(&self, random: &mut Random) -> &Plan<'a> {
        let Some(odds) = &self.odds else { return &self.whole };
        // This ends: `new` found that some motif is possible.
        loop {
            if let Some(plan) = self.motif_plan(odds.sample(random)) {
                return plan;
            }
        }
    }
}
