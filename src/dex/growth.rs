//! Chooses among the puns for the rows of one line, so that they read as one creature growing up.
//!
//! The weights are in points of rating. They are rules of thumb, set by reading lines and by blind ratings of them.

use super::{family::FamilyTree, kinship};
use crate::{generate::stem, pun::Pun, text};

/// For a name that surely brings the line's creature to mind, and again where no shared sound shows the family.
const LIKENESS: f32 = 0.1;
const LIKENESS_WITHOUT_KINSHIP: f32 = 0.6;
/// The share of a kinship's worth that a run of letters has if it comes from different words.
const MERE_SOUND: f32 = 0.5;
/// For each root that suits the stage, and against each that suits the other end of the line.
const MATURITY: f32 = 0.15;
/// For an evolution whose roots are mightier than those before, and against one whose roots are younger.
const MATURING: f32 = 0.3;
/// For a stage that is longer than the one before, and against each letter by which it is shorter.
const GROWTH: f32 = 0.13;
const SHRINKAGE: f32 = 0.12;
/// How many names are tried for the first row, and then for each of the others.
const STARTS: usize = 6;
const SHORTLIST: usize = 30;

/// A row to name.
pub struct Seat<'a> {
    pub row: usize,
    /// Each with its worth apart from the line.
    pub candidates: Vec<(f32, &'a Pun)>,
    /// What a run of letters in common with a relative is worth.
    pub kinship: f32,
}

/// A name for each seat that has a candidate.
#[derive(Clone, Default)]
pub struct Family<'a> {
    pub members: Vec<(usize, &'a Pun)>,
    pub worth: f32,
}

pub struct Chooser<'a> {
    pub tree: &'a FamilyTree,
    /// Names within this many edits are too alike.
    pub edits: usize,
}

impl Chooser<'_> {
    /// The seats are in the order of their stages. Each start is carried through greedily.
    pub fn family<'a>(&self, seats: &[Seat<'a>]) -> Family<'a> {
        let shortlists: Vec<_> = seats.iter().map(|seat| self.ranked(seat, &Family::default(), SHORTLIST)).collect();
        let grown_from = |start: usize| {
            let mut family = Family::default();
            for (index, (seat, shortlist)) in seats.iter().zip(&shortlists).enumerate() {
                let choices = shortlist.iter().skip(if index == 0 { start } else { 0 });
                let choices = choices.take(if index == 0 { 1 } else { SHORTLIST });
                let free =
                    choices.filter(|(_, pun)| !family.members.iter().any(|(_, other)| self.are_alike(pun, other)));
                let scored = free.map(|&(own, pun)| (own + self.fit(seat, pun, &family), pun));
                if let Some((worth, pun)) = scored.max_by(|(one, _), (other, _)| one.total_cmp(other)) {
                    family.members.push((seat.row, pun));
                    family.worth += worth;
                }
            }
            family
        };
        let starts = if seats.len() == 1 { 1 } else { STARTS };
        (0..starts).map(grown_from).max_by(|one, other| one.worth.total_cmp(&other.worth)).unwrap_or_default()
    }

    /// The next best `count` for `seat`: of other words than each other and the `family`, as far as there are such.
    pub fn runners_up<'a>(&self, seat: &Seat<'a>, family: &Family<'a>, used: &[&Pun], count: usize) -> Vec<&'a Pun> {
        let mut ranked: Vec<_> = self.ranked(seat, family, SHORTLIST).into_iter().map(|(_, pun)| pun).collect();
        ranked.retain(|pun| family.members.iter().all(|(_, member)| member.name != pun.name));
        let mut chosen = Vec::<&Pun>::new();
        for is_strict in [true, false] {
            for &pun in &ranked {
                let mut others =
                    family.members.iter().map(|&(_, member)| member).chain(chosen.clone()).chain(used.iter().copied());
                let is_new = chosen.iter().all(|other| other.name != pun.name);
                if chosen.len() < count && is_new && !(is_strict && others.any(|other| self.are_alike(pun, other))) {
                    chosen.push(pun);
                }
            }
        }
        chosen
    }

    /// The `count` candidates that best fit `family`, each with its worth apart from that.
    fn ranked<'a>(&self, seat: &Seat<'a>, family: &Family, count: usize) -> Vec<(f32, &'a Pun)> {
        let mut scored: Vec<_> =
            seat.candidates.iter().map(|&(own, pun)| (own + self.fit(seat, pun, family), own, pun)).collect();
        scored.sort_by(|(one, ..), (other, ..)| other.total_cmp(one));
        scored.into_iter().take(count).map(|(_, own, pun)| (own, pun)).collect()
    }

    /// What `pun` gains or loses by its stage, and by the relatives that have names so far.
    fn fit(&self, seat: &Seat, pun: &Pun, family: &Family) -> f32 {
        let node = &self.tree.nodes[seat.row];
        let relative = |row: usize| {
            let chosen = family.members.iter().find(|&&(own, _)| own == row);
            chosen.map(|(_, pun)| Relative::from(*pun)).or_else(|| self.tree.name(row).map(Relative::named))
        };
        let parent = self.tree.parent_name(seat.row).map(Relative::named).or_else(|| relative(node.parent?));
        let child = node.children.iter().find_map(|&child| relative(child));
        let maturity = f32::from(pun.maturity);
        let by_stage = match (node.parent.is_some() || parent.is_some(), node.later_stages > 0) {
            (false, false) => return 0.0,
            (false, true) => -maturity,
            (true, true) => -maturity.abs() / 2.0,
            (true, false) => maturity,
        };
        let own = Relative::from(pun);
        let pairs = parent.map(|parent| (parent, own)).into_iter().chain(child.map(|child| (own, child)));
        let by_relatives: f32 = pairs.map(|(earlier, later)| step(earlier, later, seat.kinship)).sum();
        LIKENESS * pun.likeness + MATURITY * by_stage + by_relatives
    }

    fn are_alike(&self, one: &Pun, other: &Pun) -> bool {
        let has_same_words = one.parts.iter().all(|part| other.parts.contains(part));
        let is_extension = one.name.contains(&other.name) || other.name.contains(&one.name);
        has_same_words || is_extension || text::edit_distance(one.name.as_bytes(), other.name.as_bytes()) <= self.edits
    }
}

/// One end of an evolution.
#[derive(Clone, Copy)]
struct Relative<'a> {
    name: &'a str,
    /// None if it was there already.
    pun: Option<&'a Pun>,
}

impl<'a> Relative<'a> {
    fn named(name: &'a str) -> Self {
        Self { name, pun: None }
    }
}

impl<'a> From<&'a Pun> for Relative<'a> {
    fn from(pun: &'a Pun) -> Self {
        Self { name: &pun.name, pun: Some(pun) }
    }
}

/// The worth of one evolution.
fn step(earlier: Relative, later: Relative, kinship: f32) -> f32 {
    let growth = later.name.chars().count() as f32 - earlier.name.chars().count() as f32;
    let maturing =
        earlier.pun.zip(later.pun).map_or(0, |(earlier, later)| (later.maturity - earlier.maturity).signum());
    let by_growth = MATURING * f32::from(maturing) + if growth > 0.0 { GROWTH } else { SHRINKAGE * growth };
    if !kinship::are_akin(earlier.name, later.name) {
        let likeness = |relative: Relative| relative.pun.map_or(0.0, |pun| pun.likeness - 0.5);
        return by_growth + LIKENESS_WITHOUT_KINSHIP * (likeness(earlier) + likeness(later));
    }
    let have_no_root_in_common = |(one, other): (&Pun, &Pun)| {
        one.parts.iter().all(|part| other.parts.iter().all(|theirs| stem(part) != stem(theirs)))
    };
    by_growth + kinship * if earlier.pun.zip(later.pun).is_some_and(have_no_root_in_common) { MERE_SOUND } else { 1.0 }
}
