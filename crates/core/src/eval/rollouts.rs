//! Rollouts (playouts): judging a position by playing it to the end.

use crate::machine::Cpu;
use crate::{Evaluator, Game, Outcome, Rng};

/// A rollout that lasts this long counts as a draw, so that games with cycles end too.
pub(crate) const MAX_ROLLOUT_PLIES: usize = 2_000;
/// Slow rules are measured by so many times fewer random games.
#[cfg(feature = "alloc")]
pub(crate) const SLOWNESS: usize = 16;
/// A rollout asks whether to stop after so many plies, which most short games never reach.
pub(crate) const PLIES_PER_STEP: usize = 64;

/// Plays the moves that `policy` chooses until the game ends, unless `stop` says so first.
#[inline(always)]
pub(crate) fn roll_out<G: Game>(
    mut game: G,
    stop: &mut impl FnMut() -> bool,
    mut policy: impl FnMut(&G) -> Option<G::Move>,
) -> Option<Outcome> {
    for ply in 1..=MAX_ROLLOUT_PLIES {
        if let Some(outcome) = game.outcome() {
            return Some(outcome);
        } else if ply % PLIES_PER_STEP == 0 && stop() {
            return None;
        }
        let Some(mv) = policy(&game) else { break };
        game.play(mv);
    }
    Some(Outcome::Draw)
}

/// The most that the standard error of the mean reward of so many games can be.
pub(crate) fn noise_of(games: f32) -> f32 {
    0.5 / libm::sqrtf(games.max(1.0))
}

/// An evaluator for any game: the mean result of some random games, from −1,000 to 1,000.
///
/// The games follow from the search's seed and the position, so a position has one value
/// however a search reaches it.
#[doc(alias = "playouts")]
#[derive(Clone, Copy, Debug)]
pub struct Rollouts {
    pub(super) count: u32,
    seed: u64,
}

impl Rollouts {
    /// Plays `count` games from each position. With none, every position is even.
    pub fn new(count: u32) -> Self {
        Self { count, seed: 0 }
    }
}

/// A mean reward as an evaluation.
#[inline]
pub(crate) fn thousandths(reward: f32) -> i32 {
    libm::roundf(reward * 2000.0 - 1000.0) as i32
}

/// The inverse of [`thousandths`].
pub(crate) fn reward_of(evaluation: i32) -> f32 {
    (evaluation + 1000) as f32 / 2000.0
}

impl<G: Game> Evaluator<G> for Rollouts {
    fn evaluate(&mut self, game: &G) -> i32 {
        self.evaluate_until(game, || false).unwrap_or(0)
    }

    #[inline(never)]
    fn evaluate_until(&mut self, game: &G, mut stop: impl FnMut() -> bool) -> Option<i32> {
        let mut rng = Rng::stream(self.seed, game.key());
        let total = Cpu::detect().run(
            #[inline(always)]
            || {
                let mut total = 0.0;
                for _ in 0..self.count {
                    if stop() {
                        return None;
                    }
                    let outcome = roll_out(
                        game.clone(),
                        &mut stop,
                        #[inline(always)]
                        |game| game.random_move(&mut rng),
                    )?;
                    total += outcome.reward(game.turn());
                }
                Some(total)
            },
        )?;
        Some(if self.count == 0 { 0 } else { thousandths(total / self.count as f32) })
    }

    fn expected_reward(&self, evaluation: i32) -> f32 {
        reward_of(evaluation)
    }

    fn noise(&self) -> f32 {
        if self.count == 0 { 0.0 } else { noise_of(self.count as f32) }
    }

    fn start(&mut self, _: &G, seed: u64) {
        self.seed = seed;
    }
}
