//! Judging a position by playing it out.

use crate::machine::Cpu;
use crate::{Evaluator, Game, Outcome, Rng};

/// A rollout that lasts this long counts as a draw, so that games with cycles end too.
const MAX_ROLLOUT_PLIES: usize = 2_000;

/// Plays the moves that `policy` chooses until the game ends.
#[inline(always)]
pub(crate) fn roll_out<G: Game>(
    mut game: G,
    mut policy: impl FnMut(&G) -> Option<G::Move>,
) -> Outcome {
    for _ in 0..MAX_ROLLOUT_PLIES {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let Some(mv) = policy(&game) else { break };
        game.play(mv);
    }
    Outcome::Draw
}

/// An evaluator for any game: the mean result of some random games, from −1,000 to 1,000.
///
/// The games follow from the search's seed and the position, so a position has one value
/// however a search reaches it.
#[derive(Clone, Copy, Debug)]
pub struct Rollouts {
    count: u32,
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
    #[inline(never)]
    fn evaluate(&mut self, game: &G) -> i32 {
        let mut rng = Rng::stream(self.seed, game.key());
        let mut total = 0.0;
        for _ in 0..self.count {
            let outcome = Cpu::detect().run(
                #[inline(always)]
                || {
                    roll_out(
                        game.clone(),
                        #[inline(always)]
                        |game| game.random_move(&mut rng),
                    )
                },
            );
            total += outcome.reward(game.turn());
        }
        if self.count == 0 { 0 } else { thousandths(total / self.count as f32) }
    }

    fn expected_reward(&self, evaluation: i32) -> f32 {
        reward_of(evaluation)
    }

    fn start(&mut self, _: &G, seed: u64) {
        self.seed = seed;
    }
}
