//! What to ask of each name: a run from its relatives, a root of its types, and a length that suits its stage.
//!
//! The shares in this file are rules of thumb, set by reading dexes.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use rand::{RngExt, seq::IndexedRandom};

use super::{
    family::FamilyTree,
    habits::Habits,
    kinship::{self, Kinship},
    sheet::Sheet,
};
use crate::{
    Result,
    generate::{Brief, Drafter, Placement},
    lexicon::Element,
    listing::Types,
    random::Random,
};

/// The share of names that evoke their types when no element or theme is asked for.
const EVOCATIVE: f64 = 0.8;
/// The share of evolutions that grow longer.
const GROWING: f64 = 0.75;
/// The share of third stages that are related to the second just as that is to the first.
const SAME_KINSHIP: f64 = 0.6;
/// How many real kinships to try on a relative before doing without.
const KINSHIP_TRIES: usize = 50;
/// A shared run that holds this many letters from the start of a root evokes the root already.
const TELLING_LETTERS: usize = 4;

/// What a row has given up. Each round that it fails may take it a step further, and it never takes anything back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concession {
    Nothing,
    /// A root of its types, unless the request asks for one.
    UnaskedRoot,
    /// A length that suits its stage.
    Length,
    /// A second run, or a root, beside the run from one relative.
    SecondPiece,
    /// Any run from a relative.
    Kinship,
    /// Even the root that the request asks for.
    AskedRoot,
    /// A name.
    Everything,
}

impl Concession {
    pub fn after(failures: usize) -> Self {
        match failures {
            0..4 => Self::Nothing,
            4..7 => Self::UnaskedRoot,
            7..10 => Self::Length,
            10..14 => Self::SecondPiece,
            14..16 => Self::Kinship,
            16..18 => Self::AskedRoot,
            18.. => Self::Everything,
        }
    }
}

/// Writes the brief for each try at each row.
pub struct Briefer<'a> {
    drafter: &'a Drafter<'a>,
    habits: &'a Habits,
    /// The roots and pieces of the theme for each combination of types, with their weights.
    evocations: Vec<Vec<(Placement, f64)>>,
    // By row: its index into `evocations`, and the kinship of its last brief.
    combinations: Vec<usize>,
    kinships: Vec<Option<Kinship>>,
    /// How often each root or piece of a theme was chosen, so that the others get their turn.
    uses: HashMap<String, f64>,
    shortest_run: usize,
}

impl<'a> Briefer<'a> {
    pub fn new(sheet: &Sheet, drafter: &'a Drafter<'a>, habits: &'a Habits) -> Result<Self> {
        let mut evocations = Vec::new();
        let mut combinations = vec![0; sheet.rows.len()];
        let mut indices = HashMap::<&Types, usize>::default();
        for (row, place) in sheet.members() {
            combinations[row] = *indices.entry(&place.types).or_insert(evocations.len());
            if combinations[row] == evocations.len() {
                let elements: Vec<_> = Element::all().filter(|element| place.types.contains(element.name())).collect();
                evocations.push(drafter.evocations(&elements)?);
            }
        }

        let corpus = drafter.corpus_lengths();
        let longest = *drafter.lengths().end();
        let shortest_run = if corpus.median.min(longest) <= 3 {
            1
        } else if corpus.are_very_short() || corpus.are_all_short() || longest <= 5 {
            2
        } else {
            kinship::SHORTEST_RUN
        };
        let kinships = vec![None; sheet.rows.len()];
        Ok(Self { drafter, habits, evocations, combinations, kinships, uses: HashMap::default(), shortest_run })
    }

    /// The brief for `row`, which has failed this often before.
    pub fn brief(&mut self, tree: &FamilyTree, row: usize, failures: usize, random: &mut Random) -> Brief {
        let conceded = Concession::after(failures);
        let mut placements = Vec::new();
        if conceded < Concession::Kinship {
            placements = self.shared_runs(tree, row, failures, random);
        }
        if self.wants_root(conceded, &placements, random) {
            placements.extend(self.root(row, &placements, random));
        }
        let lengths =
            if conceded < Concession::Length { self.lengths(tree, row, random) } else { self.drafter.lengths() };
        // A row that is hard to name gets more candidates.
        Brief { placements, lengths, draws: 3 + 2 * failures }
    }

    /// The runs to share with the stage before and the stage after.
    fn shared_runs(&mut self, tree: &FamilyTree, row: usize, failures: usize, random: &mut Random) -> Vec<Placement> {
        let conceded = Concession::after(failures);
        let parent = tree.parent_name(row);
        let child = tree.child_name(row);
        if conceded < Concession::Length
            && let (Some(parent), Some(child)) = (parent, child)
            && let Some(common) = kinship::common_run(parent, child, self.shortest_run)
        {
            return vec![common];
        }

        let parents_kinship = parent.and(tree.nodes[row].parent).and_then(|parent| self.kinships[parent]);
        let mut kinship = parents_kinship.filter(|_| failures == 0 && random.random_bool(SAME_KINSHIP));
        let most_runs = if conceded < Concession::SecondPiece { 2 } else { 1 };
        let mut runs = Vec::new();
        for relative in parent.into_iter().chain(child).take(most_runs) {
            let found = self.run_from(relative, kinship, &runs, random);
            kinship = found.as_ref().map(|&(kinship, _)| kinship);
            runs.extend(found.map(|(_, run)| run));
        }
        self.kinships[row] = kinship;
        runs
    }

    /// A run of `relative` for a position that is not `taken`, by the `preferred` kinship or else by any real one.
    fn run_from(
        &self,
        relative: &str,
        mut preferred: Option<Kinship>,
        taken: &[Placement],
        random: &mut Random,
    ) -> Option<(Kinship, Placement)> {
        for _ in 0..KINSHIP_TRIES {
            let kinship = preferred.take().or_else(|| self.habits.kinships.choose(random).copied())?;
            if let Some(run) = kinship.hand_on(relative, self.shortest_run, random)
                && self.drafter.alphabet().can_spell(run.piece())
                && taken.iter().all(|other| other.position() != run.position())
            {
                return Some((kinship, run));
            }
        }
        None
    }

    fn wants_root(&self, conceded: Concession, runs: &[Placement], random: &mut Random) -> bool {
        if !self.drafter.request().has_subject() {
            conceded < Concession::UnaskedRoot && random.random_bool(EVOCATIVE)
        } else if runs.is_empty() {
            conceded < Concession::AskedRoot
        } else {
            conceded < Concession::SecondPiece
        }
    }

    /// A root of the row's types or a piece of the theme, unless `runs` hold one already or leave no room.
    fn root(&mut self, row: usize, runs: &[Placement], random: &mut Random) -> Option<Placement> {
        let choices = &self.evocations[self.combinations[row]];
        let is_inherited = |root: &Placement| {
            let start: String = root.piece().chars().take(TELLING_LETTERS).collect();
            runs.iter().any(|run| run.piece().contains(&start))
        };
        if runs.len() > 1 || choices.iter().any(|(root, _)| is_inherited(root)) {
            return None;
        }
        let weight = |(root, weight): &(Placement, f64)| {
            let clashes = |run: &Placement| root.position().is_none() || root.position() == run.position();
            let uses = self.uses.get(root.piece()).copied().unwrap_or_default();
            // A root that was used once is a sixteenth as likely.
            if runs.iter().any(clashes) { 0.0 } else { weight / (1.0 + 3.0 * uses).powi(2) }
        };
        let (root, _) = choices.choose_weighted(random, weight).ok()?;
        *self.uses.entry(root.piece().into()).or_default() += 1.0;
        Some(root.clone())
    }

    /// Mostly longer than the stage before and shorter than the one after, with room left for later stages to grow.
    fn lengths(&self, tree: &FamilyTree, row: usize, random: &mut Random) -> RangeInclusive<usize> {
        let (shortest, longest) = self.drafter.lengths().into_inner();
        let later_stages = tree.nodes[row].later_stages;
        let before = tree.parent_name(row).map(|name| name.chars().count());
        let after = tree.child_name(row).map(|name| name.chars().count());
        let grows = random.random_bool(GROWING);
        let wanted = match (before, after) {
            (Some(before), Some(after)) => before.min(after)..=before.max(after),
            (Some(before), None) if grows => {
                let room = longest.saturating_sub(later_stages);
                before + 1..=room.clamp(before + 1, before + 2)
            }
            (Some(before), None) => before - 1..=before,
            (None, Some(after)) if grows => after.saturating_sub(3)..=after - 1,
            (None, Some(after)) => after..=after + 1,
            (None, None) if later_stages == 0 => 0..=longest,
            (None, None) => 0..=longest.min(self.drafter.corpus_lengths().median + 2).saturating_sub(later_stages),
        };
        // A name needs letters of its own beside a shared run.
        let floor = (2 * self.shortest_run - 1).clamp(shortest, longest);
        let (low, high) = wanted.into_inner();
        low.clamp(floor, longest)..=high.clamp(floor, longest)
    }
}
