//! Quiescence search: past the horizon, noisy moves are followed until the evaluation can be trusted.
//! See Beal, "A generalised quiescence search algorithm" (1990).

use super::movepick::Stage;
use super::node::{Node, Plan, Search, final_score};
use super::transposition::{Entry, MoveCode};
use crate::search::trail::MAX_PLY;
use crate::{Bound, Evaluator, Game, Score, Stopped};

impl<G: Game, E: Evaluator<G>> Search<'_, G, E> {
    /// The side to move may stand pat on the evaluation, or play a noisy move.
    /// In danger it may not stand, and tries quiet moves too until one does not lose.
    #[inline(always)]
    pub(super) fn quiescence(&mut self, game: &G, node: Node) -> Result<Score, Stopped> {
        let goes_on = self.options.quiescence && node.ply < MAX_PLY - 1;
        let outcome = if goes_on { game.quick_outcome() } else { game.outcome() };
        if let Some(score) = self.enter(game, node.ply, outcome)? {
            return Ok(score);
        }
        self.estimates += 1;
        if !goes_on {
            return self.evaluate(game);
        }
        let (early, entry) = (self.evaluate_early(game)?, self.probe(game, node));
        if let Some(entry) = entry.filter(|&entry| self.is_cutoff(game, entry, node)) {
            return Ok(entry.score);
        }

        let evaluation = if self.evaluator.in_danger(game) {
            None
        } else {
            Some(self.evaluation(game, entry, early)?)
        };
        let stand_pat = evaluation.map(|evaluation| self.corrected(game, node.ply, evaluation));
        let stand_pat = stand_pat.map(|stand_pat| sharpened(stand_pat, entry));
        let (score, best) = match stand_pat {
            Some(stand_pat) if stand_pat >= node.window.beta => (stand_pat, None),
            _ => self.try_noisy_moves(game, node, stand_pat)?,
        };
        let score = self.firmed(score, node);
        self.store(game, node, || Entry {
            score,
            bound: node.window.bound(score),
            depth: 0,
            best: best.map(|mv| MoveCode::of(game, mv)).or(entry.and_then(|entry| entry.best)),
            evaluation,
            exhaustive: false,
        });
        Ok(score)
    }

    #[inline(always)]
    fn try_noisy_moves(
        &mut self,
        game: &G,
        mut node: Node,
        stand_pat: Option<Score>,
    ) -> Result<(Score, Option<G::Move>), Stopped> {
        let is_pv = node.is_pv();
        let stage = if stand_pat.is_some() { Stage::ListOnlyNoisy } else { Stage::ListNoisy };
        let mut picker = self.moves.open(node.ply, None, stage);
        let (mut best_score, mut best) = (stand_pat.unwrap_or(-Score::INFINITY), None);
        while best_score < node.window.beta
            && let Some(mv) = self.moves.next(&mut picker, game, self.evaluator, self.history)
        {
            node.window.alpha = node.window.alpha.max(best_score);
            if self.pruning.exchange > 0 && !best_score.is_loss() {
                if stand_pat.is_none() && !self.evaluator.is_noisy(game, mv) {
                    break;
                } else if !self.is_worth_following(game, mv, node, stand_pat) {
                    continue;
                }
            }
            let score = self.try_move(game, mv, node, Plan::Full { extension: 0 })?;
            best_score = best_score.max(score);
            if score > node.window.alpha {
                best = Some(mv);
                if is_pv {
                    self.trail.extend_line(node.ply, mv);
                }
            }
        }
        self.moves.close(&picker);
        if best_score == -Score::INFINITY {
            best_score = final_score(game, node.ply).unwrap_or(Score::ZERO);
        }
        Ok((best_score, best))
    }

    /// SEE pruning: a move must not lose its exchange, and far below alpha it must win something.
    #[inline(always)]
    fn is_worth_following(
        &self,
        game: &G,
        mv: G::Move,
        node: Node,
        stand_pat: Option<Score>,
    ) -> bool {
        let futility = self.pruning.futility;
        let behind = futility > 0
            && stand_pat.is_some_and(|stand_pat| stand_pat.plus(futility) <= node.window.alpha);
        self.evaluator.gains(game, mv, i32::from(behind))
    }
}

/// An evaluation, or the table's score where that is known to be nearer the truth.
#[inline]
pub(super) fn sharpened(evaluation: Score, entry: Option<Entry>) -> Score {
    let corrects = |entry: &Entry| {
        let unhelpful = if entry.score > evaluation { Bound::Upper } else { Bound::Lower };
        entry.bound != unhelpful && !entry.score.is_decisive()
    };
    entry.filter(corrects).map_or(evaluation, |entry| entry.score)
}
