//! What positions and moves are worth: squares, corners, and the ground that lies near them.
//!
//! The numbers were tuned by self-play at the chip's number of nodes.

use core::ops::ControlFlow;

use plyworks_core::Side;

use crate::board::{Board, Room};
use crate::pieces::{Move, ROW};
use crate::placements::Worths;
use crate::rows::{INSIDE, Rows, count};
use crate::shortlist::Shortlist;

/// What a position gains for each square placed, and for each in the middle six by six.
const SQUARE: i16 = 33;
const MIDDLE_SQUARE: i16 = -4;
/// For each corner, and each cell within one step of a corner, and within three. A corner is all three.
const CORNER: i16 = -3;
const CLOSE: i16 = 1;
const REACHED: i16 = 6;
/// For each cell within three steps that the opponent's corners are further from.
const OWNED: i16 = 4;

/// A move's prior, for each cell that it covers.
const CELL: u8 = 14;
/// More if the cell is a corner of the opponent's, or within two steps of one.
const BLOCKS: u8 = 14;
const CROWDS: u8 = 10;
/// More if it is over a step from the mover's own corners.
const STRETCHES: u8 = 7;
/// Until the mover has placed this many squares, one more for each ring nearer the middle.
const OPENING_SQUARES: u8 = 15;

const RINGS: u8 = 6;
const _: () = assert!(CELL + BLOCKS + CROWDS + STRETCHES + RINGS <= Worths::MOST);

/// The king's distance from a cell to the four middle ones.
#[inline(always)]
pub(crate) fn ring(cell: u8) -> u8 {
    let from_middle = |line: u8| if line < 8 { 7 - line } else { line - 8 };
    from_middle(cell % ROW).max(from_middle(cell / ROW))
}

/// How good a position is for `side`.
#[inline(never)]
pub(crate) fn evaluate(board: &Board, side: Side) -> i16 {
    let (mut own, mut other) = (Room::default(), Room::default());
    let lead = standing(board, side, &mut own) - standing(board, !side, &mut other);
    let [own, other] = [&own.corners, &other.corners];
    lead + OWNED * (i16::from(own.count_outside(other)) - i16::from(other.count_outside(own)))
}

/// One side's part of the evaluation. It leaves the cells within three steps in `room.corners`.
#[inline(never)]
fn standing(board: &Board, side: Side, room: &mut Room) -> i16 {
    board.find_room(side, room);
    let middle = board.placed[side.index()].0[5..11].iter().map(|row| count(row & 0x07e0));
    let mut worth = SQUARE * i16::from(board.points[side.index()])
        + MIDDLE_SQUARE * i16::from(middle.sum::<u8>())
        + CORNER * i16::from(room.corners.count());
    room.corners.grow(&room.free);
    worth += CLOSE * i16::from(room.corners.count());
    room.corners.grow(&room.free);
    room.corners.grow(&room.free);
    worth + REACHED * i16::from(room.corners.count())
}

/// Offers each placement of the side to move to a list, by its prior.
#[inline(never)]
pub(crate) fn list_promising<const ROOM: usize>(board: &Board, list: &mut Shortlist<ROOM>) {
    let (mut room, mut worths) = (Room::default(), Worths([0; 256]));
    board.find_room(board.turn, &mut room);
    weigh_cells(board, &room, &mut worths);
    let offer = |mv: Move, prior: u8| {
        list.offer(mv, prior.into());
        ControlFlow::Continue(())
    };
    _ = worths.each_placement(&room.corners, board.hands[board.turn.index()], offer);
}

#[inline(never)]
fn weigh_cells(board: &Board, own: &Room, worths: &mut Worths) {
    let mut other = Room::default();
    board.find_room(!board.turn, &mut other);
    let (mut close, mut crowded): (Rows, Rows) = (own.corners.clone(), other.corners.clone());
    close.grow(&own.free);
    crowded.grow(&other.free);
    crowded.grow(&other.free);
    let is_opening = board.points[board.turn.index()] < OPENING_SQUARES;
    for y in INSIDE {
        let (mut free, mut cell) = (own.free.0[y], y as u8 * ROW);
        let (mut blocks, mut crowds, mut stretches) =
            (other.corners.0[y], crowded.0[y], !close.0[y]);
        while free != 0 {
            if free & 1 != 0 {
                let bonus = |row: u16, bonus: u8| if row & 1 != 0 { bonus } else { 0 };
                let inward = if is_opening { RINGS - ring(cell) } else { 0 };
                worths.0[usize::from(cell)] = CELL
                    + inward
                    + bonus(blocks, BLOCKS)
                    + bonus(crowds, CROWDS)
                    + bonus(stretches, STRETCHES);
            }
            (free, blocks, crowds, stretches) =
                (free >> 1, blocks >> 1, crowds >> 1, stretches >> 1);
            cell += 1;
        }
    }
}
