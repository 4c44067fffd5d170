//! What a student may want to see of a model.

use super::{END, Move, Token, Trained};
use crate::{Error, Field, Result, text};

impl Trained {
    /// `name` as the tokens that the model reads it in: letters, or spelling units such as `ch`.
    pub fn split(&self, name: &str) -> Result<Vec<&str>> {
        let units = self.alphabet().units();
        Ok(self.tokens_of(name)?.into_iter().map(|token| units[token as usize].as_str()).collect())
    }

    /// Each token that can follow `beginning` and its probability, likeliest first. The empty token ends the name.
    pub fn next_probabilities(&self, beginning: &str) -> Result<Vec<(&str, f64)>> {
        let mut batch = self.model().batch();
        for token in self.tokens_of(beginning)? {
            if batch.probability(0, token) == 0.0 {
                return Ok(Vec::new());
            }
            batch.advance(&[Move { row: 0, token }]);
        }
        let units = (0..).zip(self.alphabet().units());
        let mut possible: Vec<_> = units.map(|(token, unit)| (unit.as_str(), batch.probability(0, token))).collect();
        possible.retain(|&(_, probability)| probability > 0.0);
        possible.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        Ok(possible)
    }

    fn tokens_of(&self, given: &str) -> Result<Vec<Token>> {
        let alphabet = self.alphabet();
        let folded = text::fold(given);
        let spelled = if alphabet.can_spell(&folded) { folded } else { alphabet.spell(given) };
        let mut tokens = Vec::new();
        alphabet.encode(&spelled, &mut tokens).map_err(|letter| Error::ForeignLetter {
            field: Field::Names,
            text: given.into(),
            letter,
            alphabet: alphabet.units()[..=alphabet.letters()].concat(),
        })?;
        tokens.retain(|&token| token != END);
        Ok(tokens)
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        model::{Recipe, Smoothing, Tokens},
        progress::Unwatched,
    };

    #[test]
    fn transitions_are_the_counts_of_an_unsmoothed_chain() {
        let recipe = Recipe::Markov { order: 1, smoothing: Smoothing::None, tokens: Tokens::Phonemes };
        let chain = recipe.train(&["chob", "chub", "chubi", "chu"].into_iter().collect(), &Unwatched).unwrap();
        assert_eq!(chain.split("Chub").unwrap(), ["ch", "u", "b"]);
        assert_eq!(chain.next_probabilities("ch").unwrap(), [("u", 0.75), ("o", 0.25)]);
        assert_eq!(chain.next_probabilities("b").unwrap(), []);
    }
}
