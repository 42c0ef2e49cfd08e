//! Which move to try next. Alpha-beta is fastest when the best move comes first.
//!
//! Moves are listed in stages, so that a cut-off spares the later ones: the table's move, the noisy
//! moves that do not lose, the killers if lists are long, the quiet moves, and last the noisy moves
//! that lose.

use alloc::vec::Vec;

use super::history::History;
use crate::{Evaluator, Game};

/// The rank of a noisy move that loses: below every quiet move but the hopeless.
const LOSING: i32 = i32::MIN / 2;
/// Where the last list was longer than this, killers are worth trying before the next is made.
pub(super) const LONG_LIST: usize = 100;

#[derive(Clone, Copy)]
struct Listed<M> {
    mv: M,
    rank: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    ListNoisy,
    Noisy,
    /// All that will be listed has been.
    Rest,
}

/// One node's moves: the end of the arena, with those already taken in front.
pub(super) struct MoveList<M> {
    ply: usize,
    start: usize,
    next: usize,
    stage: Stage,
    remembered: Option<M>,
    pub(super) wants_quiet: bool,
    /// The killers that have been tried ahead of the quiet moves.
    killers: [Option<M>; 2],
}

impl<M: Copy + Eq> MoveList<M> {
    /// Whether a move came first, from the table or as a killer.
    #[inline(always)]
    fn has_tried(&self, mv: M) -> bool {
        (self.remembered == Some(mv))
            | (self.killers[0] == Some(mv))
            | (self.killers[1] == Some(mv))
    }
}

/// The move lists of all the nodes on the path, end to end.
pub(super) struct Arena<M> {
    moves: Vec<Listed<M>>,
    last_length: usize,
}

impl<M: Copy + Eq> Arena<M> {
    pub(super) fn new() -> Self {
        Self { moves: Vec::with_capacity(1024), last_length: 0 }
    }

    /// Starts a list of all the legal moves, with `remembered` first.
    #[inline(always)]
    pub(super) fn open(&mut self, ply: usize, remembered: Option<M>) -> MoveList<M> {
        let start = self.moves.len();
        let stage = if remembered.is_some() { Stage::Remembered } else { Stage::ListNoisy };
        MoveList {
            ply,
            start,
            next: start,
            stage,
            remembered,
            wants_quiet: true,
            killers: [None; 2],
        }
    }

    /// Lists only the noisy moves, whether they lose or not.
    #[inline(always)]
    pub(super) fn open_noisy<G: Game<Move = M>>(
        &mut self,
        ply: usize,
        game: &G,
        evaluator: &impl Evaluator<G>,
        history: &History<M>,
    ) -> MoveList<M> {
        let list = MoveList { stage: Stage::Rest, ..self.open(ply, None) };
        self.list_noisy(&list, game, evaluator, history);
        list
    }

    #[inline(always)]
    pub(super) fn close(&mut self, list: &MoveList<M>) {
        self.moves.truncate(list.start);
    }

    /// The best move not yet taken.
    #[inline(always)]
    pub(super) fn next<G: Game<Move = M>>(
        &mut self,
        list: &mut MoveList<M>,
        game: &G,
        evaluator: &impl Evaluator<G>,
        history: &History<M>,
    ) -> Option<M> {
        if list.stage == Stage::Remembered {
            self.moves.push(Listed { mv: list.remembered?, rank: 0 });
            (list.stage, list.next) = (Stage::ListNoisy, list.next + 1);
            return list.remembered;
        } else if list.stage == Stage::ListNoisy {
            self.list_noisy(list, game, evaluator, history);
            list.stage = Stage::Noisy;
        }
        let mv = loop {
            match self.select(list) {
                best if list.stage == Stage::Rest => break best?.mv,
                Some(best) if best.rank > LOSING => {
                    if evaluator.gains(game, best.mv, 0) {
                        break best.mv;
                    }
                    best.rank = LOSING;
                }
                _ => {
                    if self.last_length <= LONG_LIST
                        || !self.list_killer(list, game, evaluator, history)
                    {
                        self.list_quiet(list, game, evaluator, history);
                        list.stage = Stage::Rest;
                    }
                }
            }
        };
        list.next += 1;
        Some(mv)
    }

    /// Brings the best of the moves left to the front. It selects rather than sorts, since most
    /// nodes take few.
    #[inline(always)]
    fn select(&mut self, list: &MoveList<M>) -> Option<&mut Listed<M>> {
        let left = &mut self.moves[list.next..];
        if left.len() > 1 {
            // One number holds the rank and then the place, so that finding the best needs no branch.
            let keys = left
                .iter()
                .zip(0..)
                .map(|(listed, at): (_, u32)| (i64::from(listed.rank) << 32) | i64::from(!at));
            left.swap(0, !(keys.fold(i64::MIN, i64::max) as u32) as usize);
        }
        left.first_mut()
    }

    #[inline(always)]
    fn list_noisy<G: Game<Move = M>>(
        &mut self,
        list: &MoveList<M>,
        game: &G,
        evaluator: &impl Evaluator<G>,
        history: &History<M>,
    ) {
        evaluator.noisy_moves(
            game,
            #[inline(always)]
            |mv| {
                if Some(mv) != list.remembered {
                    self.moves.push(Listed { mv, rank: 0 });
                }
            },
        );
        if let left @ [_, _, ..] = &mut self.moves[list.next..] {
            let order = evaluator.order(game);
            for listed in left {
                listed.rank = order(listed.mv).saturating_add(history.of_noisy(game, listed.mv));
            }
        }
    }

    /// Lists a killer that is legal and has not been tried, if there is one.
    #[inline(always)]
    fn list_killer<G: Game<Move = M>>(
        &mut self,
        list: &mut MoveList<M>,
        game: &G,
        evaluator: &impl Evaluator<G>,
        history: &History<M>,
    ) -> bool {
        for (slot, killer) in history.killer_indices(list.ply).into_iter().enumerate() {
            if list.killers[slot].is_none()
                && list.wants_quiet
                && let Some(mv) = killer.and_then(|index| game.move_with_index(index))
                && !list.has_tried(mv)
                && !evaluator.is_noisy(game, mv)
            {
                list.killers[slot] = Some(mv);
                self.moves.push(Listed { mv, rank: 0 });
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn list_quiet<G: Game<Move = M>>(
        &mut self,
        list: &MoveList<M>,
        game: &G,
        evaluator: &impl Evaluator<G>,
        history: &History<M>,
    ) {
        if !list.wants_quiet {
            return;
        }
        let from = self.moves.len();
        game.moves(
            #[inline(always)]
            |mv| {
                let listed = list.has_tried(mv)
                    || (evaluator.is_noisy(game, mv)
                        && self.moves[list.start..from].iter().any(|listed| listed.mv == mv));
                if !listed {
                    self.moves.push(Listed { mv, rank: 0 });
                }
            },
        );
        self.last_length = self.moves.len() - list.start;
        let order = evaluator.order(game);
        for listed in &mut self.moves[from..] {
            let learned = history.of_quiet(game, evaluator, list.ply, listed.mv);
            listed.rank = order(listed.mv)
                .saturating_add(learned + history.killer_bonus(list.ply, listed.mv));
        }
    }

    /// Forgets the move last taken, which was not tried.
    #[inline(always)]
    pub(super) fn skip(&mut self, list: &mut MoveList<M>) {
        list.next -= 1;
        self.moves.swap_remove(list.next);
    }

    /// Forgets the quiet moves not yet taken, but for those that force an answer.
    #[inline(always)]
    pub(super) fn skip_quiet<G: Game<Move = M>>(
        &mut self,
        list: &mut MoveList<M>,
        game: &G,
        evaluator: &impl Evaluator<G>,
    ) {
        list.wants_quiet = false;
        if list.stage == Stage::Rest {
            let mut kept = list.next;
            for place in list.next..self.moves.len() {
                self.moves[kept] = self.moves[place];
                kept += usize::from(self.moves[place].rank == LOSING);
            }
            self.moves.truncate(kept);
        }
        // They come after the noisy moves that do not lose.
        evaluator.forcing_moves(game, |mv| {
            if !list.has_tried(mv)
                && self.moves[list.start..list.next].iter().all(|tried| tried.mv != mv)
            {
                self.moves.push(Listed { mv, rank: LOSING + 1 });
            }
        });
    }

    /// The moves that were tried before the one last taken.
    #[inline(always)]
    pub(super) fn earlier(&self, list: &MoveList<M>) -> impl ExactSizeIterator<Item = M> {
        self.moves[list.start..list.next - 1].iter().map(|listed| listed.mv)
    }
}
