//! The squares that each side's men attack, a whole kind at a time.
//!
//! Sliders use Kogge-Stone fills. Those need no table and no branch.

use std::hint::black_box;

use cozy_chess::{BitBoard, Board, Color, Piece, get_king_moves};

use super::moves::{beside, pawn_attacks};

const NOT_A: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_H: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// Each side's bishops or rooks, then each side's queens, and then each side's king.
/// Two more that are empty fill a vector register.
type Sets = [u64; 8];

/// What one side attacks.
#[derive(Clone, Copy)]
pub(super) struct Attacks {
    pub(super) by: [BitBoard; Piece::NUM],
    /// Where an enemy knight, bishop, rook or queen would check its king.
    pub(super) checks: [BitBoard; 4],
}

impl Attacks {
    /// White's and Black's.
    #[inline(always)]
    pub(super) fn of(board: &Board) -> [Self; 2] {
        let (empty, bishops, rooks) =
            (!board.occupied().0, sets(board, Piece::Bishop), sets(board, Piece::Rook));
        let (mut diagonal, mut straight) = ([0; _], [0; _]);
        slide::<9, NOT_A>(&mut diagonal, bishops, empty);
        slide::<7, NOT_H>(&mut diagonal, bishops, empty);
        slide::<-7, NOT_A>(&mut diagonal, bishops, empty);
        slide::<-9, NOT_H>(&mut diagonal, bishops, empty);
        slide::<1, NOT_A>(&mut straight, rooks, empty);
        slide::<-1, NOT_H>(&mut straight, rooks, empty);
        slide::<8, { u64::MAX }>(&mut straight, rooks, empty);
        slide::<-8, { u64::MAX }>(&mut straight, rooks, empty);
        // The compiler uses vectors only if the sets come and go whole.
        let (diagonal, straight) = (black_box(diagonal), black_box(straight));
        [
            Self::of_side(board, Color::White, diagonal, straight),
            Self::of_side(board, Color::Black, diagonal, straight),
        ]
    }

    #[inline(always)]
    fn of_side(board: &Board, side: Color, diagonal: Sets, straight: Sets) -> Self {
        let (men, at) = (|piece| board.colored_pieces(side, piece), side as usize);
        let both = |at: usize| BitBoard(diagonal[at] | straight[at]);
        Self {
            by: [
                pawn_attacks(men(Piece::Pawn), side),
                leaps(men(Piece::Knight)),
                BitBoard(diagonal[at]),
                BitBoard(straight[at]),
                both(2 + at),
                get_king_moves(board.king(side)),
            ],
            checks: [
                leaps(men(Piece::King)),
                BitBoard(diagonal[4 + at]),
                BitBoard(straight[4 + at]),
                both(4 + at),
            ],
        }
    }

    /// What any man but the king attacks.
    #[inline(always)]
    pub(super) fn without_king(&self) -> BitBoard {
        self.by[0] | self.by[1] | self.by[2] | self.by[3] | self.by[4]
    }

    #[inline(always)]
    pub(super) fn all(&self) -> BitBoard {
        self.without_king() | self.by[Piece::King as usize]
    }
}

#[inline(always)]
fn sets(board: &Board, slider: Piece) -> Sets {
    let [white, black] = [board.colors(Color::White).0, board.colors(Color::Black).0];
    let (sliders, queens) = (board.pieces(slider).0, board.pieces(Piece::Queen).0);
    let kings = board.pieces(Piece::King).0;
    black_box([
        white & sliders,
        black & sliders,
        white & queens,
        black & queens,
        white & kings,
        black & kings,
        0,
        0,
    ])
}

/// Adds the rays in one direction, whose steps can end on `LANDS` without wrapping round the board.
#[inline(always)]
fn slide<const STEP: i32, const LANDS: u64>(rays: &mut Sets, starts: Sets, empty: u64) {
    let once = empty & LANDS;
    let twice = once & shifted(once, STEP);
    let four_times = twice & shifted(twice, 2 * STEP);
    for at in 0..starts.len() {
        let mut filled = starts[at];
        filled |= once & shifted(filled, STEP);
        filled |= twice & shifted(filled, 2 * STEP);
        filled |= four_times & shifted(filled, 4 * STEP);
        rays[at] |= shifted(filled, STEP) & LANDS;
    }
}

#[inline(always)]
fn shifted(squares: u64, by: i32) -> u64 {
    if by > 0 { squares << by } else { squares >> -by }
}

#[inline(always)]
fn leaps(knights: BitBoard) -> BitBoard {
    let near = beside(knights).0;
    let far = ((knights.0 << 1 & NOT_A) << 1 & NOT_A) | ((knights.0 >> 1 & NOT_H) >> 1 & NOT_H);
    BitBoard(near << 16 | near >> 16 | far << 8 | far >> 8)
}

#[cfg(test)]
mod tests {
    use cozy_chess::{get_bishop_moves, get_knight_moves, get_rook_moves};
    use plyworks_core::{Game, Rng};

    use super::super::Chess;
    use super::super::moves::attacked_by;
    use super::*;

    #[test]
    fn fills_agree_with_the_tables() {
        let mut rng = Rng::new(1);
        for _ in 0..50 {
            let mut game = Chess::default();
            while let Some(mv) = game.random_move(&mut rng).filter(|_| game.outcome().is_none()) {
                game.play(mv);
                let board = &game.board;
                for (side, attacks) in Color::ALL.into_iter().zip(Attacks::of(board)) {
                    assert_eq!(attacks.by, Piece::ALL.map(|piece| attacked_by(board, side, piece)));
                    let king = board.king(side);
                    let [bishop, rook] =
                        [get_bishop_moves, get_rook_moves].map(|of| of(king, board.occupied()));
                    assert_eq!(
                        attacks.checks,
                        [get_knight_moves(king), bishop, rook, bishop | rook]
                    );
                }
            }
        }
    }
}
