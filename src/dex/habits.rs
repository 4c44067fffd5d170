//! What real families are like: how long, of which types, and how their names are related.

use super::kinship::Kinship;
use crate::{Corpus, limits};

/// With fewer examples of a habit than this, the real species stand in.
const ENOUGH: usize = 10;

/// Examples to draw from, so that each habit is as common as it really is. None of the lists is empty.
pub struct Habits {
    /// The stages in each family.
    pub stages: Vec<usize>,
    /// The types of each name.
    pub types: Vec<String>,
    /// One for each evolution whose names share a run of letters.
    pub kinships: Vec<Kinship>,
}

impl Habits {
    pub fn of(corpus: &Corpus) -> Self {
        let own = Self::observe(corpus);
        let has_families = own.stages.iter().filter(|&&stages| stages > 1).count() >= ENOUGH;
        let (has_types, has_kinships) = (2 * own.types.len() > corpus.texts().len(), own.kinships.len() >= ENOUGH);
        if has_families && has_types && has_kinships {
            return own;
        }
        let real = Self::observe(&Corpus::species());
        Self {
            stages: if has_families { own.stages } else { real.stages },
            types: if has_types { own.types } else { real.types },
            kinships: if has_kinships { own.kinships } else { real.kinships },
        }
    }

    fn observe(corpus: &Corpus) -> Self {
        let (texts, parents) = (corpus.texts(), corpus.parents());
        let mut stages = vec![0; parents.len()];
        for index in 0..parents.len() {
            // Bounded, because a user's file can hold a circle.
            let ancestors = std::iter::successors(Some(index), |&child| parents[child]).take(limits::STAGES);
            let (depth, root) = (1..).zip(ancestors).last().unwrap_or((1, index));
            stages[root] = stages[root].max(depth);
        }
        stages.retain(|&stages| stages > 0);
        let kinship =
            |(child, parent): (usize, &Option<usize>)| Kinship::between(texts.get((*parent)?), texts.get(child));
        let first_two = |types: &str| types.split('/').take(2).collect::<Vec<_>>().join("/");
        Self {
            stages,
            types: corpus
                .entries()
                .filter(|entry| !entry.types.is_empty())
                .map(|entry| first_two(entry.types))
                .collect(),
            kinships: parents.iter().enumerate().filter_map(kinship).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_real_families_are_counted() {
        let habits = Habits::of(&Corpus::species());
        assert_eq!([1, 2, 3].map(|stages| habits.stages.iter().filter(|&&own| own == stages).count()), [201, 224, 116]);
        assert_eq!((100.0 * habits.kinships.len() as f64 / 484.0).round(), 49.0);
    }
}
