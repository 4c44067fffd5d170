//! What refitting the rankers needs from the inside. `examples/pun_data.rs` is its only user.
//!
//! An idea is written as a theme or, if it is an invented one, as `creature + trait`.

use std::sync::Arc;

use rayon::prelude::*;

use super::{
    concept::Concept,
    good_ideas::GoodIdea,
    idea::Idea,
    joins::Bounds,
    meaning::Draft,
    network::Features,
    portmanteau::each_portmanteau,
    search::{self, USUAL_LENGTHS, search_idea},
    subject::{Subject, draw_creature, draw_trait, is_creature, is_trait},
};
use crate::{
    Result,
    lexicon::{BUNDLED, Entry, Lexicon},
    random,
};

/// A candidate as a ranker sees it.
pub struct Example {
    /// In training spelling.
    pub name: String,
    /// Its words, with ` + ` between them.
    pub parts: String,
    /// What each feature is called.
    pub labels: Vec<String>,
    /// The features.
    pub values: Vec<f32>,
}

/// An idea such as a request with no theme gets.
pub fn invented_idea(seed: u64) -> String {
    let random = &mut random::stream(seed, 0);
    format!("{} + {}", draw_creature(None, random).headword, draw_trait(random).headword)
}

/// Every creature with every trait, as far as a sample of their roots makes a pun that is rated at least `least_rating`.
pub fn promising_ideas(least_rating: f32, seed: u64) -> Vec<String> {
    let random = &mut random::stream(seed, 0);
    let mut sample = |is_suitable: fn(&Entry) -> bool| -> Vec<_> {
        let rows = BUNDLED.entries.iter().copied().filter(is_suitable);
        rows.map(|entry| (entry.headword, Arc::new(Concept::sampled(entry, random)))).collect()
    };
    let creatures = sample(is_creature);
    let traits = sample(is_trait);
    let pairs = creatures.par_iter().flat_map_iter(|creature| traits.iter().map(move |special| (creature, special)));
    let promising = pairs.filter(|((_, creature), (_, special))| {
        let idea = Idea::invented(creature, special);
        let puns = search_idea(&idea, search::budget(&idea), &USUAL_LENGTHS, &|_| true);
        puns.first().is_some_and(|best| best.rating >= least_rating)
    });
    promising.map(|((creature, _), (special, _))| format!("{creature} + {special}")).collect()
}

/// The name and predicted rating of the pun that a request with no theme would take from an invented `idea`.
pub fn best_pun(idea: &str) -> Option<(String, f32)> {
    let (creature, special) = idea.split_once(" + ")?;
    GoodIdea { creature, special }.pun(&Lexicon::default()).map(|pun| (pun.name, pun.rating))
}

/// The name, parts and predicted rating of each pun that today's ranker finds for `idea`, best first.
pub fn ranked(idea: &str, is_wanted: &dyn Fn(&str) -> bool) -> Result<Vec<(String, String, f32)>> {
    let idea = parse(idea)?;
    let puns = search_idea(&idea, search::budget(&idea), &USUAL_LENGTHS, is_wanted);
    Ok(puns.into_iter().map(|pun| (pun.name, pun.parts.join(" + "), pun.rating)).collect())
}

/// Each way to make one of `names` for `idea`.
pub fn pun_examples(idea: &str, names: &[&str]) -> Result<Vec<Example>> {
    let idea = parse(idea)?;
    let endings = idea.traits.is_empty().then(Concept::endings);
    let mut examples = Vec::new();
    let mut features = Features::named();
    search::each_draft(&idea, endings.as_ref(), &Bounds::lengths(USUAL_LENGTHS), |draft| {
        if names.contains(&draft.join.name().as_str()) {
            examples.push(pun_example(&draft, &idea, &mut features));
        }
    });
    Ok(examples)
}

/// An even sample of the candidates that the ranker sees for `idea`.
pub fn unrated_examples(idea: &str) -> Result<Vec<Example>> {
    const SAMPLE: usize = 100;
    let idea = parse(idea)?;
    let endings = idea.traits.is_empty().then(Concept::endings);
    let mut drafts = search::promising_drafts(&idea, endings.as_ref(), search::budget(&idea), &USUAL_LENGTHS);
    drafts.truncate(search::budget(&idea).joins);
    let mut features = Features::named();
    let sample = drafts.iter().step_by(drafts.len().div_ceil(SAMPLE).max(1));
    Ok(sample.map(|draft| pun_example(draft, &idea, &mut features)).collect())
}

fn pun_example(draft: &Draft, idea: &Idea, features: &mut Features) -> Example {
    search::describe(draft, idea, features);
    example(draft.join.name(), [&draft.join.first.text, &draft.join.second.text], features)
}

/// Every portmanteau of two words.
pub fn portmanteau_examples(first: &str, second: &str) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    let add = |name, features: &Features| examples.push(example(name, [first, second], features));
    each_portmanteau(first, second, &mut Features::named(), add)?;
    Ok(examples)
}

fn example(name: String, parts: [&str; 2], features: &Features) -> Example {
    let labels = features.names.clone().unwrap_or_default();
    Example { name, parts: parts.join(" + "), labels, values: features.values.clone() }
}

pub(super) fn parse(idea: &str) -> Result<Idea> {
    let lexicon = Lexicon::default();
    if let Some((creature, special)) = idea.split_once(" + ") {
        return Ok(GoodIdea { creature, special }.idea(&lexicon));
    }
    let subject = Subject::new(&lexicon, &[idea.into()], &[])?;
    let random = &mut random::stream(0, 0);
    Ok(subject.ideas(&subject.traits(random), random).swap_remove(0))
}
