//! Which move to try next. Alpha-beta is fastest when the best move comes first.

use alloc::vec::Vec;

use crate::game::side_and_move_index;
use crate::search::trail::MAX_PLY;
use crate::{Evaluator, Game};

/// History scores stay within plus or minus this.
const HISTORY_LIMIT: i32 = 8192;
const KILLER_BONUS: [i32; 2] = [8192, 4096];

#[derive(Clone, Copy)]
pub(super) struct Listed<M> {
    pub(super) mv: M,
    /// Its place in the game's list of moves, as the table stores it.
    pub(super) place: u16,
    rank: i32,
}

/// One thread's move lists, and what it has learned about moves.
pub(super) struct Ordering<M> {
    /// The lists of all the nodes on the path, end to end.
    arena: Vec<Listed<M>>,
    /// For each ply, the last two quiet moves that caused a cut-off there.
    killers: [[Option<M>; 2]; MAX_PLY],
    /// For each side and move index, how often the move has caused a cut-off.
    history: Vec<i16>,
}

/// One node's moves: a part of the arena.
pub(super) struct MoveList {
    start: usize,
    next: usize,
    end: usize,
    /// Moves are ranked only when the search gets here, so a cut-off by the table's move saves it.
    rank_at: usize,
}

impl MoveList {
    /// How many moves have been taken from the list.
    #[inline(always)]
    pub(super) fn tried(&self) -> usize {
        self.next - self.start
    }
}

impl<M: Copy + Eq> Ordering<M> {
    pub(super) fn new<G: Game>() -> Self {
        let history = alloc::vec![0; 2 * G::MOVE_INDICES];
        Self { arena: Vec::with_capacity(1024), killers: [[None; 2]; MAX_PLY], history }
    }

    /// A new search begins. The last may have been stopped with lists still open.
    pub(super) fn restart(&mut self) {
        self.arena.clear();
        self.killers.fill([None; 2]);
    }

    /// Lists the legal moves, with the one at place `first` in front.
    #[inline(always)]
    pub(super) fn open<G: Game<Move = M>>(&mut self, game: &G, first: Option<u16>) -> MoveList {
        let start = self.arena.len();
        game.moves(|mv| self.add(start, mv));
        let mut list = self.list_from(start);
        if let Some(first) =
            first.map(|place| start + usize::from(place)).filter(|&at| at < list.end)
        {
            self.arena.swap(start, first);
            list.rank_at += 1;
        }
        list
    }

    /// Lists only the noisy moves.
    #[inline(always)]
    pub(super) fn open_noisy<G: Game<Move = M>>(
        &mut self,
        game: &G,
        evaluator: &impl Evaluator<G>,
    ) -> MoveList {
        let start = self.arena.len();
        evaluator.noisy_moves(game, |mv| self.add(start, mv));
        self.list_from(start)
    }

    #[inline(always)]
    fn add(&mut self, start: usize, mv: M) {
        self.arena.push(Listed { mv, place: (self.arena.len() - start) as u16, rank: 0 });
    }

    #[inline(always)]
    fn list_from(&self, start: usize) -> MoveList {
        MoveList { start, next: start, end: self.arena.len(), rank_at: start }
    }

    #[inline(always)]
    pub(super) fn close(&mut self, list: &MoveList) {
        self.arena.truncate(list.start);
    }

    /// The best move not yet taken. It selects rather than sorts, since most nodes take few.
    #[inline(always)]
    pub(super) fn next<G: Game<Move = M>>(
        &mut self,
        list: &mut MoveList,
        game: &G,
        evaluator: &impl Evaluator<G>,
        ply: usize,
    ) -> Option<Listed<M>> {
        let left = self.arena.get_mut(list.next..list.end).filter(|left| !left.is_empty())?;
        if list.next == list.rank_at {
            let [killer, second_killer] = self.killers[ply];
            let order = evaluator.order(game);
            for listed in left.iter_mut() {
                let mv = listed.mv;
                let history = self.history.get(side_and_move_index(game, mv)).copied().unwrap_or(0);
                let killers = KILLER_BONUS[0] * i32::from(killer == Some(mv))
                    + KILLER_BONUS[1] * i32::from(second_killer == Some(mv));
                listed.rank = order(mv).saturating_add(killers + i32::from(history));
            }
        }
        if list.next >= list.rank_at {
            // One number holds the rank and then the place, so that finding the best needs no branch.
            let keys = left
                .iter()
                .zip(0..)
                .map(|(listed, at): (_, u32)| (i64::from(listed.rank) << 32) | i64::from(!at));
            left.swap(0, !(keys.fold(i64::MIN, i64::max) as u32) as usize);
        }
        list.next += 1;
        Some(left[0])
    }

    /// The move last taken from `list`, a quiet one, caused a cut-off that those before it did not.
    #[inline(always)]
    pub(super) fn reward<G: Game<Move = M>>(
        &mut self,
        list: &MoveList,
        game: &G,
        ply: usize,
        depth: i32,
    ) {
        let Some((best, others)) = self.arena[list.start..list.next].split_last() else { return };
        let killers = &mut self.killers[ply];
        if killers[0] != Some(best.mv) {
            *killers = [Some(best.mv), killers[0]];
        }
        if others.is_empty() {
            return;
        }
        let bonus = (8 * depth * depth).min(HISTORY_LIMIT / 8);
        let mut nudge = |mv, bonus: i32| {
            if let Some(score) = self.history.get_mut(side_and_move_index(game, mv)) {
                // The nearer the limit, the smaller the step, so old lessons fade.
                *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
            }
        };
        nudge(best.mv, bonus);
        others.iter().for_each(|other| nudge(other.mv, -bonus));
    }
}
