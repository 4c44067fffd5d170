//! Making, revising and exporting a dex, as plain data.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Order;
use crate::{
    Corpus, Error, Generator, Result,
    dex::{Dex, Edit, Game, Matter, Member, Outline, Sheet},
    progress::Progress,
};

const USUAL_NAMES: u64 = 150;
const ORIGIN: &str = "the dex";

/// An order for a dex.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DexOrder {
    /// What the names should be like, and how many there are in all: by default 150, or as many as the sheet has.
    pub order: Order,
    /// The length of every line.
    pub stages: Option<usize>,
    /// The bytes of a CSV file to revise.
    pub sheet: Option<Vec<u8>>,
    /// Changes to make to that first.
    pub edits: Vec<Edit>,
    /// Asks for an export, merged into this PBS text, which may be empty.
    pub pbs: Option<String>,
}

/// The answer to a [`DexOrder`].
#[derive(Clone, Debug, Serialize)]
pub struct DexReply {
    /// The members.
    pub rows: Vec<DexRow>,
    /// The bytes of the CSV file, with every cell of the one that was given.
    pub sheet: Vec<u8>,
    /// The export, if one was asked for.
    pub pbs: Option<String>,
    /// How many names could not be found.
    pub missing: usize,
}

/// One member of a dex.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "see `Member`")]
pub struct DexRow {
    pub row: usize,
    pub number: Label,
    pub name: String,
    pub line: Label,
    pub stage: usize,
    pub types: Vec<String>,
    pub evolves_from: Option<String>,
    pub concept: String,
    pub parts: Vec<String>,
    pub alternatives: Vec<String>,
    pub method: String,
    pub is_chosen: bool,
    /// What would hurt the game, in sentences.
    pub problems: Vec<String>,
}

/// A number, unless the maker wrote something else.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Label {
    Number(u32),
    Text(String),
}

impl DexOrder {
    /// Fills the dex with the names of `generator`, and the habits of `corpus`.
    pub fn fill(self, generator: &Generator, corpus: &Corpus, progress: &dyn Progress) -> Result<DexReply> {
        let request = self.order.request(if self.sheet.is_some() || !self.edits.is_empty() { 0 } else { USUAL_NAMES });
        let game = self.pbs.map(|pbs| Game::with_file(pbs.as_bytes(), "the PBS file")).transpose()?;
        let mut sheet = self.sheet.map(|bytes| Sheet::parse(&bytes, ORIGIN)).transpose()?.unwrap_or_default();
        sheet.edit(&self.edits)?;
        game.iter().for_each(|game| game.inform(&mut sheet));

        let mut dex =
            Dex::new(generator, corpus, &request, Outline { stages: self.stages, keep: Some(sheet) }, progress)?;
        let pbs = game.map(|game| dex.export_and_keep_ids(&game).text);
        dex.suit_spreadsheets();
        let mut sheet = Vec::new();
        dex.write_back(&mut sheet).map_err(Error::io("write", ORIGIN.as_ref()))?;

        let numbers: HashMap<_, _> = dex.members().map(|member| (member.row, member.number)).collect();
        let mut problems = HashMap::<_, Vec<_>>::default();
        for remark in &dex.remarks {
            let problem = match remark.matter {
                // Whoever asks here sees numbers, and no spreadsheet.
                Matter::Duplicate { row } => format!("the name is a duplicate of no. {}", numbers[&row]),
                ref matter => matter.to_string(),
            };
            problems.entry(remark.row).or_default().push(problem);
        }
        let rows = dex.members().map(|member| DexRow::new(member, problems.remove(&member.row).unwrap_or_default()));
        Ok(DexReply { rows: rows.collect(), sheet, pbs, missing: dex.missing })
    }
}

impl DexRow {
    fn new(member: Member, problems: Vec<String>) -> Self {
        let label =
            |text: &str| crate::text::whole_number(text).map_or_else(|| Label::Text(text.into()), Label::Number);
        Self {
            row: member.row,
            number: label(member.number),
            name: member.name.into(),
            line: label(member.line),
            stage: member.stage,
            types: member.types.iter().map(String::from).collect(),
            evolves_from: Some(member.evolves_from).filter(|parent| !parent.is_empty()).map(String::from),
            concept: member.concept.into(),
            parts: member.words().map(String::from).collect(),
            alternatives: member.runners_up().map(String::from).collect(),
            method: member.method.into(),
            is_chosen: member.is_chosen,
            problems,
        }
    }
}
