//! A set of words as a binary fuse filter in plain bytes, which `build.rs` writes and lookups use in place.
//! It takes 18 bits a word, and one that is absent passes for present once in 65,000.

use xorf::{BinaryFuse16, BinaryFuse16Ref, DmaSerializable, Filter, FilterRef};
use xxhash_rust::xxh3::xxh3_64;

/// The filter's descriptor and then its fingerprints, which must be aligned.
#[repr(C, align(2))]
pub struct WordSet<Bytes: ?Sized = [u8]>(pub Bytes);

impl WordSet {
    #[allow(dead_code, reason = "only build.rs writes a set")]
    pub fn bytes_of<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<u8>, &'static str> {
        let mut keys: Vec<_> = words.map(|word| xxh3_64(word.as_bytes())).collect();
        keys.sort_unstable();
        keys.dedup();
        let filter = BinaryFuse16::try_from(keys)?;
        let mut bytes = vec![0; BinaryFuse16::DESCRIPTOR_LEN];
        filter.dma_copy_descriptor_to(&mut bytes);
        bytes.extend(filter.dma_fingerprints());
        Ok(bytes)
    }

    #[inline]
    pub fn contains(&self, word: &[u8]) -> bool {
        let (descriptor, fingerprints) = self.0.split_at(BinaryFuse16::DESCRIPTOR_LEN);
        BinaryFuse16Ref::from_dma(descriptor, fingerprints).contains(&xxh3_64(word))
    }
}
