//! Puts puns in order: best first, but spread over different roots.

use std::{cmp::Ordering, collections::BinaryHeap};

use foldhash::HashMap;

use crate::pun::Pun;

/// What the first use of a root takes off the rating of the next pun with it. A rule of thumb.
const REPEAT_COST: f32 = 0.2;
/// Roots that agree in this many letters, as `wool` and `woolly` do, count as one.
const STEM_LETTERS: usize = 4;

/// How often each root has been used.
#[derive(Clone, Default)]
pub struct Spread {
    uses: HashMap<String, f32>,
}

impl Spread {
    pub fn add(&mut self, pun: &Pun) {
        for part in &pun.parts {
            *self.uses.entry(stem(part).into()).or_default() += 1.0;
        }
    }

    /// The worth of a pun, less the cost of using its roots again. A tenth use costs little more than a ninth.
    pub fn score(&self, pun: &Pun) -> f32 {
        let uses = pun.parts.iter().filter_map(|part| self.uses.get(stem(part)));
        pun.rating + pun.luck - REPEAT_COST * uses.map(|uses| uses.sqrt()).sum::<f32>()
    }
}

/// What roots that count as one have in common.
pub fn stem(word: &str) -> &str {
    word.char_indices().nth(STEM_LETTERS).map_or(word, |(end, _)| &word[..end])
}

/// Puns to choose from. A score only ever falls, so each is brought up to date only when it comes to the top.
pub struct Pool(BinaryHeap<Scored>);

struct Scored {
    score: f32,
    pun: Pun,
}

impl Pool {
    pub fn new(puns: Vec<Pun>) -> Self {
        let unused = Spread::default();
        Self(puns.into_iter().map(|pun| Scored { score: unused.score(&pun), pun }).collect())
    }

    /// Takes up to `count` that are usable, each the best after `spread` and those before it.
    pub fn take(&mut self, count: usize, spread: &Spread, mut is_usable: impl FnMut(&Pun) -> bool) -> Vec<Pun> {
        let mut chosen = Vec::new();
        let mut own = Spread::default();
        while chosen.len() < count
            && let Some(Scored { score: old_score, pun }) = self.0.pop()
        {
            // The two sets of uses are kept apart, since copying a long run's would cost more than the choice.
            let score = spread.score(&pun).min(own.score(&pun));
            if score < old_score {
                self.0.push(Scored { score, pun });
            } else if is_usable(&pun) {
                own.add(&pun);
                chosen.push(pun);
            }
        }
        chosen
    }
}

impl Ord for Scored {
    fn cmp(&self, other: &Self) -> Ordering {
        self.score.total_cmp(&other.score)
    }
}

impl PartialOrd for Scored {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Scored {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Scored {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_root_overtakes_a_slightly_better_repeat() {
        let pun = |name: &str, parts: [&str; 2], rating| Pun {
            name: name.into(),
            parts: parts.map(String::from),
            rating,
            luck: 0.0,
            maturity: 0,
            likeness: 1.0,
        };
        let mut pool = Pool::new(vec![
            pun("wooltage", ["woolly", "voltage"], 3.9),
            pun("woolectric", ["wool", "electric"], 4.0),
            pun("teslamb", ["tesla", "lamb"], 3.8),
            pun("zapram", ["zap", "ram"], 3.0),
        ]);
        let order: Vec<_> = pool.take(9, &Spread::default(), |_| true).into_iter().map(|pun| pun.name).collect();
        assert_eq!(order, ["woolectric", "teslamb", "wooltage", "zapram"]);
    }
}
