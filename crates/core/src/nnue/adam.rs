//! Adam, the optimiser of both networks and evaluators' weights. See Kingma and Ba, "Adam: a method
//! for stochastic optimization" (2015).

use std::vec;
use std::vec::Vec;

/// How much of the running mean of the gradient, and of its square, a step keeps.
const MOMENTUM: [f32; 2] = [0.9, 0.999];
/// Keeps what dwindles from becoming subnormal, and so slow.
const TINY: f32 = 1e-12;

/// What Adam remembers of some weights' gradient.
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
    max_weight: f32,
}

impl Adam {
    /// For so many weights, which it keeps within ±`max_weight`.
    pub fn new(size: usize, max_weight: f32) -> Self {
        Self { means: vec![0.0; size], squares: vec![0.0; size], steps: 0, max_weight }
    }

    /// Takes the share `decay` off each weight, moves it by about `rate` against its slope, and clears that.
    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], slopes: &mut [f32], rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        let [first, second] = MOMENTUM.map(|kept| 1.0 - libm::powf(kept, self.steps as f32));
        let (stride, most) = (rate * second.sqrt() / first, self.max_weight);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(moments) {
            let slope = std::mem::take(slope) + TINY;
            *mean += (1.0 - MOMENTUM[0]) * (slope - *mean);
            *square += (1.0 - MOMENTUM[1]) * (slope * slope - *square);
            let moved = (1.0 - decay) * *weight - stride * *mean / (square.sqrt() + 1e-5);
            *weight = moved.max(-most).min(most);
        }
    }
}
