//! Static exchange evaluation (SEE): what is left once both sides have traded on one square.

use cozy_chess::{
    Board, Color, Piece, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks,
    get_rook_moves,
};

use super::Move;

/// What each piece is worth in a trade. A king is never taken.
const VALUES: [i32; 6] = [100, 330, 330, 520, 980, 0];

/// What a move wins before any reply.
#[inline(always)]
pub(super) fn captured_value(board: &Board, mv: Move) -> i32 {
    // A capture on an empty square is en passant.
    let taken = if mv.captures() {
        VALUES[board.piece_on(mv.to()).unwrap_or(Piece::Pawn) as usize]
    } else {
        0
    };
    taken + mv.promotion().map_or(0, |piece| VALUES[piece as usize] - VALUES[0])
}

/// Whether a move wins at least `threshold`, if each side then takes back with its cheapest man for
/// as long as that pays. Pins are ignored.
#[inline(always)]
pub(super) fn at_least(board: &Board, mv: Move, threshold: i32) -> bool {
    // By how much the side that has just taken is ahead of what it needs.
    let mut lead = captured_value(board, mv).saturating_sub(threshold);
    let mut exposed = mv.promotion().unwrap_or(mv.piece());
    if lead < 0 || lead >= VALUES[exposed as usize] {
        return lead >= 0;
    }
    let (to, mover, pieces) = (mv.to(), board.side_to_move(), |piece| board.pieces(piece));
    let diagonal = pieces(Piece::Bishop) | pieces(Piece::Queen);
    let straight = pieces(Piece::Rook) | pieces(Piece::Queen);
    let pawns = |side: Color| get_pawn_attacks(to, !side) & board.colored_pieces(side, Piece::Pawn);
    let steppers = pawns(Color::White)
        | pawns(Color::Black)
        | (get_knight_moves(to) & pieces(Piece::Knight))
        | (get_king_moves(to) & pieces(Piece::King));
    let (mut occupied, mut taker) = (board.occupied() ^ mv.from().bitboard(), mover);
    while lead < VALUES[exposed as usize] {
        let sliders =
            (get_bishop_moves(to, occupied) & diagonal) | (get_rook_moves(to, occupied) & straight);
        let attackers = (steppers | sliders) & occupied;
        let answers = attackers & board.colors(!taker);
        let Some(piece) =
            Piece::ALL.into_iter().find(|&piece| !(answers & pieces(piece)).is_empty())
        else {
            break;
        };
        if piece == Piece::King && attackers != answers {
            break;
        }
        let cheapest = (answers & pieces(piece)).0;
        occupied.0 ^= cheapest & cheapest.wrapping_neg();
        (lead, exposed, taker) = (VALUES[exposed as usize] - lead - 1, piece, !taker);
    }
    taker == mover
}
