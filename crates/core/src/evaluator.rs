//! Opinion about a game, kept apart from its rules.

use crate::{Game, Rng};

/// Judges positions, and may advise the searches. Only [`evaluate`](Evaluator::evaluate) is
/// required, and a closure `|game: &G| -> i32` is an evaluator.
pub trait Evaluator<G: Game> {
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
    #[inline]
    fn expected_reward(&self, evaluation: i32) -> f32 {
        usual_reward(evaluation)
    }

    /// If evaluations rest on chance: the most that the standard error of their reward can be.
    fn noise(&self) -> f32 {
        0.0
    }

    /// Gives the numbers that `plyworks fit` tunes, in named rows. Without any, it scales the terms.
    fn weights(&self, _emit: impl FnMut(&'static str, &[i32])) {}

    /// Takes new [`weights`](Evaluator::weights), the rows joined end to end.
    fn set_weights(&mut self, _weights: &[i32]) {}

    /// Gives the place of each weight that counts in a position, and how many times it counts.
    fn features(&mut self, _game: &G, _emit: impl FnMut(usize, f32)) {}

    /// The same for each of some legal moves, by its place among them: the weights that add up to
    /// the logarithm of its [prior](Evaluator::priors). `fit` makes the moves that were played likelier.
    fn move_features(&self, _game: &G, _moves: &[G::Move], _emit: impl FnMut(usize, usize, f32)) {}

    /// Gives the legal moves, such as captures, that `pvs` tries first and follows past its horizon.
    #[inline]
    fn noisy_moves(&self, _game: &G, _emit: impl FnMut(G::Move)) {}

    /// Gives the legal moves that are not noisy but put the opponent [in danger](Evaluator::in_danger),
    /// such as checks, or most of them. `pvs` tries these where it skips other quiet moves.
    #[inline]
    fn forcing_moves(&self, _game: &G, _emit: impl FnMut(G::Move)) {}

    /// Whether a move is too sharp to prune or reduce. True of all that `noisy_moves` gives.
    #[inline]
    fn is_noisy(&self, _game: &G, _mv: G::Move) -> bool {
        false
    }

    /// Exchange evaluation: whether a move gains at least `threshold` once the trades that it
    /// starts are over. `pvs` puts off the noisy moves that lose, and may skip any that do.
    #[inline]
    fn gains(&self, _game: &G, _mv: G::Move, _threshold: i32) -> bool {
        true
    }

    /// The number of values of [`move_class`](Evaluator::move_class).
    const MOVE_CLASSES: usize = G::MOVE_INDICES;

    /// What a move is like, for learning which moves answer which. Moves may share a class.
    #[inline]
    fn move_class(&self, game: &G, mv: G::Move) -> usize {
        game.move_index(mv)
    }

    /// Gives well-mixed keys of some slowly changing parts of a position, such as its pawns.
    /// `pvs` learns by how much the evaluation errs where each is present.
    #[inline]
    fn structures(&self, _game: &G, _emit: impl FnMut(u64)) {}

    /// A function that says how promising each move of a position looks; `pvs` tries the highest
    /// first. Its own killer and history heuristics add up to ±32,768.
    #[inline]
    fn order(&self, _game: &G) -> impl Fn(G::Move) -> i32 {
        |_| 0
    }

    /// Whether the side to move must answer a threat, as in check. `pvs` then neither prunes nor
    /// trusts the evaluation.
    #[inline]
    fn in_danger(&self, _game: &G) -> bool {
        false
    }

    /// The position if the side to move could pass, or `None` where passing might be an advantage.
    #[inline]
    fn null_move(&self, _game: &G) -> Option<G> {
        None
    }

    /// The unsound pruning that suits this game. The default is none.
    fn pruning(&self) -> Pruning {
        Pruning::NONE
    }

    /// A function that gives each move of a position a positive weight for how likely it is to be
    /// best, for `mcts` with priors.
    #[inline]
    fn priors(&self, _game: &G) -> impl Fn(G::Move) -> f32 {
        |_| 1.0
    }

    /// The move that a guided rollout plays. Rollouts do not call `push`.
    #[inline]
    fn rollout_move(&self, game: &G, rng: &mut Rng) -> Option<G::Move> {
        game.random_move(rng)
    }

    /// A search of `root` begins: incremental state starts here.
    fn start(&mut self, _root: &G, _seed: u64) {}

    /// The search steps from `before` to `after`, by a move or (`None`) a null move.
    #[inline]
    fn push(&mut self, _before: &G, _mv: Option<G::Move>, _after: &G) {}

    /// The search steps back over the last `push`.
    #[inline]
    fn pop(&mut self) {}
}

/// The expected reward on the default scale.
#[inline]
pub(crate) fn usual_reward(evaluation: i32) -> f32 {
    1.0 / (1.0 + libm::expf(evaluation as f32 / -300.0))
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

/// The evaluator without an opinion. A search with it sees only wins and losses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blind;

impl<G: Game> Evaluator<G> for Blind {
    #[inline]
    fn evaluate(&mut self, _: &G) -> i32 {
        0
    }
}

/// The ways in which `pvs` may depart from minimax to see further. Zero switches each off.
/// Whatever they are set to, a win or loss that it reports is real.
///
/// ```
/// # use plyworks_core::Pruning;
/// let mut pruning = Pruning::NONE;
/// pruning.reduction = 40;
/// pruning.futility = 120;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pruning {
    /// Late-move reductions: a quiet move loses ln(depth) × ln(its place in the order) × this many
    /// hundredths of a ply, and more or less by its history and the kind of node.
    pub reduction: i32,
    /// Late-move pruning: a node tries only this many moves plus depth² before it skips quiet ones,
    /// and half as many if its evaluation is falling.
    pub late_moves: i32,
    /// Futility pruning: quiet moves are skipped when the evaluation is this far below alpha,
    /// for each ply of depth and one more.
    pub futility: i32,
    /// Reverse futility pruning: a node is cut off when the evaluation is this far above beta,
    /// for each ply of depth.
    pub reverse_futility: i32,
    /// Null-move pruning: the plies, besides a quarter of the depth, by which the search after
    /// [`Evaluator::null_move`] is reduced.
    pub null_move: i32,
    /// Exchange pruning: a move is skipped if, by [`Evaluator::gains`], it loses this much for each
    /// ply of depth. Past the horizon, any loss is too much.
    pub exchange: i32,
    /// Check extension: the plies added to a move that puts the opponent
    /// [in danger](Evaluator::in_danger); at most one.
    pub check_extension: i32,
    /// Singular extension: the table's move is searched deeper if every other falls short of it by
    /// this many tenths for each ply of depth.
    pub singular: i32,
    /// Correction history: the percentage of the error learned for each of
    /// [`Evaluator::structures`] that is added to the evaluation.
    pub correction: i32,
}

impl Pruning {
    /// No unsound pruning.
    pub const NONE: Self = Self {
        reduction: 0,
        late_moves: 0,
        futility: 0,
        reverse_futility: 0,
        null_move: 0,
        exchange: 0,
        check_extension: 0,
        singular: 0,
        correction: 0,
    };
}
