//! Fitting an evaluator's weights to games: logistic regression on their quiet positions.

use plyworks::{AnyGame, BadInput, Record, Registry, Rng, Score, Weights};

use crate::replay;

/// Every tenth game is held out, to tell whether the fit holds for games that it has not seen.
const HELD_OUT: u64 = 10;
const BATCH: usize = 4096;
const EPOCHS: usize = 24;
/// Few games get more epochs, so that there are this many steps.
const MIN_STEPS: usize = 1500;
/// How far the first steps move a weight. The last move it not at all.
const LEARNING_RATE: f32 = 1.5;
/// Each weight is held to its old value as if by so many positions, so that a rare one does not
/// stray: the first number if the targets are scores, the second if they are results, which are
/// noisier and shared by a whole game.
const INERTIA: [f32; 2] = [100.0, 4000.0];

/// Games gathered for a fit.
pub struct Fit {
    game: &'static str,
    start: Weights,
    /// An evaluation of this much makes the expected result e to 1.
    scale: f32,
    result_share: f32,
    games: u64,
    /// The positions to learn from, and those held out.
    examples: [Vec<Example>; 2],
}

struct Example {
    evaluation: f32,
    target: f32,
    features: Box<[Feature]>,
}

#[derive(Clone, Copy)]
struct Feature {
    place: u32,
    amount: f32,
}

/// What a fit came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fitted {
    /// The new weights.
    pub weights: Weights,
    /// The games that were used.
    pub games: u64,
    /// Their quiet positions.
    pub positions: usize,
    /// The mean squared error of the expected result, before and after, where it was fitted.
    pub error: [f32; 2],
    /// The same in the games that were held out.
    pub held_out_error: [f32; 2],
}

impl Fit {
    /// The most positions that a fit holds in memory.
    pub const MAX_POSITIONS: usize = 8_000_000;

    /// A fit that starts from `weights`. A position's target is its game's result by
    /// `result_share`, from 0 to 1, and by the rest the chances that its search gave.
    pub fn new(game: &dyn AnyGame, weights: Weights, result_share: f32) -> Self {
        let edge = game.chances(100).unwrap_or(0.6).clamp(0.501, 0.999);
        let scale = 100.0 / libm::logf(edge / (1.0 - edge));
        Self {
            game: game.info().name,
            start: weights,
            scale,
            result_share,
            games: 0,
            examples: [Vec::new(), Vec::new()],
        }
    }

    /// Adds a game, unless it was forfeited. If any of its moves has a score, those without one,
    /// such as random opening moves, are left out.
    pub fn add(&mut self, record: &Record, registry: &Registry) -> Result<(), BadInput> {
        let game = replay(record, registry)?;
        if game.info().name != self.game {
            return Err(BadInput::new(format!(
                "this is a game of {}, not of {}",
                game.info().name,
                self.game
            )));
        } else if record.reason.is_forfeit() {
            return Ok(());
        }
        let scored = record.moves.iter().any(|mv| mv.score.is_some());
        for sample in game.samples(&self.start) {
            let reward = record.result.reward(sample.turn);
            let opinion = match record.moves[sample.ply].score {
                Some(score) if Score::estimate(score).value() == score => {
                    self.chances(score as f32)
                }
                Some(score) => f32::from(score > 0),
                None if scored => continue,
                None => reward,
            };
            let known =
                sample.features.iter().filter(|(place, _)| *place < self.start.values().len());
            let features: Vec<_> =
                known.map(|&(place, amount)| Feature { place: place as u32, amount }).collect();
            self.examples[usize::from(self.games % HELD_OUT == HELD_OUT - 1)].push(Example {
                evaluation: sample.evaluation as f32,
                target: opinion + self.result_share * (reward - opinion),
                features: features.into(),
            });
        }
        self.games += 1;
        if self.positions() > Self::MAX_POSITIONS {
            return Err(BadInput::new(format!(
                "a fit holds at most {} positions; give it fewer games",
                Self::MAX_POSITIONS
            )));
        }
        Ok(())
    }

    fn positions(&self) -> usize {
        self.examples.iter().map(Vec::len).sum()
    }

    /// Finds the weights, by Adam on the squared error. `progress` is told the share that is done.
    pub fn run(mut self, mut progress: impl FnMut(f32)) -> Result<Fitted, BadInput> {
        if self.examples.iter().any(Vec::is_empty) {
            return Err(BadInput::new(format!(
                "a fit needs at least {HELD_OUT} finished games with quiet positions in them"
            )));
        }
        let (count, size) = (self.examples[0].len(), self.start.values().len());
        let batches = count.div_ceil(BATCH);
        let epochs = EPOCHS.max(MIN_STEPS / batches);
        let (mut changes, mut moments, mut rng) =
            (vec![0.0; size], vec![(0.0, 0.0); size], Rng::new(0));
        for epoch in 0..epochs {
            rng.shuffle(&mut self.examples[0]);
            for (batch, step) in self.examples[0].chunks(BATCH).zip(epoch * batches + 1..) {
                let rate = LEARNING_RATE * (1.0 - step as f32 / (epochs * batches) as f32);
                let gradient = self.gradient(batch, &changes);
                for ((change, (mean, square)), slope) in
                    changes.iter_mut().zip(&mut moments).zip(gradient)
                {
                    *mean += (slope - *mean) / (step as f32).min(10.0);
                    *square += (slope * slope - *square) / (step as f32).min(500.0);
                    *change -= rate * *mean / (square.sqrt() + 1e-12);
                }
            }
            progress((epoch + 1) as f32 / epochs as f32);
        }

        changes.iter_mut().for_each(|change| *change = change.round());
        let values =
            self.start.values().iter().zip(&changes).map(|(old, change)| old + *change as i32);
        let [error, held_out_error] = self.examples.each_ref().map(|examples| {
            [&vec![0.0; size], &changes].map(|changes| self.error(examples, changes))
        });
        Ok(Fitted {
            weights: self.start.clone().with_values(values),
            games: self.games,
            positions: self.positions(),
            error,
            held_out_error,
        })
    }

    fn chances(&self, evaluation: f32) -> f32 {
        1.0 / (1.0 + libm::expf(-evaluation / self.scale))
    }

    fn predict(&self, example: &Example, changes: &[f32]) -> f32 {
        let change: f32 = example
            .features
            .iter()
            .map(|feature| feature.amount * changes[feature.place as usize])
            .sum();
        self.chances(example.evaluation + change)
    }

    fn error(&self, examples: &[Example], changes: &[f32]) -> f32 {
        let squares = examples
            .iter()
            .map(|example| f64::from(self.predict(example, changes) - example.target).powi(2));
        (squares.sum::<f64>() / examples.len() as f64) as f32
    }

    /// The slope of a batch's error, up to a factor that Adam does not mind.
    fn gradient(&self, batch: &[Example], changes: &[f32]) -> Vec<f32> {
        // The steepest that the logistic curve gets is a quarter over the scale.
        let inertia =
            INERTIA[0] + (INERTIA[1] - INERTIA[0]) * self.result_share * self.result_share;
        let pull =
            inertia * batch.len() as f32 / self.examples[0].len() as f32 / (16.0 * self.scale);
        let mut gradient: Vec<_> = changes.iter().map(|change| pull * change).collect();
        for example in batch {
            let chances = self.predict(example, changes);
            let slope = (chances - example.target) * chances * (1.0 - chances);
            example
                .features
                .iter()
                .for_each(|feature| gradient[feature.place as usize] += slope * feature.amount);
        }
        gradient
    }
}
