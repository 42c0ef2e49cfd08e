//! The rules.

use plyworks_core::{Facts, Game, Outcome, Rng, Side};

use super::bitboard::{self, BOARD, HEIGHT, WIDTH, has_four, mirror, playable};
use super::facts;

/// A move: the column into which a stone is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(pub(super) u8);

impl Column {
    /// The columns from left to right.
    pub const ALL: [Self; WIDTH] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    /// The column with this number, from 1 to 7.
    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// Its number, from 1 to 7.
    pub fn number(self) -> u8 {
        self.0 + 1
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// The column of a single cell.
    #[inline(always)]
    pub(super) fn of(cell: u64) -> Self {
        Self(cell.trailing_zeros() as u8 / 8)
    }

    pub(super) fn mirrored(self) -> Self {
        Self(WIDTH as u8 - 1 - self.0)
    }

    /// From 0 at the edge to 3 in the middle.
    #[inline]
    pub(super) fn centrality(self) -> i32 {
        3 - (i32::from(self.0) - 3).abs()
    }
}

/// A position on the board of seven columns and six rows. The default is the empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Connect4 {
    /// The stones of the side to move.
    pub(super) own: u64,
    pub(super) filled: u64,
    turn: Side,
}

impl Default for Connect4 {
    fn default() -> Self {
        Self { own: 0, filled: 0, turn: Side::First }
    }
}

impl Connect4 {
    /// Whose stone lies in a column, in row 0 (the bottom) to 5.
    pub fn stone(&self, column: Column, row: usize) -> Option<Side> {
        let cell = if row < HEIGHT { 1 << (8 * column.index() + row) } else { 0 };
        (self.filled & cell != 0).then_some(if self.own & cell != 0 {
            self.turn
        } else {
            !self.turn
        })
    }

    /// The number of stones on the board.
    pub fn stones(&self) -> u32 {
        self.filled.count_ones()
    }

    /// The position with left and right swapped.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self { own: mirror(self.own), filled: mirror(self.filled), turn: self.turn }
    }

    /// The stones of the side that has just moved.
    #[inline]
    pub(super) fn other(&self) -> u64 {
        self.own ^ self.filled
    }

    /// The cell where a stone would land; none in a full column.
    #[inline]
    pub(super) fn landing(&self, column: Column) -> u64 {
        playable(self.filled) & bitboard::column(column.index())
    }
}

impl Game for Connect4 {
    type Move = Column;

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    /// From the middle outwards, since middle moves are more often best.
    #[inline(always)]
    fn moves(&self, mut emit: impl FnMut(Column)) {
        for column in [3, 2, 4, 1, 5, 0, 6].map(Column) {
            if self.landing(column) != 0 {
                emit(column);
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, column: Column) {
        *self = Self {
            own: self.other(),
            filled: self.filled | self.landing(column),
            turn: !self.turn,
        };
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if has_four(self.other()) {
            Some(Outcome::Win(!self.turn))
        } else {
            (self.filled == BOARD).then_some(Outcome::Draw)
        }
    }

    fn can_win(&self, side: Side) -> bool {
        has_four(BOARD & !if side == self.turn { self.other() } else { self.own })
    }

    /// No two positions share a key: in each column the sum shows the height and the stones.
    #[inline]
    fn key(&self) -> u64 {
        self.own + self.filled
    }

    #[inline(always)]
    fn move_count(&self) -> usize {
        playable(self.filled).count_ones() as usize
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Column> {
        random_column(playable(self.filled), rng)
    }

    const MOVE_INDICES: usize = 8 * WIDTH;

    #[inline(always)]
    fn move_index(&self, column: Column) -> usize {
        self.landing(column).trailing_zeros() as usize
    }

    #[inline(always)]
    fn move_with_index(&self, index: usize) -> Option<Column> {
        Some(playable(self.filled) & 1 << index).filter(|&cell| cell != 0).map(Column::of)
    }

    const FACTS: usize = facts::COUNT;

    #[inline(always)]
    fn facts(&self, side: Side, list: &mut Facts) {
        facts::list(self, side, list);
    }

    const SYMMETRIES: usize = 2;

    fn symmetric_fact(_: usize, fact: usize) -> usize {
        facts::mirrored(fact)
    }
}

/// The column of one of `cells`. It draws until it hits, which is quick while most columns are open.
#[inline(always)]
pub(super) fn random_column(cells: u64, rng: &mut Rng) -> Option<Column> {
    (cells != 0).then(|| {
        loop {
            let index = rng.below(WIDTH);
            if cells & bitboard::column(index) != 0 {
                break Column(index as u8);
            }
        }
    })
}
