//! The facts that need both sides' attacks: danger to the king, threats, and passed pawns' paths.

use cozy_chess::{
    BitBoard, Piece, Rank, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_rook_moves,
};

use super::Tally;
use super::pieces::{Reach, zone};
use super::rows::*;
use super::view::{View, ahead, any, count, distance, down, up};
use crate::chess::moves::beside;

/// What the enemy attacks, in this side's view.
struct Guard {
    by_pawns: BitBoard,
    once: BitBoard,
    twice: BitBoard,
}

#[inline(always)]
pub(super) fn pressure(
    view: &View,
    own: &Reach,
    enemy: &Reach,
    passed: BitBoard,
    tally: &mut impl Tally,
) {
    let guard = Guard {
        by_pawns: beside(down(view.theirs(Piece::Pawn))),
        once: enemy.once.flip_ranks(),
        twice: enemy.twice.flip_ranks(),
    };
    king_attack(view, own, &guard, tally);
    threats(view, own, &guard, tally);
    passed_pawns(view, own, &guard, passed, tally);
}

#[inline(always)]
fn king_attack(view: &View, reach: &Reach, guard: &Guard, tally: &mut impl Tally) {
    let (king, queen) = (view.enemy_king, any(view.ours(Piece::Queen)) as usize);
    // Squares that we attack and at most the king guards.
    let weak = reach.once & !guard.twice & (!guard.once | get_king_moves(king));
    let safe = !view.own & (!guard.once | (weak & reach.twice));
    tally.add(ATTACKERS, 5 * queen + reach.king_attackers.min(4) as usize, 1);
    tally.add(WEAK_SQUARES, 5 * queen + count(weak & zone(king)).min(4) as usize, 1);

    let (diagonals, lines) =
        (get_bishop_moves(king, view.occupied()), get_rook_moves(king, view.occupied()));
    let checks = [get_knight_moves(king), diagonals, lines, diagonals | lines];
    for (index, checks) in checks.into_iter().enumerate() {
        let checks = checks & reach.by[index + 1] & !view.own;
        tally.add(SAFE_CHECK, 4 * queen + index, count(checks & safe).min(2));
        tally.add(UNSAFE_CHECK, index, any(checks & !safe));
    }
    tally.add(
        OPEN_KING,
        (count((diagonals | lines) & !view.enemy) as usize / 2).min(9),
        queen as i32,
    );
}

#[inline(always)]
fn threats(view: &View, reach: &Reach, guard: &Guard, tally: &mut impl Tally) {
    let [by_pawns, by_knights, by_bishops, by_rooks, _] = reach.by;
    let well_guarded = guard.by_pawns | (guard.twice & !reach.twice);
    let loose = reach.once & !guard.once;
    let turn = usize::from(view.to_move);
    for victim in [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
        let (men, index) = (view.theirs(victim), 5 * turn + victim as usize);
        let unless_guarded =
            |cheap| if victim as usize <= cheap as usize { men & !well_guarded } else { men };
        tally.add(PAWN_THREAT, index, count(men & by_pawns));
        tally.add(
            MINOR_THREAT,
            index,
            count(unless_guarded(Piece::Pawn) & (by_knights | by_bishops)),
        );
        tally.add(ROOK_THREAT, index, count(unless_guarded(Piece::Rook) & by_rooks));
        tally.add(HANGING, index, count(men & loose));
    }
    let steps = up(view.ours(Piece::Pawn)) & !view.occupied();
    let pushes = steps | (up(steps & Rank::Third.bitboard()) & !view.occupied());
    let safe_pushes = pushes & !guard.by_pawns & (reach.once | !guard.once);
    tally.add(
        PUSH_THREAT,
        turn,
        count(beside(up(safe_pushes)) & view.enemy & !view.all(Piece::Pawn)),
    );
    tally.add(KING_THREAT, 0, any(get_king_moves(view.king) & view.enemy & !guard.once));
    tally.add(RESTRICTED, 0, count(reach.once & guard.once & !well_guarded));
}

#[inline(always)]
fn passed_pawns(
    view: &View,
    reach: &Reach,
    guard: &Guard,
    passed: BitBoard,
    tally: &mut impl Tally,
) {
    let only_king_defends = count(view.enemy & !view.all(Piece::Pawn)) == 1;
    for pawn in passed {
        let (rank, stop) = (pawn.rank() as usize, up(pawn.bitboard()));
        let barred = view.enemy | (guard.once & !reach.once);
        tally.add(PASSED_BLOCKED, rank, any(stop & view.occupied()));
        tally.add(
            PASSED_FREE,
            rank,
            2 - any(stop & barred) - any(ahead(pawn) & (view.enemy | guard.once)),
        );
        if only_king_defends {
            // The rule of the square.
            let chase = distance(view.enemy_king, Square::new(pawn.file(), Rank::Eighth))
                - i32::from(!view.to_move);
            tally.add(UNSTOPPABLE, 0, i32::from((7 - rank as i32).min(5) < chase));
        }
    }
}
