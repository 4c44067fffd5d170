//! Finds the names of a dex, in rounds: first those that begin a line or stand next to a name, then their relatives.
//! A row that a round fails asks for less in the next.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use rand::{Rng, RngExt, seq::IndexedRandom};
use rayon::prelude::*;

use super::{
    habits::Habits,
    kinship::{self, Heirloom, Kinship},
    sheet::{Column, Sheet},
};
use crate::{
    Error, Result,
    generate::{
        self,
        filter::{Scratch, neighbours::Neighbours},
        job::Job,
        motif::{Motif, Spot},
    },
    random::{self, Random},
};

/// After this many failures a row does without a motif that nobody asked for, then without a set length, then without a
/// shared run, and at last without a name.
const PLAIN: usize = 4;
const ANY_LENGTH: usize = 7;
const UNRELATED: usize = 14;
const HOPELESS: usize = 18;
/// The share of names that evoke their types when no element or theme is asked for, and of evolutions that grow longer.
const EVOCATIVE: f64 = 0.8;
const GROWING: f64 = 0.75;
/// The share of third stages that are related to the second just as that is to the first.
const IN_KEEPING: f64 = 0.6;
/// Rows whose candidates are drawn in one batch.
const BATCH: usize = 8;

/// A member, as far as its name goes.
#[derive(Default)]
struct Slot {
    /// In training spelling; empty until there is one.
    text: String,
    parent: Option<usize>,
    children: Vec<usize>,
    /// How many stages follow it.
    later_stages: usize,
    /// Whether it may be named with no relative to go by.
    is_founder: bool,
    motifs: usize,
    kinship: Option<Kinship>,
    failures: usize,
}

/// What one round asks of one row's name.
struct Wish {
    row: usize,
    regexes: Vec<String>,
    lengths: RangeInclusive<usize>,
    draws: usize,
}

struct Namer<'a> {
    job: &'a Job<'a>,
    habits: &'a Habits,
    slots: Vec<Slot>,
    /// The motifs of each combination of types.
    motifs: Vec<Vec<Motif>>,
    /// How often each root or piece of a theme was chosen, so that the others get their turn.
    uses: HashMap<String, f64>,
    shortest_run: usize,
}

/// Fills the blank names. Gives how many were found and how many were not.
pub fn fill(
    sheet: &mut Sheet,
    job: &Job,
    habits: &Habits,
    random: &mut Random,
    progress: &dyn Fn(usize, usize),
) -> Result<(usize, usize)> {
    let mut namer = Namer::new(sheet, job, habits)?;
    let mut taken = Neighbours::new(namer.edits(), namer.slots.len());
    taken.extend(namer.slots.iter().map(|slot| slot.text.as_str()).filter(|text| !text.is_empty()));
    let mut blank: Vec<_> =
        sheet.members().map(|(row, _)| row).filter(|&row| namer.slots[row].text.is_empty()).collect();
    let (total, mut found) = (blank.len(), 0);
    loop {
        blank.retain(|&row| namer.slots[row].text.is_empty() && namer.slots[row].failures < HOPELESS);
        let ready: Vec<_> = blank.iter().copied().filter(|&row| namer.is_ready(row)).take(32 * BATCH).collect();
        if ready.is_empty() {
            return Ok((found, total - found));
        }
        let (wishes, seed): (Vec<_>, _) =
            (ready.iter().map(|&row| namer.wish(row, random)).collect(), random.next_u64());
        let batches = wishes.par_chunks(BATCH).enumerate();
        let offers =
            batches.flat_map_iter(|(index, batch)| offers(job, batch, &mut random::stream(seed, index as u64)));
        for (wish, offers) in wishes.iter().zip(offers.collect::<Vec<_>>()) {
            match offers.into_iter().find(|name| taken.find(&name.chars().collect::<Vec<_>>()).is_none()) {
                None => namer.slots[wish.row].failures += 1,
                Some(name) => {
                    taken.extend([name.as_str()]);
                    sheet.set(wish.row, Column::Name, &job.request.case.apply(&name));
                    namer.slots[wish.row].text = name;
                    found += 1;
                }
            }
        }
        progress(found, total);
    }
}

/// For each wish, the usable names that were drawn, the most natural first: a forced run does not always join well.
fn offers(job: &Job, wishes: &[Wish], random: &mut Random) -> Vec<Vec<String>> {
    let plan = |wish: &Wish| job.plan(&wish.regexes, wish.lengths.clone());
    let plans: Vec<_> = wishes.iter().map(plan).collect();
    let possible = plans.iter().enumerate().filter_map(|(index, plan)| Some((index, plan.as_ref()?)));
    let draws: Vec<_> =
        possible.flat_map(|(index, plan)| std::iter::repeat_n((index, plan), wishes[index].draws)).collect();
    let drawn = job.sampler().draw(draws.iter().map(|&(_, plan)| Some(plan)), random);

    let mut scratch = Scratch::default();
    let usable =
        drawn.into_iter().zip(draws).filter(|(draw, (_, plan))| job.check(&draw.name, plan, &mut scratch).is_ok());
    let mut usable: Vec<_> = usable.map(|(draw, (index, _))| (draw, index)).collect();
    usable.sort_by(|(a, _), (b, _)| b.fluency().total_cmp(&a.fluency()));
    let mut offers = vec![Vec::new(); wishes.len()];
    usable.into_iter().for_each(|(draw, index)| offers[index].push(draw.name));
    offers
}

impl<'a> Namer<'a> {
    fn new(sheet: &Sheet, job: &'a Job<'a>, habits: &'a Habits) -> Result<Self> {
        let mut slots: Vec<_> = sheet.parents().into_iter().map(|parent| Slot { parent, ..Slot::default() }).collect();
        let (mut motifs, mut by_types) = (Vec::new(), HashMap::default());
        for (row, place) in sheet.members() {
            slots[row].text = job.alphabet().spell(sheet.cell(row, Column::Name));
            slots[row].motifs = *by_types.entry(&place.types).or_insert(motifs.len());
            if slots[row].motifs == motifs.len() {
                let elements = generate::elements().filter(|&element| place.types.split('/').any(|own| own == element));
                motifs.push(job.motifs(&elements.collect::<Vec<_>>())?);
            }
            slots[row].parent.into_iter().for_each(|parent| slots[parent].children.push(row));
        }
        for rows in sheet.lines() {
            slots[rows[0]].is_founder = rows.iter().all(|&row| slots[row].text.is_empty());
            for &row in rows.iter().rev() {
                slots[row].later_stages =
                    slots[row].children.iter().map(|&child| slots[child].later_stages + 1).max().unwrap_or(0);
            }
        }
        let shortest_run = match job.usual_lengths().median.min(*job.lengths.end()) {
            ..=3 => 1,
            _ if is_cramped(job) || *job.lengths.end() <= 5 => 2,
            _ => kinship::RUN,
        };
        job.ensure_any_name()?;
        if !job.request.theme.is_empty()
            && !job.motifs(&[])?.iter().any(|motif| job.plan(&[&motif.regex], job.lengths.clone()).is_some())
        {
            return Err(Error::no_room_for("theme"));
        }
        Ok(Self { job, habits, slots, motifs, uses: HashMap::default(), shortest_run })
    }

    /// No two names may be within this many edits.
    fn edits(&self) -> usize {
        match self.job.usual_lengths().median {
            ..=3 => 0,
            _ if is_cramped(self.job) => 1,
            _ => 2,
        }
    }

    fn named(&self, row: Option<usize>) -> Option<&Slot> {
        row.map(|row| &self.slots[row]).filter(|slot| !slot.text.is_empty())
    }

    fn named_child(&self, row: usize) -> Option<&Slot> {
        self.slots[row].children.iter().find_map(|&child| self.named(Some(child)))
    }

    fn is_ready(&self, row: usize) -> bool {
        let slot = &self.slots[row];
        let is_alone = slot.parent.is_none() && slot.children.is_empty();
        slot.is_founder || is_alone || self.named(slot.parent).or(self.named_child(row)).is_some()
    }

    fn wish(&mut self, row: usize, random: &mut Random) -> Wish {
        let failures = self.slots[row].failures;
        let heirlooms = if failures < UNRELATED { self.heirlooms(row, random) } else { Vec::new() };
        let mut regexes: Vec<_> = heirlooms.iter().map(Heirloom::regex).collect();
        regexes.extend(self.motif(row, &heirlooms, random));
        let lengths = if failures < ANY_LENGTH { self.lengths(row, random) } else { self.job.lengths.clone() };
        Wish { row, regexes, lengths, draws: 3 + 2 * failures }
    }

    /// The runs to share with the stage before and the stage after.
    fn heirlooms(&mut self, row: usize, random: &mut Random) -> Vec<Heirloom> {
        let (failures, parent, child) =
            (self.slots[row].failures, self.named(self.slots[row].parent), self.named_child(row));
        if let (Some(parent), Some(child)) = (parent, child)
            && let Some(common) = Heirloom::common(&parent.text, &child.text, self.shortest_run)
            && failures < ANY_LENGTH
        {
            return vec![common];
        }
        let mut kinship =
            parent.and_then(|parent| parent.kinship).filter(|_| failures == 0 && random.random_bool(IN_KEEPING));
        let relatives = parent.into_iter().chain(child).take(if failures < ANY_LENGTH + 3 { 2 } else { 1 });
        let mut heirlooms = Vec::<Heirloom>::new();
        for relative in relatives {
            let found = (0..50).find_map(|_| {
                let tried = kinship.take().or_else(|| self.habits.kinships.choose(random).copied())?;
                let heirloom = tried.heirloom(&relative.text, self.shortest_run, random)?;
                let can_spell = self.job.alphabet().encode(&heirloom.run, &mut Vec::new()).is_ok();
                (can_spell && heirlooms.iter().all(|other| other.spot != heirloom.spot)).then_some((tried, heirloom))
            });
            kinship = found.as_ref().map(|found| found.0);
            heirlooms.extend(found.map(|found| found.1));
        }
        self.slots[row].kinship = kinship;
        heirlooms
    }

    /// A root of the row's types or a piece of the theme, unless the name inherits one.
    fn motif(&mut self, row: usize, heirlooms: &[Heirloom], random: &mut Random) -> Option<String> {
        let (request, slot) = (self.job.request, &self.slots[row]);
        let is_wanted = match request.theme.is_empty() && request.elements.is_empty() {
            true => slot.failures < PLAIN && random.random_bool(EVOCATIVE),
            false => slot.failures < ANY_LENGTH + 3 || (heirlooms.is_empty() && slot.failures < HOPELESS - 2),
        };
        let motifs = &self.motifs[slot.motifs];
        let is_inherited = |motif: &Motif| {
            let start: String = motif.piece.chars().take(4).collect();
            heirlooms.iter().any(|heirloom| heirloom.run.contains(&start))
        };
        if !is_wanted || heirlooms.len() > 1 || motifs.iter().any(is_inherited) {
            return None;
        }
        let weight = |motif: &Motif| {
            let clashes = |heirloom: &Heirloom| heirloom.spot == motif.spot || motif.spot == Spot::Throughout;
            let uses = self.uses.get(&motif.piece).copied().unwrap_or_default();
            if heirlooms.iter().any(clashes) { 0.0 } else { motif.weight / (1.0 + 3.0 * uses).powi(2) }
        };
        let motif = motifs.choose_weighted(random, weight).ok()?;
        *self.uses.entry(motif.piece.clone()).or_default() += 1.0;
        Some(motif.regex.clone())
    }

    /// Mostly longer than the stage before and shorter than the one after, with room left for later stages to grow.
    fn lengths(&self, row: usize, random: &mut Random) -> RangeInclusive<usize> {
        let (slot, (shortest, longest)) = (&self.slots[row], self.job.lengths.clone().into_inner());
        let length = |relative: &Slot| relative.text.chars().count();
        let grows = random.random_bool(GROWING);
        let (low, high) = match (self.named(slot.parent).map(length), self.named_child(row).map(length)) {
            (Some(before), Some(after)) => (before.min(after), before.max(after)),
            (Some(before), None) if grows => {
                (before + 1, (before + 2).min(longest.saturating_sub(slot.later_stages)).max(before + 1))
            }
            (Some(before), None) => (before - 1, before),
            (None, Some(after)) if grows => (after.saturating_sub(3), after - 1),
            (None, Some(after)) => (after, after + 1),
            (None, None) if slot.later_stages == 0 => (0, longest),
            (None, None) => (0, longest.min(self.job.usual_lengths().median + 2).saturating_sub(slot.later_stages)),
        };
        // A name needs letters of its own beside a shared run.
        let floor = (2 * self.shortest_run - 1).clamp(shortest, longest);
        low.clamp(floor, longest)..=high.clamp(floor, longest)
    }
}

/// Whether names have too few letters to share three and still differ in three.
fn is_cramped(job: &Job) -> bool {
    job.usual_lengths().are_very_short() || *job.usual_lengths().range.end() <= 7
}
