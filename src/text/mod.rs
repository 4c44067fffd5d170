//! Text itself, knowing nothing of Pokémon: spelling, letter case, edit distance, languages and packed lists.

mod capitals;
mod case;
mod distance;
pub mod language;
mod name_set;
mod names;
mod neighbours;
mod spelling;

pub(crate) use capitals::Capitals;
pub use case::Case;
pub(crate) use case::split_camel_case;
pub(crate) use distance::Nearest;
pub(crate) use name_set::{NameSet, PREFETCHED};
pub use names::Names;
pub(crate) use names::each_line;
pub(crate) use neighbours::Neighbours;
pub use spelling::{ascii, normalize};
pub(crate) use spelling::{fold, is_letter, is_vowel, latin, normalize_into, push_words, unpunctuated, whole_number};
#[cfg(feature = "puns")]
pub(crate) use {
    distance::edit_distance,
    spelling::{lines, unaccented},
};
