//! Draws from a chain by walking alias tables: one random number and one table slot a token.

use foldhash::HashMap;
use rand::{Rng, SeedableRng};

use super::{
    alias::{self, MOST_OUTCOMES, Slot},
    lookahead::{Lookahead, Place, weigh},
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
/// Up to this many slots in all, and from this many names on, rows list every token and never escape.
const DENSE_SLOTS: usize = 1 << 19;
const DENSE_NAMES: u64 = 5000;
/// Past this many slots the table starts afresh.
const MAX_SLOTS: usize = 1 << 21;
/// Stands for any token that has no edge here, to be drawn in the shorter context.
const ESCAPE: Token = Token::MAX;

/// An escape draws again until it finds a token with no edge here, so it is used only if one draw in this many does.
const MOST_ESCAPE_DRAWS: f64 = 16.0;
/// A row for every token of a large alphabet takes too much memory, so there an escape is used for as long as its weight
/// can be trusted. That costs little on average: the more draws it needs, the more rarely it is taken.
const LARGE_ALPHABET: usize = 128;
const MOST_ESCAPE_DRAWS_IF_LARGE: f64 = 1e6;
/// A choice with less than this share of its row's weight is below what the random bits can resolve, and gets no slot.
const LEAST_SHARE: f64 = 1e-12;

/// A token and the row that follows it: the first of its slots, and how many it has.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Step {
    token: Token,
    spelling: Spelling,
    row: u32,
    slots: u32,
}

impl Step {
    /// The slot of its row that random `bits` choose.
    #[inline(always)]
    fn slot(self, bits: u64) -> usize {
        self.row as usize + (((bits >> 32) * u64::from(self.slots)) >> 32) as usize
    }
}

/// The outcome of a side of a slot until that is first taken, and always of an escape.
const UNRESOLVED: usize = 0;

/// A step whose row may not be built yet.
#[derive(Clone, Copy)]
struct Choice {
    token: Token,
    /// That which follows the token; for an escape, that which is left.
    context: Context,
}

/// The bytes of a token, padded with zeros so that any token is copied with one instruction.
#[derive(Clone, Copy, Default)]
struct Spelling([u8; UNIT_BYTES]);

impl Spelling {
    /// [`END`], which has no letters, is a line feed.
    fn of(unit: &str) -> Self {
        let unit = if unit.is_empty() { "\n" } else { unit };
        let mut bytes = [0; UNIT_BYTES];
        bytes[..unit.len()].copy_from_slice(unit.as_bytes());
        Self(bytes)
    }

    /// Writes it at `end`, and moves that on.
    #[inline(always)]
    fn write(self, out: &mut [u8], end: &mut usize) {
        out[*end..][..UNIT_BYTES].copy_from_slice(&self.0);
        let padding = (u32::from_le_bytes(self.0) | 1).leading_zeros() / u8::BITS;
        *end += UNIT_BYTES - padding as usize;
    }
}

/// Rows are built when first reached, so that ten names pay for little of the table.
pub struct Walker<'a> {
    chain: &'a Chain,
    lookahead: Option<Lookahead<'a>>,
    is_dense: bool,
    slots: Vec<Slot>,
    /// By slot: the node of its row, and what its sides stand for.
    choices: Vec<(Node, [Choice; 2])>,
    /// The outcomes of slots.
    steps: Vec<Step>,
    /// The first slot of each row, and how many it has.
    rows: HashMap<Place, (u32, u32)>,
    /// The index of each step, by its token and its row.
    outcomes: HashMap<(Token, u32), usize>,
    /// By token.
    spellings: Vec<Spelling>,
    /// A stretch for each lane.
    buffer: Vec<u8>,
}

impl<'a> Walker<'a> {
    /// `names` is about how many will be drawn in all.
    pub fn new(chain: &'a Chain, lookahead: Option<Lookahead<'a>>, alphabet: &Alphabet, names: u64) -> Self {
        let is_dense = lookahead.is_none() && chain.table_size() <= DENSE_SLOTS && names >= DENSE_NAMES;
        let spellings = alphabet.units().iter().map(|unit| Spelling::of(unit)).collect();
        let placeholder = Step { token: ESCAPE, spelling: Spelling::default(), row: 0, slots: 0 };
        Self {
            chain,
            lookahead,
            is_dense,
            slots: Vec::new(),
            choices: Vec::new(),
            steps: vec![placeholder],
            rows: HashMap::default(),
            outcomes: HashMap::default(),
            spellings,
            buffer: Vec::new(),
        }
    }

    /// About `count` names, one a line. Lanes run for a fixed number of tokens and then finish their name, which keeps
    /// the draws independent.
    pub fn draw(&mut self, count: usize, random: &mut Random) -> String {
        if self.slots.len() > MAX_SLOTS {
            self.slots.clear();
            self.choices.clear();
            self.steps.truncate(UNRESOLVED + 1);
            self.rows.clear();
            self.outcomes.clear();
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
                outcomes.map(|outcome| self.steps[outcome])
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
            outcome => self.steps[outcome],
        }
    }

    /// The high half of `bits` chooses the slot, and the low half its side.
    #[inline(always)]
    fn outcome(&self, from: Step, bits: u64) -> usize {
        self.slots[from.slot(bits)].outcome(bits as u32)
    }

    /// Takes an escape, or a step whose row is not built yet.
    #[cold]
    #[inline(never)]
    fn resolve(&mut self, index: usize, bits: u32, random: &mut Random) -> Step {
        let side = self.slots[index].side(bits);
        let (node, sides) = self.choices[index];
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
        let (place, _) = self.follow(node, token, context);
        let step = self.enter(token, if token == END { Place::start(self.chain) } else { place });
        if self.steps.len() < MOST_OUTCOMES {
            let outcome = *self.outcomes.entry((token, step.row)).or_insert_with(|| {
                self.steps.push(step);
                self.steps.len() - 1
            });
            self.slots[index].set_outcome(side, outcome);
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
        if let Some(&(row, slots)) = self.rows.get(&place) {
            return Step { token, spelling, row, slots };
        }
        let row = self.slots.len() as u32;
        alias::row(self.weighted_choices(place), |slot, sides| {
            self.slots.push(slot);
            self.choices.push((place.node, sides));
        });
        let slots = self.slots.len() as u32 - row;
        self.rows.insert(place, (row, slots));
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
            if !self.is_dense && most_draws * unseen > all {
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
