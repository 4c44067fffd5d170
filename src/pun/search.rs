//! Finds the puns for an idea, and predicts how each would be rated.

use std::{ops::RangeInclusive, sync::LazyLock};

use foldhash::HashMap;

use super::{
    concept::{Concept, Nearness, Root},
    idea::Idea,
    joins::{Bounds, Join, Joiner},
    meaning::{self, Draft},
    network::{Features, Network},
    shape,
    subject::{Subject, Traits},
};
use crate::{lexicon::Age, random::Random};

const RANKER_TABLE: &str = include_str!("../../data/puns/ranker.tsv");
static RANKER: LazyLock<Network> = LazyLock::new(|| Network::parse(RANKER_TABLE));
/// From the ranker's rating and the fluency of a name to its final rating.
static RERANKER: LazyLock<Network> = LazyLock::new(|| Network::parse(include_str!("../../data/puns/reranker.tsv")));

/// Which joins of an idea get a closer look.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// The least overlap, in phones or letters, for a join to be considered.
    least_overlap: f32,
    least_promise: f32,
    pub joins: usize,
}

/// Many ideas are invented for each name, so only their very best joins are of use. These limits pass about nine in ten
/// of the puns that are rated highest.
const DESCRIBED: Budget = Budget { least_overlap: 0.0, least_promise: 2.6, joins: 900 };
const INVENTED: Budget = Budget { least_overlap: 1.8, least_promise: 4.1, joins: 8 };
/// An evolution line needs several names of one idea, and runners-up.
#[cfg(feature = "dex")]
pub(super) const SKETCHED: Budget = Budget { least_overlap: 1.5, least_promise: 3.6, joins: 40 };

/// Those of the species, for which puns are rated.
pub(super) const USUAL_LENGTHS: RangeInclusive<usize> = 3..=12;

/// In nats a letter; worse than letters drawn at random.
const LEAST_FLUENCY: f32 = -6.0;

/// A name made of two words.
#[derive(Clone, Debug)]
pub struct Pun {
    /// In training spelling.
    pub name: String,
    /// In the order that the name has them.
    pub parts: [String; 2],
    /// As predicted, from 1 for junk to 5. At 4 a maker would ship it.
    pub rating: f32,
    /// A random addition to the rating, by which a seed varies the choice.
    pub luck: f32,
    /// How many of its parts suit a last stage, less those that suit a first.
    #[cfg_attr(not(feature = "dex"), allow(dead_code, reason = "only a dex has stages"))]
    pub maturity: i8,
    /// From 0 to 1, how surely it brings its creature to mind.
    #[cfg_attr(not(feature = "dex"), allow(dead_code, reason = "only a dex has families"))]
    pub likeness: f32,
}

impl Pun {
    /// Takes into account its log-probability a letter under a model of the corpus.
    pub fn rerate(&mut self, fluency: f64) {
        // An unsmoothed chain rules out nearly every pun.
        self.rating = RERANKER.predict(&[self.rating, (fluency as f32).max(LEAST_FLUENCY)]);
    }
}

/// The puns for one creature of `subject` that have one of `lengths` and are `wanted`, best first.
pub fn search(
    subject: &Subject,
    traits: &Traits,
    lengths: &RangeInclusive<usize>,
    wanted: &dyn Fn(&str) -> bool,
    random: &mut Random,
) -> Vec<Pun> {
    let mut puns = Vec::new();
    for mut idea in subject.ideas(traits, random) {
        idea.part.clone_from(&subject.part);
        puns.extend(search_idea(&idea, budget(&idea), lengths, wanted));
    }
    puns.sort_by(|one, other| other.rating.total_cmp(&one.rating));
    puns
}

pub(super) fn search_idea(
    idea: &Idea,
    budget: Budget,
    lengths: &RangeInclusive<usize>,
    wanted: &dyn Fn(&str) -> bool,
) -> Vec<Pun> {
    let endings = idea.traits.is_empty().then(Concept::endings);
    let drafts = promising_drafts(idea, endings.as_ref(), budget, lengths);
    let named = drafts.iter().map(|draft| (draft.join.name(), draft)).filter(|(name, _)| wanted(name));
    let mut features = Features::default();
    let mut best = HashMap::<String, (f32, &Draft)>::default();
    for (name, draft) in named.take(budget.joins) {
        describe(draft, idea, &mut features);
        let rating = RANKER.predict(&features.values) + draft.creature_root.bias() + draft.other_root.bias();
        // Different pairs of words can spell one name.
        if best.get(&name).is_none_or(|&(known, _)| rating > known) {
            best.insert(name, (rating, draft));
        }
    }

    let mut puns: Vec<_> = best.into_iter().map(|(name, (rating, draft))| finish(name, rating, draft)).collect();
    puns.sort_by(|one, other| other.rating.total_cmp(&one.rating).then_with(|| one.name.cmp(&other.name)));
    puns
}

/// The drafts that deserve a closer look, the most promising first.
pub(super) fn promising_drafts<'a>(
    idea: &'a Idea,
    endings: Option<&'a Concept>,
    budget: Budget,
    lengths: &RangeInclusive<usize>,
) -> Vec<Draft<'a>> {
    let mut drafts = Vec::new();
    each_draft(idea, endings, &Bounds { lengths: lengths.clone(), least_overlap: budget.least_overlap }, |draft| {
        let promise = draft.join.promise() - remoteness(draft.creature_root) - remoteness(draft.other_root);
        if promise >= budget.least_promise {
            drafts.push((promise, draft));
        }
    });
    drafts.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    drafts.into_iter().map(|(_, draft)| draft).collect()
}

pub(super) fn budget(idea: &Idea) -> Budget {
    if idea.is_invented { INVENTED } else { DESCRIBED }
}

/// Visits every pun of a root of the creature with a root of a trait, either way round. With `endings`, also those of
/// the creature with itself and with them.
pub(super) fn each_draft<'a>(
    idea: &'a Idea,
    endings: Option<&'a Concept>,
    bounds: &Bounds,
    mut visit: impl FnMut(Draft<'a>),
) {
    let mut partners: Vec<_> =
        idea.traits.iter().enumerate().map(|(index, special)| (&*special.concept, Some(index))).collect();
    if let Some(endings) = endings {
        partners.extend([(&*idea.creature, None), (endings, None)]);
    }
    let mut joiner = Joiner::new();
    for (other, trait_index) in partners {
        for creature_root in &idea.creature.roots {
            for other_root in other.roots.iter().filter(|root| !are_one_word(root, creature_root)) {
                if idea
                    .part
                    .as_ref()
                    .is_some_and(|part| creature_root.word.text != *part && other_root.word.text != *part)
                {
                    continue;
                }
                let mut draft = |join: Join<'a>| visit(Draft { join, creature_root, other_root, other, trait_index });
                joiner.puns(&creature_root.word, &other_root.word, bounds, &mut draft);
                // An ending never leads, and the creature meets itself both ways round anyway.
                if trait_index.is_some() {
                    joiner.puns(&other_root.word, &creature_root.word, bounds, &mut draft);
                }
            }
        }
    }
}

pub(super) fn describe(draft: &Draft, idea: &Idea, features: &mut Features) {
    features.clear();
    shape::describe(&draft.join, features);
    meaning::describe(draft, idea, features);
}

/// As `wool` and `woolly` are.
fn are_one_word(one: &Root, other: &Root) -> bool {
    let (one, other) = (&one.word.text, &other.word.text);
    one.starts_with(other) || other.starts_with(one)
}

/// What a root takes off the promise of a join. Rules of thumb.
fn remoteness(root: &Root) -> f32 {
    match root.nearness {
        Nearness::Typed => -0.5,
        Nearness::Headword => -0.3,
        Nearness::Tier(0) | Nearness::Ending => 0.0,
        Nearness::Tier(1) => 0.2,
        Nearness::Tier(_) | Nearness::Borrowed => 0.4,
    }
}

fn finish(name: String, rating: f32, draft: &Draft) -> Pun {
    let maturity = |root: &Root| match if root.age == Age::Any { Age::of(&root.word.text) } else { root.age } {
        Age::Young => -1,
        Age::Any => 0,
        Age::Mighty => 1,
    };
    let parts = [draft.join.first, draft.join.second].map(|word| word.text.clone());
    let maturity = maturity(draft.creature_root) + maturity(draft.other_root);
    Pun { name, parts, rating, luck: 0.0, maturity, likeness: draft.creature_root.likeness() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pun::{network::assert_fitted_to, training};

    #[test]
    fn the_ranker_was_fitted_to_todays_features() {
        let idea = training::parse("electric sheep").unwrap();
        let mut features = Features::named();
        each_draft(&idea, None, &Bounds::lengths(5..=5), |draft| describe(&draft, &idea, &mut features));
        assert_fitted_to(RANKER_TABLE, &features);
    }
}
