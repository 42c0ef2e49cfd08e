//! The facts of pawns and kings alone, which change seldom enough to be cached.

use cozy_chess::{BitBoard, File, Piece, Square};

use super::Tally;
use super::rows::*;
use super::view::{View, ahead, any, distance, down, up};
use crate::chess::moves::beside;

/// Tallies one side's pawns and its king's shelter, and gives its passed pawns.
#[inline(always)]
pub(super) fn structure(view: &View, tally: &mut impl Tally) -> BitBoard {
    let (own, enemy) = (view.ours(Piece::Pawn), view.theirs(Piece::Pawn));
    let mut passed = BitBoard::EMPTY;
    for pawn in own {
        let (here, rank, path) = (pawn.bitboard(), pawn.rank() as usize, ahead(pawn));
        let neighbours = own & pawn.file().adjacent();
        let open = usize::from((path & enemy).is_empty());
        let left_behind =
            neighbours.is_subset(beside(path)) && !(up(here) & beside(down(enemy))).is_empty();
        tally.add(PIECE, Piece::Pawn as usize, 1);
        tally.add(SQUARE, view.square_index(Piece::Pawn, pawn), 1);
        tally.add(DOUBLED, 0, any(path & own));
        tally.add(ISOLATED, open, 1 - any(neighbours));
        tally.add(BACKWARD, open, any(neighbours) * i32::from(left_behind));
        tally.add(PHALANX, rank, any(own & beside(here)));
        tally.add(SUPPORTED, rank, any(own & beside(down(here))));
        if ((path | beside(path)) & enemy).is_empty() && (path & own).is_empty() {
            passed |= here;
            let stop = Square::index((pawn as usize + 8) % 64);
            tally.add(PASSED, rank, 1);
            tally.add(PASSED_OWN_KING, rank, distance(view.king, stop).min(5) - 3);
            tally.add(PASSED_ENEMY_KING, rank, distance(view.enemy_king, stop).min(5) - 3);
        }
    }
    tally.add(SQUARE, view.square_index(Piece::King, view.king), 1);
    shelter(view, tally);
    passed
}

#[inline(always)]
fn shelter(view: &View, tally: &mut impl Tally) {
    let in_front = BitBoard(u64::MAX << (8 * view.king.rank() as u32));
    let middle = (view.king.file() as usize).clamp(1, 6);
    for file in middle - 1..=middle + 1 {
        let nearest = |pawns: BitBoard| {
            (pawns & in_front & File::index(file).bitboard())
                .next_square()
                .map_or(0, |pawn| pawn.rank() as usize)
        };
        let (own, enemy) = (nearest(view.ours(Piece::Pawn)), nearest(view.theirs(Piece::Pawn)));
        let from_edge = file.min(7 - file);
        tally.add(SHELTER, 8 * from_edge + own, 1);
        if own > 0 && enemy == own + 1 {
            tally.add(BLOCKED_STORM, enemy, 1);
        } else {
            tally.add(STORM, 8 * from_edge + enemy, 1);
        }
    }
}
