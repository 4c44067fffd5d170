//! What real families are like: how long, of which types, and how their names are related.

use super::kinship::Kinship;
use crate::{Corpus, limits, listing::Types};

/// With fewer examples of a habit than this, the real species stand in.
const ENOUGH: usize = 10;

/// Examples to draw from, so that each habit is as common as it really is. None of the lists is empty.
pub struct Habits {
    /// The stages in each family.
    pub stages: Vec<usize>,
    /// The types of each name.
    pub types: Vec<Types>,
    /// One for each evolution whose names share a run of letters.
    pub kinships: Vec<Kinship>,
}

impl Habits {
    pub fn of(corpus: &Corpus) -> Self {
        let own = Self::observe(corpus);
        let has_families = own.stages.iter().filter(|&&stages| stages > 1).count() >= ENOUGH;
        let has_types = 2 * own.types.len() > corpus.texts().len();
        let has_kinships = own.kinships.len() >= ENOUGH;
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
        let texts = corpus.texts();
        let parents = corpus.parents();
        let mut kinships = Vec::new();
        for (child, &parent) in parents.iter().enumerate() {
            if let Some(parent) = parent {
                kinships.extend(Kinship::between(texts.get(parent), texts.get(child)));
            }
        }
        let typed = corpus.entries().filter(|entry| !entry.types.is_empty());
        let types = typed.map(|entry| entry.types.iter().take(2).collect()).collect();
        Self { stages: family_stages(&parents), types, kinships }
    }
}

/// How many stages each family has, given the parent of each name.
fn family_stages(parents: &[Option<usize>]) -> Vec<usize> {
    let mut stages_by_root = vec![0; parents.len()];
    for name in 0..parents.len() {
        let mut root = name;
        let mut stage = 1;
        // Bounded, because a user's file can hold a circle.
        while stage < limits::STAGES
            && let Some(parent) = parents[root]
        {
            root = parent;
            stage += 1;
        }
        stages_by_root[root] = stages_by_root[root].max(stage);
    }
    stages_by_root.retain(|&stages| stages > 0);
    stages_by_root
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
