//! Lists and sets of strings packed into one buffer, so that a million names cost few allocations.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::{HashTable, hash_table::Entry};

/// A list of strings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    text: String,
    ends: Vec<usize>,
}

impl Names {
    /// Appends a string.
    pub fn push(&mut self, name: &str) {
        self.text.push_str(name);
        self.ends.push(self.text.len());
        self.text.push('\n');
    }

    /// The string at `index`; empty past the end, so that a column of blanks need not be stored.
    pub fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous] + 1);
        &self.text[start..end]
    }

    /// How many strings there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The strings in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Every string, each followed by a line feed.
    pub fn lines(&self) -> &str {
        &self.text
    }

    /// Stores `cell` at `index`, which is not before the end. Blanks take no room unless something follows them.
    pub(crate) fn put(&mut self, index: usize, cell: &str) {
        if !cell.is_empty() {
            while self.len() < index {
                self.push("");
            }
            self.push(cell);
        }
    }
}

impl<S: AsRef<str>> Extend<S> for Names {
    fn extend<I: IntoIterator<Item = S>>(&mut self, names: I) {
        names.into_iter().for_each(|name| self.push(name.as_ref()));
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut all = Self::default();
        all.extend(names);
        all
    }
}

/// The lines of `text`, each of which ends in a line feed. For lines this short it is far quicker than [`str::lines`].
pub(crate) fn each_line(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes()).map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// Distinct strings, in the order of their first insertion.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameSet {
    names: Names,
    /// Each string's short hash and index. With the hash at hand, growing reads no string.
    table: HashTable<(u32, u32)>,
    hasher: RandomState,
}

/// The table reads both ends of a hash, so the short one goes to both.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl NameSet {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { table: HashTable::with_capacity(capacity), ..Self::default() }
    }

    /// Adds `name`, and tells whether it is new.
    pub fn insert(&mut self, name: &str) -> bool {
        let hash = self.hasher.hash_one(name) as u32;
        let same = |&(other, index): &(u32, u32)| other == hash && self.names.get(index as usize) == name;
        let Entry::Vacant(slot) = self.table.entry(widen(hash), same, |&(hash, _)| widen(hash)) else { return false };
        slot.insert((hash, self.names.len() as u32));
        self.names.push(name);
        true
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let hash = self.hasher.hash_one(name) as u32;
        let same = |&(other, index): &(u32, u32)| other == hash && self.names.get(index as usize) == name;
        self.table.find(widen(hash), same).map(|&(_, index)| index as usize)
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
