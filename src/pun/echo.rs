//! Where two words sound alike, by aligning their phones.

use crate::lexicon::{Likeness, Phone};

/// What it costs to pass over a phone that only one side has. A rule of thumb.
const GAP: f32 = 0.6;

/// For each way to cut two words, how much sound they share just before the cut and just after. One phone that both have
/// counts 1. These are the tables of a local alignment (Smith and Waterman 1981), one filled from each end.
#[derive(Default)]
pub struct Echoes {
    columns: usize,
    before: Vec<f32>,
    after: Vec<f32>,
}

impl Echoes {
    /// Fills the tables anew.
    pub fn align(&mut self, first: &[Phone], second: &[Phone], likeness: &Likeness) {
        let columns = second.len() + 1;
        self.columns = columns;
        for table in [&mut self.before, &mut self.after] {
            table.clear();
            table.resize((first.len() + 1) * columns, 0.0);
        }
        for (row, &ours) in first.iter().enumerate() {
            for (column, &theirs) in second.iter().enumerate() {
                let at = row * columns + column;
                let matched = self.before[at] + likeness.of(ours, theirs);
                self.before[at + columns + 1] = best(matched, self.before[at + 1], self.before[at + columns]);
            }
        }
        for (row, &ours) in first.iter().enumerate().rev() {
            for (column, &theirs) in second.iter().enumerate().rev() {
                let at = row * columns + column;
                let matched = self.after[at + columns + 1] + likeness.of(ours, theirs);
                self.after[at] = best(matched, self.after[at + 1], self.after[at + columns]);
            }
        }
    }

    /// At a cut after this many phones of each word.
    pub fn before(&self, first: usize, second: usize) -> f32 {
        self.before[first * self.columns + second]
    }

    pub fn after(&self, first: usize, second: usize) -> f32 {
        self.after[first * self.columns + second]
    }
}

fn best(matched: f32, skipping_one: f32, skipping_other: f32) -> f32 {
    larger(larger(matched, 0.0), larger(skipping_one, skipping_other) - GAP)
}

/// Quicker than `f32::max`, which must mind NaN.
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// The share of `word` that can be heard in one stretch of `name`.
pub fn audibility(word: &[Phone], name: &[Phone], likeness: &Likeness) -> f32 {
    let mut scores = vec![0.0; name.len() + 1];
    let mut highest = 0.0;
    for &ours in word {
        let mut diagonal = 0.0;
        for (column, &theirs) in name.iter().enumerate() {
            let score = best(diagonal + likeness.of(ours, theirs), scores[column], scores[column + 1]);
            diagonal = std::mem::replace(&mut scores[column + 1], score);
            highest = larger(highest, score);
        }
    }
    highest / word.len().max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{lexicon::LIKENESS, pun::word::Word};

    #[test]
    fn shared_sound_is_counted_in_phones_whatever_the_spelling() {
        let [knight, nitro] = ["knight", "nitrogen"].map(Word::new);
        let mut echoes = Echoes::default();
        echoes.align(knight.phones(), nitro.phones(), &LIKENESS);
        assert_eq!([echoes.before(3, 3), echoes.after(0, 0)], [3.0, 3.0]);
        assert_eq!([echoes.before(1, 1), echoes.after(1, 1)], [1.0, 2.0]);
        assert_eq!(audibility(knight.phones(), nitro.phones(), &LIKENESS), 1.0);
        assert_eq!(audibility(nitro.phones(), knight.phones(), &LIKENESS), 3.0 / 8.0);
    }
}
