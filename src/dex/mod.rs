//! A whole dex: evolution lines with types, whose names belong together.

mod briefs;
mod cells;
mod family;
mod habits;
mod kinship;
mod lines;
mod load;
mod naming;
mod parents;
mod pbs;
mod places;
mod puns;
mod sheet;

use std::io::{self, Write};

use habits::Habits;
pub use sheet::Sheet;
use sheet::{Column, FIELDS};

use crate::{
    Corpus, Field, Generator, Request, Result,
    generate::Drafter,
    limits::{self, within},
    listing::Types,
    progress::{Progress, Unwatched},
    random,
    records::{Cell, Format, RecordWriter},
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
pub struct Member<'a> {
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
    /// The other `evolves_from` cells that name neither a row nor a real species. They are left as they are.
    pub unknown_parents: Vec<String>,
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
        let mut random = random::stream(request.seed, sheet.rows.len() as u64);

        lines::extend(&mut sheet, count, outline.stages, &habits, &mut random);
        lines::give_types(&mut sheet, &elements, &habits, &mut random);
        let was_blank: Vec<_> = (0..sheet.rows.len()).map(|row| sheet.cell(row, Column::Name).is_empty()).collect();
        let naming::Filled { invented, missing } = naming::fill(&mut sheet, &drafter, &habits, &mut random, progress)?;
        let parents::Mended { mended, unknown_parents } = parents::mend(&mut sheet, &was_blank, generator.trained());
        cells::complete(&mut sheet);
        Ok(Self { sheet, invented, missing, mended, unknown_parents })
    }

    /// The entries, in order.
    pub fn members(&self) -> impl Iterator<Item = Member<'_>> {
        self.sheet.members().map(|(row, place)| {
            let cell = |column| self.sheet.cell(row, column);
            Member {
                number: cell(Column::Number),
                name: cell(Column::Name),
                line: cell(Column::Line),
                stage: place.stage,
                types: &place.types,
                evolves_from: cell(Column::EvolvesFrom),
            }
        })
    }

    /// Writes the dex just as the file that it came from was saved: in its encoding, with its separator and its quotes.
    pub fn write_back(&self, out: &mut dyn Write) -> io::Result<()> {
        self.sheet.write(self.sheet.dialect.separator, out)
    }

    /// Writes the dex with any columns that the user added. As CSV or TSV it keeps the layout of the file that it came from.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Tsv => return self.sheet.write(b'\t', out),
            Format::Csv if self.sheet.dialect.separator == b'\t' => return self.sheet.write(b',', out),
            Format::Csv => return self.write_back(out),
            Format::Txt | Format::Jsonl => {}
        }
        let others = self.sheet.other_columns();
        let fields: Vec<_> = FIELDS.into_iter().chain(others.iter().map(|&(_, title)| title)).collect();
        let mut records = RecordWriter::new(format, &fields, out)?;
        for (member, (row, _)) in self.members().zip(self.sheet.members()) {
            let [number, line] =
                [member.number, member.line].map(|text| sheet::whole(text).map_or(Cell::Text(text), Cell::count));
            let parent = if member.evolves_from.is_empty() { Cell::Null } else { Cell::Text(member.evolves_from) };
            let mut cells = vec![number, Cell::Text(member.name), line, Cell::Count(member.stage as u64)];
            cells.extend([Cell::Types(member.types), parent]);
            cells.extend(others.iter().map(|&(column, _)| Cell::Text(self.sheet.rows[row].text(column))));
            records.write(&cells)?;
        }
        records.finish()
    }
}
