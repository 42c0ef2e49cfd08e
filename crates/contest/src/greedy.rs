//! The classic `greedy` player: large pieces near the middle, as if the opponent never moved.

use core::ops::ControlFlow;

use plyworks_core::Game;

use crate::board::Board;
use crate::judgement::ring;
use crate::pieces::Move;
use crate::shortlist::Shortlist;

/// The moves that are followed up, which is more than there is time for.
const FOLLOWED: u8 = 200;
/// This bounds the stack.
const MOST_DEPTH: u8 = 7;

fn greed(mv: Move) -> i16 {
    let (size, nearest) =
        mv.cells().fold((0, u8::MAX), |(size, nearest), cell| (size + 1, nearest.min(ring(cell))));
    10 * size - i16::from(nearest)
}

struct Solitaire<S> {
    stop: S,
    /// Whether any line was cut off by the depth.
    goes_deeper: bool,
}

impl<S: FnMut() -> bool> Solitaire<S> {
    /// The most that the mover can add to `mv` in `depth` more moves, unless it is stopped.
    #[inline(never)]
    fn sequel(&mut self, board: &Board, mv: Move, depth: u8) -> Option<i16> {
        if (self.stop)() {
            return None;
        }
        let (mut next, mut best) = (board.after(mv), 0);
        next.turn = board.turn;
        let visit = |mv, _| {
            self.goes_deeper |= depth == 1;
            let sequel = if depth == 1 { Some(0) } else { self.sequel(&next, mv, depth - 1) };
            let Some(sequel) = sequel else { return ControlFlow::Break(()) };
            best = best.max(greed(mv) + sequel);
            ControlFlow::Continue(())
        };
        next.each_placement(next.turn, |_| 1, visit).is_continue().then_some(best)
    }
}

/// The move with the best total that it finds before `stop` says so.
#[inline(never)]
pub(crate) fn choose(board: &Board, stop: impl FnMut() -> bool) -> Move {
    let mut moves = Shortlist::<{ FOLLOWED as usize }>::new(FOLLOWED);
    list(board, &mut moves);
    let mut solitaire = Solitaire { stop, goes_deeper: true };
    for depth in 1..MOST_DEPTH {
        if !core::mem::take(&mut solitaire.goes_deeper) {
            break;
        }
        moves.rescore(|mv, _| Some(greed(mv) + solitaire.sequel(board, mv, depth)?));
    }
    moves.best()
}

#[inline(never)]
fn list(board: &Board, moves: &mut Shortlist<{ FOLLOWED as usize }>) {
    let offer = |mv, _| {
        moves.offer(mv, greed(mv));
        ControlFlow::Continue(())
    };
    _ = board.each_placement(board.turn, |_| 1, offer);
}
