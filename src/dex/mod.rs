//! A whole dex: evolution lines with types, whose names belong together.

mod briefs;
mod cells;
mod concepts;
mod edits;
mod family;
mod growth;
mod habits;
mod kinship;
mod lines;
mod links;
mod load;
mod naming;
mod offers;
mod official;
mod pbs;
mod places;
mod puns;
mod remarks;
mod sheet;
mod write;

use concepts::Concepts;
pub use edits::Edit;
use habits::Habits;
pub use pbs::{Export, Game};
pub use remarks::{Matter, Remark};
pub use sheet::{Column, Sheet};

use crate::{
    Corpus, Field, Generator, Request, Result,
    generate::{self, Drafter},
    limits::{self, within},
    listing::Types,
    progress::{Progress, Unwatched},
    random,
    score::Inspector,
};

/// What a dex should be like, besides its names.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The length of every line. By default they vary as real ones do.
    pub stages: Option<usize>,
    /// A dex to revise. It is never shortened.
    pub keep: Option<Sheet>,
}

/// One entry of a [`Dex`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Member<'a> {
    /// Its row, as a spreadsheet numbers it.
    pub row: usize,
    /// Its place in the dex: a number, unless the user wrote something else.
    pub number: &'a str,
    /// Empty if none could be found for a row that was kept.
    pub name: &'a str,
    /// The number or label of its evolution line.
    pub line: &'a str,
    /// From 1.
    pub stage: usize,
    /// One or two, such as `grass/poison`.
    pub types: &'a Types,
    /// The name of the stage before, if any.
    pub evolves_from: &'a str,
    /// What it is; blank if it follows its line.
    pub concept: &'a str,
    /// The words that the name is made of, such as `tesla + lamb`.
    pub parts: &'a str,
    /// The runners-up, between commas.
    pub alternatives: &'a str,
    /// How it evolves from the stage before, such as `Level,20`; blank for the default.
    pub method: &'a str,
    /// Whether the maker typed or picked the name, as opposed to leaving the one that was offered.
    #[serde(skip)]
    pub is_chosen: bool,
}

/// Named evolution lines.
#[derive(Clone, Debug)]
pub struct Dex {
    sheet: Sheet,
    /// How many names were invented.
    pub invented: usize,
    /// How many more were wanted, and could not be found.
    pub missing: usize,
    /// How many `evolves_from` cells named a row that was refilled, and now have its new name.
    pub mended: usize,
    /// What would hurt the game, by row.
    pub remarks: Vec<Remark>,
    /// The words of the concepts that puns could only use as they are.
    pub unknown_words: Vec<String>,
}

impl Dex {
    /// A new dex whose lines vary as real ones do; the short form of [`Self::new`].
    pub fn of(generator: &Generator, corpus: &Corpus, request: &Request) -> Result<Self> {
        Self::new(generator, corpus, request, Outline::default(), &Unwatched)
    }

    /// A dex of `request.count` names in all. Lines and types follow the habits of `corpus`, or of the real species
    /// where it has none. `progress` gets the names found and their total.
    pub fn new(
        generator: &Generator,
        corpus: &Corpus,
        request: &Request,
        outline: Outline,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let count = within(Field::Count, request.count, 0..=limits::DEX_NAMES as u64)? as usize;
        if let Some(stages) = outline.stages {
            within(Field::Stages, stages, 1..=limits::STAGES)?;
        }
        let elements = request.checked_elements()?;
        let drafter = Drafter::new(generator, request)?;
        let habits = Habits::of(corpus);
        let mut sheet = outline.keep.unwrap_or_default();
        // Extending a dex with the seed that made it must not deal the same lines again.
        let mut random = random::stream(request.seed, sheet.members().count() as u64);

        lines::extend(&mut sheet, count, outline.stages, &habits, &mut random);
        let concepts = drafter.lexicon().map(|lexicon| Concepts::new(&sheet, lexicon));
        let suggested = |sheet: &Sheet, line: &[usize]| concepts.as_ref()?.suggested_types(sheet, line);
        lines::give_types(&mut sheet, &elements, suggested, &habits, &mut random);
        let unknown_words = concepts.map(|concepts| concepts.unknown_words(&sheet)).unwrap_or_default();

        let links = sheet.links();
        let roll = naming::find(&mut sheet, &drafter, &habits, &mut random, progress)?;
        offers::write(&mut sheet, &roll.offers, |name| generator.trained().capitals.apply(request.case, name));
        let mut refilled = vec![false; sheet.rows.len()];
        roll.offers.iter().for_each(|&(row, _)| refilled[row] = true);
        let mended = links::mend(&mut sheet, &links, &refilled);
        cells::complete(&mut sheet);

        let inspector =
            Inspector::new(generator.trained(), &generator.filters().block, request.constraints.max_length)?;
        let own_types = habits.types.iter().chain([&sheet.game_types]).flat_map(Types::iter);
        let known_types = own_types
            .chain(generate::elements().map(|name| -> &str { name }))
            .collect::<foldhash::HashSet<_>>()
            .into_iter()
            .collect();
        let remarks = remarks::inspect(&sheet, &inspector, generator.trained(), &known_types);
        let invented = roll.offers.len();
        Ok(Self { sheet, invented, missing: roll.wanted - invented, mended, remarks, unknown_words })
    }

    /// The entries, in order.
    pub fn members(&self) -> impl Iterator<Item = Member<'_>> {
        let numbers = self.sheet.row_numbers();
        self.sheet.members().map(move |(row, place)| {
            let cell = |column| self.sheet.cell(row, column);
            Member {
                row: numbers[row],
                number: cell(Column::Number),
                name: cell(Column::Name),
                line: cell(Column::Line),
                stage: place.stage,
                types: &place.types,
                evolves_from: cell(Column::EvolvesFrom),
                concept: cell(Column::Concept),
                parts: cell(Column::Parts),
                alternatives: cell(Column::Alternatives),
                method: cell(Column::Method),
                is_chosen: offers::offered(&self.sheet, row).last().unwrap_or_default() != cell(Column::Name),
            }
        })
    }
}
