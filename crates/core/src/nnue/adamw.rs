//! The optimiser: Adam with decoupled weight decay. See Loshchilov and Hutter, "Decoupled weight
//! decay regularization" (2019).

use std::vec::Vec;

use super::backpropagation::{Pass, add_times};
use crate::{Cpu, FloatNetwork, Rng, Shape};

const LEARNING_RATE: f32 = 0.003;
/// A weight that nothing holds up falls to 1/e in so many epochs at the full rate.
const DECAY_EPOCHS: f32 = 0.7;
/// How much of that each of [`FloatNetwork::layers`] gets.
const DECAYS: [f32; 5] = [1.0, 0.0, 0.1, 1.0, 0.1];
/// How much of the running mean of the gradient, and of its square, a step keeps.
const MOMENTUM: [f32; 2] = [0.9, 0.999];
/// Keeps the accumulators within what 16 bits hold.
const MAX_WEIGHT: f32 = 4.0;

/// The weights on their way down. Each fact counts less its mean, so that those which are nearly
/// always true do not all push the same way as the bias.
pub struct AdamW {
    /// The same network for facts as they are.
    pub model: FloatNetwork,
    centred: FloatNetwork,
    means: Vec<f32>,
    moments: [FloatNetwork; 2],
    steps: i32,
    /// The share of each weight that a step at the full rate takes away.
    decay: f32,
}

impl AdamW {
    /// Random weights, for facts that are true as often as `means` say, and epochs of so many steps.
    pub fn new(shape: Shape, means: Vec<f32>, steps: f32, rng: &mut Rng) -> Self {
        let decay = 1.0 / (DECAY_EPOCHS * steps);
        let mut centred = FloatNetwork::zero(shape);
        let variance: f32 = means.iter().map(|mean| mean * (1.0 - mean)).sum();
        let mut scatter = |weights: &mut [f32], most: f32| {
            weights.fill_with(|| most * (2.0 * rng.fraction() as f32 - 1.0));
        };
        scatter(&mut centred.rows, 0.2 / variance.max(1.0).sqrt());
        scatter(&mut centred.outputs, 0.5 / (shape.hidden as f32).sqrt());
        centred.biases.fill(0.3);
        let moments = [FloatNetwork::zero(shape), FloatNetwork::zero(shape)];
        let mut this = Self { model: centred.clone(), centred, means, moments, steps: 0, decay };
        this.uncentre();
        this
    }

    #[inline(always)]
    fn uncentre(&mut self) {
        for (plain, centred) in self.model.layers().into_iter().zip(self.centred.layers()) {
            plain.copy_from_slice(centred);
        }
        for (half, weights) in self.centred.rows.chunks(self.centred.shape.hidden).enumerate() {
            add_times(&mut self.model.biases, weights, -self.means[half / 2]);
        }
    }

    /// Moves against the passes' gradient at a share of the full rate, and clears that.
    pub fn step(&mut self, passes: &mut [Pass], rate: f32) {
        let Some((Pass { gradient, .. }, others)) = passes.split_first_mut() else { return };
        Cpu::detect().run(
            #[inline(always)]
            || {
                for other in others {
                    for (sums, parts) in gradient.layers().into_iter().zip(other.gradient.layers())
                    {
                        add_times(sums, parts, 1.0);
                        parts.fill(0.0);
                    }
                }
                for (half, slopes) in gradient.rows.chunks_mut(gradient.shape.hidden).enumerate() {
                    add_times(slopes, &gradient.biases, -self.means[half / 2]);
                }
                self.steps = self.steps.saturating_add(1);
                let [first, second] =
                    MOMENTUM.map(|kept| 1.0 - libm::powf(kept, self.steps as f32));
                let stride = rate * LEARNING_RATE * second.sqrt() / first;
                let [means, squares] = &mut self.moments;
                let layers = gradient.layers().into_iter().zip(self.centred.layers());
                for (((slopes, weights), (means, squares)), decays) in
                    layers.zip(means.layers().into_iter().zip(squares.layers())).zip(DECAYS)
                {
                    adam(
                        weights,
                        slopes,
                        [means, squares],
                        stride,
                        1.0 - rate * decays * self.decay,
                    );
                }
                self.uncentre();
            },
        );
    }
}

#[inline(always)]
fn adam(
    weights: &mut [f32],
    slopes: &mut [f32],
    [means, squares]: [&mut [f32]; 2],
    stride: f32,
    kept: f32,
) {
    // Keeps what dwindles from becoming subnormal, and so slow.
    const TINY: f32 = 1e-12;
    for ((weight, slope), (mean, square)) in
        weights.iter_mut().zip(slopes).zip(means.iter_mut().zip(squares))
    {
        let slope = std::mem::take(slope) + TINY;
        *mean += (1.0 - MOMENTUM[0]) * (slope - *mean);
        *square += (1.0 - MOMENTUM[1]) * (slope * slope - *square);
        *weight = (kept * *weight - stride * *mean / (square.sqrt() + 1e-5))
            .clamp(-MAX_WEIGHT, MAX_WEIGHT);
    }
}
