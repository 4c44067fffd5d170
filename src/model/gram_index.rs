//! Finds an n-gram by its context and its token while a chain is counted.

use foldhash::HashMap;

use super::{Context, Token};

/// A table with a cell for every token after every context is quicker than hashing. It is worth clearing for this many
/// tokens, as long as it cannot grow past that many cells.
const LEAST_TOKENS_FOR_TABLE: usize = 100_000;
const MOST_CELLS: usize = 1 << 25;
const ABSENT: u32 = u32::MAX;

pub enum GramIndex {
    Table { symbols: usize, cells: Vec<u32> },
    Hashed(HashMap<(Context, Token), u32>),
}

impl GramIndex {
    /// For so many `tokens` of an alphabet of `symbols`, with room for some n-grams.
    pub fn new(tokens: usize, symbols: usize, order: u8, room: usize) -> Self {
        if tokens >= LEAST_TOKENS_FOR_TABLE && symbols.saturating_pow(u32::from(order) + 1) <= MOST_CELLS {
            return Self::Table { symbols, cells: Vec::new() };
        }
        Self::Hashed(HashMap::with_capacity_and_hasher(room, Default::default()))
    }

    #[inline]
    pub fn get(&self, context: Context, token: Token) -> Option<u32> {
        match self {
            Self::Table { symbols, cells } => {
                cells.get(context as usize * symbols + token as usize).copied().filter(|&gram| gram != ABSENT)
            }
            Self::Hashed(grams) => grams.get(&(context, token)).copied(),
        }
    }

    pub fn insert(&mut self, context: Context, token: Token, gram: u32) {
        match self {
            Self::Table { symbols, cells } => {
                let row = context as usize * *symbols;
                cells.resize(cells.len().max(row + *symbols), ABSENT);
                cells[row + token as usize] = gram;
            }
            Self::Hashed(grams) => _ = grams.insert((context, token), gram),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_kind_finds_just_what_was_inserted() {
        for tokens in [10, LEAST_TOKENS_FOR_TABLE] {
            let mut index = GramIndex::new(tokens, 3, 2, 0);
            index.insert(4, 2, 0);
            index.insert(1, 0, 7);
            let found = [(4, 2), (1, 0), (1, 2), (5, 0)].map(|(context, token)| index.get(context, token));
            assert_eq!(found, [Some(0), Some(7), None, None]);
        }
    }
}
