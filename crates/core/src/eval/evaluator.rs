//! The trait by which a game judges positions and advises the searches.

use crate::{Game, Pruning, Rng};

/// Judges positions, and may advise the searches. Only [`evaluate`](Evaluator::evaluate) is
/// required, and a closure `|game: &G| -> i32` is an evaluator.
///
/// Its methods serve four concerns: a position's value, fitting that value, move ordering, and
/// pruning. An evaluator that wraps another gives its own value, and names the other as its
/// [`advisor`](Evaluator::advisor) for ordering and pruning.
pub trait Evaluator<G: Game> {
    // The value.

    /// How good an unfinished position is for the side to move; 0 is even.
    /// On the default scale, 100 is a small edge and 1,000 nearly a win.
    fn evaluate(&mut self, game: &G) -> i32;

    /// [`evaluate`](Evaluator::evaluate) as the searches call it. An evaluator that takes long asks
    /// `stop`, which is cheap, as it goes, and gives `None` once that says so.
    #[inline(always)]
    fn evaluate_until(&mut self, game: &G, _stop: impl FnMut() -> bool) -> Option<i32> {
        Some(self.evaluate(game))
    }

    /// Gives the named parts of the evaluation, which add up to it, so that a report can explain it.
    fn terms(&mut self, _game: &G, _emit: impl FnMut(&'static str, i32)) {}

    /// The reward, from 0 to 1, that the side to move can expect from an evaluation.
    #[doc(alias = "win probability")]
    fn expected_reward(&self, evaluation: i32) -> f32 {
        usual_reward(evaluation)
    }

    /// If evaluations rest on chance: the most that the standard error of their reward can be.
    fn noise(&self) -> f32 {
        0.0
    }

    /// A search of `root` begins: incremental state starts here.
    fn start(&mut self, _root: &G, _seed: u64) {}

    /// The search steps from `before` to `after`, by a move or (`None`) a null move.
    fn push(&mut self, _before: &G, _mv: Option<G::Move>, _after: &G) {}

    /// The search steps back over the last `push`.
    fn pop(&mut self) {}

    // Fitting.

    /// Gives the numbers that `plyworks fit` tunes, in named rows. Without any, it scales the terms.
    fn weights(&self, _emit: impl FnMut(&'static str, &[i32])) {}

    /// Takes new [`weights`](Evaluator::weights), the rows joined end to end.
    fn set_weights(&mut self, _weights: &[i32]) {}

    /// Gives the place of each weight that counts in a position, and how many times it counts.
    fn features(&mut self, _game: &G, _emit: impl FnMut(usize, f32)) {}

    /// The same for each of some legal moves, by its place among them: the weights that add up to
    /// its [policy](Evaluator::priors) logit. `fit` makes the moves that were played likelier.
    fn move_features(&self, game: &G, moves: &[G::Move], emit: impl FnMut(usize, usize, f32)) {
        let Some(advisor) = self.advisor() else { return };
        advisor.move_features(game, moves, emit);
    }

    // Move ordering.

    /// The evaluator that answers for moves wherever this one does not: for their order, their
    /// priors and their pruning.
    fn advisor(&self) -> Option<&(impl Evaluator<G> + '_)> {
        None::<&Blind>
    }

    /// A function that says how good each move of a position looks; `pvs` tries the highest first.
    /// Its own killer and history heuristics add up to ±40,960.
    #[inline(always)]
    fn order(&self, game: &G) -> impl Fn(G::Move) -> i32 {
        let order =
            if let Some(advisor) = self.advisor() { Some(advisor.order(game)) } else { None };
        #[inline(always)]
        move |mv| if let Some(order) = &order { order(mv) } else { 0 }
    }

    /// The policy: a function that gives each move of a position a positive weight for how likely
    /// it is to be best, for `mcts` with priors (PUCT).
    #[doc(alias = "policy")]
    #[inline(always)]
    fn priors(&self, game: &G) -> impl Fn(G::Move) -> f32 {
        let prior =
            if let Some(advisor) = self.advisor() { Some(advisor.priors(game)) } else { None };
        #[inline(always)]
        move |mv| if let Some(prior) = &prior { prior(mv) } else { 1.0 }
    }

    /// The move that a guided rollout plays. Rollouts do not call `push`.
    #[doc(alias = "playout policy")]
    #[inline(always)]
    fn rollout_move(&self, game: &G, rng: &mut Rng) -> Option<G::Move> {
        let Some(advisor) = self.advisor() else { return game.random_move(rng) };
        advisor.rollout_move(game, rng)
    }

    /// The number of values of [`move_class`](Evaluator::move_class), unless an advisor gives those.
    const MOVE_CLASSES: usize = G::MOVE_INDICES;

    /// What a move is like, for learning which moves answer which. Moves may share a class.
    #[doc(alias = "continuation history")]
    #[inline]
    fn move_class(&self, game: &G, mv: G::Move) -> usize {
        self.advisor().map_or_else(|| game.move_index(mv), |advisor| advisor.move_class(game, mv))
    }

    /// A function that puts each quiet move of a position in one of four contexts, from 0 to 3, such as
    /// whether its squares are attacked. `pvs` learns how well the move does in each.
    #[doc(alias = "threat history")]
    #[inline(always)]
    fn move_context(&self, game: &G) -> impl Fn(G::Move) -> u8 {
        let context = if let Some(advisor) = self.advisor() {
            Some(advisor.move_context(game))
        } else {
            None
        };
        #[inline(always)]
        move |mv| if let Some(context) = &context { context(mv) } else { 0 }
    }

    /// Whether an evaluation takes no longer than a read from main memory, about 100 ns. `pvs` then
    /// evaluates while it waits for its table, which changes only its speed.
    fn is_quick(&self) -> bool {
        self.advisor().is_some_and(|advisor| advisor.is_quick())
    }

    // Pruning, and the moves that must escape it.

    /// The unsound pruning that suits this game. The default is none.
    fn pruning(&self) -> Pruning {
        self.advisor().map_or(Pruning::NONE, |advisor| advisor.pruning())
    }

    /// Gives the legal moves, such as captures, that `pvs` tries first and follows past its horizon.
    #[doc(alias("captures", "quiescence"))]
    #[inline(always)]
    fn noisy_moves(&self, game: &G, emit: impl FnMut(G::Move)) {
        let Some(advisor) = self.advisor() else { return };
        advisor.noisy_moves(game, emit);
    }

    /// Whether a move is too sharp to prune or reduce. True of all that `noisy_moves` gives.
    #[inline]
    fn is_noisy(&self, game: &G, mv: G::Move) -> bool {
        matches!(self.advisor(), Some(advisor) if advisor.is_noisy(game, mv))
    }

    /// Gives the legal moves that are not noisy but put the opponent [in danger](Evaluator::in_danger),
    /// such as checks, or most of them. `pvs` tries these where it skips other quiet moves.
    #[doc(alias = "checks")]
    fn forcing_moves(&self, game: &G, emit: impl FnMut(G::Move)) {
        let Some(advisor) = self.advisor() else { return };
        advisor.forcing_moves(game, emit);
    }

    /// Whether the side to move must answer a threat, as in check. `pvs` then neither prunes nor
    /// trusts the evaluation.
    #[doc(alias = "in_check")]
    #[inline]
    fn in_danger(&self, game: &G) -> bool {
        matches!(self.advisor(), Some(advisor) if advisor.in_danger(game))
    }

    /// Static exchange evaluation (SEE): whether a move gains at least `threshold` once the trades
    /// that it starts are over. `pvs` puts off the noisy moves that lose, and may skip any that do.
    #[doc(alias("SEE", "static exchange evaluation"))]
    #[inline(always)]
    fn gains(&self, game: &G, mv: G::Move, threshold: i32) -> bool {
        let Some(advisor) = self.advisor() else { return true };
        advisor.gains(game, mv, threshold)
    }

    /// The position if the side to move could pass, or `None` where passing might be an advantage.
    #[inline]
    fn null_move(&self, game: &G) -> Option<G> {
        self.advisor()?.null_move(game)
    }

    /// Gives well-mixed keys of some slowly changing parts of a position, such as its pawns.
    /// `pvs` learns by how much the evaluation errs where each is present.
    #[doc(alias = "correction history")]
    #[inline(always)]
    fn structures(&self, game: &G, emit: impl FnMut(u64)) {
        let Some(advisor) = self.advisor() else { return };
        advisor.structures(game, emit);
    }
}

/// The number of classes that [`Evaluator::move_class`] gives.
#[cfg(feature = "alloc")]
pub(crate) fn move_classes<G: Game, E: Evaluator<G>>(evaluator: &E) -> usize {
    evaluator.advisor().map_or(E::MOVE_CLASSES, move_classes)
}

/// On the default scale, an evaluation of this much stands for odds of e to 1.
pub const USUAL_SCALE: f32 = 300.0;

/// The expected reward on the default scale.
#[inline]
pub(crate) fn usual_reward(evaluation: i32) -> f32 {
    1.0 / (1.0 + libm::expf(evaluation as f32 / -USUAL_SCALE))
}

impl<G: Game, F: FnMut(&G) -> i32> Evaluator<G> for F {
    #[inline]
    fn evaluate(&mut self, game: &G) -> i32 {
        self(game)
    }
}

/// An evaluator from a function that gives named terms for the side to move. Their sum is the
/// evaluation, each report lists them, and `plyworks fit` can weigh them anew.
///
/// ```
/// # use plyworks_core::ByTerms;
/// # struct Siege { walls: i32, ladders: i32 }
/// let evaluator = ByTerms(|game: &Siege| [("walls", 40 * game.walls), ("ladders", -15 * game.ladders)]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ByTerms<F>(pub F);

impl<G: Game, F, const N: usize> Evaluator<G> for ByTerms<F>
where
    F: FnMut(&G) -> [(&'static str, i32); N],
{
    #[inline]
    fn evaluate(&mut self, game: &G) -> i32 {
        self.0(game).into_iter().fold(0, |sum, (_, value)| sum.saturating_add(value))
    }

    fn terms(&mut self, game: &G, mut emit: impl FnMut(&'static str, i32)) {
        self.0(game).into_iter().for_each(|(name, value)| emit(name, value));
    }
}

/// The evaluator that calls every position even. A search with it sees only wins and losses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blind;

impl<G: Game> Evaluator<G> for Blind {
    fn evaluate(&mut self, _: &G) -> i32 {
        0
    }

    fn order(&self, _: &G) -> impl Fn(G::Move) -> i32 {
        |_| 0
    }

    fn move_context(&self, _: &G) -> impl Fn(G::Move) -> u8 {
        |_| 0
    }

    fn priors(&self, _: &G) -> impl Fn(G::Move) -> f32 {
        |_| 1.0
    }
}
