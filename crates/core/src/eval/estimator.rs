//! Judging a position under any [`Rules`].

use super::rollouts::{MAX_ROLLOUT_PLIES, PLIES_PER_STEP, noise_of};
use crate::{Blind, Rewards, Rng, Rollouts, Rules, Seat, Turn};

/// Says what each seat can expect from an unfinished position. [`Rollouts`] does so for any game,
/// and so does a closure `|game: &R, seat: Seat| -> f32` that gives a reward from 0 to 1.
///
/// Where something is hidden, it is asked of positions that have been dealt afresh.
pub trait Estimator<R: Rules> {
    /// The rewards to expect. Any randomness must come from `rng`. One that takes long asks `stop`,
    /// which is cheap, as it goes, and gives `None` once that says so.
    fn estimate(&mut self, game: &R, rng: &mut Rng, stop: impl FnMut() -> bool) -> Option<Rewards>;

    /// The same where only the rewards of the seats that are `wanted` are used, so the others may be anything.
    #[inline(always)]
    fn estimate_some(
        &mut self,
        game: &R,
        _wanted: &dyn Fn(Seat) -> bool,
        rng: &mut Rng,
        stop: impl FnMut() -> bool,
    ) -> Option<Rewards> {
        self.estimate(game, rng, stop)
    }

    /// If estimates rest on chance: the most that their standard error can be.
    fn error(&self) -> f32 {
        0.0
    }

    /// Whether it knows what dice are worth before they fall, so that `expectimax` need not roll
    /// them at its horizon.
    fn judges_before_chance(&self) -> bool {
        false
    }
}

/// What one seat has earned, or can expect.
#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn reward_for<R: Rules>(
    estimator: &mut impl Estimator<R>,
    game: &R,
    seat: Seat,
    rng: &mut Rng,
    stop: impl FnMut() -> bool,
) -> Option<f32> {
    match game.turn() {
        Turn::Over => Some(game.reward(seat)),
        _ => Some(estimator.estimate_some(game, &|it| it == seat, rng, stop)?[seat]),
    }
}

impl<R: Rules, F: FnMut(&R, Seat) -> f32> Estimator<R> for F {
    #[inline]
    fn estimate(&mut self, game: &R, _: &mut Rng, _: impl FnMut() -> bool) -> Option<Rewards> {
        Some(Rewards::new(game.seats(), |seat| self(game, seat)))
    }
}

impl<R: Rules> Estimator<R> for Blind {
    fn estimate(&mut self, game: &R, _: &mut Rng, _: impl FnMut() -> bool) -> Option<Rewards> {
        Some(Rewards::even(game.seats()))
    }
}

impl<R: Rules> Estimator<R> for Rollouts {
    fn estimate(
        &mut self,
        game: &R,
        rng: &mut Rng,
        mut stop: impl FnMut() -> bool,
    ) -> Option<Rewards> {
        let mut total = None;
        for _ in 0..self.count {
            if stop() {
                return None;
            }
            let rewards = play_out(game.clone(), rng, &mut stop)?;
            total = Some(total.map_or(rewards, |total| total + rewards));
        }
        Some(total.map_or(Rewards::even(game.seats()), |total| total * (1.0 / self.count as f32)))
    }

    fn error(&self) -> f32 {
        if self.count == 0 { 0.0 } else { noise_of(self.count as f32) }
    }
}

/// Plays at random until the game ends, unless `stop` says so first.
#[inline(always)]
pub(crate) fn play_out<R: Rules>(
    mut game: R,
    rng: &mut Rng,
    stop: &mut impl FnMut() -> bool,
) -> Option<Rewards> {
    'game: for _ in 0..MAX_ROLLOUT_PLIES / PLIES_PER_STEP {
        for _ in 0..PLIES_PER_STEP {
            if game.turn() == Turn::Over {
                return Some(game.rewards());
            }
            let Some(mv) = game.random_move(rng) else { break 'game };
            game.play(mv);
        }
        if stop() {
            return None;
        }
    }
    Some(Rewards::even(game.seats()))
}
