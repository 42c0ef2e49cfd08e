//! Gradient descent to a network: its size, where it starts, and its epochs, batches and threads.

use std::time::Instant;

use plyworks::machine::in_parallel;
use plyworks::nnue::{AdamW, Loss, Pace, Pass, Quantised, logistic};
use plyworks::{FloatNetwork, Network, Rng, Shape};

use super::Stage;
use super::corpus::{self, Corpus, Run};
use super::course::Course;

/// The rate rises over this share of the training, and then falls to nothing.
const WARM_UP: f32 = 0.02;
/// A weight that nothing holds up falls to 1/e in so many epochs at the full rate.
const DECAY_EPOCHS: f32 = 0.7;
/// From random weights it does so within this share of the training, so that its first steps are forgotten.
const FRESH_DECAY: f32 = 0.18;
/// Without weight decay, more passes over a few new games would unlearn the old.
const FINE_TUNING_EPOCHS: u32 = 3;
/// A batch has at least so many runs of neighbouring positions.
const LEAST_RUNS: usize = 64;
const POSITIONS_PER_WEIGHT: usize = 40;
/// Beyond this width a network slows a search, so each doubling must have four times the positions.
const CHEAP_HIDDEN: usize = 128;
const SECOND: usize = 8;
const POSITIONS_FOR_SECOND: usize = 200_000;
const POSITIONS_PER_BUCKET: usize = 400_000;
const POSITIONS_SURVEYED: usize = 50_000;

pub(super) struct Learned {
    pub(super) model: FloatNetwork,
    /// Whether it started from the teacher.
    pub(super) has_inherited: bool,
    pub(super) positions: usize,
    pub(super) duplicates: u64,
    /// The mean squared error in the last epoch, in the held-out games, and of the evaluator there.
    pub(super) errors: [f64; 3],
    /// The cross-entropy of the held-out moves, under any priors that the network builds on, and under its own.
    pub(super) cross_entropy: Option<[f64; 2]>,
}

pub(super) struct Learning<'a> {
    pub(super) course: &'a Course<'a>,
    pub(super) corpus: &'a Corpus,
    pub(super) teacher: Option<&'a Quantised>,
    /// The positions that the teacher has learnt from.
    pub(super) experience: u64,
    pub(super) epochs: u32,
}

impl Learning<'_> {
    /// `None` if there are no positions to train on, or none to hold out.
    pub(super) fn run(&self, deadline: Instant) -> Option<Learned> {
        let (&Self { corpus, .. }, Course { plan, recipe, features, progress, .. }) =
            (self, self.course);
        let [runs, held_out] = corpus.runs(!recipe.has_evaluator);
        let positions = corpus::count(&runs);
        if positions == 0 || corpus::count(&held_out) == 0 {
            return None;
        }
        let batch = (positions / 256).clamp(32, recipe.most.batch);
        let run = (batch / LEAST_RUNS).clamp(1, recipe.most.run);
        let (mut runs, mut rng) = (corpus::split(&runs, run), Rng::new(plan.seed));
        rng.shuffle(&mut runs);
        let (means, counts) = self.survey(&runs[..runs.len().min(POSITIONS_SURVEYED / run)]);
        // If most of the teacher's games are gone, only its weights still know what they taught.
        let is_fine_tuning = plan.rate.is_some() || corpus.searched < self.experience / 2;
        let (shape, teacher) = self.shape(positions, &means, &counts, is_fine_tuning);

        let steps = runs.len().div_ceil(batch / run) as f32;
        // A run's errors go together, and Adam takes shorter steps against the noisier gradient.
        let noise = (run as f32).cbrt();
        let mut decay_epochs = noise * DECAY_EPOCHS;
        if teacher.is_none() {
            decay_epochs = decay_epochs.min(FRESH_DECAY * self.epochs as f32);
        }
        let (mut epochs, mut pace) =
            (self.epochs, Pace { rate: noise, decay_steps: noise * decay_epochs * steps });
        if is_fine_tuning && teacher.is_some() {
            let rate = (corpus.searched as f32 / self.experience as f32).clamp(0.01, 0.3);
            pace = Pace { rate: plan.rate.unwrap_or(rate), decay_steps: f32::INFINITY };
            epochs = epochs.min(FINE_TUNING_EPOCHS);
        }
        let mut optimiser =
            AdamW::new(shape, teacher.map(Quantised::to_floats).as_ref(), means, pace, &mut rng);
        let passes = (0..plan.threads).map(|_| Pass::new(shape, recipe.huber_delta)).collect();
        let mut workers = Workers { corpus, symmetries: &features.symmetries, run, passes };
        let (start, mut done, mut error) = (Instant::now(), 0.0, 0.0);
        let time = deadline.saturating_duration_since(start).as_secs_f32();
        // The rate must reach zero by the last epoch or by the deadline, whichever comes first.
        'epochs: for epoch in 0..epochs {
            let mut loss = Loss::default();
            for (step, runs) in runs.chunks(batch / run).enumerate() {
                loss = loss.plus(workers.run(&optimiser.model, runs, Some(rng.bits())));
                error = loss.error / loss.positions;
                let by_steps = (epoch as f32 + (step + 1) as f32 / steps) / epochs as f32;
                let by_time = start.elapsed().as_secs_f32() / time;
                done = by_steps.max(by_time).max(done);
                if done >= 1.0 || plan.stop.stop_raised() {
                    break 'epochs;
                }
                optimiser.step(&mut workers.passes, (done / WARM_UP).min(1.0 - done));
                progress(Stage::Learning { done, error });
            }
            rng.shuffle(&mut runs);
        }

        let after = workers.run(&optimiser.model, &held_out, None);
        let before = workers.run(&FloatNetwork::zero(shape), &held_out, None);
        let of_evaluator = corpus
            .examples(&held_out)
            .map(|position| f64::from(logistic(position.evaluation) - position.target).powi(2));
        Some(Learned {
            model: optimiser.model,
            has_inherited: teacher.is_some(),
            positions: positions + corpus::count(&held_out),
            duplicates: corpus.duplicates,
            errors: [
                error,
                after.error / after.positions,
                of_evaluator.sum::<f64>() / after.positions,
            ],
            cross_entropy: (after.choices > 0.0)
                .then(|| [before, after].map(|loss| loss.cross_entropy / loss.choices)),
        })
    }

    /// How often each fact is true of a side, and how many are true in each position, fewest first.
    fn survey(&self, runs: &[Run]) -> (Vec<f32>, Vec<usize>) {
        let features = &self.course.features;
        let (mut times, mut counts) = (vec![0_u32; features.facts], Vec::new());
        for (example, symmetry) in
            self.corpus.examples(runs).zip(features.symmetries.iter().cycle())
        {
            example.facts(symmetry).for_each(|fact| times[fact] += 1);
            counts.push(example.count());
        }
        counts.sort_unstable();
        (times.into_iter().map(|times| times as f32 / (2 * counts.len()) as f32).collect(), counts)
    }

    /// The largest network that so many positions can pin down, and the teacher if it is to start from that.
    fn shape(
        &self,
        positions: usize,
        means: &[f32],
        counts: &[usize],
        is_fine_tuning: bool,
    ) -> (Shape, Option<&Quantised>) {
        let Course { plan, recipe, features, .. } = self.course;
        let mut shape =
            Shape { planes: features.planes, ..Shape::new(features.facts, features.move_facts) };
        let teacher = self.teacher.filter(|it| (it.shape().planes > 0) == (shape.planes > 0));
        // Planes show much of what an evaluator works out, and both together would be slow.
        let like_teacher = teacher.map_or(shape.planes == 0, |teacher| teacher.shape().corrects);
        shape.corrects = recipe.has_evaluator && plan.corrects.unwrap_or(like_teacher);
        // With an evaluator and all its games at hand, a fresh start does as well and can choose its size.
        let teacher = teacher.filter(|_| is_fine_tuning || !recipe.has_evaluator);
        let old = teacher.map_or(shape, Quantised::shape);

        let facts = means.iter().filter(|&&mean| mean > 0.0).count().max(1);
        let views = if recipe.has_evaluator { 1 } else { features.symmetries.len().min(4) };
        let supported = positions * views / (POSITIONS_PER_WEIGHT * 2 * facts);
        let supported = supported.min((supported * CHEAP_HIDDEN).isqrt());
        let hidden = 1 << supported.clamp(Network::MIN_HIDDEN, recipe.most.hidden).ilog2();
        let spare = if recipe.has_evaluator && shape.planes == 0 { 0 } else { positions * views };
        shape.hidden = plan.hidden.unwrap_or(old.hidden.max(hidden));
        shape.second = plan.second.unwrap_or(old.second.max(if spare >= POSITIONS_FOR_SECOND {
            SECOND
        } else {
            0
        }));
        let buckets = 1 << (spare / POSITIONS_PER_BUCKET).clamp(1, Network::MAX_BUCKETS).ilog2();
        let buckets = plan.buckets.unwrap_or(old.buckets().max(buckets));
        let mut starts: Vec<_> =
            (1..buckets).map(|bucket| counts[counts.len() * bucket / buckets] as u16).collect();
        starts.dedup();
        starts.retain(|&start| usize::from(start) > counts[0]);
        shape.bucket_starts[..starts.len()].copy_from_slice(&starts);
        if teacher.is_some() && buckets == old.buckets() {
            shape.bucket_starts = old.bucket_starts;
        }
        let fits = old.hidden <= shape.hidden
            && old.second <= shape.second
            && old.corrects == shape.corrects;
        (shape, teacher.filter(|_| fits))
    }
}

/// The threads that share a batch.
struct Workers<'a> {
    corpus: &'a Corpus,
    symmetries: &'a [Vec<usize>],
    run: usize,
    passes: Vec<Pass>,
}

impl Workers<'_> {
    /// With a seed, it turns each run by a random symmetry, and gathers the gradient.
    fn run(&mut self, model: &FloatNetwork, runs: &[Run], seed: Option<u64>) -> Loss {
        let share = runs.len().div_ceil(self.passes.len());
        let mut work: Vec<_> = self.passes.iter_mut().zip(runs.chunks(share)).collect();
        in_parallel(&mut work, |thread, (pass, runs)| {
            // Fetched ahead of their use, the positions wait for memory together.
            let examples: Vec<_> = self.corpus.examples(runs).collect();
            let rng = seed.map(|seed| Rng::stream(seed, thread as u64));
            pass.run(model, (&examples, self.run), self.symmetries, rng);
        });
        let losses = self.passes.iter_mut().map(|pass| std::mem::take(&mut pass.loss));
        losses.fold(Loss::default(), Loss::plus)
    }
}
