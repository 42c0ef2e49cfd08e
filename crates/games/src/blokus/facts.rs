//! What a network is told of a side: the cells that it covers, its hand, its corners, and the empty
//! cells that are closed to it. The second side's board is turned half round, to start where the first does.

use plyworks_core::{Facts, Side};

use super::cells::{Cell, Cells, ROW};
use super::pieces::{PIECES, SPAN};
use super::{Blokus, Move};

const CELLS: usize = ROW * ROW;
pub(super) const OF_MOVES: usize = CELLS + PIECES;
pub(super) const COUNT: usize = OF_MOVES + 2 * CELLS;

#[inline(always)]
pub(super) fn list(game: &Blokus, side: Side, facts: &mut Facts) {
    let room = game.room(side);
    add_cells(game.placed[side.index()], side, facts);
    facts.add_bits(game.hand(side).bits(), PIECES);
    add_cells(room.corners, side, facts);
    add_cells(Cells::BOARD - game.filled() - room.free, side, facts);
}

#[inline(always)]
fn add_cells(cells: Cells, side: Side, facts: &mut Facts) {
    for word in cells.words(side == Side::Second) {
        facts.add_bits(word, 64);
    }
}

/// The cells that a move covers, and its piece.
#[inline(always)]
pub(super) fn of_move(side: Side, mv: Move, mut emit: impl FnMut(usize)) {
    let Some(shape) = mv.shape() else { return };
    let turn = if side == Side::Second { u8::MAX } else { 0 };
    for &step in &shape.steps {
        emit((Cell(mv.origin().0.wrapping_add(step)).bit() ^ turn).into());
    }
    emit(CELLS + shape.piece.index());
}

/// The cells of the planes that a move covers, and in the second role those that it touches at a corner.
#[inline(always)]
pub(super) fn move_cells(side: Side, mv: Move, mut emit: impl FnMut(u8, bool)) -> usize {
    let Some(shape) = mv.shape() else { return PIECES };
    let turn = if side == Side::Second { u8::MAX } else { 0 };
    for (place, &(step, mask)) in shape.outline.iter().enumerate() {
        emit((mv.origin().0.wrapping_add(step) ^ turn) & mask, place >= SPAN);
    }
    shape.piece.index()
}

/// The mirror in the diagonal through both starting cells.
pub(super) fn mirrored(fact: usize) -> usize {
    let first = match fact {
        ..CELLS => 0,
        CELLS..OF_MOVES => return fact,
        _ => fact - (fact - OF_MOVES) % CELLS,
    };
    let cell = Cell((fact - first) as u8).bit();
    first + usize::from(Cell(!cell.rotate_left(4)).bit())
}
