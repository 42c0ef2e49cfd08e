//! Where the search departs from minimax: it prunes and reduces what looks dull, and extends what
//! looks forced. [`Pruning`] switches each of these on.

use super::history;
use super::movepick::LONG_LIST;
use super::node::{Node, Search, TtMove};
use super::quiescence::sharpened;
use super::transposition::Entry;
use crate::{Bound, Evaluator, Game, Pruning, Score, Stopped};

/// Futility, late-move and SEE pruning trust their guesses only this near the horizon.
pub(super) const MAX_PRUNING_DEPTH: i32 = 8;
const MIN_INTERNAL_REDUCTION_DEPTH: i32 = 4;
const MIN_SINGULAR_DEPTH: i32 = 4;
/// Nothing is extended further from the root than this, so that every search ends.
const MAX_EXTENDED_PLY: usize = 64;
/// A singular move that beats the rest by this much more is extended twice, up to so many plies past
/// the root's depth.
const DOUBLE_EXTENSION_MARGIN: i32 = 16;
const DOUBLE_EXTENSION_REACH: i32 = 4;
/// A reduced move that has cost so much of the evaluation is reduced once more.
const HINDSIGHT_MARGIN: i32 = 80;
/// A reduced move that beats the best by less than the first is searched again a ply less deep, and
/// by more than the second a ply deeper.
const RESEARCH_MARGINS: [i32; 2] = [8, 40];
/// So much of a move's history is worth a unit of the evaluation.
const HISTORY_PER_UNIT: i32 = 300;
/// A position whose evaluation needs correcting is hard to judge. Each unit of its correction, up to
/// the second of these, takes a hundredth of a ply from the reductions, and the first is the usual amount.
const CORRECTIONS: [i32; 2] = [25, 120];
/// ln(n) in tenths, rounded down.
const LOGARITHMS: [i32; 64] = {
    const TENTH_ROOT_OF_E: f64 = 1.105_170_918_075_647_7;
    let (mut table, mut n, mut tenths, mut power) = ([0; 64], 1, 0, TENTH_ROOT_OF_E);
    while n < table.len() {
        if power <= n as f64 {
            (tenths, power) = (tenths + 1, power * TENTH_ROOT_OF_E);
        } else {
            (table[n], n) = (tenths, n + 1);
        }
    }
    table
};

/// A node's static evaluation: what can be said of it before any move is tried.
#[derive(Clone, Copy, Default)]
pub(super) struct StaticEval {
    /// Whether the search may prune here: it is not exact, and the side to move is not in danger.
    calm: bool,
    /// What the evaluator said.
    pub(super) evaluation: Option<Score>,
    /// That, with the learned correction.
    pub(super) corrected: Option<Score>,
    /// That again, sharpened by the table.
    pub(super) guess: Option<Score>,
    /// Whether the side to move is not improving: it stands no better than it did a move ago.
    pub(super) worsening: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skip {
    This,
    AllQuiet,
}

pub(super) enum Singularity {
    /// Search the table's move this much deeper, or less deep.
    Extend(i32),
    /// Multi-cut: another move beats beta too, so the node will.
    Cut(Score),
}

impl<G: Game, E: Evaluator<G>> Search<'_, G, E> {
    #[inline(always)]
    pub(super) fn evaluate(&mut self, game: &G) -> Result<Score, Stopped> {
        let evaluation = self.evaluator.evaluate_until(game, || self.meter.is_late());
        Ok(Score::estimate(evaluation.ok_or(Stopped)?))
    }

    #[inline(always)]
    pub(super) fn evaluate_early(&mut self, game: &G) -> Result<Option<Score>, Stopped> {
        if self.evaluates_early && !self.evaluator.in_danger(game) {
            return self.evaluate(game).map(Some);
        }
        Ok(None)
    }

    /// The table's evaluation comes first, so that an early one changes no result.
    #[inline(always)]
    pub(super) fn evaluation(
        &mut self,
        game: &G,
        entry: Option<Entry>,
        early: Option<Score>,
    ) -> Result<Score, Stopped> {
        match entry.and_then(|entry| entry.evaluation).or(early) {
            Some(evaluation) => Ok(evaluation),
            None => self.evaluate(game),
        }
    }

    #[inline(always)]
    pub(super) fn corrected(&self, game: &G, ply: usize, evaluation: Score) -> Score {
        match self.pruning.correction {
            0 => evaluation,
            percent => Score::estimate(
                evaluation.0 + self.history.correction(game, self.evaluator, ply) * percent / 100,
            ),
        }
    }

    #[inline(always)]
    pub(super) fn static_eval(
        &mut self,
        game: &G,
        node: Node,
        entry: Option<Entry>,
        early: Option<Score>,
    ) -> Result<StaticEval, Stopped> {
        let calm = !self.exact && !self.evaluator.in_danger(game);
        if !self.evaluates {
            return Ok(StaticEval { calm, ..StaticEval::default() });
        } else if !calm {
            self.frames[node.ply].evaluation = None;
            return Ok(StaticEval::default());
        }
        let evaluation = self.evaluation(game, entry, early)?;
        let corrected = self.corrected(game, node.ply, evaluation);
        if let Some(cost) = self.cost_of_last_move(game, node, corrected) {
            self.history.note_cost(node.ply - 1, cost);
        }
        self.frames[node.ply].evaluation = Some((game.turn(), corrected));
        let earlier = self.frames.get(node.ply.wrapping_sub(2)).and_then(|frame| frame.evaluation);
        Ok(StaticEval {
            calm,
            evaluation: Some(evaluation),
            corrected: Some(corrected),
            guess: Some(sharpened(corrected, entry)),
            worsening: earlier
                .is_some_and(|(side, earlier)| side == game.turn() && corrected <= earlier),
        })
    }

    /// By how much the opponent's move has lowered its evaluation, if the side to move now has `corrected`.
    #[inline(always)]
    fn cost_of_last_move(&self, game: &G, node: Node, corrected: Score) -> Option<i32> {
        let (side, before) = self.frames[node.ply - 1].evaluation?;
        (side != game.turn()).then_some(before.0 + corrected.0)
    }

    /// Hindsight: the plies to give back to a reduced move that has raised its side's evaluation, or to take
    /// from one that has lowered it.
    #[inline(always)]
    pub(super) fn hindsight(&self, game: &G, node: Node, eval: StaticEval) -> i32 {
        let Some(now) = eval.corrected else { return 0 };
        let Some(cost) = self.cost_of_last_move(game, node, now) else { return 0 };
        let reduction = self.frames[node.ply - 1].reduction;
        let is_poor = cost > HINDSIGHT_MARGIN && node.depth >= 2 && !node.is_pv();
        i32::from(reduction >= 3 && cost < 0) - i32::from(reduction >= 1 && is_poor)
    }

    /// Correction history: notes by how much a search that no noisy move decided beat the evaluation.
    #[inline(always)]
    pub(super) fn update_correction(
        &mut self,
        game: &G,
        node: Node,
        eval: StaticEval,
        score: Score,
        best: Option<G::Move>,
    ) {
        if self.pruning.correction > 0
            && let Some(corrected) = eval.corrected
            && !score.is_decisive()
            && !best.is_some_and(|mv| self.evaluator.is_noisy(game, mv))
            && node.window.bound(score)
                != if score > corrected { Bound::Upper } else { Bound::Lower }
        {
            self.history.correct(
                game,
                self.evaluator,
                (node.ply, node.depth),
                score.0 - corrected.0,
            );
        }
    }

    /// Internal iterative reduction: a node that should have a table move, and has none, matters less.
    #[inline]
    pub(super) fn internal_reduction(&self, node: Node) -> i32 {
        let wants_move = node.is_pv() || node.is_cut_node;
        i32::from(
            self.pruning.reduction > 0 && node.depth >= MIN_INTERNAL_REDUCTION_DEPTH && wants_move,
        )
    }

    /// Singular extension: asks a shallow search whether any move but the table's comes near it.
    /// See Anantharaman, Campbell and Hsu, "Singular extensions" (1990).
    #[inline(always)]
    pub(super) fn singularity(
        &mut self,
        game: &G,
        node: Node,
        eval: StaticEval,
        entry: Entry,
        mv: G::Move,
    ) -> Result<Singularity, Stopped> {
        let trusted = entry.depth >= node.depth - 3
            && entry.bound != Bound::Upper
            && !entry.score.is_decisive();
        if self.pruning.singular == 0
            || node.depth < MIN_SINGULAR_DEPTH
            || node.ply >= MAX_EXTENDED_PLY
            || !trusted
        {
            return Ok(Singularity::Extend(0));
        }
        let near =
            Score::estimate(entry.score.0 - self.pruning.singular.saturating_mul(node.depth) / 10);
        let shallow = Node { depth: (node.depth - 1) / 2, ..node.scout(near.plus(-1), 0) };
        let others = self.try_moves(game, shallow, eval, TtMove::Excluded(mv))?;
        self.trail.enter(node.ply);
        self.estimates += 1;
        let is_pv = node.is_pv();
        let may_double = !is_pv && (node.ply as i32) < self.root_depth + DOUBLE_EXTENSION_REACH;
        let should_cut = entry.score >= node.window.beta || node.is_cut_node;
        Ok(match others {
            Some((score, _)) if score >= near && near >= node.window.beta && !is_pv => {
                Singularity::Cut(near)
            }
            // Negative extension: another move will do, if this one fails.
            Some((score, _)) if score >= near && should_cut => {
                Singularity::Extend(i32::from(is_pv) - 2)
            }
            Some((score, _)) if score >= near => Singularity::Extend(0),
            Some((score, _)) if score < near.plus(-DOUBLE_EXTENSION_MARGIN) && may_double => {
                Singularity::Extend(2)
            }
            _ => Singularity::Extend(1),
        })
    }

    /// Whether a side that is sure of this score has only a forced win left to find.
    #[inline]
    pub(super) fn mops_up(&self, score: Score) -> bool {
        self.pruning.mop_up > 0 && score.0 >= self.pruning.mop_up
    }

    #[inline]
    pub(super) fn check_extension(&self, child: &G, node: Node) -> i32 {
        let is_wanted = self.pruning.check_extension > 0 || self.mops_up(node.window.alpha);
        let extends = is_wanted && node.depth > 0 && node.ply < MAX_EXTENDED_PLY;
        i32::from(extends && self.evaluator.in_danger(child))
    }

    /// How well a move has done in this search, unless it is noisy.
    #[inline(always)]
    pub(super) fn record(&self, game: &G, mv: G::Move, node: Node, context: u8) -> Option<i32> {
        if self.evaluator.is_noisy(game, mv) {
            return None;
        }
        let learned = self.history.of_quiet(game, self.evaluator, node.ply, mv, context);
        Some(learned + self.history.killer_bonus(node.ply, mv) / 2)
    }

    /// Whether a move is too late in the order (late-move pruning), too far below alpha (futility pruning)
    /// or too costly (SEE pruning) to try. Without a quiet move's record and count, only its cost matters.
    /// See Heinz, "Extended futility pruning" (1998).
    #[inline(always)]
    pub(super) fn skip(
        &self,
        game: &G,
        mv: G::Move,
        node: Node,
        eval: StaticEval,
        quiet: Option<(i32, i32)>,
        reduction: i32,
    ) -> Option<Skip> {
        let Pruning { late_moves, futility, exchange, .. } = self.pruning;
        let depth = (node.depth - reduction).max(0);
        if !eval.calm || depth > MAX_PRUNING_DEPTH {
            return None;
        }
        if let Some((record, count)) = quiet {
            let enough =
                late_moves.saturating_add(node.depth * node.depth) >> i32::from(eval.worsening);
            let hope = |corrected: Score| {
                corrected.plus(futility.saturating_mul(depth + 1)).plus(record / HISTORY_PER_UNIT)
            };
            if (late_moves > 0 && count > enough)
                || (futility > 0
                    && eval.corrected.is_some_and(|corrected| hope(corrected) <= node.window.alpha))
            {
                return Some(Skip::AllQuiet);
            }
        }
        // Far below alpha, a noisy move may lose nothing at all.
        let is_behind =
            |corrected: Score| corrected.plus(futility.saturating_mul(depth)) <= node.window.alpha;
        let is_desperate = futility > 0
            && self.evaluator.is_noisy(game, mv)
            && eval.corrected.is_some_and(is_behind);
        let loss = if is_desperate { 0 } else { exchange.saturating_mul(depth) };
        (exchange > 0 && !self.evaluator.gains(game, mv, -loss)).then_some(Skip::This)
    }

    /// Late-move reduction (LMR): the plies to take from the `count`th move. A node is sharp if the
    /// table's move is noisy, and then a quiet one is less likely to be best.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        node: Node,
        eval: StaticEval,
        record: Option<i32>,
        count: i32,
        is_sharp: bool,
    ) -> i32 {
        let Some(record) = record.filter(|_| self.pruning.reduction > 0) else { return 0 };
        let logarithm = |n: i32| LOGARITHMS[n.clamp(0, 63) as usize];
        let lateness =
            (logarithm(node.depth) * logarithm(count)).saturating_mul(self.pruning.reduction) / 100;
        let is_often_refuted = self.frames[node.ply + 1].cutoffs > 2;
        let [usual, most] = CORRECTIONS;
        let evaluations =
            eval.corrected.zip(eval.evaluation).filter(|_| self.pruning.correction > 0);
        let doubt = evaluations.map_or(0, |(new, old)| (new.0 - old.0).abs().min(most) - usual);
        let hundredths = lateness + 110 - doubt - 135 * record / history::LIMIT
            + 200 * i32::from(node.is_cut_node)
            + 80 * i32::from(is_sharp)
            - 125 * i32::from(node.is_pv())
            - 100 * i32::from(!eval.calm)
            + 80 * i32::from(is_often_refuted)
            + 50 * i32::from(eval.worsening);
        (hundredths / 100).max(0)
    }

    /// Late-move pruning at a root with very many moves, where it is four times as lenient.
    pub(super) fn skips_at_root(&self, node: Node, tried: usize, moves: usize) -> bool {
        let late_moves = self.pruning.late_moves;
        late_moves > 0
            && moves > LONG_LIST
            && tried as i32 / 4 >= late_moves.saturating_add(node.depth * node.depth)
    }

    pub(super) fn root_reduction(&self, game: &G, mv: G::Move, node: Node, count: usize) -> i32 {
        let eval = StaticEval { calm: !self.evaluator.in_danger(game), ..StaticEval::default() };
        self.reduction(node, eval, self.record(game, mv, node, 0), count as i32, false)
            .min(node.depth - 2)
            .max(0)
    }
}

/// The plies to add when a reduced move has beaten the `best` so far, and is searched again.
#[inline]
pub(super) fn research_extension(node: Node, score: Score, best: Score) -> i32 {
    let [narrow, wide] = RESEARCH_MARGINS;
    match node.ply {
        1..MAX_EXTENDED_PLY => {
            i32::from(score > best.plus(wide + 2 * node.depth))
                - i32::from(score < best.plus(narrow))
        }
        _ => 0,
    }
}
