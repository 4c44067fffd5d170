//! Draws from a chain by walking alias tables: one random number and one table slot a token.

use rand::{Rng, SeedableRng};

use super::{
    alias,
    lookahead::{Lookahead, Place, weigh},
    table::{Choice, ESCAPE, Spelling, Step, Table, UNRESOLVED},
};
use crate::{
    generate::constraints::Node,
    limits,
    model::{Alphabet, Chain, Context, END, Edge, Token, UNIT_BYTES},
    random::Random,
};

/// Names walked side by side, so that the processor need not wait for each slot in turn.
const LANES: usize = 8;
/// Tokens to walk for each name asked for.
const TOKENS_PER_NAME: usize = 8;
/// Past this many slots the table starts afresh.
const MAX_SLOTS: usize = 1 << 21;

/// An escape draws again until it finds a token with no edge here, so it is used only if one draw in this many does.
const MOST_ESCAPE_DRAWS: f64 = 16.0;
/// A row for every token of a large alphabet takes too much memory, so there an escape is used for as long as its weight
/// can be trusted. That costs little on average: the more draws it needs, the more rarely it is taken.
const LARGE_ALPHABET: usize = 128;
const MOST_ESCAPE_DRAWS_IF_LARGE: f64 = 1e6;
/// A choice with less than this share of its row's weight is below what the random bits can resolve, and gets no slot.
const LEAST_SHARE: f64 = 1e-12;

/// Its draws are the same however much of its table is built already.
pub struct Walker<'a> {
    chain: &'a Chain,
    lookahead: Option<Lookahead<'a>>,
    table: Table,
    /// By token.
    spellings: Vec<Spelling>,
    /// A stretch for each lane.
    buffer: Vec<u8>,
}

impl<'a> Walker<'a> {
    /// `table` is new, or comes from a walk of the same chain and look-ahead.
    pub fn new(chain: &'a Chain, lookahead: Option<Lookahead<'a>>, alphabet: &Alphabet, table: Table) -> Self {
        let spellings = alphabet.units().iter().map(|unit| Spelling::of(unit)).collect();
        Self { chain, lookahead, table, spellings, buffer: Vec::new() }
    }

    pub fn into_table(self) -> Table {
        self.table
    }

    /// About `count` names, one a line. Lanes run for a fixed number of tokens and then finish their name, which keeps
    /// the draws independent.
    pub fn draw(&mut self, count: usize, random: &mut Random) -> String {
        if self.table.slots.len() > MAX_SLOTS {
            self.table = Table::new(self.table.is_dense);
        }
        let rounds = count * TOKENS_PER_NAME / LANES;
        // Taken out of `self`, so that the compiler can see that picking a step leaves them alone.
        let mut buffer = std::mem::take(&mut self.buffer);
        // The odd cache line keeps the lanes from competing for the same cache sets.
        let lane_bytes = (rounds + limits::NAME_CHARS + 2) * UNIT_BYTES + 64;
        buffer.resize(LANES * lane_bytes, 0);
        let mut steps = [self.enter(END, Place::start(self.chain)); LANES];
        let mut ends: [usize; LANES] = std::array::from_fn(|lane| lane * lane_bytes);
        let out = &mut buffer[..];
        // A copy that nothing else can reach stays in registers.
        let mut own = Random::from_rng(random);
        for _ in 0..rounds {
            // All slots are read before any is acted on, so that the waits for memory overlap.
            let bits: [u64; LANES] = std::array::from_fn(|_| own.next_u64());
            let outcomes: [usize; LANES] = std::array::from_fn(|lane| self.outcome(steps[lane], bits[lane]));
            steps = if outcomes.contains(&UNRESOLVED) {
                std::array::from_fn(|lane| self.pick(steps[lane], bits[lane], random))
            } else {
                outcomes.map(|outcome| self.table.steps[outcome])
            };
            for (step, end) in steps.iter().zip(&mut ends) {
                step.spelling.write(out, end);
            }
        }
        for (step, end) in steps.iter_mut().zip(&mut ends) {
            // A very cold chain can circle for ever.
            for _ in 0..=limits::NAME_CHARS {
                if step.token == END {
                    break;
                }
                *step = self.pick(*step, own.next_u64(), random);
                step.spelling.write(out, end);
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

    /// The step after `from`, by random `bits`.
    fn pick(&mut self, from: Step, bits: u64, random: &mut Random) -> Step {
        match self.outcome(from, bits) {
            UNRESOLVED => self.resolve(from.slot(bits), bits as u32, random),
            outcome => self.table.steps[outcome],
        }
    }

    /// The high half of `bits` chooses the slot, and the low half its side.
    #[inline(always)]
    fn outcome(&self, from: Step, bits: u64) -> usize {
        self.table.slots[from.slot(bits)].outcome(bits as u32)
    }

    /// Takes an escape, or a step whose row is not built yet.
    #[cold]
    #[inline(never)]
    fn resolve(&mut self, index: usize, bits: u32, random: &mut Random) -> Step {
        let side = self.table.slots[index].side(bits);
        let (node, sides) = self.table.choices[index];
        let Choice { token, context } = sides[side];
        if token == ESCAPE {
            let shorter = self.enter(ESCAPE, Place { context: self.chain.state(context).shorter, node });
            loop {
                let step = self.pick(shorter, random.next_u64(), random);
                if self.chain.edge(context, step.token).is_none() {
                    return step;
                }
            }
        }
        let place = if token == END { Place::start(self.chain) } else { self.follow(node, token, context).0 };
        let step = self.enter(token, place);
        if let Some(outcome) = self.table.number(step, place) {
            self.table.slots[index].set_outcome(side, outcome);
        }
        step
    }

    /// See [`Lookahead::follow`]. With no constraints every name can be finished.
    fn follow(&self, node: Node, token: Token, context: Context) -> (Place, f64) {
        match &self.lookahead {
            Some(lookahead) => lookahead.follow(node, token, context),
            None => (Place { context, node }, 1.0),
        }
    }

    /// The step by `token` to the row of `place`, which is built if it is new.
    fn enter(&mut self, token: Token, place: Place) -> Step {
        let spelling = self.spellings.get(token as usize).copied().unwrap_or_default();
        if let Some(&(row, slots)) = self.table.rows.get(&place) {
            return Step { token, spelling, row, slots };
        }
        let row = self.table.slots.len() as u32;
        alias::row(self.weighted_choices(place), |slot, sides| self.table.add_slot(slot, place.node, sides));
        let slots = self.table.slots.len() as u32 - row;
        self.table.rows.insert(place, (row, slots));
        Step { token, spelling, row, slots }
    }

    /// Each step that can be taken from a place.
    fn weighted_choices(&self, Place { context, node }: Place) -> Vec<(Choice, f64)> {
        let chain = self.chain;
        let state = chain.state(context);
        let choice = |edge: &Edge, probability| {
            let (_, chance) = self.follow(node, edge.token, edge.next);
            (Choice { token: edge.token, context: edge.next }, weigh(probability, chance))
        };
        let edges = chain.edges(context);
        let mut choices: Vec<_> = edges.iter().map(|edge| choice(edge, edge.probability)).collect();
        if state.backoff > 0.0 {
            // The weight of all tokens in the shorter context, and of those among them that have no edge here.
            let shorter = Place { context: state.shorter, node };
            let all = self.lookahead.as_ref().map_or(1.0, |lookahead| lookahead.chance(shorter));
            let lower_edges = edges.iter().map(|edge| chain.lower(edge));
            let unseen =
                all - lower_edges.map(|edge| choice(edge, edge.probability)).map(|(_, weight)| weight).sum::<f64>();
            let most_draws =
                if chain.symbols > LARGE_ALPHABET { MOST_ESCAPE_DRAWS_IF_LARGE } else { MOST_ESCAPE_DRAWS };
            if !self.table.is_dense && most_draws * unseen > all {
                choices.push((Choice { token: ESCAPE, context }, weigh(state.backoff, unseen)));
            } else {
                choices.resize(chain.symbols, choice(&Edge::default(), 0.0));
                chain.spread(context, 1.0, &mut |edge, probability| {
                    choices[edge.token as usize] = choice(edge, probability);
                });
            }
        }
        let total: f64 = choices.iter().map(|(_, weight)| weight).sum();
        choices.retain(|&(_, weight)| weight > LEAST_SHARE * total);
        choices
    }
}
