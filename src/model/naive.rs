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
        tokens.iter().for_each(|&token| counts[token as usize] += 1.0);
        let mut names_left = counts[END as usize];
        let letters = tokens.len() as f64 - names_left;
        let mut endings = vec![0.0; each_name(tokens).map(<[Token]>::len).max().unwrap_or(1)];
        each_name(tokens).for_each(|name| endings[name.len() - 1] += 1.0);

        let (mut states, mut edges) = (Vec::new(), Vec::new());
        for (position, ending) in (0..).zip(endings) {
            let (first, end) = (edges.len() as u32, ending / names_left);
            names_left -= ending;
            for (token, count) in (0..).zip(&counts) {
                let (probability, next) =
                    if token == END { (end, 0) } else { ((1.0 - end) * count / letters, position + 1) };
                if probability > 0.0 {
                    edges.push(Edge { token, next, lower: first, probability });
                }
            }
            states.push(State { edges: first..edges.len() as u32, ..State::default() });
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
