//! The move picker: which move to try next. Alpha-beta is fastest when the best move comes first.
//!
//! Moves are listed in stages, so that a cut-off spares the later ones: the table's move, the noisy
//! moves that do not lose, the killers if lists are long, the quiet moves, and last the noisy moves
//! that lose.

use alloc::vec::Vec;

use super::history::History;
use crate::{Cpu, Evaluator, Game};

/// The rank of a noisy move that loses: below every quiet move but the hopeless.
const LOSING: i32 = i32::MIN / 2;
/// A noisy move may lose so much and not count as losing, and a unit more for each so much of its history.
const SLACK: i32 = 20;
const HISTORY_PER_SLACK: i32 = 64;
/// Where the last list was longer than this, killers are worth trying before the next is made.
pub(super) const LONG_LIST: usize = 100;

#[derive(Clone, Copy)]
struct Listed<M> {
    mv: M,
    rank: i32,
    /// A quiet move's [context](Evaluator::move_context).
    context: u8,
}

impl<M> Listed<M> {
    #[inline]
    fn new(mv: M) -> Self {
        Self { mv, rank: 0, context: 0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    TtMove,
    ListNoisy,
    /// For quiescence, which wants no others and makes its own use of SEE.
    ListOnlyNoisy,
    Noisy,
    /// All that will be listed has been.
    Rest,
}

/// One node's moves: the top of the stack, with those already taken in front.
pub(super) struct MovePicker<M> {
    ply: usize,
    start: usize,
    next: usize,
    stage: Stage,
    tt_move: Option<M>,
    pub(super) wants_quiet: bool,
    /// The killers that have been tried ahead of the quiet moves.
    killers: [Option<M>; 2],
}

impl<M: Copy + Eq> MovePicker<M> {
    /// Whether a move came first, from the table or as a killer.
    #[inline]
    fn has_tried(&self, mv: M) -> bool {
        (self.tt_move == Some(mv)) | (self.killers[0] == Some(mv)) | (self.killers[1] == Some(mv))
    }
}

/// The move lists of all the nodes on the path, end to end.
pub(super) struct MoveStack<M> {
    moves: Vec<Listed<M>>,
    last_length: usize,
    cpu: Cpu,
}

impl<M: Copy + Eq> MoveStack<M> {
    pub(super) fn new() -> Self {
        Self { moves: Vec::with_capacity(1024), last_length: 0, cpu: Cpu::detect() }
    }

    /// Starts on a node's moves at some stage. If that is a later one, `tt_move` is left out.
    pub(super) fn open(&self, ply: usize, tt_move: Option<M>, stage: Stage) -> MovePicker<M> {
        let start = self.moves.len();
        MovePicker {
            ply,
            start,
            next: start,
            stage,
            tt_move,
            wants_quiet: true,
            killers: [None; 2],
        }
    }

    #[inline]
    pub(super) fn close(&mut self, picker: &MovePicker<M>) {
        self.moves.truncate(picker.start);
    }

    /// The best move not yet taken.
    #[inline(always)]
    pub(super) fn next<G: Game<Move = M>>(
        &mut self,
        picker: &mut MovePicker<M>,
        game: &G,
        evaluator: &impl Evaluator<G>,
        history: &History<M>,
    ) -> Option<M> {
        if let (Stage::TtMove, Some(mv)) = (picker.stage, picker.tt_move) {
            self.moves.push(Listed::new(mv));
            (picker.stage, picker.next) = (Stage::ListNoisy, picker.next + 1);
            return Some(mv);
        } else if !matches!(picker.stage, Stage::Noisy | Stage::Rest) {
            self.list_noisy(picker, game, evaluator, history);
            let is_all = picker.stage == Stage::ListOnlyNoisy;
            picker.stage = if is_all { Stage::Rest } else { Stage::Noisy };
        }
        let mv = loop {
            match self.select(picker) {
                best if picker.stage == Stage::Rest => break best?.mv,
                Some(best) if best.rank > LOSING => {
                    let slack = SLACK + history.of_noisy(game, best.mv) / HISTORY_PER_SLACK;
                    if evaluator.gains(game, best.mv, -slack) {
                        break best.mv;
                    }
                    best.rank = LOSING;
                }
                _ => {
                    if self.last_length <= LONG_LIST
                        || !self.list_killer(picker, game, evaluator, history)
                    {
                        self.cpu.run(
                            #[inline(always)]
                            || self.list_quiet(picker, game, evaluator, history),
                        );
                        picker.stage = Stage::Rest;
                    }
                }
            }
        };
        picker.next += 1;
        Some(mv)
    }

    /// Brings the best of the moves left to the front. It selects rather than sorts, since most
    /// nodes take few.
    #[inline(always)]
    fn select(&mut self, picker: &MovePicker<M>) -> Option<&mut Listed<M>> {
        let left = &mut self.moves[picker.next..];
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
        picker: &MovePicker<M>,
        game: &G,
        evaluator: &impl Evaluator<G>,
        history: &History<M>,
    ) {
        evaluator.noisy_moves(
            game,
            #[inline(always)]
            |mv| {
                if Some(mv) != picker.tt_move {
                    self.moves.push(Listed::new(mv));
                }
            },
        );
        if let left @ [_, _, ..] = &mut self.moves[picker.next..] {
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
        picker: &mut MovePicker<M>,
        game: &G,
        evaluator: &impl Evaluator<G>,
        history: &History<M>,
    ) -> bool {
        for (slot, killer) in history.killer_indices(picker.ply).into_iter().enumerate() {
            if picker.killers[slot].is_none()
                && picker.wants_quiet
                && let Some(mv) = killer.and_then(|index| game.move_with_index(index))
                && !picker.has_tried(mv)
                && !evaluator.is_noisy(game, mv)
            {
                picker.killers[slot] = Some(mv);
                self.moves.push(Listed::new(mv));
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn list_quiet<G: Game<Move = M>>(
        &mut self,
        picker: &MovePicker<M>,
        game: &G,
        evaluator: &impl Evaluator<G>,
        history: &History<M>,
    ) {
        if !picker.wants_quiet {
            return;
        }
        let from = self.moves.len();
        game.moves(
            #[inline(always)]
            |mv| {
                let listed = picker.has_tried(mv)
                    || (evaluator.is_noisy(game, mv)
                        && self.moves[picker.start..from].iter().any(|listed| listed.mv == mv));
                if !listed {
                    self.moves.push(Listed::new(mv));
                }
            },
        );
        self.last_length = self.moves.len() - picker.start;
        let (order, context) = (evaluator.order(game), evaluator.move_context(game));
        for listed in &mut self.moves[from..] {
            listed.context = context(listed.mv);
            let learned = history.of_quiet(game, evaluator, picker.ply, listed.mv, listed.context);
            listed.rank = order(listed.mv)
                .saturating_add(learned + history.killer_bonus(picker.ply, listed.mv));
        }
    }

    /// Forgets the move last taken, which was not tried.
    #[inline]
    pub(super) fn skip(&mut self, picker: &mut MovePicker<M>) {
        picker.next -= 1;
        self.moves.swap_remove(picker.next);
    }

    /// Forgets the quiet moves not yet taken, but for those that force an answer.
    #[inline(always)]
    pub(super) fn skip_quiet<G: Game<Move = M>>(
        &mut self,
        picker: &mut MovePicker<M>,
        game: &G,
        evaluator: &impl Evaluator<G>,
    ) {
        picker.wants_quiet = false;
        if picker.stage == Stage::Rest {
            let mut kept = picker.next;
            for place in picker.next..self.moves.len() {
                self.moves[kept] = self.moves[place];
                kept += usize::from(self.moves[place].rank == LOSING);
            }
            self.moves.truncate(kept);
        }
        // They come after the noisy moves that do not lose.
        evaluator.forcing_moves(game, |mv| {
            if !picker.has_tried(mv)
                && self.moves[picker.start..picker.next].iter().all(|tried| tried.mv != mv)
            {
                self.moves.push(Listed { rank: LOSING + 1, ..Listed::new(mv) });
            }
        });
    }

    /// The context of the move last taken.
    #[inline]
    pub(super) fn context(&self, picker: &MovePicker<M>) -> u8 {
        self.moves[picker.next - 1].context
    }

    /// The moves that have been tried, in order.
    #[inline]
    pub(super) fn tried(&self, picker: &MovePicker<M>) -> impl ExactSizeIterator<Item = M> {
        self.moves[picker.start..picker.next].iter().map(|listed| listed.mv)
    }
}
