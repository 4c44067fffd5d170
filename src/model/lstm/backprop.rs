//! The loss of some names and its gradient, by back-propagation through their [`Trie`].

use super::{
    Network,
    dropout::{Dropout, Mask},
    math::{self, Floats, Matrix, room},
    trie::Trie,
};
use crate::{model::Token, random::Random};

/// One thread's share of a batch, with all the memory that it needs.
pub struct Shard {
    /// The gradient of the summed loss.
    pub gradient: Network,
    trie: Trie,
    output_mask: Mask,
    recurrent_mask: Mask,
    random: Random,
    // By node.
    gates: Floats,
    cell: Floats,
    hidden: Floats,
    d_cell: Floats,
    d_hidden: Floats,
    // By parent: its hidden state, and the gradient of that times the recurrent weights.
    parents: Floats,
    d_carried: Floats,
    // By target.
    features: Floats,
    logits: Floats,
    /// The recurrent weights, transposed.
    transposed: Floats,
    /// The product of one level.
    scratch: Floats,
}

impl Shard {
    pub fn new(network: &Network, dropout: Dropout, random: Random) -> Self {
        let empty = || math::zeros(0);
        Self {
            gradient: Network::zeroed(network.hidden, network.symbols),
            trie: Trie::default(),
            output_mask: Mask::new(dropout.output),
            recurrent_mask: Mask::new(dropout.recurrent),
            random,
            gates: empty(),
            cell: empty(),
            hidden: empty(),
            d_cell: empty(),
            d_hidden: empty(),
            parents: empty(),
            d_carried: empty(),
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
        self.output_mask.redraw(self.trie.targets.len() * network.hidden, &mut self.random);
        self.recurrent_mask.redraw(self.trie.parents.len() * network.hidden, &mut self.random);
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

    /// The gates and states of every node, a level at a time.
    #[inline(always)]
    fn forward(&mut self, network: &Network) {
        let size = network.hidden;
        let weights = network.parts();
        let trie = &self.trie;
        let gates = room(&mut self.gates, trie.nodes.len() * 4 * size);
        let cell = room(&mut self.cell, trie.nodes.len() * size);
        let hidden = room(&mut self.hidden, trie.nodes.len() * size);
        let parents = room(&mut self.parents, trie.parents.len() * size);
        for level in &trie.levels {
            let parent_nodes = trie.parents[level.parents.clone()].iter().copied();
            let parents = &mut parents[level.parents.start * size..level.parents.end * size];
            self.recurrent_mask.gather(level.parents.start, parent_nodes, hidden, parents, size);
            let carried = room(&mut self.scratch, level.parents.len() * 4 * size);
            math::multiply(carried, Matrix::new(parents, size), Matrix::new(weights.recurrent, 4 * size));

            for index in level.nodes.clone() {
                let node = trie.nodes[index];
                let carried = &carried[(node.parent - level.parents.start) * 4 * size..];
                let embedding = &weights.input[node.token as usize * 4 * size..];
                let (earlier_cells, cell) = cell.split_at_mut(index * size);
                let previous = &earlier_cells[trie.parents[node.parent] * size..][..size];
                let gates = &mut gates[index * 4 * size..][..4 * size];
                let hidden = &mut hidden[index * size..];
                math::cell_forward([carried, embedding, weights.bias], previous, gates, cell, hidden);
            }
        }
    }

    /// The softmax and the loss, and from there back to the hidden states.
    #[inline(always)]
    fn output(&mut self, network: &Network) -> f64 {
        let size = network.hidden;
        let symbols = network.symbols;
        let weights = network.parts();
        let gradient = self.gradient.parts_mut();
        let targets = &self.trie.targets;
        let nodes = || targets.iter().map(|target| target.node);

        let features = room(&mut self.features, targets.len() * size);
        self.output_mask.gather(0, nodes(), &self.hidden, features, size);
        let logits = room(&mut self.logits, targets.len() * symbols);
        math::multiply(logits, Matrix::new(features, size), Matrix::new(weights.output, symbols));
        math::softmax(logits, weights.output_bias);

        // Cross-entropy. The gradient of the logits is the probabilities, less one at the target.
        let mut loss = 0.0;
        gradient.output_bias.fill(0.0);
        for (target, row) in targets.iter().zip(logits.chunks_exact_mut(symbols)) {
            loss -= f64::from(row[target.token as usize].ln());
            row[target.token as usize] -= 1.0;
            math::add(gradient.output_bias, row);
        }
        let d_logits = Matrix::new(logits, symbols);
        math::multiply(gradient.output, Matrix::new(features, size).transposed(), d_logits);

        // The features have served, so their gradient takes their place.
        let d_features = features;
        math::multiply(d_features, d_logits, Matrix::new(weights.output, symbols).transposed());
        let d_hidden = room(&mut self.d_hidden, self.trie.nodes.len() * size);
        d_hidden.fill(0.0);
        self.output_mask.scatter(0, nodes(), d_features, d_hidden, size);
        loss
    }

    /// From the hidden states back to the weights of the cell, deepest level first.
    #[inline(always)]
    fn backward(&mut self, network: &Network) {
        let size = network.hidden;
        let weights = network.parts();
        let gradient = self.gradient.parts_mut();
        let trie = &self.trie;
        // Done once here, instead of by the matrix product at every level.
        let transposed = room(&mut self.transposed, weights.recurrent.len());
        math::transpose(transposed, weights.recurrent, 4 * size);
        let d_cell = room(&mut self.d_cell, trie.nodes.len() * size);
        let d_carried = room(&mut self.d_carried, trie.parents.len() * 4 * size);
        d_cell.fill(0.0);
        gradient.input.fill(0.0);
        for level in trie.levels.iter().rev() {
            let rows = level.parents.start * 4 * size..level.parents.end * 4 * size;
            d_carried[rows.clone()].fill(0.0);
            for index in level.nodes.clone() {
                let node = trie.nodes[index];
                let units = index * size..(index + 1) * size;
                let parent_start = trie.parents[node.parent] * size;
                let previous = &self.cell[parent_start..][..size];
                let gates = &mut self.gates[index * 4 * size..][..4 * size];
                let (d_earlier_cells, d_cell) = d_cell.split_at_mut(units.start);
                math::cell_backward(previous, &self.cell[units.clone()], &self.d_hidden[units], gates, d_cell);
                // `gates` now holds their gradients. A parent sums those of all its children.
                math::add(&mut d_earlier_cells[parent_start..][..size], d_cell);
                math::add(&mut d_carried[node.parent * 4 * size..], gates);
                math::add(&mut gradient.input[node.token as usize * 4 * size..], gates);
            }
            let d_parents = room(&mut self.scratch, level.parents.len() * size);
            math::multiply(d_parents, Matrix::new(&d_carried[rows], 4 * size), Matrix::new(transposed, size));
            let parent_nodes = trie.parents[level.parents.clone()].iter().copied();
            self.recurrent_mask.scatter(level.parents.start, parent_nodes, d_parents, &mut self.d_hidden, size);
        }
        let parents = Matrix::new(&self.parents[..trie.parents.len() * size], size);
        math::multiply(gradient.recurrent, parents.transposed(), Matrix::new(d_carried, 4 * size));

        // Every node adds the bias and one row of the input weights, so the gradients of those rows sum to its own.
        gradient.bias.fill(0.0);
        for row in gradient.input.chunks_exact(4 * size) {
            math::add(gradient.bias, row);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Names,
        model::{Alphabet, Tokens, alphabet::each_name, log_probabilities},
        random,
    };

    const NAMES: [&str; 6] = ["a", "ab", "abca", "abcb", "cab", "cc"];
    const NO_DROPOUT: Dropout = Dropout { output: 0.0, recurrent: 0.0 };

    fn run(network: &Network, dropout: Dropout) -> (f64, Network) {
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
        for dropout in [NO_DROPOUT, Dropout { output: 0.4, recurrent: 0.2 }] {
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
        assert!((run(&network(), NO_DROPOUT).0 + scores.iter().sum::<f64>()).abs() < 1e-4);
    }
}
