//! The facts of each knight, bishop, rook and queen, and the squares that a side attacks.

use cozy_chess::{BitBoard, Piece, Square, get_king_moves};

use super::Tally;
use super::rows::*;
use super::view::{View, ahead, any, count, down, up};
use crate::chess::moves::{attacks, beside};

const OUTPOST_RANKS: BitBoard = BitBoard(0x0000_ffff_ff00_0000);

/// What one side attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// By each kind of man but the king.
    pub(super) by: [BitBoard; 5],
    pub(super) once: BitBoard,
    pub(super) twice: BitBoard,
    /// The pieces that bear on the enemy king's zone.
    pub(super) king_attackers: i32,
}

impl Reach {
    #[inline]
    fn add(&mut self, squares: BitBoard) {
        self.twice |= self.once & squares;
        self.once |= squares;
    }
}

/// The squares round a king, which is taken to stand off the edge.
#[inline]
pub(super) fn zone(king: Square) -> BitBoard {
    let centre =
        Square::index((king.rank() as usize).clamp(1, 6) * 8 + (king.file() as usize).clamp(1, 6));
    get_king_moves(centre) | centre.bitboard()
}

#[inline(always)]
pub(super) fn pieces(view: &View, tally: &mut impl Tally) -> Reach {
    let (pawns, enemy_pawns) = (view.ours(Piece::Pawn), view.theirs(Piece::Pawn));
    let (guarded, blocked) = (beside(up(pawns)), pawns & down(view.occupied()));
    let mut reach = Reach::default();
    reach.by[Piece::Pawn as usize] = guarded;
    reach.add(guarded);
    reach.add(get_king_moves(view.king));

    let room = !(beside(down(enemy_pawns)) | blocked | view.king.bitboard());
    kind(view, Piece::Knight, KNIGHT_MOBILITY, room, &mut reach, tally);
    kind(view, Piece::Bishop, BISHOP_MOBILITY, room, &mut reach, tally);
    kind(view, Piece::Rook, ROOK_MOBILITY, room, &mut reach, tally);
    kind(view, Piece::Queen, QUEEN_MOBILITY, room, &mut reach, tally);

    let (knights, bishops) = (view.ours(Piece::Knight), view.ours(Piece::Bishop));
    for minor in (knights | bishops) & guarded & OUTPOST_RANKS {
        tally.add(
            OUTPOST,
            usize::from(bishops.has(minor)),
            1 - any(beside(ahead(minor)) & enemy_pawns),
        );
    }
    tally.add(MINOR_BEHIND_PAWN, 0, count((knights | bishops) & down(view.all(Piece::Pawn))));
    let [dark, light] =
        [any(bishops & BitBoard::DARK_SQUARES), any(bishops & BitBoard::LIGHT_SQUARES)];
    let on_bishops_colour = |pawns| {
        dark * count(pawns & BitBoard::DARK_SQUARES)
            + light * count(pawns & BitBoard::LIGHT_SQUARES)
    };
    tally.add(BISHOP_PAIR, 0, dark * light);
    tally.add(BISHOP_PAWNS, 0, on_bishops_colour(pawns));
    tally.add(BISHOP_PAWNS, 1, on_bishops_colour(blocked));
    tally.add(TEMPO, 0, view.to_move.into());
    reach
}

#[inline(always)]
fn kind(
    view: &View,
    piece: Piece,
    mobility: Row,
    room: BitBoard,
    reach: &mut Reach,
    tally: &mut impl Tally,
) {
    let (men, pawns, king_zone) = (view.ours(piece), view.ours(Piece::Pawn), zone(view.enemy_king));
    // Bishops and rooks see through the men that move as they do.
    let occupied = view.occupied()
        ^ match piece {
            Piece::Bishop => view.all(Piece::Queen),
            Piece::Rook => view.all(Piece::Queen) | men,
            _ => BitBoard::EMPTY,
        };
    tally.add(PIECE, piece as usize, count(men));
    tally.add(PIECE_WITH_PAWNS, piece as usize - 1, count(men) * (count(pawns) - 5));
    for square in men {
        let squares = attacks(piece, square, occupied);
        reach.by[piece as usize] |= squares;
        reach.add(squares);
        reach.king_attackers += any(squares & king_zone);
        tally.add(SQUARE, view.square_index(piece, square), 1);
        tally.add(mobility, (count(squares & room) as usize).min(mobility.length - 1), 1);
        tally.add(ZONE_ATTACK, piece as usize - 1, count(squares & king_zone));
        if piece == Piece::Rook {
            let file = square.file().bitboard();
            tally.add(
                ROOK_FILE,
                usize::from((file & view.theirs(Piece::Pawn)).is_empty()),
                1 - any(file & pawns),
            );
        }
    }
}
