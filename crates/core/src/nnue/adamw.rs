//! A network's optimiser: Adam with decoupled weight decay. See Loshchilov and Hutter, "Decoupled weight
//! decay regularization" (2019).

use std::vec::Vec;

use super::Adam;
use super::backpropagation::Pass;
use super::vectors::add_times;
use crate::{Cpu, FloatNetwork, Rng, Shape};

const LEARNING_RATE: f32 = 0.003;
/// How much of the weight decay each of [`FloatNetwork::layers`] gets.
const DECAYS: [f32; 10] = [1.0, 0.0, 0.1, 0.1, 0.02, 1.0, 0.1, 0.02, 0.02, 0.02];
/// Each layer's multiple of the rate, beside a convolution. The facts' rows would learn by heart what it
/// can learn as a rule, while the small layers after it see every position and can go faster.
const RATES_WITH_PLANES: [f32; 10] = [0.1, 4.0, 4.0, 4.0, 4.0, 4.0, 4.0, 1.0, 4.0, 4.0];
/// Keeps the accumulators within what 16 bits hold.
const MAX_WEIGHT: f32 = 4.0;

/// How fast an optimiser changes a network.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The share of the usual learning rate.
    pub rate: f32,
    /// A weight that nothing holds up falls to 1/e in so many steps at the usual rate.
    pub decay_steps: f32,
}

/// The weights on their way down. Each fact counts less its mean, so that those which are nearly
/// always true do not all push the same way as the bias.
pub struct AdamW {
    /// The same network for facts as they are.
    pub model: FloatNetwork,
    centred: FloatNetwork,
    means: Vec<f32>,
    adams: [Adam; 10],
    pace: Pace,
}

impl AdamW {
    /// Starts from a network that is no larger, or else from random weights. Each fact is true as
    /// often as `means` say.
    pub fn new(
        shape: Shape,
        start: Option<&FloatNetwork>,
        means: Vec<f32>,
        pace: Pace,
        rng: &mut Rng,
    ) -> Self {
        let mut centred = FloatNetwork::zero(shape);
        let variance: f32 = means.iter().map(|mean| mean * (1.0 - mean)).sum();
        let mut scatter = |weights: &mut [f32], most: f32| {
            weights.fill_with(|| most * (2.0 * rng.fraction() as f32 - 1.0));
        };
        scatter(&mut centred.rows, 0.2 / variance.max(1.0).sqrt());
        scatter(&mut centred.outputs, 0.5 / (shape.hidden as f32).sqrt());
        scatter(&mut centred.mixes, 0.5);
        scatter(&mut centred.kernels, 0.1);
        scatter(&mut centred.projection, 0.03);
        centred.repeat_classes(1);
        centred.biases.fill(0.3);
        if let Some(start) = start {
            centred.inherit(start);
            for (half, weights) in start.rows.chunks(start.shape.hidden).enumerate() {
                add_times(&mut centred.biases, weights, means[half / 2]);
            }
        }
        let adams = centred.layers().map(|layer| Adam::new(layer.len(), MAX_WEIGHT));
        let mut this = Self { model: centred.clone(), centred, means, adams, pace };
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
        let rate = rate * self.pace.rate;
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
                let multiples =
                    if gradient.shape.planes > 0 { RATES_WITH_PLANES } else { [1.0; _] };
                let layers = self.centred.layers().into_iter().zip(gradient.layers());
                for (layer, (weights, slopes)) in layers.enumerate() {
                    let (adam, multiple) = (&mut self.adams[layer], multiples[layer]);
                    let decay = rate * multiple.min(1.0) * DECAYS[layer] / self.pace.decay_steps;
                    adam.step(weights, slopes, rate * multiple * LEARNING_RATE, decay);
                }
                self.uncentre();
            },
        );
    }
}
