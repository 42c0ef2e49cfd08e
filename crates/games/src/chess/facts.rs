//! What a network is told of a side: where its men stand, and how many it has.
//!
//! Its board is mirrored to keep its king on the queen's wing, which makes one position of two.
//! So the men are listed apart for kings on the same wing and on opposite ones.

use cozy_chess::{BitBoard, Color, File, Piece, Square};
use plyworks_core::{Facts, Side};

use super::{Chess, Move};

/// The most men of each kind that are counted.
const ARMY: [usize; Piece::NUM] = [8, 2, 2, 2, 2, 0];
/// Self-play stops once a game is won, and so never teaches how to mate. Without pawns, so few men
/// are left to the evaluator.
const FEW_MEN: u32 = 5;
pub(super) const COUNT: usize = 2 * Piece::NUM * 64 + 16 + File::NUM + 2;
pub(super) const OF_MOVES: usize = (Piece::NUM + 1) * 64;

#[inline(always)]
pub(super) fn list(game: &Chess, side: Side, facts: &mut Facts) {
    let (board, colour) = (&game.board, Color::index(side.index()));
    if board.occupied().len() <= FEW_MEN && board.pieces(Piece::Pawn).is_empty() {
        return;
    }
    let is_east = |colour| board.king(colour).file() >= File::E;
    let mut men = [BitBoard::EMPTY; Piece::NUM];
    for piece in Piece::ALL {
        let squares = board.colored_pieces(colour, piece);
        men[piece as usize] = if side == Side::First { squares } else { squares.flip_ranks() };
    }
    if is_east(colour) {
        for squares in &mut men {
            *squares = squares.flip_files();
        }
    }
    let same_wing = u64::from(is_east(colour) == is_east(!colour)).wrapping_neg();
    for applies in [same_wing, !same_wing] {
        for squares in men {
            facts.add_bits(squares.0 & applies, 64);
        }
    }
    for piece in 0..Piece::NUM {
        facts.add_count(men[piece].len() as usize, ARMY[piece]);
    }
    let mut files = men[Piece::Pawn as usize].0;
    for shift in [32, 16, 8] {
        files |= files >> shift;
    }
    facts.add_bits(files, File::NUM);
    facts.add(board.castle_rights(colour).short.is_some());
    facts.add(board.castle_rights(colour).long.is_some());
}

/// The man on its new square, and the square that it leaves. A policy learns only of quiet moves.
#[inline(always)]
pub(super) fn of_move(game: &Chess, mv: Move, mut emit: impl FnMut(usize)) {
    let colour = game.board.side_to_move();
    let mirror = if game.board.king(colour).file() >= File::E { File::H as usize } else { 0 };
    let seen = |square: Square| square.relative_to(colour) as usize ^ mirror;
    if !mv.is_noisy() {
        emit(mv.piece() as usize * 64 + seen(mv.to()));
        emit(Piece::NUM * 64 + seen(mv.from()));
    }
}
