//! Names to order, for a caller that needs each to have its own piece at its own place.

use std::ops::RangeInclusive;

use super::{
    candidates::{Obstacle, Plan},
    constraints::{Automaton, Placement},
    filter::Scratch,
    generator::Generator,
    job::Job,
    puns, rank,
    request::Request,
};
use crate::{
    Field, Result,
    corpus::Lengths,
    lexicon::Element,
    model::Alphabet,
    pun::{self, Lexicon, Pun, Sketch, Subject},
    random::Random,
};

/// What one name should be like, on top of the request.
pub struct Brief {
    pub placements: Vec<Placement>,
    pub lengths: RangeInclusive<usize>,
    /// How many candidates to draw.
    pub draws: usize,
}

/// Draws names for briefs, all under one request. It does not mind repeats.
pub struct Drafter<'a> {
    job: Job<'a>,
    /// Set if the generator makes puns.
    lexicon: Option<&'a Lexicon>,
    /// What the request asks of every pun.
    wanted: Option<Automaton>,
}

impl<'a> Drafter<'a> {
    /// Fails if no name at all can meet `request`.
    pub fn new(generator: &'a Generator, request: &'a Request) -> Result<Self> {
        let lexicon = generator.lexicon.as_ref().filter(|_| !request.raw);
        let job = match lexicon {
            Some(lexicon) => puns::prepare(&generator.resources, lexicon, request).map(|(_, job)| job)?,
            None => Job::new(&generator.resources, request, &request.theme)?,
        };
        if job.chain().is_some_and(|chain| !chain.is_smoothed()) {
            job.ensure_possible(&job.whole_plan()?)?;
        }
        if lexicon.is_none() && !request.theme.is_empty() {
            job.ensure_room(&job.motifs(&[])?, Field::Theme)?;
        }
        let wanted = lexicon.map(|_| job.whole_plan()).transpose()?.map(|plan| plan.automaton);
        Ok(Self { job, lexicon, wanted })
    }

    pub fn request(&self) -> &'a Request {
        self.job.request
    }

    /// The lengths that the request allows.
    pub fn lengths(&self) -> RangeInclusive<usize> {
        self.job.lengths.clone()
    }

    pub fn corpus_lengths(&self) -> &'a Lengths {
        self.job.corpus_lengths()
    }

    pub fn alphabet(&self) -> &'a Alphabet {
        self.job.alphabet()
    }

    /// The placements that evoke the request's theme together with `elements`, each with how often to choose it.
    pub fn evocations(&self, elements: &[Element]) -> Result<Vec<(Placement, f64)>> {
        Ok(self.job.motifs(elements)?.into_iter().map(|motif| (motif.placement, motif.weight)).collect())
    }

    /// Set if it makes puns.
    pub fn lexicon(&self) -> Option<&'a Lexicon> {
        self.lexicon
    }

    /// The usable puns for a `subject` that has a creature.
    pub fn puns(&self, subject: &Subject, random: &mut Random) -> Vec<Pun> {
        let traits = subject.traits(random);
        let mut puns = pun::search(subject, &traits, &self.job.lengths, &|name| self.is_wanted(name), random);
        self.keep_usable(&mut puns, random);
        puns
    }

    /// Up to `count` invented creatures for `subject`, each with its usable puns.
    pub fn sketches(&self, subject: &Subject, count: usize, random: &mut Random) -> Vec<Sketch> {
        let mut sketches = subject.sketches(count, &self.job.lengths, &|name| self.is_wanted(name), random);
        for sketch in &mut sketches {
            self.keep_usable(&mut sketch.puns, random);
        }
        sketches
    }

    fn is_wanted(&self, name: &str) -> bool {
        self.wanted.as_ref().is_some_and(|wanted| wanted.accepts(name, self.alphabet()))
    }

    fn keep_usable(&self, candidates: &mut Vec<Pun>, random: &mut Random) {
        puns::add_luck(candidates, &self.job, random);
        candidates.retain(puns::is_usable(&self.job));
    }

    /// For each brief, the usable names that were drawn, best first and in training spelling. One that cannot be met
    /// gets none. The briefs are drawn in one batch, which is quicker for a network.
    pub fn draft(&self, briefs: &[Brief], random: &mut Random) -> Result<Vec<Vec<String>>> {
        let plans = briefs.iter().map(|brief| self.plan(brief)).collect::<Result<Vec<_>>>()?;
        let mut orders = Vec::new();
        for (index, plan) in plans.iter().enumerate() {
            if let Some(plan) = plan {
                orders.extend(std::iter::repeat_n((index, plan), briefs[index].draws));
            }
        }
        let candidates = self.job.sampler().draw(orders.iter().map(|&(_, plan)| Some(plan)), random);

        let mut scratch = Scratch::default();
        let mut usable = vec![Vec::new(); briefs.len()];
        for (candidate, (index, plan)) in candidates.into_iter().zip(orders) {
            if self.job.judge(&candidate.name, &plan.automaton, &mut scratch).is_ok() {
                usable[index].push(candidate);
            }
        }

        for candidates in &mut usable {
            candidates.sort_by(|one, other| rank::by_fluency(other, one));
        }
        Ok(usable.into_iter().map(|ranked| ranked.into_iter().map(|candidate| candidate.name).collect()).collect())
    }

    fn plan(&self, brief: &Brief) -> Result<Option<Plan<'_>>> {
        match self.job.plan(&brief.placements, brief.lengths.clone()) {
            Ok(plan) => Ok(Some(plan)),
            // With no placement to leave out, no other brief could do better.
            Err(Obstacle::TooComplex) if brief.placements.is_empty() && brief.lengths == self.job.lengths => {
                Err(self.request().constraints.too_complex())
            }
            Err(Obstacle::TooComplex | Obstacle::Impossible) => Ok(None),
        }
    }
}
