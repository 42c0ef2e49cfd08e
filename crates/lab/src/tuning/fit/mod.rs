//! Fitting an evaluator's weights to games: logistic regression on their quiet positions (Texel
//! tuning), and on the moves that were chosen there. See Buro, "Statistical feature combination for the
//! evaluation of game positions" (1995).

mod descent;
mod policy;

use std::path::Path;

use plyworks::nnue::logistic;
use plyworks::{AnyGame, BadInput, Record, Registry, Side, Weights};

use self::descent::{Features, descend};
use self::policy::Choice;
use crate::training;
use crate::training::shard::{self, NO_SCORE, Played};
use crate::training::sources::{self, Found};

/// Every tenth game is held out, to tell whether the fit holds for games that it has not seen.
const HELD_OUT: u64 = 10;
/// Each weight is held to its old value as if by so many positions, so that a rare one does not
/// stray: the first number if the targets are scores, the second if they are results, which are
/// noisier and shared by a whole game.
const INERTIA: [f32; 2] = [100.0, 4000.0];

/// Games gathered for a fit.
pub struct Fit {
    game: Box<dyn AnyGame>,
    start: Weights,
    /// An evaluation of this much makes the expected result e to 1.
    scale: f32,
    result_share: f32,
    games: u64,
    /// The positions to learn from, and those held out.
    examples: [Vec<Example>; 2],
    choices: [Vec<Choice>; 2],
}

struct Example {
    evaluation: f32,
    target: f32,
    features: Features,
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
    /// If moves have weights: in those games, the cross-entropy of the move that was played among
    /// a dozen that the old priors drew, in nats, before and after.
    #[doc(alias = "cross-entropy")]
    pub held_out_surprise: Option<[f32; 2]>,
}

impl Fit {
    /// The most positions that a fit holds in memory.
    pub const MAX_POSITIONS: usize = 8_000_000;
    /// Moves are learned from no more positions than this, since each takes kilobytes.
    const MAX_CHOICES: usize = 500_000;

    /// A fit that starts from `weights`. A position's target is its game's result by
    /// `result_share`, from 0 to 1, and by the rest the chances that its search gave.
    pub fn new(game: &dyn AnyGame, weights: Weights, result_share: f32) -> Self {
        let edge = game.fittable().ok().and_then(|game| game.expected_reward(100));
        let edge = edge.unwrap_or(0.6).clamp(0.501, 0.999);
        let scale = 100.0 / libm::logf(edge / (1.0 - edge));
        let game = game.boxed_clone();
        let (examples, choices) = Default::default();
        Self { game, start: weights, scale, result_share, games: 0, examples, choices }
    }

    /// Adds a game, unless it was forfeited. If any of its moves has a score, those without one,
    /// such as random opening moves, are left out.
    pub fn add(&mut self, record: &Record, registry: &Registry) -> Result<(), BadInput> {
        let game = record.replay(registry)?;
        let name = game.info().name;
        if name != self.game.info().name {
            let ours = self.game.info().name;
            return Err(BadInput::new(format!("this is a game of {name}, not of {ours}")));
        } else if record.result.len() != 2 {
            return Err(BadInput::new("this game does not have two players"));
        } else if record.reason.is_forfeit() {
            return Ok(());
        }
        self.learn(&*game, &Played::of_record(record, &*game))
    }

    /// Adds the games of a [training](crate::Training)'s shard, or of a folder of them, until the fit is full.
    pub fn add_shards(&mut self, path: &Path, registry: &Registry) -> Result<(), BadInput> {
        let own = self.game.clone();
        for shard in training::shards(path)? {
            for found in sources::read(&shard, &*own, registry)? {
                if self.positions() >= Self::MAX_POSITIONS {
                    return Ok(());
                }
                let Found { mut rules, played, place } = found?;
                let learnt = played.replay(&mut *rules).and_then(|()| self.learn(&*rules, &played));
                learnt.map_err(|error| error.within(place))?;
            }
        }
        Ok(())
    }

    /// `game` is `played` to its end.
    fn learn(&mut self, game: &dyn AnyGame, played: &Played) -> Result<(), BadInput> {
        if self.positions() >= Self::MAX_POSITIONS {
            let most = Self::MAX_POSITIONS;
            let cause = format!("a fit holds at most {most} positions; give it fewer games");
            return Err(BadInput::new(cause));
        }
        let is_scored = played.scores.iter().any(|&score| score != NO_SCORE);
        let first_scored = played.moves.len() - played.scores.len();
        for sample in game.fittable()?.samples(&self.start) {
            let score = sample.ply.checked_sub(first_scored).map(|at| played.scores[at]);
            let sign = if sample.turn == Side::First { 1.0 } else { -1.0 };
            let reward = played.rewards.get(sample.turn.index()).copied();
            let expected = match (score.filter(|&score| score != NO_SCORE), reward) {
                _ if played.explorations.contains(&(sample.ply as u32)) => continue,
                (Some(score), _) => logistic(sign * shard::log_odds(score)),
                (None, Some(reward)) if !is_scored => reward,
                _ => continue,
            };
            let reward = reward.unwrap_or(expected);
            let (part, size) =
                (usize::from(self.games % HELD_OUT == HELD_OUT - 1), self.start.values().len());
            self.examples[part].push(Example {
                evaluation: sample.evaluation as f32,
                target: expected + self.result_share * (reward - expected),
                features: Features::new(&sample.features, size),
            });
            if !sample.moves.is_empty() && self.choices[0].len() < Self::MAX_CHOICES {
                self.choices[part].push(Choice::new(&sample.moves, size));
            }
        }
        self.games += 1;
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
        let (size, mut examples) =
            (self.start.values().len(), std::mem::take(&mut self.examples[0]));
        // The steepest that the logistic curve gets is a quarter over the scale.
        let inertia =
            INERTIA[0] + (INERTIA[1] - INERTIA[0]) * self.result_share * self.result_share;
        let slope = |example: &Example, changes: &[f32], gradient: &mut [f32]| {
            let chances = self.predict(example, changes);
            let miss = chances - example.target;
            example.features.add_to(gradient, miss * chances * (1.0 - chances));
        };
        let mut changes =
            descend(&mut examples, size, inertia / (16.0 * self.scale), slope, &mut progress);
        self.examples[0] = examples;
        let mut held_out_surprise = None;
        if self.choices.iter().all(|choices| !choices.is_empty()) {
            let for_moves = policy::fit(&mut self.choices[0], size, progress);
            let surprise = |changes: &Vec<f32>| policy::cross_entropy(&self.choices[1], changes);
            held_out_surprise = Some([&vec![0.0; size], &for_moves].map(surprise));
            changes.iter_mut().zip(for_moves).for_each(|(change, for_moves)| *change += for_moves);
        }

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
            held_out_surprise,
        })
    }

    fn chances(&self, evaluation: f32) -> f32 {
        logistic(evaluation / self.scale)
    }

    fn predict(&self, example: &Example, changes: &[f32]) -> f32 {
        self.chances(example.evaluation + example.features.times(changes))
    }

    fn error(&self, examples: &[Example], changes: &[f32]) -> f32 {
        let misses = examples.iter().map(|example| self.predict(example, changes) - example.target);
        let squares = misses.map(|miss| f64::from(miss).powi(2));
        (squares.sum::<f64>() / examples.len() as f64) as f32
    }
}
