//! Positions in few bytes, for chess and inverse chess. Stored databases depend on every bit.

use cozy_chess::{BitBoard, Board, BoardBuilder, Color, File, Piece, Rank, Square};

use super::Chess;

/// A way to write the men on a board. Both are followed by the turn, en passant and castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// A byte for each of the 32 men.
    ByPiece,
    /// A bit for each square, then four bits for each that is occupied.
    BySquare,
}

const MEN_A_SIDE: usize = 16;
/// The order in which a side's men are listed. With the king, who is always there, in the middle,
/// no man is more than three kinds after the last, so two bits say which he is.
const ORDER: [Piece; 6] =
    [Piece::Queen, Piece::Rook, Piece::King, Piece::Bishop, Piece::Knight, Piece::Pawn];
const HAS_EN_PASSANT: u8 = 0x08;
const BLACK_MOVES: u8 = 0x10;
const HAS_CASTLING: u8 = 0x20;

/// A position of chess without its counters.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) kinds: [BitBoard; Piece::NUM],
    pub(crate) sides: [BitBoard; Color::NUM],
    pub(crate) turn: Color,
    /// The rooks that may castle.
    pub(crate) castling: BitBoard,
    pub(crate) en_passant: Option<File>,
}

impl Layout {
    pub(crate) fn pack(&self, encoding: Encoding, bytes: &mut Vec<u8>) {
        match encoding {
            Encoding::ByPiece => Color::ALL.into_iter().for_each(|side| self.list_men(side, bytes)),
            Encoding::BySquare => self.list_squares(bytes),
        }
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        bytes.push(
            self.en_passant.map_or(0, |file| HAS_EN_PASSANT | file as u8)
                | flag(self.turn == Color::Black, BLACK_MOVES)
                | flag(!self.castling.is_empty(), HAS_CASTLING),
        );
        if !self.castling.is_empty() {
            bytes.extend([self.castling.0 as u8, (self.castling.0 >> 56) as u8]);
        }
    }

    fn list_men(&self, side: Color, bytes: &mut Vec<u8>) {
        let (end, mut last_kind, mut last_square) = (bytes.len() + MEN_A_SIDE, 0, 0);
        for (kind, piece) in (0..).zip(ORDER) {
            for square in self.kinds[piece as usize] & self.sides[side as usize] {
                bytes.push((kind - last_kind) << 6 | square as u8);
                (last_kind, last_square) = (kind, square as u8);
            }
        }
        // A man who was taken shares the square of the one before.
        bytes.resize(end, last_square);
    }

    fn list_squares(&self, bytes: &mut Vec<u8>) {
        let occupied = self.sides[0] | self.sides[1];
        bytes.extend(occupied.0.to_le_bytes());
        let [_, knight, bishop, rook, queen, king] = self.kinds;
        let planes = [knight | rook | king, bishop | rook, queen | king, self.sides[1]];
        let code = |square: Square| {
            let bit = |plane: usize| (planes[plane].0 >> square as u8 & 1) << plane;
            (bit(0) | bit(1) | bit(2) | bit(3)) as u8
        };
        let mut squares = occupied.into_iter();
        while let Some(first) = squares.next() {
            bytes.push(code(first) << 4 | squares.next().map_or(0, code));
        }
    }
}

/// Reads what [`Layout::pack`] writes, and leaves `bytes` at what follows.
pub(crate) fn unpack(encoding: Encoding, bytes: &mut &[u8]) -> Option<BoardBuilder> {
    let mut setup = BoardBuilder::empty();
    match encoding {
        Encoding::ByPiece => {
            for side in Color::ALL {
                let mut kind = 0;
                for &byte in bytes.split_off(..MEN_A_SIDE)? {
                    kind += usize::from(byte >> 6);
                    *setup.square_mut(Square::index(usize::from(byte & 63))) =
                        Some((*ORDER.get(kind)?, side));
                }
            }
        }
        Encoding::BySquare => {
            let occupied = BitBoard(u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?));
            let pairs = bytes.split_off(..occupied.len().div_ceil(2) as usize)?;
            let codes = pairs.iter().flat_map(|pair| [pair >> 4, pair & 15]).map(usize::from);
            for (square, code) in occupied.into_iter().zip(codes) {
                *setup.square_mut(square) =
                    Some((Piece::try_index(code & 7)?, Color::index(code >> 3)));
            }
        }
    }
    let state = *bytes.split_off_first()?;
    setup.side_to_move = if state & BLACK_MOVES == 0 { Color::White } else { Color::Black };
    let (file, rank) =
        (File::index((state & 7).into()), Rank::Sixth.relative_to(setup.side_to_move));
    setup.en_passant = (state & HAS_EN_PASSANT != 0).then(|| Square::new(file, rank));
    for side in Color::ALL.into_iter().filter(|_| state & HAS_CASTLING != 0) {
        let is_king = |square: &Square| setup.square(*square) == Some((Piece::King, side));
        let king = Square::ALL.into_iter().find(is_king)?.file();
        for rook in BitBoard((*bytes.split_off_first()?).into()).into_iter().map(Square::file) {
            let rights = setup.castle_rights_mut(side);
            *if rook > king { &mut rights.short } else { &mut rights.long } = Some(rook);
        }
    }
    Some(setup)
}

/// The same position with the ranks reversed and the colours swapped.
pub(crate) fn mirrored(setup: &BoardBuilder) -> BoardBuilder {
    let mut mirrored = setup.clone();
    for square in Square::ALL {
        *mirrored.square_mut(square.flip_rank()) =
            setup.square(square).map(|(piece, side)| (piece, !side));
    }
    mirrored.castle_rights.reverse();
    mirrored.side_to_move = !setup.side_to_move;
    mirrored.en_passant = setup.en_passant.map(Square::flip_rank);
    mirrored
}

fn castling_rooks(board: &Board) -> BitBoard {
    let mut rooks = BitBoard::EMPTY;
    for side in Color::ALL {
        let rights = board.castle_rights(side);
        for file in [rights.short, rights.long].into_iter().flatten() {
            rooks |= Square::new(file, Rank::First.relative_to(side)).bitboard();
        }
    }
    rooks
}

impl Chess {
    /// Adds the position to `bytes`, without its two counters.
    pub fn pack(&self, encoding: Encoding, bytes: &mut Vec<u8>) {
        let layout = Layout {
            kinds: Piece::ALL.map(|piece| self.board.pieces(piece)),
            sides: Color::ALL.map(|side| self.board.colors(side)),
            turn: self.board.side_to_move(),
            castling: castling_rooks(&self.board),
            en_passant: self.en_passant(),
        };
        layout.pack(encoding, bytes);
    }

    /// The position that [`pack`](Self::pack) wrote, with its counters at their start.
    pub fn unpack(encoding: Encoding, mut bytes: &[u8]) -> Option<Self> {
        let board = unpack(encoding, &mut bytes)?.build().ok()?;
        bytes.is_empty().then(|| Self::new(board, false))
    }
}
