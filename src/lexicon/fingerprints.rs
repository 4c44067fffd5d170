//! A map from words to bytes as a hash table in plain bytes, which `build.rs` writes and lookups use in place.
//! It holds fingerprints instead of the words, so one that is absent passes for present about once in a million.

use xxhash_rust::xxh3::xxh3_64;

/// Three bytes of fingerprint, never all zero, and the value.
type Slot = [u8; 4];

const EMPTY: Slot = [0; 4];

/// The index of the slot that holds `word` or would, and the word's fingerprint.
#[inline]
fn probe(slots: &[Slot], word: &[u8]) -> (usize, [u8; 3]) {
    let hash = xxh3_64(word);
    let [first, second, third, ..] = hash.to_le_bytes();
    let fingerprint = [first | 1, second, third];
    // Scales the high half of the hash to the table, which is quicker than a remainder.
    let mut index = (((hash >> 32) * slots.len() as u64) >> 32) as usize;
    while slots[index] != EMPTY && slots[index][..3] != fingerprint {
        index = if index + 1 == slots.len() { 0 } else { index + 1 };
    }
    (index, fingerprint)
}

/// `load` is the share of the slots that are used: more is smaller, and less keeps probes short.
#[allow(dead_code, reason = "only build.rs writes a table")]
pub fn table(entries: &[(&[u8], u8)], load: f64) -> Vec<u8> {
    let mut slots = vec![EMPTY; (entries.len() as f64 / load) as usize + 1];
    for &(word, value) in entries {
        let (index, [first, second, third]) = probe(&slots, word);
        slots[index] = [first, second, third, value];
    }
    slots.into_flattened()
}

#[inline]
pub fn get(table: &[u8], word: &[u8]) -> Option<u8> {
    let (slots, _) = table.as_chunks();
    let (index, _) = probe(slots, word);
    let [.., value] = slots[index];
    (slots[index] != EMPTY).then_some(value)
}
