//! A finite-state model in back-off form, which takes memory for the n-grams seen and not for the alphabet.

use std::ops::Range;

use super::{Batch, END, Model, Move, Token};

/// The index of a context: the last few tokens of a name, as far as the chain tells them apart.
pub(crate) type Context = u32;

/// A token that was seen after a context.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edge {
    pub token: Token,
    pub next: Context,
    /// The edge for the same token in the shorter context.
    pub lower: u32,
    pub probability: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    /// Its edges, in the order of their tokens.
    pub edges: Range<u32>,
    /// The context without its oldest token, which always has a lower index.
    pub shorter: Context,
    /// A token with no edge has this times its probability in the shorter context.
    pub backoff: f64,
}

/// The Markov and naive models.
#[derive(Clone, Debug)]
pub struct Chain {
    pub(super) states: Vec<State>,
    pub(super) edges: Vec<Edge>,
    pub(crate) start: Context,
    pub(crate) symbols: usize,
}

impl Chain {
    pub(crate) fn state(&self, context: Context) -> &State {
        &self.states[context as usize]
    }

    pub(crate) fn edges(&self, context: Context) -> &[Edge] {
        let edges = &self.state(context).edges;
        &self.edges[edges.start as usize..edges.end as usize]
    }

    pub(crate) fn edge(&self, context: Context, token: Token) -> Option<&Edge> {
        let edges = self.edges(context);
        edges.binary_search_by_key(&token, |edge| edge.token).ok().map(|index| &edges[index])
    }

    /// The edge for the same token as `edge`, in the shorter context.
    pub(crate) fn lower(&self, edge: &Edge) -> &Edge {
        &self.edges[edge.lower as usize]
    }

    /// The edges in all contexts together.
    pub(crate) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The cells in a table of every token after every context.
    pub(crate) fn table_size(&self) -> usize {
        self.states.len() * self.symbols
    }

    /// The probability of `token` after `context`, and the context that follows.
    pub(crate) fn step(&self, mut context: Context, token: Token) -> (f64, Context) {
        let mut scale = 1.0;
        loop {
            if let Some(edge) = self.edge(context, token) {
                return (scale * edge.probability, edge.next);
            }
            let state = self.state(context);
            if state.backoff == 0.0 {
                return (0.0, self.start);
            }
            scale *= state.backoff;
            context = state.shorter;
        }
    }

    /// Calls `visit` with each edge that `context` can take and its probability from there. A token may come more than
    /// once, and the last time counts.
    pub(crate) fn spread(&self, context: Context, scale: f64, visit: &mut impl FnMut(&Edge, f64)) {
        let state = self.state(context);
        if state.backoff > 0.0 {
            self.spread(state.shorter, scale * state.backoff, visit);
        }
        for edge in self.edges(context) {
            visit(edge, scale * edge.probability);
        }
    }

    /// Whether any token can follow any context.
    pub(crate) fn is_smoothed(&self) -> bool {
        self.state(self.start).backoff > 0.0
    }

    /// The chain with each probability raised to `1 / temperature`, and each context summing to 1 again. A token
    /// never seen after the last one or two is made `caution` times as likely, for each.
    pub(crate) fn tempered(&self, temperature: f64, caution: f64) -> Self {
        let power = temperature.recip();
        let mut chain = self.clone();
        // What each context summed to before it was normalised. Shorter contexts come first, so theirs is known.
        let mut totals = Vec::with_capacity(self.states.len());
        for state in &mut chain.states {
            let range = state.edges.start as usize..state.edges.end as usize;
            let mut total = 0.0;
            // The probability, in the shorter context, of the tokens that have an edge here and so never back off.
            let mut covered = 0.0;
            for index in range.clone() {
                let lower = chain.edges[index].lower as usize;
                covered += chain.edges[lower].probability;
                chain.edges[index].probability = self.edges[index].probability.powf(power);
                total += chain.edges[index].probability;
            }
            if state.backoff > 0.0 {
                state.backoff = state.backoff.powf(power) * totals[state.shorter as usize];
                // Only the empty context has no back-off, so this one has at most two tokens.
                let two_shorter = self.state(state.shorter).shorter;
                if self.state(two_shorter).backoff == 0.0 {
                    state.backoff *= caution;
                }
                total += state.backoff * f64::max(1.0 - covered, 0.0);
                state.backoff /= total;
            }
            for edge in &mut chain.edges[range] {
                edge.probability /= total;
            }
            totals.push(total);
        }
        chain
    }
}

impl Model for Chain {
    fn batch(&self) -> Box<dyn Batch + '_> {
        Box::new(ChainBatch { chain: self, contexts: vec![self.start] })
    }

    fn chain(&self) -> Option<&Chain> {
        Some(self)
    }
}

struct ChainBatch<'a> {
    chain: &'a Chain,
    contexts: Vec<Context>,
}

impl Batch for ChainBatch<'_> {
    fn restart(&mut self) {
        self.contexts = vec![self.chain.start];
    }

    fn advance(&mut self, moves: &[Move]) {
        debug_assert!(moves.iter().all(|step| step.token != END));
        let next_context = |step: &Move| {
            let (_, next) = self.chain.step(self.contexts[step.row], step.token);
            next
        };
        self.contexts = moves.iter().map(next_context).collect();
    }

    fn probabilities(&self, row: usize, out: &mut [f32]) {
        out.fill(0.0);
        let mut write = |edge: &Edge, probability: f64| out[edge.token as usize] = probability as f32;
        self.chain.spread(self.contexts[row], 1.0, &mut write);
    }

    fn probability(&self, row: usize, token: Token) -> f64 {
        let (probability, _) = self.chain.step(self.contexts[row], token);
        probability
    }
}
