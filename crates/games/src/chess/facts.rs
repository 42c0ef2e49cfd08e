//! What a network is told of a side: where its men stand, how many it has, and what they attack or suffer.
//!
//! Its board is mirrored to keep its king on the queen's wing, which makes one position of two.
//! So the men are listed apart for kings on the same wing and on opposite ones.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Square};
use plyworks_core::Facts;

use super::attacks::Attacks;
use super::moves::beside;
use super::{Chess, Move};

/// The most men of each kind that are counted.
const ARMY: [usize; Piece::NUM] = [8, 2, 2, 2, 2, 0];
/// Self-play stops once a game is won, and so never teaches how to mate. Without pawns, so few men
/// are left to the evaluator.
const FEW_MEN: u32 = 5;
/// The band of each number of squares that a kind of piece can reach. Wide bands change less often.
const MOBILITY: [u8; 21] = [0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9, 9, 10];
const BANDS: usize = 11;
const KINGS_WING: BitBoard = BitBoard(0xf0f0_f0f0_f0f0_f0f0);
const PAWN_SQUARES: usize = 48;
const OF_THREATS: usize = 5 * (Piece::NUM + 2);
const OF_KING: usize = 4 * 2 + 5 * 3 + 2 * 4;
/// The facts that say where the men stand. They come first.
pub(super) const OF_MEN: usize = 2 * Piece::NUM * 64 + 16 + File::NUM + 2;
pub(super) const COUNT: usize = OF_MEN + PAWN_SQUARES + OF_THREATS + OF_KING + 4 * BANDS;
pub(super) const OF_MOVES: usize = (Piece::NUM + 1) * 64;

#[inline(always)]
pub(super) fn list(board: &Board, white: &mut Facts, black: &mut Facts) {
    if board.occupied().len() > FEW_MEN || !board.pieces(Piece::Pawn).is_empty() {
        let [of_white, of_black] = &Attacks::of(board);
        list_side(board, Color::White, [of_white, of_black], white);
        list_side(board, Color::Black, [of_black, of_white], black);
    }
}

/// Whether a side's king stands on the king's wing.
#[inline(always)]
fn is_east(board: &Board, side: Color) -> bool {
    !board.colored_pieces(side, Piece::King).is_disjoint(KINGS_WING)
}

#[inline(always)]
fn list_side(board: &Board, colour: Color, [own, enemy]: [&Attacks; 2], facts: &mut Facts) {
    let is_east = |colour| is_east(board, colour);
    let mut men = [BitBoard::EMPTY; Piece::NUM];
    for piece in Piece::ALL {
        let squares = board.colored_pieces(colour, piece);
        men[piece as usize] = if colour == Color::White { squares } else { squares.flip_ranks() };
    }
    let mut passed = passed_pawns(board, colour);
    if is_east(colour) {
        for squares in &mut men {
            *squares = squares.flip_files();
        }
        passed = passed.flip_files();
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

    facts.add_bits(passed.0 >> 8, PAWN_SQUARES);
    facts.add_bits(threats(board, colour, own, enemy), OF_THREATS);
    facts.add_bits(king_danger(board, colour, own, enemy), OF_KING);
    let safe = !board.colors(colour) - enemy.by[Piece::Pawn as usize];
    let mut bands = 0;
    for (kind, &squares) in own.by[1..5].iter().enumerate() {
        let band = MOBILITY[((squares & safe).len() as usize).min(MOBILITY.len() - 1)];
        bands |= u64::from(!squares.is_empty()) << (BANDS * kind + usize::from(band));
    }
    facts.add_bits(bands, 4 * BANDS);
}

/// A side's pawns that no enemy pawn can stop, as it sees the board.
#[inline(always)]
fn passed_pawns(board: &Board, side: Color) -> BitBoard {
    let seen = |pawns: BitBoard| if side == Color::White { pawns } else { pawns.flip_ranks() };
    let mut span = seen(board.colored_pieces(!side, Piece::Pawn)).0 >> 8;
    for shift in [8, 16, 32] {
        span |= span >> shift;
    }
    seen(board.colored_pieces(side, Piece::Pawn)) - BitBoard(span) - beside(BitBoard(span))
}

/// For each kind of a side's men: which kinds attack it, and whether one or two are hanging.
#[inline(always)]
fn threats(board: &Board, side: Color, own: &Attacks, enemy: &Attacks) -> u64 {
    let mut bits = 0;
    for &victim in &Piece::ALL[..5] {
        let men = board.colored_pieces(side, victim);
        for squares in enemy.by {
            bits = with_any(bits, men & squares);
        }
        bits = with_count(bits, (men & enemy.all()) - own.all(), 2);
    }
    bits
}

/// The checks that a side's king may get, safely or not; the attacks beside it; its weak squares and its flights.
#[inline(always)]
fn king_danger(board: &Board, side: Color, own: &Attacks, enemy: &Attacks) -> u64 {
    let (mut bits, zone) = (0, own.by[Piece::King as usize]);
    for (&lines, &reach) in own.checks.iter().zip(&enemy.by[1..]) {
        let checks = (lines & reach) - board.colors(!side);
        bits = with_any(with_any(bits, checks), checks - own.all());
    }
    for &squares in &enemy.by[..5] {
        bits = with_count(bits, zone & squares, 3);
    }
    bits = with_count(bits, (zone & enemy.all()) - own.without_king(), 4);
    with_count(bits, zone - enemy.all() - board.colors(side), 4)
}

/// Appends a bit for whether there are any of these squares.
#[inline(always)]
fn with_any(bits: u64, squares: BitBoard) -> u64 {
    bits << 1 | u64::from(!squares.is_empty())
}

/// Appends bits for at least one of these squares, at least two, and so on up to `most`.
#[inline(always)]
fn with_count(bits: u64, squares: BitBoard, most: u32) -> u64 {
    bits << most | ((1 << squares.len().min(most)) - 1)
}

/// The man on its new square, and the square that it leaves. A policy learns only of quiet moves.
#[inline(always)]
pub(super) fn of_move(game: &Chess, mv: Move, mut emit: impl FnMut(usize)) {
    let colour = game.board.side_to_move();
    let mirror = if is_east(&game.board, colour) { File::H as usize } else { 0 };
    let seen = |square: Square| square.relative_to(colour) as usize ^ mirror;
    if !mv.is_noisy() {
        emit(mv.piece() as usize * 64 + seen(mv.to()));
        emit(Piece::NUM * 64 + seen(mv.from()));
    }
}
