//! For each context of a chain and node of an automaton, the probability that the name can still be finished.
//! Weighting each token by it draws from the chain conditioned on the automaton, exactly.

use foldhash::HashMap;

use crate::{
    generate::constraints::{Automaton, Node},
    model::{Chain, Context, END, Edge, Token},
};

/// The least weight of anything possible, so that rounding never makes it impossible.
const FLOOR: f64 = 1e-280;

/// The edges that computing the chances may visit: a fixed allowance, and more for each edge of a large chain.
const BUDGET: usize = 10_000_000;
const BUDGET_PER_EDGE: usize = 300;
/// What storing one place costs, in edges visited.
const PLACE_COST: usize = 8;

/// Where a name in progress stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub context: Context,
    pub node: Node,
}

impl Place {
    pub fn start(chain: &Chain) -> Self {
        Self { context: chain.start, node: Node::default() }
    }
}

#[derive(Clone, Copy)]
pub struct Lookahead<'a> {
    pub chain: &'a Chain,
    pub automaton: &'a Automaton,
    pub chances: &'a Chances,
}

/// Holds only the places that a name can reach.
pub struct Chances(HashMap<Place, f64>);

/// A product of probabilities that is zero only if a factor is.
pub fn weigh(probability: f64, chance: f64) -> f64 {
    if probability > 0.0 && chance > 0.0 { (probability * chance).max(FLOOR) } else { 0.0 }
}

impl Chances {
    /// None if there are too many places.
    pub fn compute(chain: &Chain, automaton: &Automaton) -> Option<Self> {
        let budget = BUDGET + BUDGET_PER_EDGE * chain.edge_count();
        let mut search = Search { chain, automaton, chances: HashMap::default(), budget };
        search.chance(Place::start(chain))?;
        Some(Self(search.chances))
    }
}

impl Lookahead<'_> {
    pub fn start(&self) -> Place {
        Place::start(self.chain)
    }

    pub fn chance(&self, place: Place) -> f64 {
        self.chances.0.get(&place).copied().unwrap_or(0.0)
    }

    /// The place after `token`, which leads the chain to `context`, and the chance of finishing from there.
    pub fn follow(&self, node: Node, token: Token, context: Context) -> (Place, f64) {
        let Some(node) = self.automaton.step(node, token) else { return (Place { context, node }, 0.0) };
        let place = Place { context, node };
        (place, if token == END { 1.0 } else { self.chance(place) })
    }
}

/// Computes the chances depth first. Each method gives None once the budget is spent.
struct Search<'a> {
    chain: &'a Chain,
    automaton: &'a Automaton,
    chances: HashMap<Place, f64>,
    budget: usize,
}

impl Search<'_> {
    /// Costs as much as the context has edges, not as the alphabet has tokens: the tokens without an edge are summed
    /// once, in the shorter context, and those with one are taken off again.
    fn chance(&mut self, place: Place) -> Option<f64> {
        if let Some(&chance) = self.chances.get(&place) {
            return Some(chance);
        }
        let chain = self.chain;
        let state = chain.state(place.context);
        self.budget = self.budget.checked_sub(PLACE_COST + state.edges.len())?;

        let mut chance = 0.0;
        // What the tokens with an edge here contribute in the shorter context.
        let mut covered = 0.0;
        for edge in chain.edges(place.context) {
            let Some(next) = self.automaton.step(place.node, edge.token) else { continue };
            chance += self.through(edge, next)?;
            if state.backoff > 0.0 {
                covered += self.through(chain.lower(edge), next)?;
            }
        }
        if state.backoff > 0.0 {
            let all = self.chance(Place { context: state.shorter, ..place })?;
            // When the difference is too small to trust, add it up instead.
            let rest = if all - covered > 1e-6 * all { all - covered } else { self.through_unseen(place)? };
            chance += weigh(state.backoff, rest);
        }
        self.chances.insert(place, chance);
        Some(chance)
    }

    /// The probability of taking `edge` to `node` and finishing from there.
    fn through(&mut self, edge: &Edge, node: Node) -> Option<f64> {
        let onward = if edge.token == END { 1.0 } else { self.chance(Place { context: edge.next, node })? };
        Some(weigh(edge.probability, onward))
    }

    /// The same, summed in the shorter context over the tokens that have no edge at `place`.
    fn through_unseen(&mut self, Place { context, node }: Place) -> Option<f64> {
        let allowed = self.automaton.allowed(node);
        self.budget = self.budget.checked_sub(allowed.len())?;
        let mut sum = 0.0;
        for &token in allowed {
            if self.chain.edge(context, token).is_none() {
                let (probability, next) = self.chain.step(self.chain.state(context).shorter, token);
                let edge = Edge { token, next, lower: 0, probability };
                sum += self.through(&edge, self.automaton.step(node, token)?)?;
            }
        }
        Some(sum)
    }
}
