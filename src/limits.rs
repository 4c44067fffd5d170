//! Limits on input, each set above real use. Anything past one is refused.

use std::{fmt::Display, ops::RangeInclusive};

use crate::{Error, Field, Result};

/// Bytes in a list or model file, and in a workbook once unpacked.
pub const FILE_BYTES: u64 = 512 << 20;
/// Bytes of YAML or source code, which take many times their size to parse.
pub const CONVERTED_BYTES: usize = 32 << 20;
/// Entries in a list.
pub const ENTRIES: usize = 20_000_000;
/// Characters in a name.
pub const NAME_CHARS: usize = 100;
/// Levels of nesting in JSON.
pub const NESTING: usize = 64;
/// Columns in a table.
pub const COLUMNS: usize = 16_384;
/// Distinct names in one request. Raw draws are not remembered, so they have no limit.
pub const DISTINCT_NAMES: u64 = 20_000_000;
/// Bytes of memory for training a network.
pub const TRAINING_BYTES: usize = 640 << 20;
/// Names in a dex.
pub const DEX_NAMES: usize = 10_000;
/// Stages in an evolution line.
pub const STAGES: usize = 9;

/// Refuses a value of `field` outside `range`, NaN included.
pub(crate) fn within<T: PartialOrd + Display>(field: Field, value: T, range: RangeInclusive<T>) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    let range = range.start().to_string()..=range.end().to_string();
    Err(Error::OutOfRange { field, value: value.to_string(), range })
}

pub(crate) fn is_too_long(name: &str) -> bool {
    name.len() > NAME_CHARS && name.chars().nth(NAME_CHARS).is_some()
}
