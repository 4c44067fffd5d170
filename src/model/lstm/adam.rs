//! Adam with decoupled weight decay (Kingma and Ba 2015; Loshchilov and Hutter 2019), with PyTorch's constants.

use super::math::{self, Floats};

const BETAS: (f32, f32) = (0.9, 0.999);
const EPSILON: f32 = 1e-8;
/// Keeps the moments of unused weights from decaying into subnormal numbers, which some processors crawl through.
const FLOOR: f32 = 1e-30;

/// The moments of one stretch of the weights.
pub struct Adam {
    mean: Floats,
    variance: Floats,
    steps: i32,
}

impl Adam {
    pub fn new(weights: usize) -> Self {
        Self { mean: math::zeros(weights), variance: math::zeros(weights), steps: 0 }
    }

    /// One step down the sum of `gradients` times `scale`.
    pub fn step(&mut self, weights: &mut [f32], gradients: [&[f32]; 2], scale: f32, rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        let stride = rate / (1.0 - BETAS.0.powi(self.steps));
        let unbias = (1.0 - BETAS.1.powi(self.steps)).sqrt().recip();
        let kept = 1.0 - rate * decay;
        let moments = self.mean.iter_mut().zip(self.variance.iter_mut());
        let items = weights.iter_mut().zip(moments).zip(gradients[0].iter().zip(gradients[1]));
        math::vectorized(
            #[inline(always)]
            move || {
                for ((weight, (mean, variance)), (one, other)) in items {
                    let gradient = (one + other) * scale;
                    *mean = BETAS.0 * *mean + (1.0 - BETAS.0) * gradient + FLOOR;
                    *variance = BETAS.1 * *variance + (1.0 - BETAS.1) * gradient * gradient + FLOOR;
                    *weight = kept * *weight - stride * *mean / (variance.sqrt() * unbias + EPSILON);
                }
            },
        );
    }
}
