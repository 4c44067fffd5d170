//! The lexicon that is compiled in.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::entries::{Entry, Kind};

macro_rules! files {
    ($($name:literal: $kind:ident,)*) => {
        [$((include_str!(concat!("../../data/lexicon/", $name, ".txt")), Kind::$kind)),*]
    };
}

const FILES: [(&str, Kind); 21] = files![
    "mammals": Animal,
    "birds": Animal,
    "sea-life": Animal,
    "reptiles": Animal,
    "bugs": Animal,
    "myths": Myth,
    "plants": Plant,
    "foods": Plant,
    "objects": Object,
    "jobs": Person,
    "weather": Setting,
    "places": Setting,
    "materials": Setting,
    "body": Setting,
    "sports": Setting,
    "music": Setting,
    "moods": Quality,
    "qualities": Quality,
    "colours": Quality,
    "actions": Action,
    "types": Element,
];

/// How much of a claim a row has on a root, by tier, against [`HEADWORD_CLAIM`] on its own headword. Rules of thumb.
pub const TIER_CLAIMS: [f32; 3] = [3.0, 1.0, 0.5];
pub const HEADWORD_CLAIM: f32 = 6.0;

pub struct Bundled {
    pub entries: Vec<Entry<'static>>,
    by_headword: HashMap<&'static str, usize>,
}

pub static BUNDLED: LazyLock<Bundled> = LazyLock::new(|| {
    let rows = |(text, kind): (&'static str, Kind)| text.lines().filter_map(move |row| Entry::parse(row, kind));
    let entries: Vec<_> = FILES.into_iter().flat_map(rows).collect();
    let by_headword = entries.iter().enumerate().map(|(index, entry)| (entry.headword, index)).collect();
    Bundled { entries, by_headword }
});

/// For each word, the sum of all rows' claims on it.
static CLAIMS: LazyLock<HashMap<&str, f32>> = LazyLock::new(|| {
    let mut claims = HashMap::with_capacity_and_hasher(8 * BUNDLED.entries.len(), Default::default());
    for entry in &BUNDLED.entries {
        *claims.entry(entry.headword).or_default() += HEADWORD_CLAIM;
        for root in entry.roots() {
            *claims.entry(root.text).or_default() += TIER_CLAIMS[root.tier];
        }
    }
    claims
});

impl Bundled {
    pub fn get(&self, headword: &str) -> Option<Entry<'static>> {
        self.by_headword.get(headword).map(|&index| self.entries[index])
    }
}

/// How much the rows lay claim to `word` between them. A word that many claim, such as `claw`, points to none.
pub fn claims_on(word: &str) -> f32 {
    CLAIMS.get(word).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexicon::Element;

    #[test]
    fn the_rows_are_many_and_well_formed() {
        assert!(BUNDLED.entries.len() >= 2500);
        assert_eq!(BUNDLED.by_headword.len(), BUNDLED.entries.len(), "a headword has two rows");
        for entry in &BUNDLED.entries {
            let roots: foldhash::HashSet<_> = entry.roots().map(|root| root.text).collect();
            assert!((15..=30).contains(&roots.len()) && roots.len() == entry.roots().count(), "{}", entry.headword);
            assert!(roots.iter().all(|root| root.bytes().all(|byte| byte.is_ascii_lowercase())), "{}", entry.headword);
            assert!(entry.types.split(' ').all(|name| name.parse::<Element>().is_ok()), "{}", entry.headword);
        }
        assert!(Element::all().all(|element| BUNDLED.get(element.name()).is_some()));
    }
}
