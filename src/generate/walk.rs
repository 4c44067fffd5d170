//! Draws from a chain by walking alias tables: one random number and one table slot a token.

use foldhash::HashMap;
use rand::{Rng, SeedableRng};

use super::{
    automaton::Stage,
    lookahead::{Lookahead, Place, weigh},
};
use crate::{
    limits,
    model::{Alphabet, Chain, END, Token, UNIT_BYTES, chain::Context},
    random::Random,
};

/// Names walked side by side, so that the processor need not wait for each slot in turn.
const LANES: usize = 8;
/// Tokens to walk for each name asked for.
const TOKENS_PER_NAME: usize = 8;
/// Up to this many slots in all, and from this many names on, rows list every token and never escape.
const DENSE_SLOTS: usize = 1 << 19;
const DENSE_NAMES: u64 = 5000;
/// Past this many slots the table starts afresh.
const MAX_SLOTS: usize = 1 << 21;
/// Stands for any token that has no edge here, to be drawn in the shorter context.
const ESCAPE: Token = Token::MAX;

/// A token and the row that follows it. Until that row is built, `slots` is zero and `row` is its context.
#[derive(Clone, Copy)]
struct Step {
    token: Token,
    row: u32,
    slots: u32,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Slot {
    /// The first step is taken if a random number is below this.
    threshold: u32,
    stage: Stage,
    steps: [Step; 2],
}

/// Rows are built when first reached, so that ten names pay for little of the table.
pub struct Walker<'a> {
    chain: &'a Chain,
    lookahead: Option<Lookahead<'a>>,
    is_dense: bool,
    slots: Vec<Slot>,
    rows: HashMap<Place, (u32, u32)>,
    /// Each token's bytes and their number. [`END`] is a line feed.
    spellings: Vec<([u8; UNIT_BYTES], u32)>,
    /// A stretch for each lane.
    buffer: Vec<u8>,
}

impl<'a> Walker<'a> {
    /// `names` is about how many will be drawn in all.
    pub fn new(chain: &'a Chain, lookahead: Option<Lookahead<'a>>, alphabet: &Alphabet, names: u64) -> Self {
        let is_dense = lookahead.is_none() && chain.states.len() * chain.symbols <= DENSE_SLOTS && names >= DENSE_NAMES;
        let spell = |unit: &String| {
            let unit = if unit.is_empty() { "\n" } else { unit };
            (std::array::from_fn(|index| unit.as_bytes().get(index).copied().unwrap_or(0)), unit.len() as u32)
        };
        let spellings = alphabet.units().iter().map(spell).collect();
        Self { chain, lookahead, is_dense, slots: Vec::new(), rows: HashMap::default(), spellings, buffer: Vec::new() }
    }

    /// About `count` names, one a line. Lanes run for a fixed number of tokens and then finish their name, which keeps
    /// the draws independent.
    pub fn draw(&mut self, count: usize, random: &mut Random) -> String {
        if self.slots.len() > MAX_SLOTS {
            self.slots.clear();
            self.rows.clear();
        }
        let rounds = count * TOKENS_PER_NAME / LANES;
        let (mut buffer, spellings) = (std::mem::take(&mut self.buffer), self.spellings.clone());
        // The odd cache line keeps the lanes from competing for the same cache sets.
        let lane_bytes = (rounds + limits::NAME_CHARS + 2) * UNIT_BYTES + 64;
        buffer.resize(LANES * lane_bytes, 0);
        let mut steps = [self.enter(END, (self.chain.start, Stage::default())); LANES];
        let mut ends: [usize; LANES] = std::array::from_fn(|lane| lane * lane_bytes);
        let (out, spellings) = (&mut buffer[..], &spellings[..]);
        let mut spell = |step: Step, end: &mut usize| {
            let (bytes, length) = spellings[step.token as usize];
            out[*end..*end + UNIT_BYTES].copy_from_slice(&bytes);
            *end += length as usize;
        };
        // A copy that nothing else can reach stays in registers.
        let mut own = Random::from_rng(random);
        for _ in 0..rounds {
            for (step, end) in steps.iter_mut().zip(&mut ends) {
                *step = self.pick(*step, own.next_u64(), random);
                spell(*step, end);
            }
        }
        for (step, end) in steps.iter_mut().zip(&mut ends) {
            // A very cold chain can circle for ever.
            for _ in 0..=limits::NAME_CHARS {
                if step.token == END {
                    break;
                }
                *step = self.pick(*step, own.next_u64(), random);
                spell(*step, end);
            }
        }
        let mut names = Vec::with_capacity(LANES * (ends[0] + limits::NAME_CHARS));
        for lane in 0..LANES {
            names.extend_from_slice(&buffer[lane * lane_bytes..ends[lane]]);
            names.extend((steps[lane].token != END).then_some(b'\n'));
        }
        self.buffer = buffer;
        String::from_utf8(names).expect("tokens are whole characters")
    }

    #[inline(always)]
    fn pick(&mut self, from: Step, bits: u64, random: &mut Random) -> Step {
        let index = from.row as usize + (((bits >> 32) * u64::from(from.slots)) >> 32) as usize;
        let slot = &self.slots[index];
        let side = usize::from(bits as u32 >= slot.threshold);
        let step = slot.steps[side];
        if step.slots > 0 { step } else { self.resolve(index, side, random) }
    }

    #[cold]
    #[inline(never)]
    fn resolve(&mut self, index: usize, side: usize, random: &mut Random) -> Step {
        let (Step { token, row: context, .. }, stage) = (self.slots[index].steps[side], self.slots[index].stage);
        if token == ESCAPE {
            let shorter = self.enter(ESCAPE, (self.chain.state(context).shorter, stage));
            loop {
                let step = self.pick(shorter, random.next_u64(), random);
                if self.chain.edge(context, step.token).is_none() {
                    return step;
                }
            }
        }
        let place = if token == END {
            (self.chain.start, Stage::default())
        } else {
            (context, self.follow(stage, token, context).0)
        };
        let step = self.enter(token, place);
        self.slots[index].steps[side] = step;
        step
    }

    fn follow(&self, stage: Stage, token: Token, next: Context) -> (Stage, f64) {
        self.lookahead.as_ref().map_or((stage, 1.0), |lookahead| lookahead.follow(stage, token, next))
    }

    fn enter(&mut self, token: Token, place: Place) -> Step {
        let (row, slots) = self.rows.get(&place).copied().unwrap_or_else(|| {
            let row = self.slots.len();
            push_alias_row(self.choices(place), place.1, &mut self.slots);
            *self.rows.entry(place).or_insert((row as u32, (self.slots.len() - row) as u32))
        });
        Step { token, row, slots }
    }

    /// Each step that can be taken from a place, with its weight.
    fn choices(&self, (context, stage): Place) -> Vec<(Step, f64)> {
        let (chain, state) = (self.chain, self.chain.state(context));
        let choice = |token, next, probability| {
            (Step { token, row: next, slots: 0 }, weigh(probability, self.follow(stage, token, next).1))
        };
        let edges = chain.edges(context);
        let mut choices: Vec<_> = edges.iter().map(|edge| choice(edge.token, edge.next, edge.probability)).collect();
        if state.backoff > 0.0 {
            let all = self.lookahead.as_ref().map_or(1.0, |lookahead| lookahead.chance((state.shorter, stage)));
            let lower = edges.iter().map(|edge| &chain.edges[edge.lower as usize]);
            let rest = all - lower.map(|edge| choice(edge.token, edge.next, edge.probability).1).sum::<f64>();
            // An escape draws again until it finds a token with no edge here, so those must not be rare.
            if !self.is_dense && 16.0 * rest > all {
                choices.push((Step { token: ESCAPE, row: context, slots: 0 }, weigh(state.backoff, rest)));
            } else {
                choices.resize(chain.symbols, choice(END, 0, 0.0));
                chain.spread(context, 1.0, &mut |edge, probability| {
                    choices[edge.token as usize] = choice(edge.token, edge.next, probability)
                });
            }
        }
        choices.retain(|&(_, weight)| weight > 0.0);
        choices
    }
}

/// Vose's alias method: every slot is equally likely, and is split between at most two choices.
fn push_alias_row(mut choices: Vec<(Step, f64)>, stage: Stage, slots: &mut Vec<Slot>) {
    let mean = choices.iter().map(|choice| choice.1).sum::<f64>() / choices.len() as f64;
    choices.iter_mut().for_each(|choice| choice.1 /= mean);
    let (mut light, mut heavy): (Vec<_>, Vec<_>) = choices.into_iter().partition(|choice| choice.1 < 1.0);
    while let Some((step, share)) = light.pop() {
        let filler = heavy.pop();
        slots.push(Slot {
            threshold: (share * 2f64.powi(32)) as u32,
            stage,
            steps: [step, filler.map_or(step, |filler| filler.0)],
        });
        if let Some((filler, weight)) = filler {
            let left = weight - (1.0 - share);
            if left < 1.0 { light.push((filler, left)) } else { heavy.push((filler, left)) }
        }
    }
    slots.extend(heavy.into_iter().map(|(step, _)| Slot { threshold: 0, stage, steps: [step; 2] }));
}
