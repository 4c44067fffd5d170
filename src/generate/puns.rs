//! Puns as a source of names: candidates from `pun`, judged by the same filter as any, then ranked and spread.

use rand::RngExt;
use rayon::prelude::*;

use super::{
    constraints::Automaton,
    delivery::Delivery,
    filter::Scratch,
    job::Job,
    motif, rank,
    request::Request,
    resources::Resources,
    spread::{Pool, Spread},
};
use crate::{
    Names, Result, model,
    pun::{self, GoodIdea, Lexicon, Pun, Subject, Traits},
    random::{self, Random},
};

/// Puns are delivered a page at a time. Only those on a page are scored by the letter model, which is dear.
const PAGE: usize = 20;
/// With no creature given: the ideas for one page, and the puns kept of them, at most one from each.
const IDEAS_PER_PAGE: u64 = 64;
const INVENTED_PAGE: usize = 10;
/// Puns have run out after this many pages of invented ideas, or when that many in a row bring no name.
const MOST_PAGES: u64 = 2000;
const MOST_EMPTY_PAGES: usize = 5;

/// From this temperature on, a request with no theme tries any creature with any trait, and not the good ideas first.
const WILD_TEMPERATURE: f64 = 1.0;
/// A page is chosen from this many good ideas at temperature 1, and from more when it is colder.
const GOOD_IDEAS_PER_PAGE: f64 = 5.0;

/// Below this predicted rating a pun is no better than a letter model's name.
const LEAST_RATING: f32 = 2.3;
/// The scale of the luck of a pun at temperature 1. At the default, a seed reorders puns that the ranker cannot tell apart.
const NOISE: f64 = 0.12;

/// The subject of `request`, and a job whose letter model builds names around the words of it that matter.
pub fn prepare<'a>(
    resources: &'a Resources,
    lexicon: &'a Lexicon,
    request: &'a Request,
) -> Result<(Subject<'a>, Job<'a>)> {
    let mut subject =
        Subject::new(lexicon, &request.theme, &request.checked_elements()?)?.with_part(request.part.as_deref());
    if let Some(longest) = request.constraints.literals().max_by_key(|literal| literal.text.len()) {
        subject = subject.with_letters(&longest.text, longest.anchor);
    }
    let keywords: Vec<_> =
        subject.keywords().flat_map(|words| words.split(' ')).take(motif::MOST_THEME_WORDS).map(String::from).collect();
    Ok((subject, Job::new(resources, request, &keywords)?))
}

/// Delivers puns until there are enough or they run out.
pub fn deliver(job: &Job, subject: &Subject, wanted: &Automaton, delivery: &mut Delivery) {
    let mut spread = Spread::default();
    if subject.is_free() && job.temperature < WILD_TEMPERATURE {
        deliver_good_ideas(job, subject.lexicon(), wanted, &mut spread, delivery);
    }
    if subject.is_open() {
        return deliver_invented(job, subject, wanted, &mut spread, delivery);
    }
    let mut pool = Pool::new(Search::new(job, subject, wanted, 0).candidates(0));
    while !delivery.is_complete() {
        let page = pool.take(PAGE, &spread, is_usable(job));
        if page.is_empty() {
            break;
        }
        deliver_page(page, job, &mut spread, delivery);
    }
    if let Some(wider) = subject.widened() {
        deliver_invented(job, &wider, wanted, &mut spread, delivery);
    }
}

/// Delivers the puns of the good ideas, for as long as some meet the constraints.
fn deliver_good_ideas(job: &Job, lexicon: &Lexicon, wanted: &Automaton, spread: &mut Spread, delivery: &mut Delivery) {
    // No search has this number.
    let random = &mut random::stream(job.request.seed, u64::MAX / 2 - 1);
    let ideas_per_page =
        ((GOOD_IDEAS_PER_PAGE / job.temperature) as usize).clamp(INVENTED_PAGE, IDEAS_PER_PAGE as usize);
    let mut empty_pages = 0;
    let mut deck = GoodIdea::dealt(job.request.seed);
    while !delivery.is_complete() && empty_pages < MOST_EMPTY_PAGES {
        let ideas: Vec<_> = deck.by_ref().take(ideas_per_page).collect();
        let mut puns: Vec<_> = ideas.par_iter().filter_map(|idea| idea.pun(lexicon)).collect();
        puns.retain(|pun| wanted.accepts(&pun.name, job.alphabet()));
        add_luck(&mut puns, job, random);
        let page = Pool::new(puns).take(INVENTED_PAGE, spread, is_usable(job));
        empty_pages = if page.is_empty() { empty_pages + 1 } else { 0 };
        deliver_page(page, job, spread, delivery);
    }
}

/// Delivers the best puns of creatures that are drawn at random.
fn deliver_invented(job: &Job, subject: &Subject, wanted: &Automaton, spread: &mut Spread, delivery: &mut Delivery) {
    let mut empty_pages = 0;
    for number in 0..MOST_PAGES {
        if delivery.is_complete() || empty_pages == MOST_EMPTY_PAGES {
            break;
        }
        let search = Search::new(job, subject, wanted, number);
        let best_of_idea = |index| Pool::new(search.candidates(index)).take(1, spread, is_usable(job));
        let best: Vec<_> = (0..IDEAS_PER_PAGE).into_par_iter().flat_map_iter(best_of_idea).collect();
        let page = Pool::new(best).take(INVENTED_PAGE, spread, |pun| !delivery.has_delivered(&pun.name));
        empty_pages = if page.is_empty() { empty_pages + 1 } else { 0 };
        deliver_page(page, job, spread, delivery);
    }
}

/// One of the numbered searches of a job. Its ideas share their traits.
struct Search<'a> {
    job: &'a Job<'a>,
    subject: &'a Subject<'a>,
    wanted: &'a Automaton,
    traits: Traits,
    seed: u64,
}

impl<'a> Search<'a> {
    pub fn new(job: &'a Job<'a>, subject: &'a Subject<'a>, wanted: &'a Automaton, number: u64) -> Self {
        // The letter model's streams are numbered from 0.
        let mut random = random::stream(job.request.seed, u64::MAX / 2 + number);
        Self { job, subject, wanted, traits: subject.traits(&mut random), seed: random.random() }
    }

    /// The puns of the creature numbered `index` that meet the constraints, not yet filtered.
    pub fn candidates(&self, index: u64) -> Vec<Pun> {
        let mut random = random::stream(self.seed, index);
        let is_wanted = |name: &str| self.wanted.accepts(name, self.job.alphabet());
        let mut puns = pun::search(self.subject, &self.traits, &self.job.lengths, &is_wanted, &mut random);
        add_luck(&mut puns, self.job, &mut random);
        puns
    }
}

/// Drops the puns that are too poor to use, and lets the seed vary the choice among the rest.
pub fn add_luck(puns: &mut Vec<Pun>, job: &Job, random: &mut Random) {
    puns.retain(|pun| pun.rating >= LEAST_RATING);
    for pun in puns {
        pun.luck = (job.temperature * NOISE * gumbel(random)) as f32;
    }
}

pub fn is_usable(job: &Job) -> impl FnMut(&Pun) -> bool {
    let mut scratch = Scratch::default();
    move |pun| job.judge_pun(&pun.name, &mut scratch).is_ok()
}

/// With this noise added, the highest score is a draw from the softmax of the scores.
fn gumbel(random: &mut Random) -> f64 {
    let uniform = random.random_range(f64::MIN_POSITIVE..1.0);
    -(-uniform.ln()).ln()
}

/// Lets the letter model have its say on the order of a page, and delivers it.
fn deliver_page(mut page: Vec<Pun>, job: &Job, spread: &mut Spread, delivery: &mut Delivery) {
    let names: Names = page.iter().map(|pun| &pun.name).collect();
    let scores = model::log_probabilities(job.trained().model(), job.alphabet(), &names);
    for (pun, score) in page.iter_mut().zip(scores) {
        pun.rerate(rank::fluency(score, &pun.name));
    }
    for pun in Pool::new(page).take(usize::MAX, spread, |_| true) {
        if !delivery.is_complete() {
            spread.add(&pun);
            delivery.offer_pun(&pun.name, &pun.parts);
        }
    }
}
