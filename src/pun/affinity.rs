//! A quick guess, from spelling alone, at how many good puns two rows of the lexicon have between them.
//!
//! It costs a few hundredths of a search, so that only the best of many pairs of rows need one.

use foldhash::HashMap;

use crate::lexicon::Entry;

/// Words meet in this many letters.
const RUN: usize = 3;
/// What a run is worth by the letters that its word loses beyond it, and a root by its tier. Rules of thumb.
const BY_LOSS: [f32; 3] = [1.0, 0.8, 0.5];
const BY_TIER: [f32; 2] = [1.0, 0.5];

/// A run of letters near one end of a root.
#[derive(Clone, Copy)]
struct Seam<'a> {
    letters: &'a [u8],
    root: &'a str,
    is_at_start: bool,
    worth: f32,
}

/// The seams of one row, root by root.
pub struct Seams<'a>(Vec<Seam<'a>>);

/// The best seam of one row for each run of letters, at the start and at the end.
pub struct SeamIndex<'a>(HashMap<(&'a [u8], bool), Seam<'a>>);

impl<'a> Seams<'a> {
    pub fn of(entry: Entry<'a>) -> Self {
        let near = entry.roots().take_while(|root| root.tier < BY_TIER.len()).map(|root| (root.text, root.tier));
        let mut seams = Vec::new();
        for (root, tier) in [(entry.headword, 0)].into_iter().chain(near) {
            let runs = root.as_bytes().windows(RUN);
            let seam =
                |is_at_start, letters, by_loss| Seam { letters, root, is_at_start, worth: BY_TIER[tier] * by_loss };
            seams.extend(runs.clone().zip(BY_LOSS).map(|(letters, by_loss)| seam(true, letters, by_loss)));
            seams.extend(runs.rev().zip(BY_LOSS).map(|(letters, by_loss)| seam(false, letters, by_loss)));
        }
        Self(seams)
    }

    pub fn index(mut self) -> SeamIndex<'a> {
        self.0.sort_by(|one, other| one.worth.total_cmp(&other.worth));
        SeamIndex(self.0.into_iter().map(|seam| ((seam.letters, seam.is_at_start), seam)).collect())
    }

    /// The sum of each root's best meeting with `other`.
    pub fn affinity(&self, other: &SeamIndex) -> f32 {
        let meeting = |ours: &Seam| {
            let theirs = other.0.get(&(ours.letters, !ours.is_at_start))?;
            // `fire` and `firefly` make no pun.
            let are_related = ours.root.contains(theirs.root) || theirs.root.contains(ours.root);
            (!are_related).then_some(ours.worth * theirs.worth)
        };
        let by_root = self.0.chunk_by(|one, next| std::ptr::eq(one.root, next.root));
        by_root.map(|seams| seams.iter().filter_map(meeting).fold(0.0, f32::max)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexicon::Lexicon;

    #[test]
    fn roots_that_overlap_count_by_what_they_lose() {
        let mut lexicon = Lexicon::default();
        lexicon.add_rows("qa: tesla, blimp\nqb: slate, impala\nqc: simple", "").unwrap();
        let seams = |headword| Seams::of(lexicon.entry(headword).unwrap());
        assert_eq!(seams("qa").affinity(&seams("qb").index()), 2.0);
        assert_eq!(seams("qa").affinity(&seams("qc").index()), 0.8);
    }
}
