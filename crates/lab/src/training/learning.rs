//! Gradient descent from random weights to a network: its epochs, batches and threads.

use std::time::Instant;

use plyworks::machine::in_parallel;
use plyworks::nnue::{AdamW, Loss, Pass, logistic};
use plyworks::{FeatureSet, FloatNetwork, Network, Rng, Shape};

use super::corpus::{Corpus, Place};
use super::{Stage, Training};

/// The rate rises over this share of the training, and then falls to nothing.
const WARM_UP: f32 = 0.02;
const MAX_BATCH: usize = 4096;
const POSITIONS_PER_WEIGHT: usize = 40;
const MAX_CHOSEN_HIDDEN: usize = 128;
const POSITIONS_SURVEYED: usize = 50_000;

pub(super) struct Learned {
    pub(super) model: FloatNetwork,
    pub(super) positions: usize,
    pub(super) duplicates: u64,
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
    let mut optimiser = AdamW::new(shape, means, steps, &mut rng);
    let passes = (0..plan.threads).map(|_| Pass::new(shape)).collect();
    let mut workers = Workers { corpus, symmetries, passes };
    let (start, mut done, mut error) = (Instant::now(), 0.0, 0.0);
    let time = deadline.saturating_duration_since(start).as_secs_f32();
    // The rate must reach zero by the last epoch or by the deadline, whichever comes first.
    'epochs: for epoch in 0..plan.epochs {
        let mut loss = Loss::default();
        for (step, places) in places.chunks(batch).enumerate() {
            loss = loss.plus(workers.run(&optimiser.model, places, Some(rng.bits())));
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
    let positions = held_out.iter().map(|&place| corpus.get(place));
    let of_evaluator = positions
        .map(|position| f64::from(logistic(position.evaluation) - position.target).powi(2));
    Some(Learned {
        model: optimiser.model,
        positions: places.len() + held_out.len(),
        duplicates: corpus.duplicates,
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
        pass.facts(&corpus.get(place), symmetry).for_each(|fact| counts[fact] += 1);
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
            // Fetched ahead of their use, the positions wait for memory together.
            let examples: Vec<_> = places.iter().map(|&place| self.corpus.get(place)).collect();
            let rng = seed.map(|seed| Rng::stream(seed, thread as u64));
            pass.run(model, &examples, self.symmetries, rng);
        });
        let losses = self.passes.iter_mut().map(|pass| std::mem::take(&mut pass.loss));
        losses.fold(Loss::default(), Loss::plus)
    }
}
