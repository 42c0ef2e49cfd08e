//! What one thread learns as it searches: which moves cause cut-offs, and where the evaluation errs.
//!
//! Killers and history are in Schaeffer, "The history heuristic and alpha-beta search enhancements
//! in practice" (1989). Continuation history keys the same on each of some earlier moves, and correction
//! history shifts the static evaluation by its past errors.

use alloc::vec;
use alloc::vec::Vec;

use crate::base::hash::GOLDEN;
use crate::eval::evaluator::move_classes;
use crate::rules::game::side_and_move_index;
use crate::search::trail::MAX_PLY;
use crate::{Evaluator, Game, Side};

/// Every tally stays within plus or minus this.
pub(super) const LIMIT: i32 = 8192;
const KILLER_BONUS: [i32; 2] = [4096, 2048];
/// What a move that has failed loses, beside what the best one gains.
const MALUS_PERCENT: i32 = 115;
/// What it gains, beside a move that is rewarded for other reasons.
const BEST_PERCENT: i32 = 170;
/// Continuation history looks so many plies back. The furthest counts half.
const LOOKS_BACK: [usize; 3] = [1, 2, 4];
const FURTHEST: usize = LOOKS_BACK[2];
const CONTEXTS: usize = 4;
/// A game with more pairs of moves than this shares tallies between them.
const MAX_CONTINUATIONS: usize = 1 << 20;
const CORRECTION_BITS: u32 = 15;
/// A correction is tallied in units of this fraction of the evaluation's.
const CORRECTION_GRAIN: i32 = 64;

/// How well one side's move has done.
#[derive(Clone, Copy, Default)]
struct Tallies {
    noisy: i16,
    quiet: i16,
    in_context: [i16; CONTEXTS],
}

/// A quiet move on the path.
#[derive(Clone, Copy)]
struct Quiet {
    side: Side,
    index: usize,
    class: usize,
}

pub(super) struct History<M> {
    /// For each ply, the last two quiet moves that caused a cut-off there.
    killers: [[Option<M>; 2]; MAX_PLY + 1],
    /// Their move indices, by which they can be looked up in another position.
    killer_indices: [[Option<usize>; 2]; MAX_PLY + 1],
    /// For each side and move index.
    moves: Vec<Tallies>,
    /// A tally for each class of move, in a row for each class played before it.
    continuations: Vec<i16>,
    /// The row of each move on the path, after some that stand for the moves before the root.
    rows: [usize; MAX_PLY + FURTHEST],
    /// For each ply on the path, the move that was played there, if it was quiet.
    quiets: [Option<Quiet>; MAX_PLY],
    /// For each side and structure, by how much searches have beaten the evaluation.
    corrections: Vec<i16>,
    /// The classes of move that a side has.
    classes: usize,
}

impl<M: Copy + Eq> History<M> {
    pub(super) fn new<G: Game>(evaluator: &impl Evaluator<G>, continuations: bool) -> Self {
        let classes = move_classes(evaluator);
        let rows = if continuations { 2 * classes } else { 0 };
        let pairs = rows.saturating_mul(rows + 1).min(MAX_CONTINUATIONS);
        Self {
            classes,
            killers: [[None; 2]; MAX_PLY + 1],
            killer_indices: [[None; 2]; MAX_PLY + 1],
            moves: vec![Tallies::default(); 2 * G::MOVE_INDICES],
            continuations: vec![0; if pairs > 0 { pairs.next_power_of_two() } else { 0 }],
            rows: [0; _],
            quiets: [None; _],
            corrections: Vec::new(),
        }
    }

    /// A new search begins.
    pub(super) fn restart(&mut self, corrects: bool) {
        self.killers.fill([None; 2]);
        self.killer_indices.fill([None; 2]);
        self.corrections.resize(if corrects { 1 << CORRECTION_BITS } else { 0 }, 0);
    }

    /// The search plays a move at `ply`, or (`None`) a null move.
    #[inline(always)]
    pub(super) fn follow<G, E>(&mut self, game: &G, evaluator: &E, ply: usize, mv: Option<M>)
    where
        G: Game<Move = M>,
        E: Evaluator<G>,
    {
        let Some(mv) = mv else {
            (self.rows[ply + FURTHEST], self.quiets[ply]) = (0, None);
            return;
        };
        let (index, class) = (side_and_move_index(game, mv), self.class(game, evaluator, mv));
        self.rows[ply + FURTHEST] = (class + 1).wrapping_mul((2 * self.classes).max(1));
        self.quiets[ply] =
            (!evaluator.is_noisy(game, mv)).then_some(Quiet { side: game.turn(), index, class });
    }

    #[inline]
    fn class<G: Game<Move = M>>(&self, game: &G, evaluator: &impl Evaluator<G>, mv: M) -> usize {
        game.turn().index() * self.classes + evaluator.move_class(game, mv)
    }

    /// Whether the node at `ply` was reached by a null move.
    #[inline]
    pub(super) fn follows_null_move(&self, ply: usize) -> bool {
        self.rows[ply + FURTHEST - 1] == 0
    }

    /// The places of a move's tallies as an answer to earlier moves. There may be no such places.
    #[inline]
    fn answers(&self, ply: usize, class: usize) -> [usize; 3] {
        let mask = self.continuations.len().wrapping_sub(1);
        let place = |back: usize| self.rows[ply + FURTHEST - back].wrapping_add(class) & mask;
        [place(LOOKS_BACK[0]), place(LOOKS_BACK[1]), place(FURTHEST)]
    }

    /// How well a quiet move has done, within four times [`LIMIT`].
    #[inline(always)]
    pub(super) fn of_quiet<G: Game<Move = M>>(
        &self,
        game: &G,
        evaluator: &impl Evaluator<G>,
        ply: usize,
        mv: M,
        context: u8,
    ) -> i32 {
        let alone = self.moves.get(side_and_move_index(game, mv)).map_or(0, |tallies| {
            tallies.quiet / 2 + tallies.in_context[usize::from(context) % CONTEXTS]
        });
        let [last, own, furthest] = self.answers(ply, self.class(game, evaluator, mv));
        let tally = |place: usize| i32::from(self.continuations.get(place).copied().unwrap_or(0));
        i32::from(alone) + tally(last) + tally(own) + tally(furthest) / 2
    }

    #[inline]
    pub(super) fn of_noisy<G: Game<Move = M>>(&self, game: &G, mv: M) -> i32 {
        self.moves.get(side_and_move_index(game, mv)).map_or(0, |tallies| tallies.noisy.into())
    }

    #[inline]
    pub(super) fn killer_bonus(&self, ply: usize, mv: M) -> i32 {
        let [first, second] = self.killers[ply];
        KILLER_BONUS[0] * i32::from(first == Some(mv))
            + KILLER_BONUS[1] * i32::from(second == Some(mv))
    }

    #[inline]
    pub(super) fn killer_indices(&self, ply: usize) -> [Option<usize>; 2] {
        self.killer_indices[ply]
    }

    /// `side` has found nothing good against the move at `ply`.
    #[inline]
    pub(super) fn note_fail_low(&mut self, side: Side, ply: usize, depth: i32, is_surprise: bool) {
        let Some(quiet) = self.quiets[ply].filter(|quiet| quiet.side != side) else { return };
        let bonus = 3 * bonus(depth) / if is_surprise { 4 } else { 8 };
        if let Some(tallies) = self.moves.get_mut(quiet.index) {
            add_with_gravity(&mut tallies.quiet, bonus);
        }
        self.tally_answers(ply, quiet.class, bonus);
    }

    /// The move at `ply` has lowered its side's evaluation by `cost`. Most moves cost a tempo's worth.
    #[inline]
    pub(super) fn note_cost(&mut self, ply: usize, cost: i32) {
        if let Some(tallies) = self.quiets[ply].and_then(|quiet| self.moves.get_mut(quiet.index)) {
            add_with_gravity(&mut tallies.quiet, (6 * (30 - cost)).clamp(-700, 700));
        }
    }

    /// The move at `ply` has beaten alpha although it was reduced.
    #[inline]
    pub(super) fn note_underrated(&mut self, ply: usize, depth: i32) {
        let Some(quiet) = self.quiets[ply] else { return };
        self.tally_answers(ply, quiet.class, bonus(depth));
    }

    /// `best` has beaten the moves that were tried before it.
    #[inline(always)]
    pub(super) fn update<G: Game<Move = M>>(
        &mut self,
        game: &G,
        evaluator: &impl Evaluator<G>,
        (ply, depth): (usize, i32),
        best: M,
        earlier: impl ExactSizeIterator<Item = M>,
    ) {
        let quiet = !evaluator.is_noisy(game, best);
        if quiet && self.killers[ply][0] != Some(best) {
            self.killers[ply] = [Some(best), self.killers[ply][0]];
            let index = (G::MOVE_INDICES > 0).then(|| game.move_index(best));
            self.killer_indices[ply] = [index, self.killer_indices[ply][0]];
        }
        // A move that was first anyway, and near the horizon, teaches nothing.
        if earlier.len() == 0 && depth <= 3 {
            return;
        }
        let (bonus, context) = (bonus(depth) * BEST_PERCENT / 100, evaluator.move_context(game));
        self.tally(game, evaluator, ply, (best, context(best)), bonus);
        for mv in earlier {
            if quiet || evaluator.is_noisy(game, mv) {
                self.tally(game, evaluator, ply, (mv, context(mv)), -bonus * MALUS_PERCENT / 100);
            }
        }
    }

    #[inline(always)]
    fn tally<G: Game<Move = M>>(
        &mut self,
        game: &G,
        evaluator: &impl Evaluator<G>,
        ply: usize,
        (mv, context): (M, u8),
        bonus: i32,
    ) {
        let tallies = self.moves.get_mut(side_and_move_index(game, mv));
        if evaluator.is_noisy(game, mv) {
            return tallies.into_iter().for_each(|it| add_with_gravity(&mut it.noisy, bonus));
        } else if let Some(tallies) = tallies {
            add_with_gravity(&mut tallies.quiet, bonus);
            add_with_gravity(&mut tallies.in_context[usize::from(context) % CONTEXTS], bonus);
        }
        self.tally_answers(ply, self.class(game, evaluator, mv), bonus);
    }

    #[inline(always)]
    fn tally_answers(&mut self, ply: usize, class: usize, bonus: i32) {
        if !self.continuations.is_empty() {
            for place in self.answers(ply, class) {
                add_with_gravity(&mut self.continuations[place], bonus);
            }
        }
    }

    /// A key for the two moves that led to the node at `ply` (continuation correction).
    #[inline]
    fn last_moves(&self, ply: usize) -> u64 {
        let [last, own] = [1, 2].map(|back| self.rows[ply + FURTHEST - back] as u64);
        (last << 24 ^ own).wrapping_mul(GOLDEN)
    }

    /// The sum of the errors learned for a position's structures, and for the moves that led to it.
    #[inline]
    pub(super) fn correction<G: Game>(
        &self,
        game: &G,
        evaluator: &impl Evaluator<G>,
        ply: usize,
    ) -> i32 {
        let mut total = i32::from(self.corrections[slot(game, self.last_moves(ply))]);
        evaluator.structures(
            game,
            #[inline(always)]
            |key| total += i32::from(self.corrections[slot(game, key)]),
        );
        total / CORRECTION_GRAIN
    }

    /// A search to `depth` found a position `error` better than its corrected evaluation.
    #[inline(always)]
    pub(super) fn correct<G: Game>(
        &mut self,
        game: &G,
        evaluator: &impl Evaluator<G>,
        (ply, depth): (usize, i32),
        error: i32,
    ) {
        let bonus = (error * depth).clamp(-LIMIT / 8, LIMIT / 8);
        let last_moves = self.last_moves(ply);
        let mut learn = |key| add_with_gravity(&mut self.corrections[slot(game, key)], bonus);
        learn(last_moves);
        evaluator.structures(game, learn);
    }
}

/// What a search to `depth` adds to a tally.
#[inline]
fn bonus(depth: i32) -> i32 {
    (170 * depth - 80).min(1275)
}

#[inline]
fn slot<G: Game>(game: &G, key: u64) -> usize {
    (key >> (64 - CORRECTION_BITS)) as usize ^ game.turn().index()
}

/// History gravity: the nearer the limit, the smaller the step, so that old results fade.
#[inline]
fn add_with_gravity(tally: &mut i16, bonus: i32) {
    *tally += (bonus - i32::from(*tally) * bonus.abs() / LIMIT) as i16;
}
