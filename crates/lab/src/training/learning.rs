//! Gradient descent from random weights to a network, by AdamW (Loshchilov and Hutter, 2019).

use std::time::Instant;

use plyworks::machine::{Cpu, in_parallel};
use plyworks::{FeatureSet, FloatNetwork, Network, Rng, Shape};

use super::corpus::{Corpus, Place, Position};
use super::gradient::{Loss, Pass, add_times, logistic};
use super::{Stage, Training};

const LEARNING_RATE: f32 = 0.003;
/// A weight that nothing holds up falls to 1/e in so many epochs at the full rate.
const DECAY_EPOCHS: f32 = 0.7;
/// How much of that each of [`FloatNetwork::layers`] gets.
const DECAYS: [f32; 5] = [1.0, 0.0, 0.1, 1.0, 0.1];
/// How much of the running mean of the gradient, and of its square, a step keeps.
const MOMENTUM: [f32; 2] = [0.9, 0.999];
/// The rate rises over this share of the training, and then falls to nothing.
const WARM_UP: f32 = 0.02;
const MAX_BATCH: usize = 4096;
/// Keeps the accumulators within what 16 bits hold.
const MAX_WEIGHT: f32 = 4.0;
const POSITIONS_PER_WEIGHT: usize = 40;
const MAX_CHOSEN_HIDDEN: usize = 128;
const POSITIONS_SURVEYED: usize = 50_000;

pub(super) struct Learned {
    pub(super) model: FloatNetwork,
    pub(super) positions: usize,
    /// The mean squared error in the last epoch, in the held-out games, and of the evaluator there.
    pub(super) errors: [f64; 3],
    /// The cross-entropy of the held-out moves, under the evaluator's priors and under the network's.
    pub(super) cross_entropy: Option<[f64; 2]>,
}

/// `None` if there are no positions to train on, or none to hold out.
pub(super) fn learn(
    plan: &Training,
    features: &FeatureSet,
    corpus: &Corpus,
    corrects: bool,
    deadline: Instant,
    progress: &dyn Fn(Stage),
) -> Option<Learned> {
    let [mut places, held_out] = corpus.places();
    if places.is_empty() || held_out.is_empty() {
        return None;
    }
    let mut rng = Rng::new(plan.seed);
    rng.shuffle(&mut places);
    let (facts, symmetries) = (features.facts, &features.symmetries[..]);
    let move_facts = features.move_facts;
    let mut shape = Shape { facts, move_facts, hidden: Network::MIN_HIDDEN, corrects };
    let means =
        frequencies(corpus, &places[..places.len().min(POSITIONS_SURVEYED)], symmetries, shape);
    shape.hidden = plan.hidden.unwrap_or_else(|| hidden_for(places.len(), &means));

    let batch = (places.len() / 256).clamp(32, MAX_BATCH);
    let steps = places.len().div_ceil(batch) as f32;
    let mut optimiser = AdamW::new(shape, means, 1.0 / (DECAY_EPOCHS * steps), &mut rng);
    let mut workers = Workers {
        corpus,
        symmetries,
        passes: (0..plan.threads).map(|_| Pass::new(shape)).collect(),
    };
    let (start, mut done, mut error) = (Instant::now(), 0.0, 0.0);
    let time = deadline.saturating_duration_since(start).as_secs_f32();
    // The rate must reach zero by the last epoch or by the deadline, whichever comes first.
    'epochs: for epoch in 0..plan.epochs {
        let mut loss = Loss::default();
        for (step, places) in places.chunks(batch).enumerate() {
            loss = loss.add(workers.run(&optimiser.model, places, Some(rng.bits())));
            error = loss.error / loss.positions;
            let by_steps = (epoch as f32 + (step + 1) as f32 / steps) / plan.epochs as f32;
            let by_time = start.elapsed().as_secs_f32() / time;
            done = by_steps.max(by_time).max(done);
            if done >= 1.0 {
                break 'epochs;
            }
            optimiser.step(&mut workers.passes, (done / WARM_UP).min(1.0 - done));
            progress(Stage::Learning { done, error });
        }
        rng.shuffle(&mut places);
    }

    let after = workers.run(&optimiser.model, &held_out, None);
    let before = workers.run(&FloatNetwork::zero(shape), &held_out, None);
    let of_evaluator = held_out
        .iter()
        .map(|&place| corpus.get(place))
        .map(|position| f64::from(logistic(position.evaluation) - position.target).powi(2));
    Some(Learned {
        model: optimiser.model,
        positions: places.len() + held_out.len(),
        errors: [error, after.error / after.positions, of_evaluator.sum::<f64>() / after.positions],
        cross_entropy: (after.choices > 0.0)
            .then(|| [before, after].map(|loss| loss.cross_entropy / loss.choices)),
    })
}

/// How often each fact is true of a side.
fn frequencies(
    corpus: &Corpus,
    places: &[Place],
    symmetries: &[Vec<usize>],
    shape: Shape,
) -> Vec<f32> {
    let (mut pass, mut counts) = (Pass::new(shape), vec![0_u32; shape.facts]);
    for (&place, symmetry) in places.iter().zip(symmetries.iter().cycle()) {
        pass.unpack(&corpus.get(place), symmetry);
        pass.facts.iter().flatten().for_each(|&fact| counts[fact] += 1);
    }
    counts.into_iter().map(|count| count as f32 / (2 * places.len()) as f32).collect()
}

/// The widest network that so many positions can pin down.
fn hidden_for(positions: usize, frequencies: &[f32]) -> usize {
    let facts = frequencies.iter().filter(|&&frequency| frequency > 0.0).count().max(1);
    let hidden = positions / (POSITIONS_PER_WEIGHT * 2 * facts);
    1 << hidden.clamp(Network::MIN_HIDDEN, MAX_CHOSEN_HIDDEN).ilog2()
}

/// The threads that share a batch.
struct Workers<'a> {
    corpus: &'a Corpus,
    symmetries: &'a [Vec<usize>],
    passes: Vec<Pass>,
}

impl Workers<'_> {
    /// With a seed, it turns each position by a random symmetry, and gathers the gradient.
    fn run(&mut self, model: &FloatNetwork, places: &[Place], seed: Option<u64>) -> Loss {
        let share = places.len().div_ceil(self.passes.len());
        let mut work: Vec<_> = self.passes.iter_mut().zip(places.chunks(share)).collect();
        in_parallel(&mut work, |thread, (pass, places)| {
            let mut rng = seed.map(|seed| Rng::stream(seed, thread as u64));
            Cpu::detect().run(
                #[inline(always)]
                || {
                    // Fetched ahead of their use, the positions wait for memory together.
                    let positions: Vec<_> =
                        places.iter().map(|&place| self.corpus.get(place)).collect();
                    let touch = |position: &Position| {
                        (
                            position.words.first().copied(),
                            position.words.last().copied(),
                            position.places.first().copied(),
                        )
                    };
                    for positions in positions.chunks(16) {
                        positions
                            .iter()
                            .for_each(|position| _ = std::hint::black_box(touch(position)));
                        for position in positions {
                            let symmetry =
                                rng.as_mut().map_or(0, |rng| rng.below(self.symmetries.len()));
                            pass.run(model, position, &self.symmetries[symmetry], seed.is_some());
                        }
                    }
                },
            );
        });
        self.passes
            .iter_mut()
            .map(|pass| std::mem::take(&mut pass.loss))
            .fold(Loss::default(), Loss::add)
    }
}

/// The weights on their way down. Each fact counts less its mean, so that those which are nearly
/// always true do not all push the same way as the bias.
struct AdamW {
    /// The same network for facts as they are.
    model: FloatNetwork,
    centred: FloatNetwork,
    means: Vec<f32>,
    moments: [FloatNetwork; 2],
    steps: i32,
    /// The share of each weight that a step at the full rate takes away.
    decay: f32,
}

impl AdamW {
    fn new(shape: Shape, means: Vec<f32>, decay: f32, rng: &mut Rng) -> Self {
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
    fn step(&mut self, passes: &mut [Pass], rate: f32) {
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
