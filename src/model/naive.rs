//! The baseline: a length and letters, each drawn by frequency.

use super::{
    Chain, END, Token,
    alphabet::each_name,
    chain::{Edge, State},
};

impl Chain {
    /// A chain whose context is the position. Ending with the share of the names left that end there draws lengths by
    /// their frequency.
    pub fn naive(tokens: &[Token], symbols: usize) -> Self {
        let mut counts = vec![0.0; symbols];
        for &token in tokens {
            counts[token as usize] += 1.0;
        }
        let mut names_left = counts[END as usize];
        let letters = tokens.len() as f64 - names_left;

        // How many names end at each position.
        let positions = each_name(tokens).map(<[Token]>::len).max().unwrap_or(1);
        let mut endings = vec![0.0; positions];
        for name in each_name(tokens) {
            endings[name.len() - 1] += 1.0;
        }

        let mut states = Vec::new();
        let mut edges = Vec::new();
        for (position, ending_here) in (0..).zip(endings) {
            let first_edge = edges.len() as u32;
            let end_probability = ending_here / names_left;
            names_left -= ending_here;
            for (token, count) in (0..).zip(&counts) {
                let probability =
                    if token == END { end_probability } else { (1.0 - end_probability) * count / letters };
                let next = if token == END { 0 } else { position + 1 };
                if probability > 0.0 {
                    edges.push(Edge { token, next, lower: first_edge, probability });
                }
            }
            states.push(State { edges: first_edge..edges.len() as u32, ..State::default() });
        }
        Self { states, edges, start: 0, symbols }
    }
}

#[cfg(test)]
mod tests {
    use crate::model::{Alphabet, Chain, Tokens, log_probabilities};

    #[test]
    fn a_name_has_the_share_of_its_length_times_those_of_its_letters() {
        let names = ["ab", "aab", "b", "ba"].into_iter();
        let alphabet = Alphabet::of(names.clone(), Tokens::Letters);
        let chain = Chain::naive(&alphabet.encode_all(names), alphabet.size());
        let scores = log_probabilities(&chain, &alphabet, &["bb", "aaaa"].into_iter().collect());
        assert!((scores[0].exp() - 2.0 / 4.0 * 0.5 * 0.5).abs() < 1e-12);
        assert_eq!(scores[1], f64::NEG_INFINITY);
    }
}
