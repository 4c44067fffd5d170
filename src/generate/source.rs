//! Chooses how a job's candidates are drawn, and draws and judges them in numbered chunks.

use std::sync::OnceLock;

use memchr::memmem;
use rand::{
    RngExt,
    distr::{Distribution, weighted::WeightedIndex},
};

use super::{
    candidates::{Plan, Sampler, Table, TableKind, Walker},
    filter::Scratch,
    job::Job,
    motif::Motif,
    rank,
};
use crate::{
    Error, Field, Result,
    model::Chain,
    random::{self, Random},
    text::each_line,
};

/// The names in the first chunk. Chunks double from there, so that small requests do little work.
const FIRST_CHUNK: usize = 16;
/// The largest chunk of a walk, and of a sampler, which also holds no more than [`SAMPLER_PROBABILITIES`] at once.
const LARGEST_WALK: usize = 1 << 14;
const LARGEST_SAMPLE: usize = 1 << 12;
const SAMPLER_PROBABILITIES: usize = 1 << 20;
/// A walk of fewer names than this is over before another thread could help.
const BRIEF_WALK: usize = 2048;
/// Candidates drawn around each motif, of which the best is kept.
const DRAWS_PER_MOTIF: usize = 2;

pub struct Source<'a> {
    pub job: &'a Job<'a>,
    /// The plan for the user's constraints alone.
    whole: Plan<'a>,
    /// Whether draws follow a plan. If not, nearly all fit anyway and the rest are discarded.
    is_steered: bool,
    /// Each with its plan, once that is needed; None if it has none.
    motifs: Vec<(Motif, OnceLock<Option<Plan<'a>>>)>,
    motif_odds: Option<WeightedIndex<f64>>,
}

/// What one thread keeps between chunks.
pub enum Worker<'a> {
    Walker(Box<Walker<'a>>),
    Sampler(Sampler<'a>),
}

/// The names of a chunk that passed, one a line, and about how many were drawn.
#[derive(Default)]
pub struct Chunk {
    pub lines: String,
    pub drawn: usize,
}

impl<'a> Source<'a> {
    pub fn new(job: &'a Job<'a>) -> Result<Self> {
        let elements = job.request.checked_elements()?;
        let motifs = job.motifs(&elements)?;
        if motifs.is_empty() && !elements.is_empty() {
            return Err(Error::UnspellableElement);
        }

        let whole = job.whole_plan()?;
        let is_steered = if !motifs.is_empty() {
            job.ensure_room(&motifs, if job.request.theme.is_empty() { Field::Element } else { Field::Theme })?;
            true
        } else if job.request.constraints.is_empty() || mostly_fits(job, &whole) {
            false
        } else {
            job.ensure_possible(&whole)?;
            true
        };
        let motif_odds = WeightedIndex::new(motifs.iter().map(|motif| motif.weight)).ok();
        let motifs = motifs.into_iter().map(|motif| (motif, OnceLock::new())).collect();
        Ok(Self { job, whole, is_steered, motifs, motif_odds })
    }

    /// The plans that between them hold every name.
    pub fn plans(&self) -> Vec<&Plan<'a>> {
        if self.motifs.is_empty() {
            return vec![&self.whole];
        }
        (0..self.motifs.len()).filter_map(|index| self.motif_plan(index)).collect()
    }

    fn motif_plan(&self, index: usize) -> Option<&Plan<'a>> {
        let (Motif { placement, .. }, plan) = &self.motifs[index];
        let of_lengths = |lengths| self.job.plan(std::slice::from_ref(placement), lengths).ok();
        let make_plan = || {
            // Left alone, a model spells a whole name first and then adds the piece.
            if self.job.is_unconstrained() && placement.position().is_some() {
                let longest = (self.job.corpus_lengths().median + 1).max(placement.piece().chars().count() + 3);
                if let Some(short) = of_lengths(0..=longest) {
                    return Some(short);
                }
            }
            of_lengths(self.job.lengths.clone())
        };
        plan.get_or_init(make_plan).as_ref()
    }

    /// Whether there are so few names that listing them beats drawing.
    pub fn is_tiny(&self) -> bool {
        self.whole.automaton.size() <= self.job.request.count as f64
    }

    /// The chain, if all names follow one plan and can be drawn from its tables.
    fn walkable(&self) -> Option<&Chain> {
        self.job.chain().filter(|_| self.motifs.is_empty())
    }

    pub fn worker(&self) -> Worker<'_> {
        let Some(chain) = self.walkable() else { return Worker::Sampler(self.job.sampler()) };
        let lookahead = if self.is_steered { self.whole.lookahead() } else { None };
        let table = self.table_kind().map_or_else(|| Table::new(false), |kind| self.job.spare_tables().take(kind));
        Worker::Walker(Box::new(Walker::new(chain, lookahead, self.job.alphabet(), table)))
    }

    /// Keeps what `worker` has built, if later requests can use it.
    pub fn retire(&self, worker: Worker) {
        if let (Worker::Walker(walker), Some(kind)) = (worker, self.table_kind()) {
            self.job.spare_tables().put_back(kind, walker.into_table());
        }
    }

    /// None unless the names come from a walk that is not steered.
    fn table_kind(&self) -> Option<TableKind> {
        let chain = self.walkable().filter(|_| !self.is_steered)?;
        let is_dense = Table::should_be_dense(chain, self.job.request.count);
        Some(TableKind { temperature: self.job.temperature, is_raw: self.job.request.raw, is_dense })
    }

    /// About how many names the chunk numbered `index` draws.
    pub fn chunk_size(&self, index: usize) -> usize {
        let (largest, small_chunks) = match self.walkable() {
            Some(_) => (LARGEST_WALK, 1),
            // A network's draws are dear, so it takes a few more small chunks before they grow.
            None => ((SAMPLER_PROBABILITIES / self.job.alphabet().size()).clamp(FIRST_CHUNK, LARGEST_SAMPLE), 5),
        };
        let doublings = index.saturating_sub(small_chunks).min(LARGEST_WALK.ilog2() as usize);
        largest.min(FIRST_CHUNK << doublings)
    }

    /// Whether a chunk this small is over before another thread could help.
    pub fn is_brief(&self, size: usize) -> bool {
        self.walkable().is_some() && size < BRIEF_WALK
    }

    pub fn draw(&self, worker: &mut Worker, index: usize) -> Chunk {
        let size = self.chunk_size(index);
        let mut random = random::stream(self.job.request.seed, index as u64);
        match worker {
            Worker::Walker(walker) if self.job.request.raw => self.keep_raw(walker.draw(size, &mut random), size),
            Worker::Walker(walker) => self.keep_usable(&walker.draw(size, &mut random), &mut random),
            Worker::Sampler(sampler) => self.sample(sampler, size, &mut random),
        }
    }

    fn keep_raw(&self, lines: String, drawn: usize) -> Chunk {
        // Only a smoothed chain can draw the empty name, which is no name.
        if !self.job.chain().is_some_and(Chain::is_smoothed) {
            return Chunk { lines, drawn };
        }
        let mut names = String::with_capacity(lines.len());
        let mut rest = lines.trim_start_matches('\n');
        let empty_line = memmem::Finder::new("\n\n");
        while let Some(end) = empty_line.find(rest.as_bytes()) {
            names.push_str(&rest[..=end]);
            rest = rest[end..].trim_start_matches('\n');
        }
        Chunk { lines: names + rest, drawn }
    }

    fn keep_usable(&self, lines: &str, random: &mut Random) -> Chunk {
        let keep_rates = if self.job.is_unconstrained() { &self.job.corpus_lengths().keep_rates[..] } else { &[] };
        let is_ascii = lines.is_ascii();
        let mut chunk = Chunk::default();
        let mut scratch = Scratch::default();
        for name in each_line(lines) {
            let length = if is_ascii { name.len() } else { name.chars().count() };
            let keep_rate = keep_rates.get(length).copied().unwrap_or(1.0);
            if keep_rate == 1.0 || random.random::<f32>() < keep_rate {
                self.add_if_usable(name, &self.whole, &mut chunk, &mut scratch);
            }
        }
        chunk
    }

    fn sample(&self, sampler: &mut Sampler, size: usize, random: &mut Random) -> Chunk {
        let plans: Vec<_> = (0..size).map(|_| self.choose_plan(random)).collect();
        let draws_each = if self.motifs.is_empty() || self.job.request.raw { 1 } else { DRAWS_PER_MOTIF };
        let steering = plans.iter().flat_map(|&plan| std::iter::repeat_n(self.is_steered.then_some(plan), draws_each));
        let candidates = sampler.draw(steering, random);

        let mut chunk = Chunk::default();
        let mut scratch = Scratch::default();
        for (rivals, plan) in candidates.chunks(draws_each).zip(plans) {
            if let Some(best) = rivals.iter().max_by(|one, other| rank::by_fluency(one, other)) {
                self.add_if_usable(&best.name, plan, &mut chunk, &mut scratch);
            }
        }
        chunk
    }

    fn add_if_usable(&self, name: &str, plan: &Plan, chunk: &mut Chunk, scratch: &mut Scratch) {
        chunk.drawn += 1;
        if self.job.judge(name, &plan.automaton, scratch).is_ok() {
            chunk.lines.extend([name, "\n"]);
        }
    }

    fn choose_plan(&self, random: &mut Random) -> &Plan<'a> {
        let Some(odds) = &self.motif_odds else { return &self.whole };
        // This ends: `new` found that some motif has a plan.
        loop {
            if let Some(plan) = self.motif_plan(odds.sample(random)) {
                return plan;
            }
        }
    }
}

/// Whether a chain meets the constraints so often by itself that discarding, which gives the same distribution, is
/// cheaper than looking ahead.
fn mostly_fits(job: &Job, plan: &Plan) -> bool {
    const TRIAL_NAMES: usize = 100;
    const MOST_DRAWS_PER_FIT: usize = 5;
    let Some(chain) = job.chain().filter(|_| !job.request.raw) else { return false };
    let mut walker = Walker::new(chain, None, job.alphabet(), Table::new(false));
    let trial = walker.draw(TRIAL_NAMES, &mut random::stream(0, 0));
    let fitting = trial.lines().filter(|name| plan.automaton.accepts(name, job.alphabet())).count();
    MOST_DRAWS_PER_FIT * fitting >= trial.lines().count()
}
