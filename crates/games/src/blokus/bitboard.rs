//! A set of cells as bits, for Duo's board or for the larger one. Rows and columns count from 1, which
//! leaves a border.
//!
//! Word k holds rows k, k + `WORDS` and so on, so that a step up or down only turns the words.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// The words for 14 × 14 cells, and for 20 × 20.
pub(super) const DUO: usize = 4;
#[cfg(feature = "blokus-classic")]
pub(super) const CLASSIC: usize = 8;

/// `a - b` is the cells of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub(super) struct Bitboard<const WORDS: usize>(pub(super) [u64; WORDS]);

/// `array::from_fn`, but sure to be inlined and vectorised.
macro_rules! by_word {
    ($words:expr, |$word:ident| $value:expr) => {{
        let (mut words, mut $word) = ([0; $words], 0);
        while $word < $words {
            words[$word] = $value;
            $word += 1;
        }
        Bitboard(words)
    }};
}
pub(super) use by_word;

impl<const WORDS: usize> Bitboard<WORDS> {
    pub(super) const SIZE: usize = if WORDS == DUO { 14 } else { 20 };
    /// The bits of a row, with its border.
    pub(super) const ROW: usize = if WORDS == DUO { 16 } else { 21 };
    pub(super) const NONE: Self = Self([0; WORDS]);
    pub(super) const BOARD: Self = Self::middle(Self::SIZE);

    /// The square of an even width in the middle of the board.
    pub(super) const fn middle(width: usize) -> Self {
        let (first, mut words) = (1 + (Self::SIZE - width) / 2, [0; WORDS]);
        let mut row = first;
        while row < first + width {
            words[row % WORDS] |= ((1 << width) - 1) << (row / WORDS * Self::ROW + first);
            row += 1;
        }
        Self(words)
    }

    /// The cell in a column and a row.
    #[inline(always)]
    pub(super) fn at([column, row]: [usize; 2]) -> Self {
        let bit = 1 << (row / WORDS * Self::ROW + column);
        by_word!(WORDS, |word| if word == row % WORDS { bit } else { 0 })
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        let mut all = 0;
        for word in self.0 {
            all |= word;
        }
        all != 0
    }

    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones();
        }
        count
    }

    /// Each cell's column and row, in an order that is fixed but not that of the rows.
    #[inline]
    pub(super) fn places(self) -> impl Iterator<Item = [usize; 2]> {
        (0..WORDS).zip(self.0).flat_map(|(word, mut bits)| {
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some([bit % Self::ROW, bit / Self::ROW * WORDS + word])
            })
        })
    }

    #[inline(always)]
    pub(super) fn up(self) -> Self {
        by_word!(WORDS, |word| match word {
            0 => self.0[WORDS - 1] << Self::ROW,
            _ => self.0[word - 1],
        })
    }

    #[inline(always)]
    pub(super) fn down(self) -> Self {
        by_word!(WORDS, |word| match word + 1 {
            above if above < WORDS => self.0[above],
            _ => self.0[0] >> Self::ROW,
        })
    }

    /// A whole row to the right is `WORDS` rows up.
    #[inline(always)]
    pub(super) fn right(self, columns: usize) -> Self {
        by_word!(WORDS, |word| self.0[word] << columns)
    }

    #[inline(always)]
    pub(super) fn left(self, columns: usize) -> Self {
        by_word!(WORDS, |word| self.0[word] >> columns)
    }

    /// The cells that share an edge with any of these.
    #[inline(always)]
    pub(super) fn beside(self) -> Self {
        self.left(1) | self.right(1) | self.up() | self.down()
    }

    /// The cells one diagonal step from any of these.
    #[inline(always)]
    pub(super) fn diagonal(self) -> Self {
        let sideways = self.left(1) | self.right(1);
        sideways.up() | sideways.down()
    }

    /// These cells, and those a king's step from them.
    #[inline(always)]
    pub(super) fn around(self) -> Self {
        let wide = self | self.left(1) | self.right(1);
        wide | wide.up() | wide.down()
    }

    /// All that `step` reaches from these cells without leaving `within`.
    #[inline(always)]
    pub(super) fn flood(mut self, within: Self, step: impl Fn(Self) -> Self) -> Self {
        loop {
            let next = (step(self) & within) | self;
            if next == self {
                return self;
            }
            self = next;
        }
    }
}

impl<const WORDS: usize> Default for Bitboard<WORDS> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const WORDS: usize> BitAnd for Bitboard<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        by_word!(WORDS, |word| self.0[word] & other.0[word])
    }
}

impl<const WORDS: usize> BitOr for Bitboard<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        by_word!(WORDS, |word| self.0[word] | other.0[word])
    }
}

impl<const WORDS: usize> BitOrAssign for Bitboard<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Sub for Bitboard<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        by_word!(WORDS, |word| self.0[word] & !other.0[word])
    }
}
