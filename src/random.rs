//! Seeded randomness that is the same in every release of its crates.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) type Random = Xoshiro256PlusPlus;

/// The `index`th independent stream of `seed`. Work is split by stream, so threads never change a result.
pub(crate) fn stream(seed: u64, index: u64) -> Random {
    Random::seed_from_u64(xxh3_64_with_seed(&index.to_le_bytes(), seed))
}

/// A different seed on each call, for when the user gives none.
pub fn fresh_seed() -> u64 {
    // On the web the standard library has no source of randomness, and would give the same seeds at every launch.
    #[cfg(feature = "js")]
    if let Ok(seed) = getrandom::u64() {
        return seed;
    }
    use std::hash::{BuildHasher, RandomState};
    // A forked process inherits the standard library's keys, and would share its parent's seeds.
    let process = if cfg!(target_family = "wasm") { 0 } else { std::process::id() };
    RandomState::new().hash_one(process)
}
