//! The search between the root and the horizon.

use super::PvsOptions;
use super::history::History;
use super::movepick::{MoveStack, Stage};
use super::selectivity::{Singularity, Skip, StaticEval, research_extension};
use super::transposition::{Entry, MoveCode, Table};
use crate::base::hash::GOLDEN;
use crate::machine::Cpu;
use crate::search::player::Oracle;
use crate::search::score::Window;
use crate::search::trail::{MAX_PLY, Trail};
use crate::{
    Bound, Evaluator, Game, Meter, Outcome, Proof, Pruning, Request, Score, Side, Stopped,
};

/// Nearer the horizon, searching again is quicker than waiting for the table, unless it also
/// spares an evaluation.
const MIN_TABLE_DEPTH: i32 = 2;

/// Where a node lies, and what is asked of it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) ply: usize,
    /// The plies left to the horizon.
    pub(super) depth: i32,
    pub(super) window: Window,
    /// Whether it is an expected cut node: one that will beat beta if the moves so far were well ordered.
    pub(super) is_cut_node: bool,
}

impl Node {
    /// Whether it is a PV node: its exact value is wanted, not just which side of a bound it lies on.
    #[inline]
    pub(super) fn is_pv(self) -> bool {
        self.window.beta.0 - self.window.alpha.0 > 1
    }

    /// The same node, asked only whether it beats `alpha`, and `reduction` plies less deep.
    #[inline(always)]
    pub(super) fn scout(self, alpha: Score, reduction: i32) -> Self {
        Self {
            depth: self.depth - reduction,
            window: Window { alpha, beta: Score(alpha.0 + 1) },
            is_cut_node: self.is_cut_node && reduction == 0,
            ..self
        }
    }
}

/// How a move is searched.
#[derive(Clone, Copy)]
pub(super) enum Plan {
    /// With the node's whole window, since it is expected to be best.
    Full { extension: i32 },
    /// With a null window, and again in full only if it surprises. The best move so far scored `best`.
    Scout { reduction: i32, best: Score },
}

/// What the search knows of a node on its path.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The side to move and its evaluation, if it has one.
    pub(super) evaluation: Option<(Side, Score)>,
    /// The plies that were taken from the move that is being searched.
    pub(super) reduction: i32,
    /// The cut-offs at this ply since the search entered the node two plies before it.
    pub(super) cutoffs: u32,
}

/// What is done with the move from the transposition table.
#[derive(Clone, Copy)]
pub(super) enum TtMove<M> {
    None,
    First { mv: M, extension: i32 },
    Excluded(M),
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
    pub(super) history: &'a mut History<G::Move>,
    pub(super) moves: MoveStack<G::Move>,
    /// Whether minimax's value is owed, so that a deeper result is no substitute.
    pub(super) exact: bool,
    /// Whether the pruning needs every node's evaluation.
    pub(super) evaluates: bool,
    /// Whether it is made before the table is probed, while the entry is still on its way.
    pub(super) evaluates_early: bool,
    pub(super) frames: [Frame; MAX_PLY + 1],
    pub(super) root_depth: i32,
    pub(super) cpu: Cpu,
    oracle: Oracle<'a, G>,
    table: &'a Table,
    min_table_depth: i32,
    /// The key of the positions that would draw the game if they stood once more.
    twofolds: u64,
}

impl<'a, G: Game, E: Evaluator<G>> Search<'a, G, E> {
    pub(super) fn new(
        request: &Request<'a, G>,
        evaluator: &'a mut E,
        table: &'a Table,
        history: &'a mut History<G::Move>,
        meter: Meter<'a>,
        options: PvsOptions,
        thread: usize,
    ) -> Self {
        let pruning = options.pruning.unwrap_or_else(|| evaluator.pruning());
        let evaluates =
            pruning.futility > 0 || pruning.reverse_futility > 0 || pruning.null_move > 0;
        history.restart(pruning.correction > 0);
        let trail = Trail::new(request, if thread == 0 { request.limits().tree_depth } else { 0 });
        Self {
            evaluates_early: evaluates && evaluator.is_quick() && table.is_slow(),
            evaluator,
            meter,
            twofolds: trail.repetitions.key_of_twofolds(request.game().repetition_window()),
            trail,
            options,
            pruning,
            estimates: 0,
            history,
            moves: MoveStack::new(),
            exact: pruning == Pruning::NONE,
            evaluates,
            frames: [Frame::default(); _],
            root_depth: 0,
            cpu: Cpu::detect(),
            oracle: request.oracle(),
            table,
            min_table_depth: if evaluates { 0 } else { MIN_TABLE_DEPTH },
        }
    }

    /// The value of `mv` at `node`.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        game: &G,
        mv: G::Move,
        mut node: Node,
        plan: Plan,
    ) -> Result<Score, Stopped> {
        let child = game.after(mv);
        if (node.depth - 1).max(0) >= self.min_table_depth {
            self.table.prefetch(child.key() ^ self.history_key(&child, node.ply + 1));
        }
        self.evaluator.push(game, Some(mv), &child);
        self.history.follow(game, self.evaluator, node.ply, Some(mv));
        let Window { alpha, beta } = node.window;
        let check_extension = self.check_extension(&child, node);
        let mut asked = match plan {
            Plan::Full { extension } => {
                node.depth +=
                    if extension < 0 { extension } else { extension.max(check_extension) };
                node
            }
            Plan::Scout { reduction, .. } => {
                node.depth += check_extension;
                node.scout(alpha, (reduction - check_extension).max(0))
            }
        };
        // A scout that beats alpha is searched again: at the full depth, then with the full window.
        let score = loop {
            self.frames[node.ply].reduction = node.depth - asked.depth;
            let score = self.descend(game, &child, asked)?;
            if score > alpha
                && asked.depth < node.depth
                && let Plan::Scout { best, .. } = plan
            {
                node.depth += research_extension(node, score, best);
                self.history.note_underrated(node.ply, node.depth);
            }
            asked = match score > alpha {
                true if asked.depth < node.depth => node.scout(alpha, 0),
                true if asked.window.beta < beta && score < beta => node,
                _ => break score,
            };
        };
        self.evaluator.pop();
        self.trail.sketch(game, node.ply, mv, score, node.window.bound(score));
        Ok(score)
    }

    /// The value of `child` to the side that moves in `game`, which may be the same side.
    #[inline(always)]
    pub(super) fn descend(&mut self, game: &G, child: &G, node: Node) -> Result<Score, Stopped> {
        let same_side = child.turn() == game.turn();
        let node = Node {
            ply: node.ply + 1,
            depth: (node.depth - 1).max(0),
            window: if same_side { node.window } else { -node.window },
            is_cut_node: !node.is_pv() && node.is_cut_node == same_side,
        };
        let score = if node.depth > 0 && node.ply < MAX_PLY - 1 {
            self.cpu.run(
                #[inline(always)]
                || self.interior(child, node),
            )?
        } else {
            self.cpu.run(
                #[inline(always)]
                || self.quiescence(child, Node { depth: 0, ..node }),
            )?
        };
        Ok(if same_side { score } else { -score })
    }

    /// Counts the node, and gives its score if the game has plainly ended, repeats or is known here.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        game: &G,
        ply: usize,
        outcome: Option<Outcome>,
    ) -> Result<Option<Score>, Stopped> {
        self.meter.tick()?;
        self.trail.enter(ply);
        // A draw that depends on the way here is no truth about the position.
        if let Some(outcome) = outcome {
            self.estimates += u64::from(game.plies_to_draw() == 0);
            return Ok(Some(Score::of_outcome(outcome, game.turn(), ply)));
        }
        let repeats = self.trail.repetitions.repeats(game, ply);
        let score = if repeats { Some(Score::ZERO) } else { self.oracle.score(game, ply) };
        self.estimates += u64::from(score.is_some());
        Ok(score)
    }

    #[inline(always)]
    fn interior(&mut self, game: &G, mut node: Node) -> Result<Score, Stopped> {
        if let Some(score) = self.enter(game, node.ply, game.quick_outcome())? {
            return Ok(score);
        }
        // Mate-distance pruning: no move can end the game before the next ply.
        let quickest = Score::win_in(node.ply as u32 + 1);
        if quickest <= node.window.alpha || -quickest >= node.window.beta {
            let bound = if quickest <= node.window.alpha { quickest } else { -quickest };
            return Ok(final_score(game, node.ply).unwrap_or(bound));
        }

        let estimates_before = self.estimates;
        let (early, entry) = (self.evaluate_early(game)?, self.probe(game, node));
        if let Some(entry) = entry.filter(|&entry| self.is_cutoff(game, entry, node)) {
            self.estimates += u64::from(!entry.exhaustive);
            return Ok(entry.score);
        }

        self.frames[node.ply + 2].cutoffs = 0;
        let eval = self.static_eval(game, node, entry, early)?;
        node.depth += self.hindsight(game, node, eval);
        let cutoff = match self.prune_node(game, node, eval)? {
            None => self.probcut(game, node, eval, entry)?,
            cutoff => cutoff,
        };
        if let Some(score) = cutoff {
            self.estimates += 1;
            return Ok(score);
        }
        let code = entry.and_then(|entry| entry.best);
        let tt_move = match entry.zip(code.and_then(|code| code.legal_move(game))) {
            Some((entry, mv)) => match self.singularity(game, node, eval, entry, mv)? {
                Singularity::Extend(extension) => TtMove::First { mv, extension },
                Singularity::Cut(score) => return Ok(score),
            },
            None => {
                node.depth -= self.internal_reduction(node);
                TtMove::None
            }
        };

        let Some((score, best)) = self.try_moves(game, node, eval, tt_move)? else {
            return Ok(final_score(game, node.ply).unwrap_or(Score::ZERO));
        };
        let (score, bound) = (self.firmed(score, node), node.window.bound(score));
        if bound == Bound::Upper {
            let is_surprise = node.is_cut_node || node.is_pv();
            self.history.note_fail_low(game.turn(), node.ply - 1, node.depth, is_surprise);
        }
        self.update_correction(game, node, eval, score, best);
        self.store(
            game,
            node,
            #[inline(always)]
            || Entry {
                score,
                bound,
                depth: node.depth,
                best: best.map(|mv| MoveCode::of(game, mv)).or(code),
                evaluation: eval.evaluation,
                exhaustive: self.estimates == estimates_before,
            },
        );
        Ok(score)
    }

    /// The best score, with the move that gave it if that beat alpha. `None` if there is no move.
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        game: &G,
        node: Node,
        eval: StaticEval,
        tt_move: TtMove<G::Move>,
    ) -> Result<Option<Best<G::Move>>, Stopped> {
        self.cpu.run(
            #[inline(always)]
            || self.move_loop(game, node, eval, tt_move),
        )
    }

    #[inline(always)]
    fn move_loop(
        &mut self,
        game: &G,
        mut node: Node,
        eval: StaticEval,
        tt_move: TtMove<G::Move>,
    ) -> Result<Option<Best<G::Move>>, Stopped> {
        let (first, stage, extension) = match tt_move {
            TtMove::None => (None, Stage::ListNoisy, 0),
            TtMove::First { mv, extension } => (Some(mv), Stage::TtMove, extension),
            TtMove::Excluded(mv) => (Some(mv), Stage::ListNoisy, 0),
        };
        let mut picker = self.moves.open(node.ply, first, stage);
        let (is_pv, is_sharp) =
            (node.is_pv(), first.is_some_and(|mv| self.evaluator.is_noisy(game, mv)));
        let (mut best_score, mut best, mut count) = (-Score::INFINITY, None, 0);
        while let Some(mv) = self.moves.next(&mut picker, game, self.evaluator, self.history) {
            count += 1;
            let plan = if count == 1 {
                Plan::Full { extension }
            } else if self.exact {
                Plan::Scout { reduction: 0, best: best_score }
            } else {
                let record = self.record(game, mv, node, self.moves.context(&picker));
                let reduction = self.reduction(node, eval, record, count, is_sharp);
                // Once the quiet moves are skipped, lateness no longer counts against what is left.
                let count = picker.wants_quiet.then_some(count);
                // While every move so far loses, none is skipped: that keeps proofs sound.
                if !best_score.is_loss()
                    && let Some(skip) =
                        self.skip(game, mv, node, eval, record.zip(count), reduction)
                {
                    self.estimates += 1;
                    self.moves.skip(&mut picker);
                    if skip == Skip::AllQuiet {
                        self.moves.skip_quiet(&mut picker, game, self.evaluator);
                    }
                    continue;
                }
                Plan::Scout { reduction: reduction.min(node.depth - 2).max(0), best: best_score }
            };
            let score = self.try_move(game, mv, node, plan)?;
            best_score = best_score.max(score);
            if score > node.window.alpha {
                best = Some((mv, self.moves.tried(&picker).len() - 1));
                if is_pv {
                    self.trail.extend_line(node.ply, mv);
                }
                if score >= node.window.beta {
                    self.frames[node.ply].cutoffs += 1;
                    break;
                }
                node.window.alpha = score;
            }
        }
        if let Some((mv, place)) = best {
            let earlier = self.moves.tried(&picker).take(place);
            // A move that does better than the evaluation foresaw earns more.
            let is_surprise = eval.corrected.is_some_and(|corrected| corrected < node.window.beta);
            let depth = node.depth + i32::from(is_surprise);
            self.history.update(game, self.evaluator, (node.ply, depth), mv, earlier);
        }
        self.moves.close(&picker);
        Ok((count > 0).then_some((best_score, best.map(|(mv, _)| mv))))
    }

    #[inline]
    pub(super) fn probe(&self, game: &G, node: Node) -> Option<Entry> {
        if node.depth >= self.min_table_depth {
            self.table.probe(self.table_key(game, node), node.ply)
        } else {
            None
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, game: &G, node: Node, entry: impl FnOnce() -> Entry) {
        if node.depth >= self.min_table_depth {
            self.table.store(self.table_key(game, node), node.ply, entry());
        }
    }

    /// Where a draw by idle moves lies within the search, each count of them has entries of its own.
    #[inline(always)]
    fn table_key(&self, game: &G, node: Node) -> u64 {
        let idle = if is_near_draw(game, node.depth) { game.plies_to_draw() } else { 0 };
        let key = self.trail.repetitions.key(node.ply) ^ self.history_key(game, node.ply);
        key ^ u64::from(idle).wrapping_mul(GOLDEN)
    }

    /// Until a move cuts the history off, each set of repeated positions has entries of its own.
    #[inline]
    fn history_key(&self, game: &G, ply: usize) -> u64 {
        if game.repetition_window() >= ply.max(1) { self.twofolds } else { 0 }
    }

    /// Whether a table entry cuts the node off. PV nodes search on, to have a whole line.
    #[inline(always)]
    pub(super) fn is_cutoff(&self, game: &G, entry: Entry, node: Node) -> bool {
        let deep_enough = entry.depth == node.depth
            || (entry.depth < node.depth && entry.exhaustive)
            || (entry.depth > node.depth && !self.exact);
        let useful = entry.bound == Bound::Exact || entry.bound == node.window.bound(entry.score);
        let comes_too_late =
            |proof: Proof| is_near_draw(game, proof.plies as i32 - node.ply as i32);
        deep_enough && useful && !node.is_pv() && !entry.score.proof().is_some_and(comes_too_late)
    }
}

/// A score, and the move that gave it if that beat alpha.
type Best<M> = (Score, Option<M>);

/// Whether idle moves would draw the game within so many plies. A key does not show that.
#[inline]
fn is_near_draw<G: Game>(game: &G, plies: i32) -> bool {
    i64::from(game.plies_to_draw()) <= i64::from(plies)
}

/// The score of a game that is over.
#[cold]
pub(super) fn final_score<G: Game>(game: &G, ply: usize) -> Option<Score> {
    game.outcome().map(|outcome| Score::of_outcome(outcome, game.turn(), ply))
}
