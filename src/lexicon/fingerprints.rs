//! A set of words as a hash table of fingerprints in plain bytes, which `build.rs` writes and lookups use in place.
//! A word that is absent passes for present about once in a billion lookups.

use xxhash_rust::xxh3::xxh3_64;

/// Half as many again as there are words, which keeps probes short.
const SLOTS: usize = 96_000;
const EMPTY: [u8; 4] = [0; 4];

/// The slot that holds `word` or would, and what it would hold.
fn probe(table: &[[u8; 4]], word: &str) -> (usize, [u8; 4]) {
    let hash = xxh3_64(word.as_bytes());
    let (mut slot, fingerprint) = ((hash >> 32) as usize % SLOTS, (hash as u32 | 1).to_le_bytes());
    while table[slot] != EMPTY && table[slot] != fingerprint {
        slot = (slot + 1) % SLOTS;
    }
    (slot, fingerprint)
}

#[allow(dead_code, reason = "only build.rs writes a table")]
pub fn table<'a>(words: impl Iterator<Item = &'a str>) -> Vec<u8> {
    let mut table = vec![EMPTY; SLOTS];
    for (count, word) in words.enumerate() {
        assert!(4 * count < 3 * SLOTS, "the table is too small for the words");
        let (slot, fingerprint) = probe(&table, word);
        table[slot] = fingerprint;
    }
    table.into_flattened()
}

pub fn contains(table: &[u8; 4 * SLOTS], word: &str) -> bool {
    let table = table.as_chunks().0;
    table[probe(table, word).0] != EMPTY
}
