//! The alias tables that a walk goes through, and the spare ones that a generator keeps.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::{
    alias::{MOST_OUTCOMES, Slot},
    lookahead::Place,
};
use crate::{
    generate::constraints::Node,
    model::{Chain, Context, Token, UNIT_BYTES},
};

/// Up to this many slots in all, and from this many names on, rows list every token and never escape.
const DENSE_SLOTS: usize = 1 << 19;
const DENSE_NAMES: u64 = 5000;
/// Each thread of a request has a table of its own.
const MOST_SPARES: usize = 8;
/// Stands for any token that has no edge here, to be drawn in the shorter context.
pub const ESCAPE: Token = Token::MAX;

/// A token and the row that follows it: the first of its slots, and how many it has.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Step {
    pub token: Token,
    pub spelling: Spelling,
    pub row: u32,
    pub slots: u32,
}

impl Step {
    /// The slot of its row that random `bits` choose.
    #[inline(always)]
    pub fn slot(self, bits: u64) -> usize {
        self.row as usize + (((bits >> 32) * u64::from(self.slots)) >> 32) as usize
    }
}

/// The outcome of a side of a slot until that is first taken, and always of an escape.
pub const UNRESOLVED: usize = 0;

/// A step whose row may not be built yet.
#[derive(Clone, Copy)]
pub struct Choice {
    pub token: Token,
    /// That which follows the token; for an escape, that which is left.
    pub context: Context,
}

/// The bytes of a token, padded with zeros so that any token is copied with one instruction.
#[derive(Clone, Copy, Default)]
pub struct Spelling([u8; UNIT_BYTES]);

impl Spelling {
    /// The end of a name, which has no letters, is a line feed.
    pub fn of(unit: &str) -> Self {
        let unit = if unit.is_empty() { "\n" } else { unit };
        let mut bytes = [0; UNIT_BYTES];
        bytes[..unit.len()].copy_from_slice(unit.as_bytes());
        Self(bytes)
    }

    /// Writes it at `end`, and moves that on.
    #[inline(always)]
    pub fn write(self, out: &mut [u8], end: &mut usize) {
        out[*end..][..UNIT_BYTES].copy_from_slice(&self.0);
        let padding = (u32::from_le_bytes(self.0) | 1).leading_zeros() / u8::BITS;
        *end += UNIT_BYTES - padding as usize;
    }
}

/// What walkers have built so far. Rows are built when first reached, so that ten names pay for little of it.
pub struct Table {
    pub(super) is_dense: bool,
    pub(super) slots: Vec<Slot>,
    /// By slot: the node of its row, and what its sides stand for.
    pub(super) choices: Vec<(Node, [Choice; 2])>,
    /// The outcomes of slots.
    pub(super) steps: Vec<Step>,
    /// The first slot of each row, and how many it has.
    pub(super) rows: HashMap<Place, (u32, u32)>,
    /// The index of each step, by its token and the place that it leads to.
    outcomes: HashMap<(Token, Place), usize>,
}

impl Table {
    /// Whether so many `names` from `chain`, with no look-ahead, repay rows that list every token.
    pub fn should_be_dense(chain: &Chain, names: u64) -> bool {
        chain.table_size() <= DENSE_SLOTS && names >= DENSE_NAMES
    }

    pub fn new(is_dense: bool) -> Self {
        let placeholder = Step { token: ESCAPE, spelling: Spelling::default(), row: 0, slots: 0 };
        Self {
            is_dense,
            slots: Vec::new(),
            choices: Vec::new(),
            steps: vec![placeholder],
            rows: HashMap::default(),
            outcomes: HashMap::default(),
        }
    }

    /// Adds a slot to the row being built, which is at `node`.
    pub(super) fn add_slot(&mut self, mut slot: Slot, node: Node, sides: [Choice; 2]) {
        // Most of a dense row leads to steps that other rows have taken, and finding those now is far cheaper than later.
        if self.is_dense {
            for (side, Choice { token, context }) in sides.into_iter().enumerate() {
                let known = self.outcomes.get(&(token, Place { context, node }));
                slot.set_outcome(side, known.copied().unwrap_or(UNRESOLVED));
            }
        }
        self.slots.push(slot);
        self.choices.push((node, sides));
    }

    /// The outcome that stands for `step`, which leads to `place`. None once there are too many.
    pub(super) fn number(&mut self, step: Step, place: Place) -> Option<usize> {
        if self.steps.len() >= MOST_OUTCOMES {
            return None;
        }
        let outcome = self.outcomes.entry((step.token, place)).or_insert_with(|| {
            self.steps.push(step);
            self.steps.len() - 1
        });
        Some(*outcome)
    }
}

/// Which walks of one model can share a table.
#[derive(Clone, Copy, PartialEq)]
pub struct TableKind {
    pub temperature: f64,
    pub is_raw: bool,
    pub is_dense: bool,
}

/// The tables of a generator's last walks without a look-ahead, so that the next request need not build them again.
#[derive(Default)]
pub struct SpareTables(Mutex<Vec<(TableKind, Table)>>);

impl SpareTables {
    /// A spare one, or else a new one.
    pub fn take(&self, kind: TableKind) -> Table {
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(index) = spares.iter().rposition(|&(own, _)| own == kind) else { return Table::new(kind.is_dense) };
        let (_, table) = spares.remove(index);
        table
    }

    /// Keeps `table`, unless it is large.
    pub fn put_back(&self, kind: TableKind, table: Table) {
        if table.slots.len() > DENSE_SLOTS {
            return;
        }
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.len() == MOST_SPARES {
            spares.remove(0);
        }
        spares.push((kind, table));
    }
}
