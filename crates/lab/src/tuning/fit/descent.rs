//! Gradient descent on changes to weights.

use plyworks::Rng;
use plyworks::nnue::Adam;

const BATCH: usize = 4096;
const EPOCHS: usize = 24;
/// Few examples get more epochs, so that there are this many steps.
const MIN_STEPS: usize = 1500;
/// How far the first steps move a weight. The last move it not at all.
const LEARNING_RATE: f32 = 1.5;

/// The place of each weight that counts, and by how much.
pub(super) struct Features(Box<[(u32, f32)]>);

impl Features {
    /// Those of `features` that lie among `size` weights.
    pub(super) fn new(features: &[(usize, f32)], size: usize) -> Self {
        let known = features.iter().filter(|(place, _)| *place < size);
        Self(known.map(|&(place, amount)| (place as u32, amount)).collect())
    }

    pub(super) fn times(&self, weights: &[f32]) -> f32 {
        self.0.iter().map(|&(place, amount)| amount * weights[place as usize]).sum()
    }

    pub(super) fn add_to(&self, gradient: &mut [f32], slope: f32) {
        self.0.iter().for_each(|&(place, amount)| gradient[place as usize] += slope * amount);
    }
}

/// The whole changes to `size` weights that minimise the examples' loss, plus `pull` times half of
/// each change's square. `add_slope` adds an example's slope, at some changes, to a gradient.
pub(super) fn descend<T>(
    examples: &mut [T],
    size: usize,
    pull: f32,
    add_slope: impl Fn(&T, &[f32], &mut [f32]),
    mut progress: impl FnMut(f32),
) -> Vec<f32> {
    let batches = examples.len().div_ceil(BATCH);
    let epochs = EPOCHS.max(MIN_STEPS / batches);
    let (mut changes, mut adam, mut rng) =
        (vec![0.0; size], Adam::new(size, f32::INFINITY), Rng::new(0));
    for epoch in 0..epochs {
        rng.shuffle(examples);
        for (batch, step) in examples.chunks(BATCH).zip(epoch * batches + 1..) {
            let rate = LEARNING_RATE * (1.0 - step as f32 / (epochs * batches) as f32);
            let pull = pull * batch.len() as f32 / examples.len() as f32;
            let mut gradient: Vec<_> = changes.iter().map(|change| pull * change).collect();
            batch.iter().for_each(|example| add_slope(example, &changes, &mut gradient));
            adam.step(&mut changes, &mut gradient, rate, 0.0);
        }
        progress((epoch + 1) as f32 / epochs as f32);
    }
    changes.into_iter().map(f32::round).collect()
}
