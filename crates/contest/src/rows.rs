//! Sets of cells, a 16-bit word for each row. Results are written in place: on an 8-bit chip a
//! copy costs as much as the work.

use core::ops::Range;

use crate::flash::in_flash;
use crate::pieces::ROW;

/// The rows that are not border, and the columns as a mask.
pub(crate) const INSIDE: Range<usize> = 1..15;
pub(crate) const COLUMNS: u16 = 0x7ffe;

in_flash! {
    static ONES: [u8; 256] = {
        let (mut ones, mut byte) = ([0; 256], 0);
        while byte < ones.len() {
            ones[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        ones
    };
}

/// The cells in a row.
#[inline(always)]
pub(crate) fn count(row: u16) -> u8 {
    let [low, high] = row.to_le_bytes();
    if row == 0 { 0 } else { ONES.at(low.into()) + ONES.at(high.into()) }
}

/// The cells to the left and right of a row's.
#[inline(always)]
pub(crate) fn sideways(row: u16) -> u16 {
    row << 1 | row >> 1
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rows(pub(crate) [u16; ROW as usize]);

impl Rows {
    pub(crate) fn has(&self, cell: u8) -> bool {
        self.0[usize::from(cell / ROW)] & 1 << (cell % ROW) != 0
    }

    pub(crate) fn add(&mut self, cell: u8) {
        self.0[usize::from(cell / ROW)] |= 1 << (cell % ROW);
    }

    /// Takes in each cell of `within` that shares an edge with one of its own.
    #[inline(never)]
    pub(crate) fn grow(&mut self, within: &Self) {
        let (mut above, mut here) = (0, self.0[INSIDE.start]);
        for y in INSIDE {
            let below = self.0[y + 1];
            self.0[y] = here | (above | below | sideways(here)) & within.0[y];
            (above, here) = (here, below);
        }
    }

    #[inline(never)]
    pub(crate) fn count(&self) -> u8 {
        self.0[INSIDE].iter().map(|&row| count(row)).sum()
    }

    /// The cells that `other` lacks.
    #[inline(never)]
    pub(crate) fn count_outside(&self, other: &Self) -> u8 {
        INSIDE.map(|y| count(self.0[y] & !other.0[y])).sum()
    }
}
