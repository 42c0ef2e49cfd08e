//! What weights cannot say of endings: which leads are no win, and how a bare king is mated.

use cozy_chess::{BitBoard, Piece};

use super::view::{View, count, distance};

/// The scale of an ending that counts in full.
pub(super) const FULL_SCALE: i32 = 128;

/// The pieces among `men`, in pawns.
#[inline]
fn force(view: &View, men: BitBoard) -> i32 {
    let minors = view.all(Piece::Knight) | view.all(Piece::Bishop);
    3 * count(men & minors)
        + 5 * count(men & view.all(Piece::Rook))
        + 9 * count(men & view.all(Piece::Queen))
}

/// How much of its lead in the ending counts for the side that has it.
#[inline(always)]
pub(super) fn scale(leader: &View) -> i32 {
    let (own, enemy, pawns) =
        (force(leader, leader.own), force(leader, leader.enemy), count(leader.ours(Piece::Pawn)));
    let bishops = leader.all(Piece::Bishop);
    let opposite_bishops = count(bishops & leader.own) == 1
        && count(bishops) == 2
        && count(bishops & BitBoard::DARK_SQUARES) == 1;
    let only_knights = own == 3 * count(leader.ours(Piece::Knight));
    match pawns {
        0 if own < 5 || (own == 6 && only_knights) => 2,
        0 if own - enemy <= 3 => 20,
        0 => FULL_SCALE,
        _ if opposite_bishops && own + enemy == 6 => 32 + 10 * pawns,
        _ if own - enemy > 3 => FULL_SCALE,
        _ if opposite_bishops => (72 + 8 * pawns).min(FULL_SCALE),
        _ => (80 + 12 * pawns).min(FULL_SCALE),
    }
}

/// Against a king without pawns or enough help: drive it to a corner, and come close.
#[inline(always)]
pub(super) fn mating_drive(leader: &View) -> i32 {
    if !leader.theirs(Piece::Pawn).is_empty()
        || force(leader, leader.own) - force(leader, leader.enemy) <= 3
    {
        return 0;
    }
    let (file, rank) = (leader.enemy_king.file() as i32, leader.enemy_king.rank() as i32);
    let cornered = if count(leader.own) == 3
        && count(leader.ours(Piece::Bishop)) == 1
        && count(leader.ours(Piece::Knight)) == 1
    {
        // Only the corners of the bishop's colour will do.
        let dark = !leader.ours(Piece::Bishop).is_disjoint(BitBoard::DARK_SQUARES);
        80 * if dark { (7 - file - rank).abs() } else { (file - rank).abs() }
    } else {
        12 * ((2 * file - 7).abs() + (2 * rank - 7).abs())
    };
    cornered + 20 * (7 - distance(leader.king, leader.enemy_king))
}
