//! Adam with decoupled weight decay (Kingma and Ba 2015; Loshchilov and Hutter 2019), with PyTorch's constants.

use super::math::{self, Floats};

/// How much of the running mean of the gradient, and of its square, each step keeps.
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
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
        // Both moments start at zero, and these two make up for that.
        let stride = rate / (1.0 - BETA1.powi(self.steps));
        let unbias = (1.0 - BETA2.powi(self.steps)).sqrt().recip();
        let kept = 1.0 - rate * decay;
        let [first, second] = gradients;
        let moments = self.mean.iter_mut().zip(self.variance.iter_mut());
        let items = weights.iter_mut().zip(moments).zip(first.iter().zip(second));
        math::vectorized(
            #[inline(always)]
            move || {
                for ((weight, (mean, variance)), (one, other)) in items {
                    let gradient = (one + other) * scale;
                    *mean = BETA1 * *mean + (1.0 - BETA1) * gradient + FLOOR;
                    *variance = BETA2 * *variance + (1.0 - BETA2) * gradient * gradient + FLOOR;
                    *weight = kept * *weight - stride * *mean / (variance.sqrt() * unbias + EPSILON);
                }
            },
        );
    }
}
