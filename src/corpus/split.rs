//! Seeded splits into names to learn from and names to test on.

use indexmap::IndexMap;
use rand::seq::SliceRandom;

use super::Corpus;
use crate::{Error, Field, Names, Result, limits, random, text::NameSet};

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
        let mut split = Self { training: Names::default(), held_out: Names::default() };
        for (index, name) in names.iter().enumerate() {
            let side = if is_held_out(index) { &mut split.held_out } else { &mut split.training };
            side.push(name);
        }
        split
    }

    /// `folds` splits at random, which between them hold out each name once.
    pub(crate) fn folds(names: &Names, folds: usize, seed: u64) -> impl Iterator<Item = Self> {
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
        limits::within(Field::Holdout, fraction, 0.0..=0.9)?;
        let names = corpus.texts();
        let mut is_held_out = vec![false; names.len()];
        if fraction > 0.0 {
            let mut families = families(corpus);
            families.shuffle(&mut random::stream(seed, 0));
            if families.len() < 2 {
                return Err(Error::OneFamily);
            }
            let wanted = ((names.len() as f64 * fraction).round() as usize).max(1);
            let mut taken = 0;
            // The first family is never held out, so that there is something to learn from.
            for family in &families[1..] {
                if taken >= wanted {
                    break;
                }
                for &index in family {
                    is_held_out[index] = true;
                }
                taken += family.len();
            }
        }
        Ok(Self::by(names, |index| is_held_out[index]))
    }
}

/// Groups the names that are linked by evolution, also through a species that the selection left out, or that are
/// forms of one species.
fn families(corpus: &Corpus) -> Vec<Vec<usize>> {
    // A name of the corpus keeps its index. Relatives from outside it are numbered after those.
    let mut spellings: NameSet = corpus.texts().iter().collect();
    let mut index_of = |name| {
        spellings.insert(name);
        spellings.position(name).unwrap_or_default()
    };

    let mut links = Vec::new();
    let lineage = corpus.entries().map(|entry| (entry.text, entry.evolves_from)).chain(corpus.unselected_lineage());
    for (child, parent) in lineage {
        if !parent.is_empty() {
            links.push((index_of(child), index_of(parent)));
        }
    }
    let mut first_with_id = foldhash::HashMap::default();
    for (index, entry) in corpus.entries().enumerate() {
        if let Some(id) = entry.id {
            let first_form = *first_with_id.entry(id).or_insert(index);
            links.push((index, first_form));
        }
    }

    let mut groups = UnionFind::new(spellings.names().len());
    for (one, other) in links {
        groups.join(one, other);
    }
    let mut families: IndexMap<usize, Vec<usize>> = IndexMap::new();
    for index in 0..corpus.texts().len() {
        families.entry(groups.leader(index)).or_default().push(index);
    }
    families.into_values().collect()
}

/// Groups of numbers. Each member points towards the leader of its group, and a leader points to itself.
struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    fn new(members: usize) -> Self {
        Self { parents: (0..members).collect() }
    }

    fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            // Halving the path makes the next search shorter.
            let grandparent = self.parents[self.parents[member]];
            self.parents[member] = grandparent;
            member = grandparent;
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let leader = self.leader(one);
        self.parents[leader] = self.leader(other);
    }
}
