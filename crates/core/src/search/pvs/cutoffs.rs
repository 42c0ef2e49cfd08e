//! Forward pruning of whole nodes: the guesses that a node will beat beta, made before its moves are searched.

use super::movepick::Stage;
use super::node::{Node, Plan, Search};
use super::selectivity::{MAX_PRUNING_DEPTH, StaticEval};
use super::transposition::{Entry, MoveCode};
use crate::{Bound, Evaluator, Game, Pruning, Score, Stopped};

const MIN_NULL_MOVE_DEPTH: i32 = 2;
/// A null move is tried if the evaluation beats beta by the first, less the second for each ply of depth.
const NULL_MOVE_MARGIN: i32 = 150;
const NULL_MOVE_EASING: i32 = 14;
const MIN_PROBCUT_DEPTH: i32 = 5;
const PROBCUT_REDUCTION: i32 = 3;

impl<G: Game, E: Evaluator<G>> Search<'_, G, E> {
    /// A score that beats beta without trying a move, if the position looks good enough.
    #[inline(always)]
    pub(super) fn prune_node(
        &mut self,
        game: &G,
        node: Node,
        eval: StaticEval,
    ) -> Result<Option<Score>, Stopped> {
        let (beta, Pruning { reverse_futility, null_move, .. }) = (node.window.beta, self.pruning);
        let Some(guess) = eval.guess.filter(|&guess| guess >= beta) else { return Ok(None) };
        if node.is_pv() || beta.is_decisive() || self.mops_up(-beta) {
            return Ok(None);
        }
        // Reverse futility pruning: too far ahead to be caught in the plies left.
        let half_plies = 2 * node.depth - i32::from(!eval.worsening);
        if reverse_futility > 0
            && node.depth <= MAX_PRUNING_DEPTH
            && guess >= beta.plus(reverse_futility.saturating_mul(half_plies) / 2)
        {
            return Ok(Some(Score((guess.0 + beta.0) / 2)));
        }
        // Null-move pruning: if even passing beats beta, a real move will.
        // See Donninger, "Null move and deep search" (1993).
        if null_move > 0
            && node.depth >= MIN_NULL_MOVE_DEPTH
            && eval.corrected >= Some(beta.plus(NULL_MOVE_MARGIN - NULL_MOVE_EASING * node.depth))
            && !self.history.follows_null_move(node.ply)
            && let Some(passed) = self.evaluator.null_move(game)
        {
            self.evaluator.push(game, None, &passed);
            self.history.follow(game, self.evaluator, node.ply, None);
            let lead =
                if reverse_futility > 0 { (guess.0 - beta.0) / reverse_futility / 3 } else { 0 };
            let reduction = null_move.min(node.depth) + node.depth / 4 + lead.min(3);
            let scout =
                Node { is_cut_node: node.is_cut_node, ..node.scout(node.window.alpha, reduction) };
            self.frames[node.ply].reduction = 0;
            let score = self.descend(game, &passed, scout)?;
            self.evaluator.pop();
            return Ok((score >= beta).then_some(if score.is_win() { beta } else { score }));
        }
        Ok(None)
    }

    /// ProbCut: a noisy move that is far above beta in a shallow search will beat it in a deep one.
    /// See Buro, "ProbCut: an effective selective extension of the alpha-beta algorithm" (1995).
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        game: &G,
        node: Node,
        eval: StaticEval,
        entry: Option<Entry>,
    ) -> Result<Option<Score>, Stopped> {
        let (beta, margin) = (node.window.beta, self.pruning.probcut);
        let applies = margin > 0 && node.depth >= MIN_PROBCUT_DEPTH && !node.is_pv();
        let Some(corrected) = eval.corrected.filter(|_| applies) else { return Ok(None) };
        let high = beta.plus(if eval.worsening { margin } else { margin - margin / 4 });
        let depth = node.depth - PROBCUT_REDUCTION;
        let is_refuted = entry.is_some_and(|entry| entry.depth >= depth && entry.score < high);
        if beta.is_decisive() || high.is_decisive() || is_refuted {
            return Ok(None);
        }
        // As a function of its own, it keeps its positions out of every node's stack frame.
        let scout = Node { depth, ..node.scout(high.plus(-1), 0) };
        let found = self.cpu.run(
            #[inline(always)]
            || self.noisy_cutoff(game, scout, high.0 - corrected.0),
        )?;
        let Some((mv, score)) = found else { return Ok(None) };
        self.store(game, node, || Entry {
            score,
            bound: Bound::Lower,
            depth,
            best: Some(MoveCode::of(game, mv)),
            evaluation: eval.evaluation,
            exhaustive: false,
        });
        Ok(Some(if score.is_decisive() { score } else { score.plus(beta.0 - high.0) }))
    }

    /// A noisy move that gains at least so much and beats beta, with its score.
    #[inline(always)]
    fn noisy_cutoff(
        &mut self,
        game: &G,
        node: Node,
        gain: i32,
    ) -> Result<Option<(G::Move, Score)>, Stopped> {
        let (mut picker, mut found) = (self.moves.open(node.ply, None, Stage::ListOnlyNoisy), None);
        while found.is_none()
            && let Some(mv) = self.moves.next(&mut picker, game, self.evaluator, self.history)
        {
            if !self.evaluator.gains(game, mv, gain) {
                continue;
            }
            // A quiescence search weeds out most moves first.
            for depth in [0, node.depth] {
                let score =
                    self.try_move(game, mv, Node { depth, ..node }, Plan::Full { extension: 0 })?;
                found = (score >= node.window.beta).then_some((mv, score));
                if found.is_none() {
                    break;
                }
            }
        }
        self.moves.close(&picker);
        self.trail.enter(node.ply);
        Ok(found)
    }

    /// Fail-firm: a score that beats beta is drawn towards it, the more the shallower its search was.
    #[inline(always)]
    pub(super) fn firmed(&self, score: Score, node: Node) -> Score {
        let (beta, weight) = (node.window.beta, node.depth.max(1));
        let is_guess =
            self.pruning.reverse_futility > 0 && !score.is_decisive() && !beta.is_decisive();
        if is_guess && score > beta {
            Score((score.0 * weight + beta.0) / (weight + 1))
        } else {
            score
        }
    }
}
