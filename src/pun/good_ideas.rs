//! The pairs of a creature and a trait that pun well. Only one pair in some hundreds does, which is too few to find by
//! trying while the user waits. `tools/index_ideas.py` tries them all.

use std::sync::{Arc, LazyLock};

use rand::seq::SliceRandom;

use super::{
    concept::Concept,
    idea::Idea,
    search::{self, Pun, USUAL_LENGTHS},
};
use crate::{lexicon::Lexicon, random};

/// A line for each creature: `sheep: lightning, sleep`.
const TABLE: &str = include_str!("../../data/puns/ideas.txt");

/// The ideas of the table, shuffled once.
static DECK: LazyLock<Vec<GoodIdea>> = LazyLock::new(|| {
    let mut ideas = Vec::new();
    for (creature, traits) in TABLE.lines().filter_map(|line| line.split_once(": ")) {
        ideas.extend(traits.split(',').map(|special| GoodIdea { creature, special: special.trim_start() }));
    }
    ideas.shuffle(&mut random::stream(0, 0));
    ideas
});

/// Two headwords.
#[derive(Clone, Copy)]
pub struct GoodIdea<'a> {
    pub creature: &'a str,
    pub special: &'a str,
}

impl GoodIdea<'_> {
    /// All of them, from where `seed` cuts the deck. Multiples of the golden ratio keep far apart, so a program that counts
    /// its seeds up meets no name twice for as long as can be.
    pub fn dealt(seed: u64) -> impl Iterator<Item = Self> {
        let fraction = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> u32::BITS;
        let cut = (fraction * DECK.len() as u64) >> u32::BITS;
        let (top, bottom) = DECK.split_at(cut as usize);
        bottom.iter().chain(top).copied()
    }

    /// Its best pun. The others are no better than those of any idea.
    pub fn pun(self, lexicon: &Lexicon) -> Option<Pun> {
        let idea = self.idea(lexicon);
        search::search_idea(&idea, search::budget(&idea), &USUAL_LENGTHS, &|_| true).into_iter().next()
    }

    pub(super) fn idea(self, lexicon: &Lexicon) -> Idea {
        let concept = |word| Arc::new(Concept::near(word, lexicon.find(word)));
        Idea::invented(&concept(self.creature), &concept(self.special))
    }
}

#[cfg(test)]
mod tests {
    use foldhash::HashSet;

    use super::*;

    /// After a change to the lexicon or the ranker that fails this, the table is due to be made again.
    #[test]
    fn the_ideas_still_give_the_puns_that_were_rated_well() {
        let ratings = std::fs::read_to_string("data/puns/idea-ratings.tsv").unwrap();
        let is_keeper = |&(_, rating): &(&str, &str)| matches!(rating, "4" | "5");
        let rows = ratings.lines().filter_map(|row| row.split_once('\t'));
        let keepers: HashSet<_> = rows.filter(is_keeper).map(|(name, _)| name).collect();
        let lexicon = Lexicon::default();
        let puns = GoodIdea::dealt(0).take(300).filter_map(|idea| idea.pun(&lexicon));
        assert!(puns.filter(|pun| keepers.contains(pun.name.as_str())).count() >= 285);
    }
}
