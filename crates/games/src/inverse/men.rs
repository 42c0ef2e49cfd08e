//! The men on a board, and those that it lacks beside a target.

use cozy_chess::{
    BitBoard, BoardBuilder, Color, Piece, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_rook_moves,
};

pub(super) const END_RANKS: BitBoard = BitBoard(0xff00_0000_0000_00ff);
/// The kinds that may be missing, each with the squares on which it is counted and may be spawned.
pub(super) const KINDS: [(Piece, BitBoard); 6] = [
    (Piece::Knight, BitBoard::FULL),
    (Piece::Bishop, BitBoard::LIGHT_SQUARES),
    (Piece::Bishop, BitBoard::DARK_SQUARES),
    (Piece::Rook, BitBoard::FULL),
    (Piece::Queen, BitBoard::FULL),
    (Piece::Pawn, BitBoard(!END_RANKS.0)),
];
pub(super) const PAWNS: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Men {
    pub(super) kinds: [BitBoard; Piece::NUM],
    pub(super) sides: [BitBoard; Color::NUM],
}

impl Men {
    pub(super) fn of(setup: &BoardBuilder) -> Self {
        let mut men = Self::default();
        for square in Square::ALL {
            if let Some((piece, side)) = setup.square(square) {
                men.toggle(side, piece, square);
            }
        }
        men
    }

    /// Puts a man on an empty square, or takes him off it.
    #[inline]
    pub(super) fn toggle(&mut self, side: Color, piece: Piece, square: Square) {
        self.kinds[piece as usize] ^= square.bitboard();
        self.sides[side as usize] ^= square.bitboard();
    }

    #[inline]
    pub(super) fn get(&self, side: Color, piece: Piece) -> BitBoard {
        self.kinds[piece as usize] & self.sides[side as usize]
    }

    #[inline]
    pub(super) fn side(&self, side: Color) -> BitBoard {
        self.sides[side as usize]
    }

    /// White's squares, and three bits for each square's kind.
    #[inline(always)]
    pub(super) fn packed(&self) -> [u64; 4] {
        let [pawn, knight, bishop, rook, queen, king] = self.kinds;
        [
            self.sides[0].0,
            (pawn | bishop | queen).0,
            (knight | bishop | king).0,
            (rook | queen | king).0,
        ]
    }

    #[inline]
    pub(super) fn occupied(&self) -> BitBoard {
        self.sides[0] | self.sides[1]
    }

    #[inline]
    pub(super) fn king(&self, side: Color) -> Square {
        Square::index(self.get(side, Piece::King).0.trailing_zeros() as usize % 64)
    }

    /// Whether a side has one king, and sixteen men at most.
    pub(super) fn is_army(&self, side: Color) -> bool {
        self.get(side, Piece::King).len() == 1 && self.side(side).len() <= 16
    }

    pub(super) fn on(&self, square: Square) -> Option<(Piece, Color)> {
        let piece = Piece::ALL.into_iter().find(|&piece| self.kinds[piece as usize].has(square))?;
        Some((piece, if self.sides[0].has(square) { Color::White } else { Color::Black }))
    }

    /// The men of `side` that attack a square, if `occupied` is what blocks them.
    #[inline(always)]
    pub(super) fn attackers(&self, side: Color, square: Square, occupied: BitBoard) -> BitBoard {
        let kind = |piece: Piece| self.kinds[piece as usize];
        let all = (get_pawn_attacks(square, !side) & kind(Piece::Pawn))
            | (get_knight_moves(square) & kind(Piece::Knight))
            | (get_king_moves(square) & kind(Piece::King))
            | (get_bishop_moves(square, occupied) & (kind(Piece::Bishop) | kind(Piece::Queen)))
            | (get_rook_moves(square, occupied) & (kind(Piece::Rook) | kind(Piece::Queen)));
        all & self.side(side)
    }

    /// The men of `side` that attack the other king.
    #[inline(always)]
    pub(super) fn checkers(&self, side: Color) -> BitBoard {
        self.attackers(side, self.king(!side), self.occupied())
    }

    /// The target squares of `side` that hold its own man of the right kind.
    #[inline(always)]
    pub(super) fn at_home(&self, target: &Self, side: Color) -> BitBoard {
        let right_kind = self
            .kinds
            .iter()
            .zip(&target.kinds)
            .fold(BitBoard::EMPTY, |all, (a, b)| all | (*a & *b));
        right_kind & self.side(side) & target.side(side)
    }

    /// For each of [`KINDS`], how many more a side has in `target` than here. A surplus piece,
    /// which counts below zero, stands for a pawn.
    #[inline(always)]
    pub(super) fn missing(&self, target: &Self, side: Color) -> [i8; 6] {
        let count = |men: &Self, (piece, squares): (Piece, BitBoard)| {
            (men.get(side, piece) & squares).len() as i8
        };
        let mut missing = KINDS.map(|kind| count(target, kind) - count(self, kind));
        missing[PAWNS] += missing[..PAWNS].iter().map(|&count| count.min(0)).sum::<i8>();
        missing
    }
}

/// The place in [`KINDS`] of a man, other than a king, on a square.
#[inline(always)]
pub(super) fn kind(piece: Piece, square: Square) -> usize {
    match piece {
        Piece::Knight => 0,
        Piece::Bishop => 1 + usize::from(BitBoard::DARK_SQUARES.has(square)),
        Piece::Rook => 3,
        Piece::Queen => 4,
        Piece::Pawn | Piece::King => PAWNS,
    }
}
