//! What the tree search needs of a game, under either trait of rules.
//!
//! A [`Game`] answers with constants wherever it can, so it pays nothing for what it lacks.

use core::ops::{Add, Mul};

use crate::base::hash::fingerprint;
use crate::eval::by_points::lead;
use crate::eval::estimator::play_out;
use crate::eval::rollouts::{MAX_ROLLOUT_PLIES, PLIES_PER_STEP, roll_out};
use crate::rules::game::side_and_move_index;
use crate::rules::general::team_count;
use crate::{Forced, Game, InfoSet, Outcome, Position, Rewards, Rng, Rules};
use crate::{Seat, Side, Turn};

/// A position in a simulation: any [`Game`], or an [`InfoSet`]. No other crate can name this trait.
pub trait Simulated: Position {
    /// Every seat's reward.
    type Payoff: Copy + Send + Add<Output = Self::Payoff> + Mul<f32, Output = Self::Payoff>;
    const HIDDEN: bool = false;
    const SLOW: bool;
    /// The number of values of [`own_id`](Self::own_id), if the game numbers its moves.
    const MOVE_IDS: usize = 0;

    /// The position in which a simulation starts, with all that is hidden dealt afresh.
    fn determinize(&self, rng: &mut Rng) -> Self;
    /// Who moves. A game in which every end is proven need not tell of its end.
    fn mover(&self) -> Turn;
    fn list(&self, emit: impl FnMut(Self::Move));
    fn child(&self, mv: Self::Move) -> Self;
    fn advance(&mut self, mv: Self::Move);
    fn draw(&self, rng: &mut Rng) -> Option<Self::Move>;
    /// The payoff, if the game is over.
    fn end(&self) -> Option<Self::Payoff>;
    /// Plays to the end, at random if there is no `policy`.
    fn roll_out(
        &self,
        stop: &mut impl FnMut() -> bool,
        rng: &mut Rng,
        policy: Option<impl FnMut(&Self, &mut Rng) -> Option<Self::Move>>,
    ) -> Option<Self::Payoff>;

    fn reward(payoff: Self::Payoff, seat: Seat) -> f32;
    /// The payoff in which a seat's team has a reward, and the others the rest of 1.
    fn payoff(&self, seat: Seat, reward: f32) -> Self::Payoff;
    /// The payoff in which each seat has some reward.
    fn payoff_by(&self, reward: impl Fn(Seat) -> f32) -> Self::Payoff;
    /// By how many points a seat is doing better than its opponents, if the game has points.
    fn lead(&self, seat: Seat) -> Option<f32>;
    fn seat_count(&self) -> usize;
    /// The mean of so many payoffs, from their sum.
    fn mean(total: Self::Payoff, count: u32) -> Self::Payoff {
        total * (1.0 / count as f32)
    }
    /// Whether a win for one team is a loss for the only other, and everyone can see it coming.
    fn has_proofs(&self) -> bool;
    /// How the game has ended for a seat, if in a plain win, draw or loss.
    fn ending(&self, seat: Seat) -> Option<Forced>;
    fn are_partners(&self, one: Seat, other: Seat) -> bool;
    /// Equal just for positions that play alike, but for repetitions.
    fn identity(&self) -> (u64, u32);

    fn window_of_repetition(&self) -> usize {
        0
    }
    fn weight_of(&self, _mv: Self::Move) -> f32 {
        1.0
    }
    /// Whether the seat that searches sees which move this is.
    fn is_seen(&self, _mv: Self::Move) -> bool {
        true
    }
    fn own_id(&self, _mv: Self::Move) -> usize {
        0
    }
}

impl<G: Game> Simulated for G {
    /// The first side's reward.
    type Payoff = f32;
    const MOVE_IDS: usize = 2 * G::MOVE_INDICES;
    const SLOW: bool = <G as Game>::SLOW;

    #[inline(always)]
    fn determinize(&self, _: &mut Rng) -> Self {
        self.clone()
    }

    #[inline(always)]
    fn mover(&self) -> Turn {
        self.turn().into()
    }

    #[inline(always)]
    fn list(&self, emit: impl FnMut(G::Move)) {
        self.moves(emit);
    }

    #[inline(always)]
    fn child(&self, mv: G::Move) -> Self {
        self.after(mv)
    }

    #[inline(always)]
    fn advance(&mut self, mv: G::Move) {
        self.play(mv);
    }

    #[inline(always)]
    fn end(&self) -> Option<f32> {
        Some(self.outcome()?.reward(Side::First))
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> Option<G::Move> {
        self.random_move(rng)
    }

    #[inline(always)]
    fn roll_out(
        &self,
        stop: &mut impl FnMut() -> bool,
        rng: &mut Rng,
        policy: Option<impl FnMut(&Self, &mut Rng) -> Option<G::Move>>,
    ) -> Option<f32> {
        if <G as Game>::SLOW && policy.is_none() {
            let (mut plies, mut is_late) = (0, false);
            let outcome = self.random_outcome(rng, &mut || {
                plies += 1;
                is_late = plies % PLIES_PER_STEP == 0 && stop();
                is_late || plies > MAX_ROLLOUT_PLIES
            });
            if let Some(outcome) = outcome {
                return (!is_late).then(|| outcome.reward(Side::First));
            }
        }
        let outcome = match policy {
            Some(mut policy) => roll_out(
                self.clone(),
                stop,
                #[inline(always)]
                |game| policy(game, rng),
            ),
            None => roll_out(
                self.clone(),
                stop,
                #[inline(always)]
                |game| game.random_move(rng),
            ),
        };
        Some(outcome?.reward(Side::First))
    }

    #[inline]
    fn reward(first: f32, seat: Seat) -> f32 {
        (seat.index() as f32 - first).abs()
    }

    #[inline]
    fn payoff(&self, seat: Seat, reward: f32) -> f32 {
        Self::reward(reward, seat)
    }

    fn payoff_by(&self, reward: impl Fn(Seat) -> f32) -> f32 {
        reward(Seat::First)
    }

    fn lead(&self, seat: Seat) -> Option<f32> {
        let points = self.points()?.map(|points| points as f32);
        Some(points[seat.index()] - points[1 - seat.index()])
    }

    fn seat_count(&self) -> usize {
        2
    }

    #[inline]
    fn mean(total: f32, count: u32) -> f32 {
        total / count as f32
    }

    #[inline]
    fn has_proofs(&self) -> bool {
        true
    }

    #[inline(always)]
    fn ending(&self, seat: Seat) -> Option<Forced> {
        Some(match self.outcome()? {
            Outcome::Draw => Forced::Draw,
            Outcome::Win(side) if side == seat.side() => Forced::Win,
            Outcome::Win(_) => Forced::Loss,
        })
    }

    #[inline]
    fn are_partners(&self, one: Seat, other: Seat) -> bool {
        one == other
    }

    fn identity(&self) -> (u64, u32) {
        (fingerprint(self), self.plies_to_draw())
    }

    #[inline]
    fn window_of_repetition(&self) -> usize {
        self.repetition_window()
    }

    #[inline]
    fn own_id(&self, mv: G::Move) -> usize {
        side_and_move_index(self, mv)
    }
}

impl<R: Rules> Simulated for InfoSet<R> {
    type Payoff = Rewards;
    const HIDDEN: bool = R::HIDDEN;
    const SLOW: bool = R::SLOW;

    #[inline(always)]
    fn determinize(&self, rng: &mut Rng) -> Self {
        Self { view: self.sample(rng), seat: self.seat }
    }

    #[inline(always)]
    fn mover(&self) -> Turn {
        self.view.turn()
    }

    #[inline(always)]
    fn list(&self, emit: impl FnMut(R::Move)) {
        self.view.moves(emit);
    }

    #[inline(always)]
    fn child(&self, mv: R::Move) -> Self {
        Self { view: self.view.after(mv), seat: self.seat }
    }

    #[inline(always)]
    fn advance(&mut self, mv: R::Move) {
        self.view.play(mv);
    }

    #[inline(always)]
    fn end(&self) -> Option<Rewards> {
        (self.view.turn() == Turn::Over).then(|| self.view.rewards())
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> Option<R::Move> {
        self.view.random_move(rng)
    }

    /// An estimator has no policy for rollouts.
    #[inline(always)]
    fn roll_out(
        &self,
        stop: &mut impl FnMut() -> bool,
        rng: &mut Rng,
        _: Option<impl FnMut(&Self, &mut Rng) -> Option<R::Move>>,
    ) -> Option<Rewards> {
        play_out(self.view.clone(), rng, stop)
    }

    #[inline]
    fn reward(payoff: Rewards, seat: Seat) -> f32 {
        payoff[seat]
    }

    fn payoff(&self, seat: Seat, reward: f32) -> Rewards {
        let share = |other| if self.are_partners(seat, other) { reward } else { 1.0 - reward };
        Rewards::new(self.view.seats(), share)
    }

    fn payoff_by(&self, reward: impl Fn(Seat) -> f32) -> Rewards {
        Rewards::new(self.view.seats(), reward)
    }

    fn lead(&self, seat: Seat) -> Option<f32> {
        let sign = if self.view.fewer_points_win() { -1.0 } else { 1.0 };
        self.view.points(seat).map(|_| sign * lead(&self.view, seat))
    }

    fn seat_count(&self) -> usize {
        self.view.seats()
    }

    fn has_proofs(&self) -> bool {
        !R::HIDDEN && team_count(&self.view) <= 2
    }

    #[inline]
    fn ending(&self, seat: Seat) -> Option<Forced> {
        let rewards = self.end()?;
        let gives = |&forced: &Forced| rewards == self.payoff(seat, forced.reward());
        // Half a reward is no draw to a team that has no opponent.
        let is_plain = |&forced: &Forced| forced != Forced::Draw || team_count(&self.view) == 2;
        [Forced::Loss, Forced::Draw, Forced::Win].into_iter().find(gives).filter(is_plain)
    }

    #[inline]
    fn are_partners(&self, one: Seat, other: Seat) -> bool {
        self.view.team(one) == self.view.team(other)
    }

    fn identity(&self) -> (u64, u32) {
        (fingerprint(&self.view), 0)
    }

    #[inline]
    fn weight_of(&self, mv: R::Move) -> f32 {
        self.view.weight(mv)
    }

    #[inline]
    fn is_seen(&self, mv: R::Move) -> bool {
        self.view.sees(self.seat, mv)
    }
}
