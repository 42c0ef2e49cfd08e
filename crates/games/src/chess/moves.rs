//! A move, and the lists of them.

use std::fmt;

use cozy_chess::{
    BitBoard, Board, Color, File, Piece, PieceMoves, Rank, Square, get_bishop_moves,
    get_king_moves, get_knight_moves, get_line_rays, get_pawn_attacks, get_rook_moves,
};

const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop];
const LAST_RANKS: BitBoard = BitBoard(0xff00_0000_0000_00ff);

/// A move. [`Notation`](plyworks_core::Notation) reads and writes it.
// From the low end: the squares to and from (6 bits each), the promotion (3, or 0), the piece (3),
// and whether it captures. To castle, the king moves onto its rook.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

impl Move {
    /// Each pair of squares, then each promotion: by side and file, way, and piece.
    pub(super) const INDICES: usize = 64 * 64 + 16 * 4 * 4;

    #[inline]
    fn new(piece: Piece, from: Square, to: Square, captures: bool) -> Self {
        Self(to as u32 | (from as u32) << 6 | (piece as u32) << 15 | u32::from(captures) << 18)
    }

    #[inline]
    fn promoting(self, piece: Piece) -> Self {
        Self(self.0 | (piece as u32) << 12)
    }

    /// The move between two squares, if it is legal.
    #[inline(always)]
    pub(super) fn checked(
        board: &Board,
        from: Square,
        to: Square,
        promotion: Option<Piece>,
    ) -> Option<Self> {
        let piece = board
            .piece_on(from)
            .filter(|_| board.is_legal(cozy_chess::Move { from, to, promotion }))?;
        let captures = board.colors(!board.side_to_move()).has(to)
            || (piece == Piece::Pawn && changes_file(from, to));
        Some(Self::new(piece, from, to, captures).promoting(promotion.unwrap_or(Piece::Pawn)))
    }

    #[inline]
    pub(super) fn from(self) -> Square {
        Square::index((self.0 >> 6 & 63) as usize)
    }

    #[inline]
    pub(super) fn to(self) -> Square {
        Square::index((self.0 & 63) as usize)
    }

    #[inline]
    pub(super) fn promotion(self) -> Option<Piece> {
        Piece::try_index((self.0 >> 12 & 7) as usize).filter(|&piece| piece != Piece::Pawn)
    }

    #[inline]
    pub(super) fn piece(self) -> Piece {
        Piece::index((self.0 >> 15 & 7).min(5) as usize)
    }

    #[inline]
    pub(super) fn captures(self) -> bool {
        self.0 >> 18 != 0
    }

    /// Whether it captures or makes a queen.
    #[inline]
    pub(super) fn is_noisy(self) -> bool {
        match self.0 >> 12 & 7 {
            0 => self.captures(),
            promotion => promotion == Piece::Queen as u32,
        }
    }

    #[inline]
    pub(super) fn castles(self, board: &Board) -> bool {
        board.colors(board.side_to_move()).has(self.to())
    }

    #[inline]
    pub(super) fn plain(self) -> cozy_chess::Move {
        cozy_chess::Move { from: self.from(), to: self.to(), promotion: self.promotion() }
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        let (squares, promotion) = ((self.0 & 0xfff) as usize, (self.0 >> 12 & 7) as usize);
        if promotion == 0 {
            return squares;
        }
        let (from, to) = (squares >> 6, squares & 63);
        64 * 64 + (((from >> 5) * 8 + from % 8) * 4 + (to % 8 + 1 - from % 8)) * 4 + promotion - 1
    }

    #[inline(always)]
    pub(super) fn with_index(board: &Board, index: usize) -> Option<Self> {
        let Some(index) = index.checked_sub(64 * 64) else {
            return Self::checked(
                board,
                Square::index(index >> 6),
                Square::index(index & 63),
                None,
            );
        };
        let (white, file, way) = (index >> 7 != 0, index >> 4 & 7, index >> 2 & 3);
        let from = Square::index(if white { 48 } else { 8 } + file);
        let to = from.try_offset(way as i8 - 1, if white { 1 } else { -1 })?;
        Self::checked(board, from, to, Some(Piece::index(index % 4 + 1)))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.plain())
    }
}

/// The compiler makes a jump of cozy-chess's `file`, which would often be mispredicted.
#[inline(always)]
fn changes_file(from: Square, to: Square) -> bool {
    !(from as usize ^ to as usize).is_multiple_of(File::NUM)
}

/// Gives each legal move of the men on `origins`.
#[inline(always)]
pub(super) fn legal(board: &Board, origins: BitBoard, mut emit: impl FnMut(Move)) {
    let enemies = board.colors(!board.side_to_move());
    board.generate_moves_for(
        origins,
        #[inline(always)]
        |PieceMoves { piece, from, to }| {
            if piece != Piece::Pawn {
                for to in to {
                    emit(Move::new(piece, from, to, enemies.has(to)));
                }
                return false;
            }
            for to in to {
                let mv = Move::new(piece, from, to, changes_file(from, to));
                if LAST_RANKS.has(to) {
                    PROMOTIONS.into_iter().for_each(|piece| emit(mv.promoting(piece)));
                } else {
                    emit(mv);
                }
            }
            false
        },
    );
}

/// Gives each legal move that [is noisy](Move::is_noisy), without looking at the others.
#[inline(always)]
pub(super) fn noisy(board: &Board, mut emit: impl FnMut(Move)) {
    if !board.checkers().is_empty() {
        return legal(board, BitBoard::FULL, |mv| {
            if mv.is_noisy() {
                emit(mv)
            }
        });
    }
    let side = board.side_to_move();
    let (enemies, occupied, king) = (board.colors(!side), board.occupied(), board.king(side));
    let free =
        |from| if board.pinned().has(from) { get_line_rays(king, from) } else { BitBoard::FULL };

    let (pawns, seventh) =
        (board.colored_pieces(side, Piece::Pawn), Rank::Seventh.relative_to(side));
    for from in pawns & (pawn_attacks(enemies, !side) | seventh.bitboard()) {
        let ahead = ahead(from.bitboard(), side);
        let promotion = if ahead.is_subset(LAST_RANKS) { Piece::Queen } else { Piece::Pawn };
        let push = (ahead & LAST_RANKS) - occupied;
        for to in ((get_pawn_attacks(from, side) & enemies) | push) & free(from) {
            emit(Move::new(Piece::Pawn, from, to, enemies.has(to)).promoting(promotion));
        }
    }
    each_piece(
        #[inline(always)]
        |piece| {
            for from in board.colored_pieces(side, piece) {
                for to in attacks(piece, from, occupied) & enemies & free(from) {
                    emit(Move::new(piece, from, to, true));
                }
            }
        },
    );
    for to in get_king_moves(king) & enemies {
        Move::checked(board, king, to, None).into_iter().for_each(&mut emit);
    }
    en_passant(board, emit);
}

/// Gives each quiet move by which a piece, or a pawn's single step, itself gives check.
pub(super) fn quiet_checks(board: &Board, mut emit: impl FnMut(Move)) {
    let (side, occupied) = (board.side_to_move(), board.occupied());
    let (king, pawns) = (board.king(!side), board.colored_pieces(side, Piece::Pawn));
    let mut offer = |from, to| Move::checked(board, from, to, None).into_iter().for_each(&mut emit);
    for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
        let checks = attacks(piece, king, occupied) - occupied;
        for from in board.colored_pieces(side, piece) {
            (attacks(piece, from, occupied) & checks).into_iter().for_each(|to| offer(from, to));
        }
    }
    for to in get_pawn_attacks(king, !side) - occupied {
        let from = to.try_offset(0, if side == Color::White { -1 } else { 1 });
        from.filter(|&from| pawns.has(from)).into_iter().for_each(|from| offer(from, to));
    }
}

/// Gives each legal capture en passant.
#[inline(always)]
pub(super) fn en_passant(board: &Board, mut emit: impl FnMut(Move)) {
    let (Some(file), side) = (board.en_passant(), board.side_to_move()) else { return };
    let to = Square::new(file, Rank::Sixth.relative_to(side));
    for from in get_pawn_attacks(to, !side) & board.colored_pieces(side, Piece::Pawn) {
        Move::checked(board, from, to, None).into_iter().for_each(&mut emit);
    }
}

/// Visits the kinds between pawn and king. A loop would have to ask again and again how each moves.
#[inline(always)]
fn each_piece(mut visit: impl FnMut(Piece)) {
    visit(Piece::Knight);
    visit(Piece::Bishop);
    visit(Piece::Rook);
    visit(Piece::Queen);
}

/// The squares that a piece, but not a pawn, attacks.
#[inline(always)]
pub(crate) fn attacks(piece: Piece, from: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, occupied),
        Piece::Rook => get_rook_moves(from, occupied),
        Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
        Piece::King | Piece::Pawn => get_king_moves(from),
    }
}

/// The squares that a side's men of one kind attack.
#[inline(always)]
pub(super) fn attacked_by(board: &Board, side: Color, piece: Piece) -> BitBoard {
    let (men, mut all) = (board.colored_pieces(side, piece), BitBoard::EMPTY);
    if piece == Piece::Pawn {
        return pawn_attacks(men, side);
    }
    for from in men {
        all |= attacks(piece, from, board.occupied());
    }
    all
}

/// The squares beside `squares`, on the same ranks.
#[inline(always)]
pub(crate) fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares.0 << 1 & 0xfefe_fefe_fefe_fefe) | (squares.0 >> 1 & 0x7f7f_7f7f_7f7f_7f7f))
}

#[inline]
pub(crate) fn pawn_attacks(pawns: BitBoard, side: Color) -> BitBoard {
    beside(ahead(pawns, side))
}

#[inline]
fn ahead(pawns: BitBoard, side: Color) -> BitBoard {
    BitBoard(if side == Color::White { pawns.0 << 8 } else { pawns.0 >> 8 })
}
