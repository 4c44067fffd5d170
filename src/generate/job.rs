//! A request made ready: checked, compiled, and known to be possible before the first draw.

use std::{borrow::Cow, ops::RangeInclusive};

use super::{
    candidates::{Obstacle, Plan, Sampler, SpareTables},
    constraints::{Automaton, Pattern, Placement},
    filter::{Filter, Flaw, Scratch},
    motif::{self, Motif},
    request::Request,
    resources::Resources,
};
use crate::{
    Error, Field, Result,
    corpus::Lengths,
    lexicon::Element,
    limits::{self, within},
    model::{Alphabet, Chain, TEMPERATURES},
};

/// Letters that are forced on a name are surprise enough, so the rest of it is drawn at this temperature at most.
/// A rule of thumb.
const FORCED_TEMPERATURE: f64 = 0.8;

pub struct Job<'a> {
    resources: &'a Resources,
    pub request: &'a Request,
    /// The lengths that names may have.
    pub lengths: RangeInclusive<usize>,
    pub temperature: f64,
    /// The model at that temperature, if it is a chain.
    chain: Option<Cow<'a, Chain>>,
    /// The user's constraints on the letters.
    pattern: Pattern,
    /// None for raw draws.
    filter: Option<&'a Filter>,
    /// In training spelling.
    theme: Vec<String>,
}

impl<'a> Job<'a> {
    /// `theme` stands in for that of the request, as a letter model is to take it.
    pub fn new(resources: &'a Resources, request: &'a Request, theme: &[String]) -> Result<Self> {
        let alphabet = resources.trained.alphabet();
        let temperature = request.temperature.unwrap_or_else(|| default_temperature(resources, request));
        within(Field::Temperature, temperature, TEMPERATURES)?;
        let lengths = request.constraints.lengths(default_lengths(resources, request))?;
        let pattern = request.constraints.compile(alphabet, &lengths)?;

        let (filter, chain) = if request.raw {
            (None, resources.raw_chain(temperature))
        } else {
            let (filter, chain) = resources.filter_beside(|| resources.chain(temperature))?;
            refuse_blocked_pieces(request, filter)?;
            (Some(filter), chain)
        };
        let theme = motif::theme_words(theme, alphabet)?;
        Ok(Self { resources, request, lengths, temperature, chain, pattern, filter, theme })
    }

    #[cfg(feature = "puns")]
    pub fn trained(&self) -> &'a crate::model::Trained {
        &self.resources.trained
    }

    pub fn corpus_lengths(&self) -> &'a Lengths {
        &self.resources.lengths
    }

    pub fn alphabet(&self) -> &'a Alphabet {
        self.resources.trained.alphabet()
    }

    pub fn spare_tables(&self) -> &'a SpareTables {
        &self.resources.tables
    }

    pub fn chain(&self) -> Option<&Chain> {
        self.chain.as_deref()
    }

    /// Whether the names are filtered and under no constraint, which leaves their lengths to good taste.
    pub fn is_unconstrained(&self) -> bool {
        !self.request.raw && self.request.constraints.is_empty()
    }

    /// The ways to build a name around the theme together with `elements`.
    pub fn motifs(&self, elements: &[Element]) -> Result<Vec<Motif>> {
        let margin = if self.corpus_lengths().are_all_short() { 1 } else { 3 };
        motif::motifs(&self.theme, elements, self.alphabet(), margin)
    }

    /// The plan for the user's constraints alone. A chain is its own guide, which makes its draws exact.
    pub fn whole_plan(&self) -> Result<Plan<'_>> {
        let automaton = Automaton::new(self.pattern.clone(), self.lengths.clone(), self.alphabet());
        let automaton = automaton.ok_or_else(|| self.request.constraints.too_complex())?;
        Ok(Plan::new(automaton, self.chain().unwrap_or_else(|| self.resources.guide())))
    }

    /// Fails unless the model can follow `plan`.
    pub fn ensure_possible(&self, plan: &Plan) -> Result<()> {
        let constraints = &self.request.constraints;
        plan.check().map_err(|obstacle| match obstacle {
            Obstacle::TooComplex => constraints.too_complex(),
            Obstacle::Impossible => Error::NeverSeen { fields: constraints.fields() },
        })
    }

    /// The plan for names of `lengths` that also have each of `placements`.
    pub fn plan(&self, placements: &[Placement], lengths: RangeInclusive<usize>) -> Result<Plan<'_>, Obstacle> {
        let shortest = *lengths.start().max(self.lengths.start());
        let longest = *lengths.end().min(self.lengths.end());
        let mut pattern = self.pattern.clone();
        for placement in placements {
            let placed = placement.pattern(self.alphabet(), longest).ok_or(Obstacle::TooComplex)?;
            pattern = pattern.intersect(&placed, longest).ok_or(Obstacle::TooComplex)?;
        }
        let automaton = Automaton::new(pattern, shortest..=longest, self.alphabet()).ok_or(Obstacle::Impossible)?;

        // Many of these plans are made, so a small chain guides them unless only the model knows its dead ends.
        let unsmoothed = self.chain().filter(|chain| !chain.is_smoothed());
        let plan = Plan::new(automaton, unsmoothed.unwrap_or_else(|| self.resources.guide()));
        plan.check()?;
        Ok(plan)
    }

    /// Fails unless a name can be built around one of `motifs`, which come from `field`.
    pub fn ensure_room(&self, motifs: &[Motif], field: Field) -> Result<()> {
        let mut error = Error::NoRoom { field };
        for motif in motifs {
            match self.plan(std::slice::from_ref(&motif.placement), self.lengths.clone()) {
                Ok(_) => return Ok(()),
                Err(Obstacle::Impossible) => {}
                Err(Obstacle::TooComplex) => {
                    let mut fields = self.request.constraints.fields();
                    fields.push(field);
                    error = Error::TooComplex { fields };
                }
            }
        }
        Err(error)
    }

    pub fn sampler(&self) -> Sampler<'_> {
        match self.chain() {
            // The chain is tempered already.
            Some(chain) => Sampler::new(chain, self.alphabet(), 1.0),
            None => Sampler::new(self.resources.trained.model(), self.alphabet(), self.temperature),
        }
    }

    /// Passes a finished name that meets the constraints of `wanted` and that the filter finds no flaw in.
    pub fn judge(&self, name: &str, wanted: &Automaton, scratch: &mut Scratch) -> Result<(), Flaw> {
        if name.is_empty() || motif::is_glued(name, &self.theme) {
            return Err(Flaw::Unwanted);
        }
        let Some(filter) = self.filter else { return Ok(()) };
        let alphabet = self.alphabet();
        if !wanted.accepts(name, alphabet) {
            return Err(Flaw::Unwanted);
        }
        filter.check(name, |index, most| wanted.substitutes(name, index, alphabet).nth(most).is_none(), scratch)
    }

    /// The same for a name that is made of words, and is known to meet the constraints.
    #[cfg(feature = "puns")]
    pub fn judge_pun(&self, name: &str, scratch: &mut Scratch) -> Result<(), Flaw> {
        if motif::is_glued(name, &self.theme) {
            return Err(Flaw::Unwanted);
        }
        self.filter.map_or(Ok(()), |filter| filter.check_pun(name, scratch))
    }
}

fn default_temperature(resources: &Resources, request: &Request) -> f64 {
    let best = resources.trained.temperature();
    if request.raw {
        1.0
    } else if request.has_subject() || request.constraints.restricts_letters() {
        best.min(FORCED_TEMPERATURE)
    } else {
        best
    }
}

fn default_lengths(resources: &Resources, request: &Request) -> RangeInclusive<usize> {
    let usual = resources.lengths.range.clone();
    // A look-ahead needs some longest name, so raw draws get one that a model all but never reaches.
    if request.raw { 1..=(4 * usual.end()).clamp(40, limits::NAME_CHARS) } else { usual }
}

fn refuse_blocked_pieces(request: &Request, filter: &Filter) -> Result<()> {
    match request.constraints.literals().find(|literal| filter.blocks_piece(&literal.text, literal.anchor)) {
        Some(literal) => Err(Error::BlockedPiece { field: literal.field, text: literal.text }),
        None => Ok(()),
    }
}
