//! Duo's board as 256 bits: 16 rows of 16, with a border round the 14 × 14 that are played on.

use std::fmt;
use std::ops::BitOr;

use plyworks_core::Plane;

use super::bitboard::{Bitboard, DUO, by_word};

pub(super) const SIZE: usize = Cells::SIZE;
/// What a step up adds to a cell's number.
pub(super) const ROW: usize = Cells::ROW;

/// A cell of the board or its border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(pub(super) u8);

impl Cell {
    /// The cell in a column from the left and a row from the bottom, each from 1, if it is on the board.
    pub(super) fn new(column: i32, row: i32) -> Option<Self> {
        let inside = |line| (1..=SIZE as i32).contains(&line);
        (inside(column) && inside(row)).then(|| Self((row * ROW as i32 + column) as u8))
    }

    #[inline]
    pub(super) fn column(self) -> usize {
        usize::from(self.0) % ROW
    }

    #[inline]
    pub(super) fn row(self) -> usize {
        usize::from(self.0) / ROW
    }

    /// Its place among the [bits](Cells::words) of a set. This swaps two fields, and so undoes itself.
    #[inline]
    pub(super) fn bit(self) -> u8 {
        (self.0 & 0x30) << 2 | (self.0 & 0xc0) >> 2 | self.0 & 0x0f
    }

    /// The king's steps to the nearest of the four middle cells.
    #[inline]
    pub(super) fn ring(self) -> usize {
        let distance = |line: usize| (2 * line).abs_diff(SIZE + 1) / 2;
        distance(self.column()).max(distance(self.row()))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::wording::cell_name([self.column(), self.row()]))
    }
}

pub(super) type Cells = Bitboard<DUO>;

impl Cells {
    #[inline(always)]
    pub(super) fn of(cell: Cell) -> Self {
        Self::at([cell.column(), cell.row()])
    }

    #[inline]
    pub(super) fn has(self, cell: Cell) -> bool {
        self.row(cell.row()) >> cell.column() & 1 != 0
    }

    /// Its bits, with the board turned half round if so asked.
    #[inline]
    pub(super) fn words(self, turned: bool) -> [u64; 4] {
        if turned { by_word!(DUO, |word| self.0[3 - word].reverse_bits()).0 } else { self.0 }
    }

    /// Its rows, with the board turned half round if so asked.
    #[inline(always)]
    pub(super) fn plane(self, turned: bool) -> Plane {
        let (cells, mut plane) = (Self(self.words(turned)), Plane::default());
        for (row, bits) in plane.iter_mut().enumerate() {
            *bits = cells.row(row);
        }
        plane
    }

    /// A bit for each column of a row.
    #[inline]
    pub(super) fn row(self, row: usize) -> u16 {
        (self.0[row % 4] >> (row / 4 * ROW)) as u16
    }

    /// Gives each cell, in an order that is fixed but not that of their numbers.
    #[inline(always)]
    pub(super) fn each(self, mut emit: impl FnMut(Cell)) {
        for word in 0..4 {
            let mut bits = self.0[usize::from(word)];
            while bits != 0 {
                let bit = bits.trailing_zeros() as u8;
                emit(Cell((bit & 0x30) << 2 | word << 4 | bit & 0x0f));
                bits &= bits - 1;
            }
        }
    }

    /// The cell that [`each`](Self::each) gives after `place` others.
    #[inline(always)]
    pub(super) fn nth(self, place: usize) -> Cell {
        let (mut seen, mut found) = (0, Cell(0));
        self.each(|cell| {
            found = if seen == place { cell } else { found };
            seen += 1;
        });
        found
    }

    /// A hash of the cells and a seed. Each word is multiplied to 128 bits and folded.
    #[inline(always)]
    pub(super) fn mixed(self, seed: u64) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let fold = |value: u64| {
            let product = u128::from(value.wrapping_add(ODD)) * u128::from(ODD);
            product as u64 ^ (product >> 64) as u64
        };
        self.0.into_iter().fold(fold(seed), |hash, word| fold(hash ^ word))
    }

    /// The cells by rising row and then column.
    pub(super) fn sorted(self) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.each(|cell| cells.push(cell));
        cells.sort_unstable();
        cells
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(Self::of).fold(Self::NONE, Self::bitor)
    }
}
