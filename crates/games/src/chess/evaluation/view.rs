//! The board as one side sees it, moving up. That lets one piece of code judge both sides.

use cozy_chess::{BitBoard, Board, Color, Piece, Square};

#[derive(Clone, Copy)]
pub(super) struct View {
    pieces: [BitBoard; 5],
    pub(super) own: BitBoard,
    pub(super) enemy: BitBoard,
    pub(super) king: Square,
    pub(super) enemy_king: Square,
    pub(super) to_move: bool,
}

impl View {
    /// White's view and Black's.
    #[inline(always)]
    pub(super) fn both(board: &Board) -> [Self; 2] {
        let white = Self {
            pieces: std::array::from_fn(|piece| board.pieces(Piece::index(piece))),
            own: board.colors(Color::White),
            enemy: board.colors(Color::Black),
            king: board.king(Color::White),
            enemy_king: board.king(Color::Black),
            to_move: board.side_to_move() == Color::White,
        };
        let black = Self {
            pieces: std::array::from_fn(|piece| white.pieces[piece].flip_ranks()),
            own: white.enemy.flip_ranks(),
            enemy: white.own.flip_ranks(),
            king: white.enemy_king.flip_rank(),
            enemy_king: white.king.flip_rank(),
            to_move: !white.to_move,
        };
        [white, black]
    }

    /// Both sides' men of a kind other than the king.
    #[inline]
    pub(super) fn all(&self, piece: Piece) -> BitBoard {
        self.pieces[piece as usize]
    }

    #[inline]
    pub(super) fn ours(&self, piece: Piece) -> BitBoard {
        self.all(piece) & self.own
    }

    #[inline]
    pub(super) fn theirs(&self, piece: Piece) -> BitBoard {
        self.all(piece) & self.enemy
    }

    #[inline]
    pub(super) fn occupied(&self) -> BitBoard {
        self.own | self.enemy
    }

    /// A man's place in the row of squares.
    #[inline]
    pub(super) fn square_index(&self, piece: Piece, square: Square) -> usize {
        let mirror = if (self.king.file() as usize) < 4 { 7 } else { 0 };
        piece as usize * 64 + (square as usize ^ mirror)
    }
}

#[inline]
pub(super) fn up(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 << 8)
}

#[inline]
pub(super) fn down(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 >> 8)
}

/// The squares on the same file, further up.
#[inline]
pub(super) fn ahead(square: Square) -> BitBoard {
    BitBoard(0x0101_0101_0101_0100 << square as u32)
}

#[inline]
pub(super) fn count(squares: BitBoard) -> i32 {
    squares.len() as i32
}

#[inline]
pub(super) fn any(squares: BitBoard) -> i32 {
    i32::from(!squares.is_empty())
}

/// The moves that a king needs.
#[inline]
pub(super) fn distance(a: Square, b: Square) -> i32 {
    (a.file() as i32 - b.file() as i32).abs().max((a.rank() as i32 - b.rank() as i32).abs())
}
