//! The weights of a character LSTM, and its answers for a batch of names.

use rand::RngExt;

use super::math::{self, Floats, Matrix, room};
use crate::{
    model::{Alphabet, Batch, END, Model, Move, Token},
    random::Random,
};

/// Rows that go through the cell together, few enough to stay in the cache.
const BLOCK: usize = 96;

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
        let (mut network, bound) = (Self::zeroed(hidden, symbols), (hidden as f32).sqrt().recip());
        network.weights.iter_mut().for_each(|weight| *weight = random.random_range(-bound..bound));
        network
    }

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
        let (old, gates) = (self.parts(), 4 * self.hidden);
        let mut network = Self::zeroed(self.hidden, to.size());
        let new = network.parts_mut();
        new.recurrent.copy_from_slice(old.recurrent);
        new.bias.copy_from_slice(old.bias);
        new.output_bias.fill(-2.0);
        for (token, unit) in to.units().iter().enumerate() {
            let Some(known) = from.units().iter().position(|other| other == unit) else { continue };
            new.input[token * gates..][..gates].copy_from_slice(&old.input[known * gates..][..gates]);
            new.output_bias[token] = old.output_bias[known];
            (0..self.hidden)
                .for_each(|row| new.output[row * to.size() + token] = old.output[row * self.symbols + known]);
        }
        network
    }
}

impl Model for Network {
    fn batch(&self) -> Box<dyn Batch + '_> {
        let empty = || math::zeros(0);
        let mut batch = NetworkBatch {
            network: self,
            state: [empty(), empty()],
            next: [empty(), empty()],
            parents: empty(),
            carried: empty(),
            gates: math::zeros(4 * self.hidden),
            probabilities: empty(),
        };
        batch.restart();
        Box::new(batch)
    }
}

struct NetworkBatch<'a> {
    network: &'a Network,
    /// The hidden and the cell state of each row.
    state: [Floats; 2],
    next: [Floats; 2],
    parents: Floats,
    carried: Floats,
    gates: Floats,
    probabilities: Floats,
}

impl NetworkBatch<'_> {
    /// Rows with the same parent share its product with the recurrent weights, which is most of the work.
    #[inline(always)]
    fn step(&mut self, moves: &[Move]) {
        let (size, symbols, weights) = (self.network.hidden, self.network.symbols, self.network.parts());
        let [hidden, cell] = &self.state;
        let [next_hidden, next_cell] = self.next.each_mut().map(|state| room(state, moves.len() * size));
        let probabilities = room(&mut self.probabilities, moves.len() * symbols);
        let parents = room(&mut self.parents, BLOCK.min(moves.len()) * size);
        let mut families = moves.chunk_by(|a, b| a.row == b.row);
        let mut row = 0;
        while row < moves.len() {
            let (first, mut count) = (row, 0);
            for (family, parent) in families.clone().zip(parents.chunks_exact_mut(size)) {
                parent.copy_from_slice(&hidden[family[0].row * size..][..size]);
                count += 1;
            }
            let carried = room(&mut self.carried, count * 4 * size);
            math::multiply(
                carried,
                Matrix::new(&parents[..count * size], size),
                Matrix::new(weights.recurrent, 4 * size),
            );
            for (carried, family) in carried.chunks_exact(4 * size).zip(&mut families) {
                for step in family {
                    let terms = [carried, &weights.input[step.token as usize * 4 * size..], weights.bias];
                    let previous = &cell[step.row * size..][..size];
                    math::cell_forward(
                        terms,
                        previous,
                        &mut self.gates,
                        &mut next_cell[row * size..],
                        &mut next_hidden[row * size..],
                    );
                    row += 1;
                }
            }
            let logits = &mut probabilities[first * symbols..row * symbols];
            math::multiply(
                logits,
                Matrix::new(&next_hidden[first * size..row * size], size),
                Matrix::new(weights.output, symbols),
            );
            math::softmax(logits, weights.output_bias);
        }
        std::mem::swap(&mut self.state, &mut self.next);
    }
}

impl Batch for NetworkBatch<'_> {
    fn restart(&mut self) {
        self.state.iter_mut().for_each(|state| room(state, self.network.hidden).fill(0.0));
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
