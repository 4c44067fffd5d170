//! Seeded splits into names to learn from and names to test on.

use indexmap::IndexMap;
use rand::seq::SliceRandom;

use super::Corpus;
use crate::{Error, Names, Result, limits, names::NameSet, random};

/// Two lists with no name in common, each in the order of the corpus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// The names to learn from.
    pub training: Names,
    /// The names kept back.
    pub held_out: Names,
}

impl Split {
    fn by(names: &Names, is_held_out: impl Fn(usize) -> bool) -> Self {
        let side = |held_out| {
            (0..names.len()).filter(|&index| is_held_out(index) == held_out).map(|index| names.get(index)).collect()
        };
        Self { training: side(false), held_out: side(true) }
    }

    /// `folds` splits at random, which between them hold out each name once.
    pub fn folds(names: &Names, folds: usize, seed: u64) -> impl Iterator<Item = Self> {
        let mut fold_of: Vec<_> = (0..names.len()).map(|index| index % folds).collect();
        fold_of.shuffle(&mut random::stream(seed, 0));
        (0..folds).map(move |fold| Self::by(names, |index| fold_of[index] == fold))
    }

    /// Holds out `fraction` of the names at random, rounded down.
    pub fn at_random(names: &Names, fraction: f64, seed: u64) -> Self {
        let wanted = (names.len() as f64 * fraction) as usize;
        let mut is_held_out: Vec<_> = (0..names.len()).map(|index| index < wanted).collect();
        is_held_out.shuffle(&mut random::stream(seed, 0));
        Self::by(names, |index| is_held_out[index])
    }

    /// Holds out about `fraction` of the names as whole evolution families, whose members give each other away.
    pub fn by_family(corpus: &Corpus, fraction: f64, seed: u64) -> Result<Self> {
        limits::within("holdout", fraction, 0.0..=0.9)?;
        let names = corpus.texts();
        let mut is_held_out = vec![false; names.len()];
        if fraction > 0.0 {
            let mut families = families(corpus);
            families.shuffle(&mut random::stream(seed, 0));
            if families.len() < 2 {
                return Err(Error::request("holdout", "--holdout needs at least two unrelated names"));
            }
            let wanted = ((names.len() as f64 * fraction).round() as usize).max(1);
            let mut taken = 0;
            for family in &families[1..] {
                if taken < wanted {
                    family.iter().for_each(|&index| is_held_out[index] = true);
                    taken += family.len();
                }
            }
        }
        Ok(Self::by(names, |index| is_held_out[index]))
    }
}

/// Groups the names that are linked by evolution, also through a species that the selection left out, or that are
/// forms of one species.
fn families(corpus: &Corpus) -> Vec<Vec<usize>> {
    let mut spellings: NameSet = corpus.texts().iter().collect();
    let mut links = Vec::new();
    let mut first_with_id = foldhash::HashMap::default();
    let lineage = corpus.entries().map(|entry| (entry.text, entry.evolves_from)).chain(corpus.unselected_lineage());
    for (child, parent) in lineage.filter(|(_, parent)| !parent.is_empty()) {
        let [child, parent] = [child, parent].map(|name| {
            spellings.insert(name);
            spellings.position(name).unwrap_or_default()
        });
        links.push((child, parent));
    }
    for (index, entry) in corpus.entries().enumerate() {
        links.extend(entry.id.map(|id| (index, *first_with_id.entry(id).or_insert(index))));
    }

    let mut leaders: Vec<_> = (0..spellings.into_names().len()).collect();
    fn leader(leaders: &mut [usize], mut member: usize) -> usize {
        while leaders[member] != member {
            leaders[member] = leaders[leaders[member]];
            member = leaders[member];
        }
        member
    }
    for (one, other) in links {
        let (one, other) = (leader(&mut leaders, one), leader(&mut leaders, other));
        leaders[one] = other;
    }
    let mut families: IndexMap<usize, Vec<usize>> = IndexMap::new();
    for index in 0..corpus.texts().len() {
        families.entry(leader(&mut leaders, index)).or_default().push(index);
    }
    families.into_values().collect()
}
