//! Dropout, applied while states are copied from one buffer to another.

use rand::Rng;

use crate::random::Random;

/// The shares of the units that are dropped.
#[derive(Clone, Copy)]
pub struct Dropout {
    /// On the way to the output.
    pub output: f64,
    /// On the way to the next step.
    pub recurrent: f64,
}

/// A random byte a unit, which is dropped if the byte is below a threshold.
pub struct Mask {
    threshold: u8,
    bytes: Vec<u8>,
}

impl Mask {
    /// A mask that drops `share` of the units.
    pub fn new(share: f64) -> Self {
        Self { threshold: (share * 256.0).round() as u8, bytes: Vec::new() }
    }

    /// Chooses afresh which of `count` units are dropped.
    pub fn redraw(&mut self, count: usize, random: &mut Random) {
        self.bytes.resize(count.max(self.bytes.len()), 0);
        if self.threshold > 0 {
            random.fill_bytes(&mut self.bytes[..count]);
        }
    }

    /// The factor of each unit from `start` on: zero, or enough to make up for those dropped.
    #[inline(always)]
    fn factors(&self, start: usize) -> impl Iterator<Item = f32> {
        let threshold = self.threshold;
        let scale = 256.0 / (256.0 - f32::from(threshold));
        self.bytes[start..].iter().map(move |&byte| if byte >= threshold { scale } else { 0.0 })
    }

    /// Copies the given `rows` of `states` to `out`, with dropout. `first` is the row of the mask that `out` starts at.
    #[inline(always)]
    pub fn gather(
        &self,
        first: usize,
        rows: impl Iterator<Item = usize>,
        states: &[f32],
        out: &mut [f32],
        size: usize,
    ) {
        for (index, (row, out)) in rows.zip(out.chunks_exact_mut(size)).enumerate() {
            let factors = self.factors((first + index) * size);
            let units = out.iter_mut().zip(&states[row * size..]).zip(factors);
            units.for_each(|((out, state), factor)| *out = state * factor);
        }
    }

    /// The reverse of [`Self::gather`], for gradients.
    #[inline(always)]
    pub fn scatter(
        &self,
        first: usize,
        rows: impl Iterator<Item = usize>,
        gradients: &[f32],
        sums: &mut [f32],
        size: usize,
    ) {
        for (index, (row, gradient)) in rows.zip(gradients.chunks_exact(size)).enumerate() {
            let factors = self.factors((first + index) * size);
            let units = sums[row * size..].iter_mut().zip(gradient).zip(factors);
            units.for_each(|((sum, gradient), factor)| *sum += gradient * factor);
        }
    }
}
