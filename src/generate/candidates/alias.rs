//! Alias tables (Vose 1991): a row of equally likely slots, each split between at most two choices.

use std::hint::select_unpredictable;

/// A threshold and the numbers of two outcomes, in eight bytes. A walk is as quick as its table is small, since that
/// decides how much of it the processor's cache holds.
#[derive(Clone, Copy)]
pub struct Slot(u64);

const OUTCOME_BITS: u32 = 20;
const THRESHOLD_BITS: u32 = u64::BITS - 2 * OUTCOME_BITS;
/// Outcomes are numbered below this.
pub const MOST_OUTCOMES: usize = 1 << OUTCOME_BITS;

impl Slot {
    /// Side 0 has `share` of it. Both sides have outcome 0 at first.
    fn new(share: f64) -> Self {
        let threshold = (share * f64::from(1 << THRESHOLD_BITS)) as u64;
        Self(threshold << (2 * OUTCOME_BITS))
    }

    /// The side, 0 or 1, that random `bits` fall on.
    #[inline(always)]
    pub fn side(self, bits: u32) -> usize {
        usize::from(u64::from(bits >> (u32::BITS - THRESHOLD_BITS)) >= self.0 >> (2 * OUTCOME_BITS))
    }

    /// The outcome on that side.
    #[inline(always)]
    pub fn outcome(self, bits: u32) -> usize {
        select_unpredictable(self.side(bits) == 1, self.0 >> OUTCOME_BITS, self.0) as usize % MOST_OUTCOMES
    }

    /// For a side that has outcome 0, or this one already.
    pub fn set_outcome(&mut self, side: usize, outcome: usize) {
        self.0 |= (outcome as u64) << (side as u32 * OUTCOME_BITS);
    }
}

/// Calls `add` with each slot of the row for weighted `choices`, and with the choices on its two sides.
pub fn row<T: Copy>(mut choices: Vec<(T, f64)>, mut add: impl FnMut(Slot, [T; 2])) {
    let mean = choices.iter().map(|(_, weight)| weight).sum::<f64>() / choices.len() as f64;
    choices.iter_mut().for_each(|(_, weight)| *weight /= mean);
    let (mut light, mut heavy): (Vec<_>, Vec<_>) = choices.into_iter().partition(|&(_, weight)| weight < 1.0);

    // Each light choice gets a slot, and a heavy one fills it up.
    while let Some((choice, weight)) = light.pop() {
        let filler = heavy.pop();
        add(Slot::new(weight), [choice, filler.map_or(choice, |(other, _)| other)]);
        if let Some((other, whole)) = filler {
            let left = whole - (1.0 - weight);
            if left < 1.0 { light.push((other, left)) } else { heavy.push((other, left)) }
        }
    }
    for (choice, _) in heavy {
        add(Slot::new(0.0), [choice; 2]);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_slots_add_up_to_the_weights() {
        const STEPS: u32 = 1 << 12;
        let mut hits = [0; 3];
        super::row(vec![(0, 1.0), (1, 2.0), (2, 5.0)], |slot, sides| {
            (0..STEPS).for_each(|step| hits[sides[slot.side(step << 20)]] += 1);
        });
        assert_eq!(hits, [1, 2, 5].map(|eighths| 3 * STEPS * eighths / 8));
    }
}
