//! A set of strings that stays quick when it outgrows the processor's cache.

use std::{hash::BuildHasher, hint::black_box};

use foldhash::fast::RandomState;

use super::Names;

/// How many strings to give [`NameSet::prefetch`] at a time.
pub(crate) const PREFETCHED: usize = 32;

/// A short hash, which is never zero, in the high half and an index in the low; or zero for none.
type Slot = u64;

/// Distinct strings, in the order of their first insertion.
#[derive(Clone, Debug)]
pub(crate) struct NameSet {
    names: Names,
    /// A power of two of them, at most half full. The usual tables have no way to prefetch, so this one probes by itself.
    slots: Vec<Slot>,
    hasher: RandomState,
}

impl Default for NameSet {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl NameSet {
    pub fn with_capacity(capacity: usize) -> Self {
        let slots = vec![0; (2 * capacity.max(4)).next_power_of_two()];
        Self { names: Names::default(), slots, hasher: RandomState::default() }
    }

    /// Adds `name`, and tells whether it is new.
    pub fn insert(&mut self, name: &str) -> bool {
        if 2 * self.names.len() >= self.slots.len() {
            self.grow();
        }
        let hash = self.hash(name);
        let Err(vacant) = self.search(hash, |index| self.names.get(index) == name) else { return false };
        self.slots[vacant] = u64::from(hash) << u32::BITS | self.names.len() as u64;
        self.names.push(name);
        true
    }

    /// Reads the slots of `names` all at once, so that inserting them next need not wait for memory one by one.
    pub fn prefetch<'a>(&self, names: impl Iterator<Item = &'a str>) {
        let mut homes = [0; PREFETCHED];
        for (home, name) in homes.iter_mut().zip(names) {
            *home = self.home(self.hash(name));
        }
        black_box(homes.map(|home| self.slots[home]));
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.search(self.hash(name), |index| self.names.get(index) == name).ok()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn into_names(self) -> Names {
        self.names
    }

    fn hash(&self, name: &str) -> u32 {
        (self.hasher.hash_one(name) as u32).max(1)
    }

    fn home(&self, hash: u32) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    /// The index of the string with `hash` that `is_it`, or else the slot where that belongs.
    fn search(&self, hash: u32, is_it: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut place = self.home(hash);
        while self.slots[place] != 0 {
            let slot = self.slots[place];
            let index = slot as u32 as usize;
            if (slot >> u32::BITS) as u32 == hash && is_it(index) {
                return Ok(index);
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
        Err(place)
    }

    fn grow(&mut self) {
        let larger = vec![0; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&slot| slot != 0) {
            let (Ok(place) | Err(place)) = self.search((slot >> u32::BITS) as u32, |_| false);
            self.slots[place] = slot;
        }
    }
}

impl<'a> FromIterator<&'a str> for NameSet {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let names = names.into_iter();
        let mut set = Self::with_capacity(names.size_hint().0);
        for name in names {
            set.insert(name);
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::RngExt;

    use super::*;

    #[test]
    fn agrees_with_the_standard_set_as_it_grows() {
        let mut random = crate::random::stream(0, 0);
        let (mut ours, mut standard) = (NameSet::default(), HashSet::new());
        for name in (0..5000).map(|_| random.random_range(0..3000).to_string()) {
            assert_eq!(ours.insert(&name), standard.insert(name.clone()));
            assert_eq!(ours.names().get(ours.position(&name).unwrap()), name);
        }
        assert!(!ours.contains("absent"));
    }
}
