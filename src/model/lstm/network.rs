//! The weights of a character LSTM, and its answers for a batch of names.

use rand::RngExt;

use super::math::{self, Floats, Matrix, room};
use crate::{
    model::{Alphabet, Batch, END, Model, Move, Token},
    random::Random,
};

/// Rows that go through the cell together, few enough to stay in the cache.
const BLOCK: usize = 96;

/// The output bias of a token that the network has never seen; a rule of thumb.
const NEW_TOKEN_BIAS: f32 = -2.0;

/// One-hot tokens in, one LSTM layer, a softmax out.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub(crate) hidden: usize,
    pub(crate) symbols: usize,
    /// All [`Parts`] in a row, so that an optimiser step is one loop.
    pub(crate) weights: Floats,
}

/// Weights, or their gradients. Matrices have a row for each input: the transpose of PyTorch's.
pub(crate) struct Parts<T> {
    pub recurrent: T,
    pub input: T,
    pub bias: T,
    pub output: T,
    pub output_bias: T,
}

impl Network {
    pub(crate) fn zeroed(hidden: usize, symbols: usize) -> Self {
        Self { hidden, symbols, weights: math::zeros(Self::sizes(hidden, symbols).iter().sum()) }
    }

    /// Weights drawn as PyTorch draws them.
    pub(super) fn random(hidden: usize, symbols: usize, random: &mut Random) -> Self {
        let mut network = Self::zeroed(hidden, symbols);
        let bound = (hidden as f32).sqrt().recip();
        for weight in network.weights.iter_mut() {
            *weight = random.random_range(-bound..bound);
        }
        network
    }

    /// The length of each of the [`Parts`], in order.
    fn sizes(hidden: usize, symbols: usize) -> [usize; 5] {
        [hidden * 4 * hidden, symbols * 4 * hidden, 4 * hidden, hidden * symbols, symbols]
    }

    #[inline(always)]
    pub(crate) fn parts(&self) -> Parts<&[f32]> {
        let mut rest = &self.weights[..];
        let [recurrent, input, bias, output, output_bias] =
            Self::sizes(self.hidden, self.symbols).map(|size| rest.split_off(..size).unwrap_or_default());
        Parts { recurrent, input, bias, output, output_bias }
    }

    #[inline(always)]
    pub(crate) fn parts_mut(&mut self) -> Parts<&mut [f32]> {
        let mut rest = &mut self.weights[..];
        let [recurrent, input, bias, output, output_bias] =
            Self::sizes(self.hidden, self.symbols).map(|size| rest.split_off_mut(..size).unwrap_or_default());
        Parts { recurrent, input, bias, output, output_bias }
    }

    /// The network for another alphabet. A token that is new to it starts out blank and unlikely.
    pub(crate) fn respelled(&self, from: &Alphabet, to: &Alphabet) -> Self {
        let old = self.parts();
        let gates = 4 * self.hidden;
        let mut network = Self::zeroed(self.hidden, to.size());
        let new = network.parts_mut();
        new.recurrent.copy_from_slice(old.recurrent);
        new.bias.copy_from_slice(old.bias);
        new.output_bias.fill(NEW_TOKEN_BIAS);
        for (token, unit) in to.units().iter().enumerate() {
            let Some(known) = from.units().iter().position(|other| other == unit) else { continue };
            new.input[token * gates..][..gates].copy_from_slice(&old.input[known * gates..][..gates]);
            new.output_bias[token] = old.output_bias[known];
            for row in 0..self.hidden {
                new.output[row * to.size() + token] = old.output[row * self.symbols + known];
            }
        }
        network
    }
}

impl Model for Network {
    fn batch(&self) -> Box<dyn Batch + '_> {
        let empty = || math::zeros(0);
        let mut batch = NetworkBatch {
            network: self,
            state: State { hidden: empty(), cell: empty() },
            next: State { hidden: empty(), cell: empty() },
            parents: empty(),
            carried: empty(),
            gates: math::zeros(4 * self.hidden),
            probabilities: empty(),
        };
        batch.restart();
        Box::new(batch)
    }
}

/// What the network remembers of each row.
struct State {
    hidden: Floats,
    cell: Floats,
}

struct NetworkBatch<'a> {
    network: &'a Network,
    state: State,
    /// Where a step writes, before it is swapped with `state`.
    next: State,
    /// The hidden states that a block of rows comes from.
    parents: Floats,
    /// Those times the recurrent weights.
    carried: Floats,
    gates: Floats,
    probabilities: Floats,
}

impl NetworkBatch<'_> {
    /// Rows with the same parent share its product with the recurrent weights, which is most of the work.
    #[inline(always)]
    fn step(&mut self, moves: &[Move]) {
        let size = self.network.hidden;
        let symbols = self.network.symbols;
        let weights = self.network.parts();
        let State { hidden, cell } = &self.state;
        let next_hidden = room(&mut self.next.hidden, moves.len() * size);
        let next_cell = room(&mut self.next.cell, moves.len() * size);
        let probabilities = room(&mut self.probabilities, moves.len() * symbols);
        let parents = room(&mut self.parents, BLOCK.min(moves.len()) * size);
        let mut families = moves.chunk_by(|a, b| a.row == b.row);
        let mut row = 0;
        while row < moves.len() {
            let first_row = row;

            // One product for as many parents as fit in a block.
            let mut count = 0;
            for (family, parent) in families.clone().zip(parents.chunks_exact_mut(size)) {
                parent.copy_from_slice(&hidden[family[0].row * size..][..size]);
                count += 1;
            }
            let carried = room(&mut self.carried, count * 4 * size);
            let block = Matrix::new(&parents[..count * size], size);
            math::multiply(carried, block, Matrix::new(weights.recurrent, 4 * size));

            // The cell, for each of their children.
            for (carried, family) in carried.chunks_exact(4 * size).zip(&mut families) {
                for step in family {
                    let embedding = &weights.input[step.token as usize * 4 * size..];
                    let previous = &cell[step.row * size..][..size];
                    let new_cell = &mut next_cell[row * size..];
                    let new_hidden = &mut next_hidden[row * size..];
                    math::cell_forward(
                        [carried, embedding, weights.bias],
                        previous,
                        &mut self.gates,
                        new_cell,
                        new_hidden,
                    );
                    row += 1;
                }
            }

            // The output layer.
            let features = Matrix::new(&next_hidden[first_row * size..row * size], size);
            let logits = &mut probabilities[first_row * symbols..row * symbols];
            math::multiply(logits, features, Matrix::new(weights.output, symbols));
            math::softmax(logits, weights.output_bias);
        }
        std::mem::swap(&mut self.state, &mut self.next);
    }
}

impl Batch for NetworkBatch<'_> {
    fn restart(&mut self) {
        room(&mut self.state.hidden, self.network.hidden).fill(0.0);
        room(&mut self.state.cell, self.network.hidden).fill(0.0);
        self.advance(&[Move { row: 0, token: END }]);
    }

    fn advance(&mut self, moves: &[Move]) {
        math::vectorized(
            #[inline(always)]
            || self.step(moves),
        );
    }

    fn probabilities(&self, row: usize, out: &mut [f32]) {
        out.copy_from_slice(&self.probabilities[row * out.len()..][..out.len()]);
    }

    fn probability(&self, row: usize, token: Token) -> f64 {
        self.probabilities[row * self.network.symbols + token as usize].into()
    }
}
