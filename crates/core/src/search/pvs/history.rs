//! What one thread learns as it searches: which moves cause cut-offs, and where the evaluation errs.
//!
//! Killers and history are in Schaeffer, "The history heuristic and alpha-beta search enhancements
//! in practice" (1989). Continuation history keys the same on the last two moves, and correction
//! history shifts the static evaluation by its past errors.

use alloc::vec;
use alloc::vec::Vec;

use crate::eval::evaluator::move_classes;
use crate::rules::game::side_and_move_index;
use crate::search::trail::MAX_PLY;
use crate::{Evaluator, Game};

/// Every tally stays within plus or minus this.
pub(super) const LIMIT: i32 = 8192;
const KILLER_BONUS: [i32; 2] = [8192, 4096];
/// A game with more pairs of moves than this shares tallies between them.
const MAX_CONTINUATIONS: usize = 1 << 20;
const CORRECTION_BITS: u32 = 15;
/// A correction is tallied in units of this fraction of the evaluation's.
const CORRECTION_GRAIN: i32 = 64;

pub(super) struct History<M> {
    /// For each ply, the last two quiet moves that caused a cut-off there.
    killers: [[Option<M>; 2]; MAX_PLY + 1],
    /// Their move indices, by which they can be looked up in another position.
    killer_indices: [[Option<usize>; 2]; MAX_PLY + 1],
    /// For each side and move index, how well the move has done: as a quiet one, and as a noisy one.
    moves: Vec<[i16; 2]>,
    /// The same for each class of move, in a row for each class played a ply or two before it.
    continuations: Vec<i16>,
    /// The row of each move on the path, after two that stand for the moves before the root.
    rows: [usize; MAX_PLY + 2],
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
            moves: vec![[0; 2]; 2 * G::MOVE_INDICES],
            continuations: vec![0; if pairs > 0 { pairs.next_power_of_two() } else { 0 }],
            rows: [0; MAX_PLY + 2],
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
        let row =
            |mv| (self.class(game, evaluator, mv) + 1).wrapping_mul((2 * self.classes).max(1));
        self.rows[ply + 2] = mv.map_or(0, row);
    }

    #[inline]
    fn class<G: Game<Move = M>>(&self, game: &G, evaluator: &impl Evaluator<G>, mv: M) -> usize {
        game.turn().index() * self.classes + evaluator.move_class(game, mv)
    }

    /// Whether the node at `ply` was reached by a null move.
    #[inline]
    pub(super) fn follows_null_move(&self, ply: usize) -> bool {
        self.rows[ply + 1] == 0
    }

    /// The places of a move's tallies as an answer to the last two. There may be no such places.
    #[inline]
    fn answers(&self, ply: usize, class: usize) -> [usize; 2] {
        let mask = self.continuations.len().wrapping_sub(1);
        [self.rows[ply].wrapping_add(class) & mask, self.rows[ply + 1].wrapping_add(class) & mask]
    }

    /// How well a quiet move has done, within three times [`LIMIT`].
    #[inline(always)]
    pub(super) fn of_quiet<G: Game<Move = M>>(
        &self,
        game: &G,
        evaluator: &impl Evaluator<G>,
        ply: usize,
        mv: M,
    ) -> i32 {
        let alone = self.moves.get(side_and_move_index(game, mv)).map_or(0, |tallies| tallies[0]);
        let mut total = i32::from(alone);
        for place in self.answers(ply, self.class(game, evaluator, mv)) {
            total += i32::from(self.continuations.get(place).copied().unwrap_or(0));
        }
        total
    }

    #[inline]
    pub(super) fn of_noisy<G: Game<Move = M>>(&self, game: &G, mv: M) -> i32 {
        self.moves.get(side_and_move_index(game, mv)).map_or(0, |tallies| tallies[1].into())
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

    /// `best` caused a cut-off that the moves tried before it did not.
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
        let bonus = (128 * depth - 64).min(LIMIT / 8);
        self.tally(game, evaluator, ply, best, bonus);
        for mv in earlier {
            if quiet || evaluator.is_noisy(game, mv) {
                self.tally(game, evaluator, ply, mv, -bonus);
            }
        }
    }

    #[inline(always)]
    fn tally<G: Game<Move = M>>(
        &mut self,
        game: &G,
        evaluator: &impl Evaluator<G>,
        ply: usize,
        mv: M,
        bonus: i32,
    ) {
        let noisy = evaluator.is_noisy(game, mv);
        if let Some(tallies) = self.moves.get_mut(side_and_move_index(game, mv)) {
            add_with_gravity(&mut tallies[usize::from(noisy)], bonus);
        }
        if !noisy && !self.continuations.is_empty() {
            for place in self.answers(ply, self.class(game, evaluator, mv)) {
                add_with_gravity(&mut self.continuations[place], bonus);
            }
        }
    }

    /// The sum of the errors learned for a position's structures.
    #[inline]
    pub(super) fn correction<G: Game>(&self, game: &G, evaluator: &impl Evaluator<G>) -> i32 {
        let mut total = 0;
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
        depth: i32,
        error: i32,
    ) {
        let bonus = (error * depth / 2).clamp(-LIMIT / 8, LIMIT / 8);
        evaluator.structures(game, |key| {
            add_with_gravity(&mut self.corrections[slot(game, key)], bonus)
        });
    }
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
