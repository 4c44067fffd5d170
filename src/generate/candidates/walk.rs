//! Draws from a chain by walking alias tables: one random number and one table slot a token.

use foldhash::HashMap;
use rand::{Rng, SeedableRng};

use super::lookahead::{Lookahead, Place, weigh};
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
    node: Node,
    steps: [Step; 2],
}

/// A step that can be taken, with its weight.
#[derive(Clone, Copy)]
struct Choice {
    step: Step,
    weight: f64,
}

/// The bytes of a token, padded so that any token is copied with one instruction.
#[derive(Clone, Copy)]
struct Spelling {
    bytes: [u8; UNIT_BYTES],
    length: u32,
}

impl Spelling {
    /// [`END`], which has no letters, is a line feed.
    fn of(unit: &str) -> Self {
        let unit = if unit.is_empty() { "\n" } else { unit };
        let mut bytes = [0; UNIT_BYTES];
        bytes[..unit.len()].copy_from_slice(unit.as_bytes());
        Self { bytes, length: unit.len() as u32 }
    }
}

/// Rows are built when first reached, so that ten names pay for little of the table.
pub struct Walker<'a> {
    chain: &'a Chain,
    lookahead: Option<Lookahead<'a>>,
    is_dense: bool,
    slots: Vec<Slot>,
    /// The first slot of each row, and how many it has.
    rows: HashMap<Place, (u32, u32)>,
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
        // Taken out of `self`, so that the compiler can see that picking a step leaves them alone.
        let mut buffer = std::mem::take(&mut self.buffer);
        let spellings = self.spellings.clone();
        // The odd cache line keeps the lanes from competing for the same cache sets.
        let lane_bytes = (rounds + limits::NAME_CHARS + 2) * UNIT_BYTES + 64;
        buffer.resize(LANES * lane_bytes, 0);
        let mut steps = [self.enter(END, Place::start(self.chain)); LANES];
        let mut ends: [usize; LANES] = std::array::from_fn(|lane| lane * lane_bytes);
        let out = &mut buffer[..];
        let spellings = &spellings[..];
        let mut spell = |step: Step, end: &mut usize| {
            let Spelling { bytes, length } = spellings[step.token as usize];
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

    /// The step after `from`. The high half of `bits` chooses the slot, and the low half its side.
    #[inline(always)]
    fn pick(&mut self, from: Step, bits: u64, random: &mut Random) -> Step {
        let index = from.row as usize + (((bits >> 32) * u64::from(from.slots)) >> 32) as usize;
        let slot = &self.slots[index];
        let side = usize::from(bits as u32 >= slot.threshold);
        let step = slot.steps[side];
        if step.slots > 0 { step } else { self.resolve(index, side, random) }
    }

    /// Takes an escape, or a step whose row is not built yet.
    #[cold]
    #[inline(never)]
    fn resolve(&mut self, index: usize, side: usize, random: &mut Random) -> Step {
        let Slot { node, steps, .. } = self.slots[index];
        let Step { token, row: context, .. } = steps[side];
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
        self.slots[index].steps[side] = step;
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
        if let Some(&(row, slots)) = self.rows.get(&place) {
            return Step { token, row, slots };
        }
        let row = self.slots.len() as u32;
        push_alias_row(self.choices(place), place.node, &mut self.slots);
        let slots = self.slots.len() as u32 - row;
        self.rows.insert(place, (row, slots));
        Step { token, row, slots }
    }

    /// Each step that can be taken from a place.
    fn choices(&self, Place { context, node }: Place) -> Vec<Choice> {
        let chain = self.chain;
        let state = chain.state(context);
        let choice = |edge: &Edge, probability| {
            let (_, chance) = self.follow(node, edge.token, edge.next);
            Choice { step: Step { token: edge.token, row: edge.next, slots: 0 }, weight: weigh(probability, chance) }
        };
        let edges = chain.edges(context);
        let mut choices: Vec<_> = edges.iter().map(|edge| choice(edge, edge.probability)).collect();
        if state.backoff > 0.0 {
            // The weight of all tokens in the shorter context, and of those among them that have no edge here.
            let shorter = Place { context: state.shorter, node };
            let all = self.lookahead.as_ref().map_or(1.0, |lookahead| lookahead.chance(shorter));
            let lower_edges = edges.iter().map(|edge| chain.lower(edge));
            let unseen = all - lower_edges.map(|edge| choice(edge, edge.probability).weight).sum::<f64>();
            let most_draws =
                if chain.symbols > LARGE_ALPHABET { MOST_ESCAPE_DRAWS_IF_LARGE } else { MOST_ESCAPE_DRAWS };
            if !self.is_dense && most_draws * unseen > all {
                let step = Step { token: ESCAPE, row: context, slots: 0 };
                choices.push(Choice { step, weight: weigh(state.backoff, unseen) });
            } else {
                choices.resize(chain.symbols, choice(&Edge::default(), 0.0));
                chain.spread(context, 1.0, &mut |edge, probability| {
                    choices[edge.token as usize] = choice(edge, probability);
                });
            }
        }
        let total: f64 = choices.iter().map(|choice| choice.weight).sum();
        choices.retain(|choice| choice.weight > LEAST_SHARE * total);
        choices
    }
}

/// Vose's alias method: every slot is equally likely, and is split between at most two choices.
fn push_alias_row(mut choices: Vec<Choice>, node: Node, slots: &mut Vec<Slot>) {
    let mean = choices.iter().map(|choice| choice.weight).sum::<f64>() / choices.len() as f64;
    choices.iter_mut().for_each(|choice| choice.weight /= mean);
    let (mut light, mut heavy): (Vec<_>, Vec<_>) = choices.into_iter().partition(|choice| choice.weight < 1.0);

    // Each light choice gets a slot, and a heavy one fills it up.
    while let Some(choice) = light.pop() {
        let filler = heavy.pop();
        let threshold = (choice.weight * 2f64.powi(32)) as u32;
        slots.push(Slot { threshold, node, steps: [choice.step, filler.unwrap_or(choice).step] });
        if let Some(mut filler) = filler {
            filler.weight -= 1.0 - choice.weight;
            if filler.weight < 1.0 { light.push(filler) } else { heavy.push(filler) }
        }
    }
    slots.extend(heavy.into_iter().map(|choice| Slot { threshold: 0, node, steps: [choice.step; 2] }));
}
