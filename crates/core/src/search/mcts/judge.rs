//! What the tree search needs of an evaluator.

use alloc::vec::Vec;

use super::simulated::Simulated;
use crate::eval::rollouts::reward_of;
use crate::{Estimator, Evaluator, Game, InfoSet, Rewards, Rng, Rules, Score, Seat, Term, Turn};

/// An [`Evaluator`] or an [`Estimator`], as a simulation uses it.
pub(super) trait Judge<G: Simulated> {
    /// Whether [`policy`](Self::policy) may tell moves apart.
    const HAS_POLICY: bool;

    /// The payoff to expect for the seats that are `wanted`, unless `stop` says so first.
    fn judge(
        &mut self,
        game: &G,
        wanted: &dyn Fn(Seat) -> bool,
        rng: &mut Rng,
        stop: impl FnMut() -> bool,
    ) -> Option<G::Payoff>;
    fn error(&self) -> f32;
    /// The reward that a score from elsewhere promises.
    fn promise(&self, score: Score) -> f32;
    fn policy(&self, game: &G) -> impl Fn(G::Move) -> f32;
    fn guided_move(&self, game: &G, rng: &mut Rng) -> Option<G::Move>;

    /// Starts on a search, and gives the terms of its root.
    fn begin(&mut self, _root: &G, _seed: u64) -> Vec<Term> {
        Vec::new()
    }
    fn descend(&mut self, _before: &G, _mv: G::Move, _after: &G) {}
    fn ascend(&mut self) {}
}

impl<G: Game, E: Evaluator<G>> Judge<G> for E {
    const HAS_POLICY: bool = true;

    #[inline(always)]
    fn judge(
        &mut self,
        game: &G,
        _: &dyn Fn(Seat) -> bool,
        _: &mut Rng,
        stop: impl FnMut() -> bool,
    ) -> Option<f32> {
        let evaluation = self.evaluate_until(game, stop)?;
        Some(game.payoff(game.turn().into(), self.expected_reward(evaluation).clamp(0.0, 1.0)))
    }

    fn error(&self) -> f32 {
        self.noise()
    }

    fn promise(&self, score: Score) -> f32 {
        self.expected_reward(score.value()).clamp(0.0, 1.0)
    }

    #[inline(always)]
    fn policy(&self, game: &G) -> impl Fn(G::Move) -> f32 {
        self.priors(game)
    }

    #[inline(always)]
    fn guided_move(&self, game: &G, rng: &mut Rng) -> Option<G::Move> {
        self.rollout_move(game, rng)
    }

    fn begin(&mut self, root: &G, seed: u64) -> Vec<Term> {
        self.start(root, seed);
        Term::list(self, root)
    }

    #[inline(always)]
    fn descend(&mut self, before: &G, mv: G::Move, after: &G) {
        self.push(before, Some(mv), after);
    }

    #[inline(always)]
    fn ascend(&mut self) {
        self.pop();
    }
}

impl<R: Rules, E: Estimator<R>> Judge<InfoSet<R>> for E {
    const HAS_POLICY: bool = false;

    #[inline(always)]
    fn judge(
        &mut self,
        InfoSet { view, .. }: &InfoSet<R>,
        wanted: &dyn Fn(Seat) -> bool,
        rng: &mut Rng,
        stop: impl FnMut() -> bool,
    ) -> Option<Rewards> {
        if view.turn() == Turn::Over {
            Some(view.rewards())
        } else {
            self.estimate_some(view, wanted, rng, stop)
        }
    }

    fn error(&self) -> f32 {
        Estimator::error(self)
    }

    fn promise(&self, score: Score) -> f32 {
        reward_of(score.value())
    }

    fn policy(&self, _: &InfoSet<R>) -> impl Fn(R::Move) -> f32 {
        |_| 1.0
    }

    fn guided_move(&self, game: &InfoSet<R>, rng: &mut Rng) -> Option<R::Move> {
        game.draw(rng)
    }
}
