//! The margins by which a game lets `pvs` prune.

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
    #[doc(alias = "LMR")]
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
    /// [`null_move`](crate::Evaluator::null_move) is reduced.
    pub null_move: i32,
    /// [SEE](crate::Evaluator::gains) pruning: a move is skipped if it loses this much for each
    /// ply of depth. Past the horizon, any loss is too much.
    #[doc(alias = "SEE")]
    pub exchange: i32,
    /// Check extension: the plies added to a move that puts the opponent
    /// [in danger](crate::Evaluator::in_danger); at most one.
    pub check_extension: i32,
    /// Singular extension: the table's move is searched deeper if every other falls short of it by
    /// this many tenths for each ply of depth.
    pub singular: i32,
    /// Correction history: the percentage of the error learned for each of the
    /// [`structures`](crate::Evaluator::structures) that is added to the evaluation.
    pub correction: i32,
    /// ProbCut: a node is cut off if a noisy move beats beta by this much in a shallower search.
    pub probcut: i32,
    /// Mop-up: with a lead beyond this, only a forced win is left to find. The leader's threats are
    /// then extended, and the other side's nodes are not cut off by their evaluation or a null move.
    pub mop_up: i32,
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
        probcut: 0,
        mop_up: 0,
    };
}
