//! The search below the root.

use super::PvsOptions;
use super::ordering::Ordering;
use super::table::{Entry, Table};
use crate::machine::Cpu;
use crate::score::Window;
use crate::search::trail::{MAX_PLY, Trail};
use crate::{Bound, Evaluator, Game, Meter, Pruning, Request, Score, Stopped};

/// Futility and late-move pruning trust the evaluation only this near the horizon.
const MAX_PRUNING_DEPTH: i32 = 6;
/// Nearer the horizon, searching again is quicker than waiting for the table.
const MIN_TABLE_DEPTH: i32 = 2;
/// Reductions and null moves need this much depth to take from.
const MIN_REDUCED_DEPTH: i32 = 3;

/// Where a node lies, and what is asked of it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) ply: usize,
    /// The plies left to the horizon.
    pub(super) depth: i32,
    pub(super) window: Window,
}

impl Node {
    /// Whether its exact value is wanted, rather than which side of a bound it lies on.
    #[inline(always)]
    fn is_principal(self) -> bool {
        self.window.beta.0 - self.window.alpha.0 > 1
    }

    /// The same node, asked only whether it beats `alpha`, and `reduction` plies less deep.
    #[inline(always)]
    fn scout(self, alpha: Score, reduction: i32) -> Self {
        Self {
            depth: self.depth - reduction,
            window: Window { alpha, beta: Score(alpha.0 + 1) },
            ..self
        }
    }
}

/// One thread's search.
pub(super) struct Search<'a, G: Game, E> {
    pub(super) evaluator: &'a mut E,
    pub(super) meter: Meter<'a>,
    pub(super) trail: Trail<G::Move>,
    pub(super) options: PvsOptions,
    pub(super) pruning: Pruning,
    /// How often an estimate has stood in for the truth. A search that adds none is exhaustive.
    pub(super) estimates: u64,
    table: &'a Table,
    ordering: &'a mut Ordering<G::Move>,
    /// Whether minimax's value is owed, so that a deeper result is no substitute.
    exact: bool,
    /// ln(n) in tenths.
    logarithms: [i32; 64],
    cpu: Cpu,
}

impl<'a, G: Game, E: Evaluator<G>> Search<'a, G, E> {
    pub(super) fn new(
        request: &Request<G>,
        evaluator: &'a mut E,
        table: &'a Table,
        ordering: &'a mut Ordering<G::Move>,
        meter: Meter<'a>,
        options: PvsOptions,
        thread: usize,
    ) -> Self {
        ordering.restart();
        let pruning = options.pruning.unwrap_or_else(|| evaluator.pruning());
        Self {
            evaluator,
            meter,
            trail: Trail::new(request, if thread == 0 { request.limits().tree_depth } else { 0 }),
            options,
            pruning,
            estimates: 0,
            table,
            ordering,
            exact: pruning == Pruning::NONE,
            logarithms: core::array::from_fn(|n| (10.0 * libm::logf(n.max(1) as f32)) as i32),
            cpu: Cpu::detect(),
        }
    }

    /// The value of `mv` at `node`. A move that is not expected to be best is only scouted with a
    /// null window, and searched in full if it surprises.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        game: &G,
        mv: G::Move,
        node: Node,
        expected_best: bool,
        reduction: i32,
    ) -> Result<Score, Stopped> {
        let child = game.after(mv);
        if node.depth > MIN_TABLE_DEPTH {
            self.table.prefetch(child.key());
        }
        self.evaluator.push(game, Some(mv), &child);
        let Window { alpha, beta } = node.window;
        let mut score = self.descend(
            game,
            &child,
            if expected_best { node } else { node.scout(alpha, reduction) },
        )?;
        if !expected_best {
            if score > alpha && reduction > 0 {
                score = self.descend(game, &child, node.scout(alpha, 0))?;
            }
            if score > alpha && score < beta {
                score = self.descend(game, &child, node)?;
            }
        }
        self.evaluator.pop();
        self.trail.sketch(game, node.ply, mv, score, node.window.bound(score));
        Ok(score)
    }

    /// The value of `child` to the side that moves in `game`, which may be the same side.
    #[inline(always)]
    fn descend(&mut self, game: &G, child: &G, node: Node) -> Result<Score, Stopped> {
        let same_side = child.turn() == game.turn();
        let window = if same_side { node.window } else { -node.window };
        let score =
            self.search(child, Node { ply: node.ply + 1, depth: node.depth - 1, window })?;
        Ok(if same_side { score } else { -score })
    }

    #[inline(always)]
    fn search(&mut self, game: &G, node: Node) -> Result<Score, Stopped> {
        if node.depth > 0 {
            self.cpu.run(
                #[inline(always)]
                || self.interior(game, node),
            )
        } else {
            self.cpu.run(
                #[inline(always)]
                || self.quiescence(game, node),
            )
        }
    }

    /// Counts the node, and gives its score if the game ends or repeats here.
    #[inline(always)]
    fn enter(&mut self, game: &G, ply: usize) -> Result<Option<Score>, Stopped> {
        self.meter.tick()?;
        self.trail.enter(ply);
        if let Some(outcome) = game.outcome() {
            return Ok(Some(Score::of_outcome(outcome, game.turn(), ply)));
        }
        let repeats = self.trail.repeats(ply, game.key(), game.repetition_window());
        self.estimates += u64::from(repeats);
        Ok(repeats.then_some(Score::ZERO))
    }

    #[inline(always)]
    fn interior(&mut self, game: &G, node: Node) -> Result<Score, Stopped> {
        if let Some(score) = self.enter(game, node.ply)? {
            return Ok(score);
        }
        // Mate-distance pruning: nothing here can end the game before the next ply.
        let quickest = Score::win_in(node.ply as u32 + 1);
        if quickest <= node.window.alpha {
            return Ok(quickest);
        } else if -quickest >= node.window.beta {
            return Ok(-quickest);
        }

        let (key, estimates_before) = (game.key(), self.estimates);
        let entry =
            if node.depth >= MIN_TABLE_DEPTH { self.table.get(key, node.ply) } else { None };
        if let Some(entry) = entry.filter(|&entry| self.settles(entry, node)) {
            self.estimates += u64::from(!entry.exhaustive);
            return Ok(entry.score);
        }

        let calm = !self.exact && !self.evaluator.in_danger(game);
        let evaluation =
            (calm && !node.is_principal() && self.needs_evaluation()).then(|| self.evaluate(game));
        if let Some(evaluation) = evaluation
            && let Some(score) = self.prune_node(game, node, evaluation)?
        {
            self.estimates += 1;
            return Ok(score);
        }

        let remembered = entry.and_then(|entry| entry.best);
        let (score, best) = self.try_moves(game, node, remembered, calm, evaluation)?;
        let (bound, exhaustive) = (node.window.bound(score), self.estimates == estimates_before);
        if node.depth >= MIN_TABLE_DEPTH {
            self.table.put(
                key,
                node.ply,
                Entry { score, bound, depth: node.depth, best: best.or(remembered), exhaustive },
            );
        }
        Ok(score)
    }

    /// Whether a table entry answers the node. Principal nodes search on, to have a whole line.
    #[inline(always)]
    fn settles(&self, entry: Entry, node: Node) -> bool {
        let deep_enough = entry.depth == node.depth
            || (entry.depth < node.depth && entry.exhaustive)
            || (entry.depth > node.depth && !self.exact);
        let useful = entry.bound == Bound::Exact || entry.bound == node.window.bound(entry.score);
        deep_enough && useful && !node.is_principal()
    }

    /// The best score, and the place of the move that gave it if that beat alpha.
    #[inline(always)]
    fn try_moves(
        &mut self,
        game: &G,
        mut node: Node,
        remembered: Option<u16>,
        calm: bool,
        evaluation: Option<Score>,
    ) -> Result<(Score, Option<u16>), Stopped> {
        let principal = node.is_principal();
        let mut list = self.ordering.open(game, remembered);
        let (mut best_score, mut best) = (-Score::INFINITY, None);
        while let Some(listed) = self.ordering.next(&mut list, game, self.evaluator, node.ply) {
            let (mv, tried) = (listed.mv, list.tried());
            let quiet = !self.evaluator.is_noisy(game, mv);
            // While every move so far loses, none is skipped: that keeps proofs sound.
            if calm
                && quiet
                && !principal
                && !best_score.is_loss()
                && self.is_hopeless(node, tried, evaluation)
            {
                self.estimates += 1;
                best_score =
                    best_score.max(evaluation.unwrap_or(best_score).min(node.window.alpha));
                continue;
            }
            let reduction =
                if calm && quiet { self.reduction(node.depth, tried, principal) } else { 0 };
            let score = self.try_move(game, mv, node, tried == 1, reduction)?;
            best_score = best_score.max(score);
            if score > node.window.alpha {
                best = Some(listed.place);
                if principal {
                    self.trail.extend_line(node.ply, mv);
                }
                if score >= node.window.beta {
                    if quiet {
                        self.ordering.reward(&list, game, node.ply, node.depth);
                    }
                    break;
                }
                node.window.alpha = score;
            }
        }
        self.ordering.close(&list);
        Ok((if list.tried() == 0 { Score::ZERO } else { best_score }, best))
    }

    /// Past the horizon: the side to move may stand on the evaluation, or play a noisy move.
    /// In danger it may not stand, and tries every move.
    #[inline(always)]
    fn quiescence(&mut self, game: &G, mut node: Node) -> Result<Score, Stopped> {
        if let Some(score) = self.enter(game, node.ply)? {
            return Ok(score);
        }
        self.estimates += 1;
        if !self.options.quiescence || node.ply >= MAX_PLY - 1 {
            return Ok(self.evaluate(game));
        }
        let (mut best, mut list) = if self.evaluator.in_danger(game) {
            (Score::loss_in(node.ply as u32), self.ordering.open(game, None))
        } else {
            match self.evaluate(game) {
                standing if standing >= node.window.beta => return Ok(standing),
                standing => (standing, self.ordering.open_noisy(game, self.evaluator)),
            }
        };
        while best < node.window.beta
            && let Some(listed) = self.ordering.next(&mut list, game, self.evaluator, node.ply)
        {
            node.window.alpha = node.window.alpha.max(best);
            let score = self.try_move(game, listed.mv, node, true, 0)?;
            if score > node.window.alpha {
                self.trail.extend_line(node.ply, listed.mv);
            }
            best = best.max(score);
        }
        self.ordering.close(&list);
        Ok(best)
    }

    #[inline(always)]
    fn evaluate(&mut self, game: &G) -> Score {
        Score::estimate(self.evaluator.evaluate(game))
    }

    #[inline(always)]
    fn needs_evaluation(&self) -> bool {
        self.pruning.futility > 0 || self.pruning.reverse_futility > 0 || self.pruning.null_move > 0
    }

    /// A score that beats beta without trying a move, if the position looks good enough.
    #[inline(always)]
    fn prune_node(
        &mut self,
        game: &G,
        node: Node,
        evaluation: Score,
    ) -> Result<Option<Score>, Stopped> {
        let (beta, Pruning { reverse_futility, null_move, .. }) = (node.window.beta, self.pruning);
        if evaluation < beta || beta.is_decisive() {
            return Ok(None);
        }
        // Reverse futility: too far ahead to be caught in the plies left.
        let shallow = node.depth <= MAX_PRUNING_DEPTH;
        if reverse_futility > 0
            && shallow
            && evaluation >= beta.plus(reverse_futility.saturating_mul(node.depth))
        {
            return Ok(Some(evaluation));
        }
        // Null move: if even passing beats beta, a real move will.
        if null_move > 0
            && node.depth >= MIN_REDUCED_DEPTH
            && let Some(passed) = self.evaluator.null_move(game)
        {
            self.evaluator.push(game, None, &passed);
            let reduction = null_move.min(node.depth) + node.depth / 4;
            let score = self.descend(game, &passed, node.scout(node.window.alpha, reduction))?;
            self.evaluator.pop();
            return Ok((score >= beta).then_some(if score.is_win() { beta } else { score }));
        }
        Ok(None)
    }

    /// Whether a quiet move comes too late in the order, or too far below alpha, to be worth a try.
    #[inline(always)]
    fn is_hopeless(&self, node: Node, tried: usize, evaluation: Option<Score>) -> bool {
        let Pruning { late_moves, futility, .. } = self.pruning;
        let late = late_moves > 0 && tried as i32 - node.depth * node.depth > late_moves;
        let hope = |evaluation: Score| evaluation.plus(futility.saturating_mul(node.depth));
        let futile = futility > 0
            && evaluation.is_some_and(|evaluation| hope(evaluation) <= node.window.alpha);
        node.depth <= MAX_PRUNING_DEPTH && (late || futile)
    }

    /// The plies to take from a late quiet move. At least one is always left.
    #[inline(always)]
    fn reduction(&self, depth: i32, tried: usize, principal: bool) -> i32 {
        if depth < MIN_REDUCED_DEPTH {
            return 0;
        }
        let hundredths = self.logarithms[(depth as usize).min(63)] * self.logarithms[tried.min(63)];
        (hundredths.saturating_mul(self.pruning.reduction) / 10_000 - i32::from(principal))
            .clamp(0, depth - 2)
    }
}
