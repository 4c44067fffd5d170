//! The loss of some names and its gradient, by back-propagation through their [`Trie`].

use rand::Rng;

use super::{
    Network,
    math::{self, Floats, Matrix, room},
    trie::Trie,
};
use crate::{model::Token, random::Random};

/// One thread's share of a batch, with all the memory that it needs.
pub struct Shard {
    /// The gradient of the summed loss.
    pub gradient: Network,
    trie: Trie,
    /// Dropout on the way to the output, and on the way to the next step.
    masks: [Mask; 2],
    random: Random,
    // By node.
    gates: Floats,
    cell: Floats,
    hidden: Floats,
    d_cell: Floats,
    d_hidden: Floats,
    // By parent: its hidden state, and that times the recurrent weights (then the gradient of that).
    parents: Floats,
    carried: Floats,
    // By target.
    features: Floats,
    logits: Floats,
    transposed: Floats,
    scratch: Floats,
}

/// A random byte a unit, which is dropped if the byte is below a threshold.
struct Mask {
    threshold: u8,
    bytes: Vec<u8>,
}

impl Mask {
    fn redraw(&mut self, count: usize, random: &mut Random) {
        self.bytes.resize(count.max(self.bytes.len()), 0);
        if self.threshold > 0 {
            random.fill_bytes(&mut self.bytes[..count]);
        }
    }

    /// The factor of each unit from `start` on: zero, or enough to make up for those dropped.
    #[inline(always)]
    fn factors(&self, start: usize) -> impl Iterator<Item = f32> {
        let (threshold, scale) = (self.threshold, 256.0 / (256.0 - f32::from(self.threshold)));
        self.bytes[start..].iter().map(move |&byte| if byte >= threshold { scale } else { 0.0 })
    }

    /// Copies row `row` of `states` to each row of `out`, for each of `rows`; `first` is the place of `out` in the mask.
    #[inline(always)]
    fn gather(&self, first: usize, rows: impl Iterator<Item = usize>, states: &[f32], out: &mut [f32], size: usize) {
        for (index, (row, out)) in rows.zip(out.chunks_exact_mut(size)).enumerate() {
            let units = out.iter_mut().zip(&states[row * size..]).zip(self.factors((first + index) * size));
            units.for_each(|((out, state), factor)| *out = state * factor);
        }
    }

    /// The reverse of [`Self::gather`], for gradients.
    #[inline(always)]
    fn scatter(
        &self,
        first: usize,
        rows: impl Iterator<Item = usize>,
        gradients: &[f32],
        sums: &mut [f32],
        size: usize,
    ) {
        for (index, (row, gradient)) in rows.zip(gradients.chunks_exact(size)).enumerate() {
            let units = sums[row * size..].iter_mut().zip(gradient).zip(self.factors((first + index) * size));
            units.for_each(|((sum, gradient), factor)| *sum += gradient * factor);
        }
    }
}

impl Shard {
    pub fn new(network: &Network, dropout: [f64; 2], random: Random) -> Self {
        let empty = || math::zeros(0);
        Self {
            gradient: Network::zeroed(network.hidden, network.symbols),
            trie: Trie::default(),
            masks: dropout.map(|share| Mask { threshold: (share * 256.0).round() as u8, bytes: Vec::new() }),
            random,
            gates: empty(),
            cell: empty(),
            hidden: empty(),
            d_cell: empty(),
            d_hidden: empty(),
            parents: empty(),
            carried: empty(),
            features: empty(),
            logits: empty(),
            transposed: empty(),
            scratch: empty(),
        }
    }

    /// The summed loss of the sorted `names`. Its gradient is left in `self.gradient`.
    pub fn run(&mut self, network: &Network, names: &[&[Token]]) -> f64 {
        if names.is_empty() {
            self.gradient.weights.fill(0.0);
            return 0.0;
        }
        self.trie.build(names);
        self.masks[0].redraw(self.trie.targets.len() * network.hidden, &mut self.random);
        self.masks[1].redraw(self.trie.parents.len() * network.hidden, &mut self.random);
        math::vectorized(
            #[inline(always)]
            || {
                self.forward(network);
                let loss = self.output(network);
                self.backward(network);
                loss
            },
        )
    }

    #[inline(always)]
    fn forward(&mut self, network: &Network) {
        let (size, weights, trie) = (network.hidden, network.parts(), &self.trie);
        let gates = room(&mut self.gates, trie.nodes.len() * 4 * size);
        let (cell, hidden) =
            (room(&mut self.cell, trie.nodes.len() * size), room(&mut self.hidden, trie.nodes.len() * size));
        let parents = room(&mut self.parents, trie.parents.len() * size);
        for level in &trie.levels {
            let parents = &mut parents[level.parents.start * size..level.parents.end * size];
            self.masks[1].gather(
                level.parents.start,
                trie.parents[level.parents.clone()].iter().copied(),
                hidden,
                parents,
                size,
            );
            let carried = room(&mut self.scratch, level.parents.len() * 4 * size);
            math::multiply(carried, Matrix::new(parents, size), Matrix::new(weights.recurrent, 4 * size));
            for index in level.nodes.clone() {
                let node = trie.nodes[index];
                let carried = &carried[(node.parent - level.parents.start) * 4 * size..];
                let terms = [carried, &weights.input[node.token as usize * 4 * size..], weights.bias];
                let (earlier, cell) = cell.split_at_mut(index * size);
                let previous = &earlier[trie.parents[node.parent] * size..][..size];
                math::cell_forward(
                    terms,
                    previous,
                    &mut gates[index * 4 * size..][..4 * size],
                    cell,
                    &mut hidden[index * size..],
                );
            }
        }
    }

    /// The softmax and the loss, and from there back to the hidden states.
    #[inline(always)]
    fn output(&mut self, network: &Network) -> f64 {
        let (size, symbols, weights, targets) = (network.hidden, network.symbols, network.parts(), &self.trie.targets);
        let nodes = || targets.iter().map(|&(node, _)| node);
        let features = room(&mut self.features, targets.len() * size);
        self.masks[0].gather(0, nodes(), &self.hidden, features, size);
        let logits = room(&mut self.logits, targets.len() * symbols);
        math::multiply(logits, Matrix::new(features, size), Matrix::new(weights.output, symbols));
        math::softmax(logits, weights.output_bias);

        let (gradient, mut loss) = (self.gradient.parts_mut(), 0.0);
        gradient.output_bias.fill(0.0);
        for (&(_, token), row) in targets.iter().zip(logits.chunks_exact_mut(symbols)) {
            loss -= f64::from(row[token as usize].ln());
            row[token as usize] -= 1.0;
            math::add(gradient.output_bias, row);
        }
        math::multiply(gradient.output, Matrix::new(features, size).transposed(), Matrix::new(logits, symbols));
        math::multiply(features, Matrix::new(logits, symbols), Matrix::new(weights.output, symbols).transposed());
        let d_hidden = room(&mut self.d_hidden, self.trie.nodes.len() * size);
        d_hidden.fill(0.0);
        self.masks[0].scatter(0, nodes(), features, d_hidden, size);
        loss
    }

    #[inline(always)]
    fn backward(&mut self, network: &Network) {
        let (size, weights, trie) = (network.hidden, network.parts(), &self.trie);
        let gradient = self.gradient.parts_mut();
        // Done once here, instead of by the matrix product at every level.
        let transposed = room(&mut self.transposed, weights.recurrent.len());
        math::transpose(transposed, weights.recurrent, 4 * size);
        let (d_cell, d_carried) =
            (room(&mut self.d_cell, trie.nodes.len() * size), room(&mut self.carried, trie.parents.len() * 4 * size));
        d_cell.fill(0.0);
        gradient.input.fill(0.0);
        for level in trie.levels.iter().rev() {
            let rows = level.parents.start * 4 * size..level.parents.end * 4 * size;
            d_carried[rows.clone()].fill(0.0);
            for index in level.nodes.clone() {
                let (node, units) = (trie.nodes[index], index * size..(index + 1) * size);
                let parent = trie.parents[node.parent] * size;
                let gates = &mut self.gates[index * 4 * size..][..4 * size];
                let (d_earlier, d_cell) = d_cell.split_at_mut(units.start);
                math::cell_backward(
                    &self.cell[parent..][..size],
                    &self.cell[units.clone()],
                    &self.d_hidden[units],
                    gates,
                    d_cell,
                );
                math::add(&mut d_earlier[parent..][..size], d_cell);
                math::add(&mut d_carried[node.parent * 4 * size..], gates);
                math::add(&mut gradient.input[node.token as usize * 4 * size..], gates);
            }
            let d_parents = room(&mut self.scratch, level.parents.len() * size);
            math::multiply(d_parents, Matrix::new(&d_carried[rows], 4 * size), Matrix::new(transposed, size));
            let parents = trie.parents[level.parents.clone()].iter().copied();
            self.masks[1].scatter(level.parents.start, parents, d_parents, &mut self.d_hidden, size);
        }
        let parents = Matrix::new(&self.parents[..trie.parents.len() * size], size);
        math::multiply(gradient.recurrent, parents.transposed(), Matrix::new(d_carried, 4 * size));
        gradient.bias.fill(0.0);
        gradient.input.chunks_exact(4 * size).for_each(|row| math::add(gradient.bias, row));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Names,
        model::{Alphabet, Tokens, each_name, log_probabilities},
        random,
    };

    const NAMES: [&str; 6] = ["a", "ab", "abca", "abcb", "cab", "cc"];

    fn run(network: &Network, dropout: [f64; 2]) -> (f64, Network) {
        let tokens = Alphabet::of(NAMES.into_iter(), Tokens::Letters).encode_all(NAMES.into_iter());
        let mut shard = Shard::new(network, dropout, random::stream(2, 0));
        (shard.run(network, &each_name(&tokens).collect::<Vec<_>>()), shard.gradient)
    }

    fn network() -> Network {
        let mut network = Network::random(5, 4, &mut random::stream(1, 0));
        network.weights.iter_mut().for_each(|weight| *weight *= 2.0);
        network
    }

    #[test]
    fn gradients_match_finite_differences() {
        const STEP: f32 = 0.01;
        for dropout in [[0.0, 0.0], [0.4, 0.2]] {
            let (_, gradient) = run(&network(), dropout);
            for (index, &slope) in gradient.weights.iter().enumerate() {
                let [above, below] = [STEP, -STEP].map(|step| {
                    let mut moved = network();
                    moved.weights[index] += step;
                    run(&moved, dropout).0
                });
                let measured = ((above - below) / f64::from(2.0 * STEP)) as f32;
                assert!((measured - slope).abs() < 1e-3, "weight {index}: {slope}, but measured {measured}");
            }
        }
    }

    #[test]
    fn training_and_scoring_compute_the_same_loss() {
        let alphabet = Alphabet::of(NAMES.into_iter(), Tokens::Letters);
        let scores = log_probabilities(&network(), &alphabet, &Names::from_iter(NAMES));
        assert!((run(&network(), [0.0; 2]).0 + scores.iter().sum::<f64>()).abs() < 1e-4);
    }
}
