//! How far each man is from home, on the board as it stands.

use cozy_chess::{BitBoard, Color, File, Piece, Rank};

use super::Inverse;
use super::moves::behind;
use crate::chess::moves::{attacks, beside};
use crate::fast;

/// Distances of this many un-moves or more are not told apart.
pub(super) const FAR: usize = 6;
/// A piece that needs three un-moves is rare, and seldom needs more.
const FAR_FOR_SLIDERS: usize = 3;
const NOT_A: u64 = !File::A.bitboard().0;
const NOT_H: u64 = !File::H.bitboard().0;

/// One side's way home.
pub(super) struct Homing {
    /// For each kind, its men that are 1, 2… un-moves from a free square of their own in the target.
    pub(super) distances: [[i32; FAR]; Piece::NUM],
    /// The pawns that must leave their file: for a pawn of their own, or one of the enemy's.
    pub(super) wrong_file: [i32; 2],
    /// The files whose target pawn is not on them.
    pub(super) bare_files: BitBoard,
}

/// The squares that one move of a knight or king reaches from any of some squares.
#[inline(always)]
fn leaps(piece: Piece, from: u64) -> u64 {
    let one = beside(BitBoard(from)).0;
    if piece == Piece::King {
        return one | (one | from) << 8 | (one | from) >> 8;
    }
    let two = ((from << 1 & NOT_A) << 1 & NOT_A) | ((from >> 1 & NOT_H) >> 1 & NOT_H);
    one << 16 | one >> 16 | two << 8 | two >> 8
}

/// The squares behind any of some squares on their files.
#[inline(always)]
fn all_behind(squares: BitBoard, side: Color) -> BitBoard {
    let mut fill = behind(squares, side).0;
    for shift in [8, 16, 32] {
        fill |= if side == Color::White { fill >> shift } else { fill << shift };
    }
    BitBoard(fill)
}

impl Homing {
    pub(super) fn new(game: &Inverse, side: Color) -> Self {
        fast!(Self::find(game, side))
    }

    #[inline(always)]
    fn find(game: &Inverse, side: Color) -> Self {
        let (occupied, home) = (game.men.occupied(), game.men.at_home(&game.target, side));
        // A man that is away from home will move, so only those at home are walls for long.
        let walls = home | game.men.at_home(&game.target, !side);
        let mut distances = [[0; FAR]; Piece::NUM];
        for piece in [Piece::Knight, Piece::King] {
            let (mut away, mut reached) =
                (game.men.get(side, piece) - home, game.target.get(side, piece) - home);
            for count in &mut distances[piece as usize][..FAR - 1] {
                if away.is_empty() {
                    break;
                }
                reached = BitBoard(leaps(piece, reached.0)) - walls;
                *count = (away & reached).len() as i32;
                away -= reached;
            }
            distances[piece as usize][FAR - 1] = away.len() as i32;
        }
        for piece in [Piece::Bishop, Piece::Rook, Piece::Queen] {
            let away = game.men.get(side, piece) - home;
            if away.is_empty() {
                continue;
            }
            // What sees a free home square past everything, and past all but the walls.
            let (mut direct, mut open) = (BitBoard::EMPTY, BitBoard::EMPTY);
            for goal in game.target.get(side, piece) - home {
                direct |= if occupied.has(goal) {
                    BitBoard::EMPTY
                } else {
                    attacks(piece, goal, occupied)
                };
                open |= attacks(piece, goal, walls) - walls;
            }
            for man in away {
                let distance = if direct.has(man) {
                    1
                } else if open.has(man) || !attacks(piece, man, walls).is_disjoint(open) {
                    2
                } else if !open.is_empty() {
                    FAR_FOR_SLIDERS
                } else {
                    FAR
                };
                distances[piece as usize][distance - 1] += 1;
            }
        }

        let (pawns, goals) = (game.men.get(side, Piece::Pawn), game.target.get(side, Piece::Pawn));
        let (away, free_goals) = (pawns - home, goals - home);
        let on_course = all_behind(free_goals, !side) - all_behind(away, !side);
        let blocked = all_behind(game.men.get(!side, Piece::Pawn), !side) & away & on_course;
        let (mut reached, second) = (free_goals, Rank::Second.relative_to(side).bitboard());
        let mut left = away & on_course;
        for count in &mut distances[Piece::Pawn as usize] {
            reached |= behind(reached | behind(reached & second, !side), !side);
            *count = (left & reached).len() as i32;
            left -= reached;
        }
        Self {
            distances,
            wrong_file: [(away - on_course).len() as i32, blocked.len() as i32],
            bare_files: all_behind(free_goals - all_behind(away, side), !side),
        }
    }
}
