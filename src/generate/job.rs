//! A request made ready: checked, compiled, and known to be possible before the first draw.

use std::{borrow::Cow, ops::RangeInclusive, sync::OnceLock};

use super::{
    Flaw, Generator, Request,
    automaton::{Automaton, Stage},
    filter::{Filter, Scratch},
    guided::Guided,
    lookahead::{Chances, Lookahead},
    motif::{self, Motif},
    pattern::Pattern,
};
use crate::{
    Error, Result,
    corpus::Lengths,
    limits::{self, within},
    model::{Alphabet, Chain, Trained},
};

/// How much rarer than it would like a chain falls back to less than two tokens of context, which is where junk begins.
const CAUTION: f64 = 0.1;
/// Letters that are forced on a name are surprise enough, so the rest of it is drawn more carefully.
const LED_TEMPERATURE: f64 = 0.8;

/// One automaton, with its look-ahead once that is needed.
pub(crate) struct Plan<'a> {
    pub(super) automaton: Automaton,
    chain: &'a Chain,
    chances: OnceLock<Option<Chances>>,
}

impl Plan<'_> {
    /// None if the look-ahead would be too much work.
    pub(super) fn lookahead(&self) -> Option<Lookahead<'_>> {
        let chances = self.chances.get_or_init(|| Chances::compute(self.chain, &self.automaton)).as_ref()?;
        Some(Lookahead { chain: self.chain, automaton: &self.automaton, chances })
    }

    fn is_possible(&self) -> bool {
        self.lookahead().is_some_and(|lookahead| lookahead.chance((self.chain.start, Stage::default())) > 0.0)
    }
}

pub(crate) struct Job<'a> {
    generator: &'a Generator,
    pub request: &'a Request,
    pub lengths: RangeInclusive<usize>,
    temperature: f64,
    /// The model at that temperature, if it is a chain.
    chain: Option<Cow<'a, Chain>>,
    pattern: Pattern,
    filter: Option<&'a Filter>,
    theme: Vec<String>,
}

impl<'a> Job<'a> {
    pub fn new(generator: &'a Generator, request: &'a Request) -> Result<Self> {
        let (trained, constraints) = (&generator.trained, &request.constraints);
        let is_led = !(request.theme.is_empty() && request.elements.is_empty() && constraints.is_only_lengths());
        let usual = if request.raw {
            1.0
        } else {
            trained.recipe().temperature().min(if is_led { LED_TEMPERATURE } else { 1.0 })
        };
        let temperature = within("temperature", request.temperature.unwrap_or(usual), 0.1..=10.0)?;
        let temper = |chain: &'a Chain| {
            if request.raw {
                return if temperature == 1.0 {
                    Cow::Borrowed(chain)
                } else {
                    Cow::Owned(chain.tempered(temperature, 1.0))
                };
            }
            let tempered = || chain.tempered(temperature, CAUTION);
            let (kept_at, kept) = generator.tempered.get_or_init(|| (temperature, tempered()));
            if *kept_at == temperature { Cow::Borrowed(kept) } else { Cow::Owned(tempered()) }
        };
        // A look-ahead needs some longest name, so raw draws get one that a model all but never reaches.
        let raw_lengths = 1..=(4 * generator.lengths.range.end()).clamp(40, limits::NAME_CHARS);
        let lengths = constraints.lengths(if request.raw { raw_lengths } else { generator.lengths.range.clone() })?;
        let pattern = constraints.compile(trained.alphabet(), &lengths)?;
        let chain = || trained.model().chain().map(temper);
        let (filter, chain) = match request.raw {
            true => (None, chain()),
            false => generator.filter_beside(chain).map(|(filter, chain)| (Some(filter), chain))?,
        };
        for (option, text, anchors) in constraints.literals() {
            if filter.is_some_and(|filter| filter.blocklist.blocks_piece(&text, anchors)) {
                return Err(Error::request(
                    option,
                    format!("--{option} '{text}' holds an obscene or blocked word; change it, or use --raw"),
                ));
            }
        }
        let theme = motif::theme_words(&request.theme, trained.alphabet())?;
        Ok(Self { generator, request, lengths, temperature, chain, pattern, filter, theme })
    }

    pub fn trained(&self) -> &'a Trained {
        &self.generator.trained
    }

    /// Those of the corpus.
    pub fn usual_lengths(&self) -> &'a Lengths {
        &self.generator.lengths
    }

    pub fn alphabet(&self) -> &'a Alphabet {
        self.trained().alphabet()
    }

    pub(super) fn chain(&self) -> Option<&Chain> {
        self.chain.as_deref()
    }

    /// Whether the names are filtered and under no constraint, which leaves their lengths to good taste.
    pub(super) fn is_free(&self) -> bool {
        !self.request.raw && self.request.constraints.options().is_empty()
    }

    /// The motifs of the theme together with `elements`.
    pub fn motifs(&self, elements: &[&str]) -> Result<Vec<Motif>> {
        if self.theme.is_empty() && elements.is_empty() {
            return Ok(Vec::new());
        }
        motif::motifs(
            &self.theme,
            elements,
            self.alphabet(),
            if *self.generator.lengths.range.end() <= 7 { 1 } else { 3 },
        )
    }

    /// The plan for the user's constraints alone. A chain is its own guide, which makes its draws exact.
    pub(super) fn whole_plan(&self) -> Result<Plan<'_>> {
        let automaton = Automaton::new(self.pattern.clone(), self.lengths.clone(), self.alphabet());
        let chain = self.chain().unwrap_or_else(|| self.generator.guide());
        Ok(Plan {
            automaton: automaton.ok_or_else(|| self.request.constraints.too_complex())?,
            chain,
            chances: OnceLock::new(),
        })
    }

    /// Fails unless the model can follow `plan`.
    pub(super) fn ensure_possible(&self, plan: &Plan) -> Result<()> {
        plan.lookahead().ok_or_else(|| self.request.constraints.too_complex())?;
        let problem = "this model never saw the sequences of letters that the constraints need; use --model markov --smoothing kneser-ney, or loosen them";
        plan.is_possible()
            .then_some(())
            .ok_or_else(|| Error::Request { options: self.request.constraints.options(), problem: problem.into() })
    }

    /// Fails if the model can spell no name that meets the constraints.
    pub fn ensure_any_name(&self) -> Result<()> {
        match self.chain() {
            Some(chain) if !chain.is_smoothed() => self.ensure_possible(&self.whole_plan()?),
            _ => Ok(()),
        }
    }

    /// The plan for names of `lengths` that also match each of `regexes`, if there are such names. Many of these are
    /// made, so a small chain guides them unless only the model knows its dead ends.
    pub fn plan(&self, regexes: &[impl AsRef<str>], lengths: RangeInclusive<usize>) -> Option<Plan<'_>> {
        let lengths = *lengths.start().max(self.lengths.start())..=*lengths.end().min(self.lengths.end());
        let narrow = |pattern: Pattern, regex: &str| {
            pattern.intersect(&Pattern::compile(regex, self.alphabet(), *lengths.end()).ok()?, *lengths.end())
        };
        let automaton = Automaton::new(
            regexes.iter().map(AsRef::as_ref).try_fold(self.pattern.clone(), narrow)?,
            lengths,
            self.alphabet(),
        )?;
        let chain = self.chain().filter(|chain| !chain.is_smoothed()).unwrap_or_else(|| self.generator.guide());
        Some(Plan { automaton, chain, chances: OnceLock::new() }).filter(Plan::is_possible)
    }

    pub fn sampler(&self) -> Guided<'_> {
        match self.chain() {
            Some(chain) => Guided::new(chain, self.alphabet(), 1.0),
            None => Guided::new(self.trained().model(), self.alphabet(), self.temperature),
        }
    }

    /// Passes a name that was drawn under `plan`.
    pub fn check(&self, name: &str, plan: &Plan, scratch: &mut Scratch) -> Result<(), Flaw> {
        if name.is_empty() || motif::is_glued(name, &self.theme) {
            return Err(Flaw::Unwanted);
        }
        self.filter.map_or(Ok(()), |filter| filter.check(name, self.alphabet(), &plan.automaton, scratch))
    }
}
