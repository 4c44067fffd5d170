//! How well the two words of a join tell its idea.

use super::{
    concept::{Concept, Nearness, Root},
    echo::audibility,
    idea::Idea,
    joins::Join,
    network::Features,
};
use crate::lexicon::{Age, Kind, LIKENESS};

/// A join, and where its words come from.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    pub join: Join<'a>,
    pub creature_root: &'a Root,
    pub other_root: &'a Root,
    /// The concept of the other root: a trait, the creature again, or the endings.
    pub other: &'a Concept,
    /// Which of the idea's traits that is, if any.
    pub trait_index: Option<usize>,
}

const KINDS: [(&str, Kind); 9] = [
    ("is_animal", Kind::Animal),
    ("is_myth", Kind::Myth),
    ("is_plant", Kind::Plant),
    ("is_object", Kind::Object),
    ("is_person", Kind::Person),
    ("is_setting", Kind::Setting),
    ("is_quality", Kind::Quality),
    ("is_action", Kind::Action),
    ("is_element", Kind::Element),
];

pub fn describe(draft: &Draft, idea: &Idea, features: &mut Features) {
    let is_creature_first = std::ptr::eq(draft.join.first, &draft.creature_root.word);
    features.about("creature");
    describe_root(draft.creature_root, is_creature_first, &draft.join, features);
    describe_concept(&idea.creature, features);
    features.about("trait");
    describe_root(draft.other_root, !is_creature_first, &draft.join, features);
    describe_concept(draft.other, features);

    // A root that several parts of the idea have in common tells more of it.
    let traits_with = |root: &Root| idea.traits.iter().filter(|special| special.concept.has(&root.word)).count();
    let special = draft.trait_index.map(|index| &idea.traits[index]);
    features.about("idea");
    features.flag("is_invented", idea.is_invented);
    features.flag("is_creature_first", is_creature_first);
    features.count("traits", idea.traits.len());
    features.flag("has_no_trait", idea.traits.is_empty());
    features.flag("has_one_trait", idea.traits.len() == 1);
    features.flag("is_trait_in_subject", special.is_some_and(|special| special.is_in_subject));
    features.flag("is_last_trait", draft.trait_index.is_some_and(|index| index + 1 == idea.traits.len()));
    features.count("traits_with_creature_root", traits_with(draft.creature_root));
    features.count("traits_with_trait_root", traits_with(draft.other_root));
    features.flag("has_creature_the_trait_root", idea.creature.has(&draft.other_root.word));
    features.flag("has_ending", draft.other_root.nearness == Nearness::Ending);
}

fn describe_root(root: &Root, is_first: bool, join: &Join, features: &mut Features) {
    let [first_kept, second_kept] = join.kept();
    let (kept, doubt) = if is_first {
        (first_kept, root.word.doubt_of_start(join.head))
    } else {
        (second_kept, root.word.doubt_of_end(join.tail - join.shared_letters))
    };
    let (phones, _) = join.phones();
    features.flag("is_typed", root.nearness == Nearness::Typed);
    features.flag("is_headword", root.nearness == Nearness::Headword);
    features.flag("is_in_first_tier", root.nearness == Nearness::Tier(0));
    features.flag("is_in_second_tier", root.nearness == Nearness::Tier(1));
    features.flag("is_in_third_tier", root.nearness == Nearness::Tier(2));
    features.flag("is_borrowed", root.nearness == Nearness::Borrowed);
    features.number("rank", (root.rank as f32).sqrt());
    features.number("all_claims", root.all_claims.ln());
    features.number("share_of_claims", (root.claim / root.all_claims).ln());
    features.flag("is_young", root.age == Age::Young);
    features.flag("is_mighty", root.age == Age::Mighty);
    features.number("commonness", root.word.commonness);
    features.count("length", root.word.len());
    features.number("kept_share", kept as f32 / root.word.len() as f32);
    features.number("doubt", if kept == root.word.len() { 0.0 } else { doubt });
    features.number("audibility", audibility(root.word.phones(), &phones, &LIKENESS));
}

fn describe_concept(concept: &Concept, features: &mut Features) {
    features.flag("is_exact", concept.is_exact);
    for (name, kind) in KINDS {
        features.flag(name, concept.kind == Some(kind));
    }
}
