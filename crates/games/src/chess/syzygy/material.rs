//! Which men are on the board. That names a table, as in `KRPvKR`.

use std::fmt;

use cozy_chess::{Board, Color, Piece};

/// The kinds besides the king, as a name lists them.
const KINDS: [(Piece, char); 5] = [
    (Piece::Queen, 'Q'),
    (Piece::Rook, 'R'),
    (Piece::Bishop, 'B'),
    (Piece::Knight, 'N'),
    (Piece::Pawn, 'P'),
];
/// No table has more.
pub(super) const MAX_MEN: usize = 7;

pub(super) type Man = (Color, Piece);

/// How many of each kind White and Black have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material([[u8; KINDS.len()]; 2]);

impl Material {
    fn counting(count: impl Fn(Man) -> usize) -> Self {
        Self(Color::ALL.map(|colour| KINDS.map(|(piece, _)| count((colour, piece)) as u8)))
    }

    pub(super) fn on(board: &Board) -> Self {
        Self::counting(|(colour, piece)| board.colored_pieces(colour, piece).len() as usize)
    }

    pub(super) fn of(men: &[Man]) -> Self {
        Self::counting(|kind| men.iter().filter(|&&man| man == kind).count())
    }

    /// The men of a table's name, if it is one.
    pub(super) fn named(name: &str) -> Option<Self> {
        let count = |side: &str| KINDS.map(|(_, letter)| side.matches(letter).count() as u8);
        let (white, black) = name.split_once('v').filter(|_| name.len() <= MAX_MEN + 1)?;
        Some(Self([white, black].map(count)).as_named()).filter(|men| men.to_string() == name)
    }

    /// With the side first that a name has first: the one with more men, or else with better ones.
    pub(super) fn as_named(self) -> Self {
        let [white, black] = self.0.map(|counts| (counts.iter().sum::<u8>(), counts));
        if white < black { Self([black.1, white.1]) } else { self }
    }

    pub(super) fn men(self) -> usize {
        2 + usize::from(self.0.as_flattened().iter().sum::<u8>())
    }

    /// The number of sides that have pawns.
    pub(super) fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|[.., pawns]| *pawns > 0).count()
    }

    pub(super) fn is_symmetric(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// Whether a man other than a king is the only one of its kind and colour.
    pub(super) fn has_unique_man(self) -> bool {
        self.0.as_flattened().contains(&1)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = self.0.map(|counts| {
            let repeat = |((_, letter), count)| std::iter::repeat_n(letter, usize::from(count));
            String::from_iter(KINDS.into_iter().zip(counts).flat_map(repeat))
        });
        write!(f, "K{white}vK{black}")
    }
}
