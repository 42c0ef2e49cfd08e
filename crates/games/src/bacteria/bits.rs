//! Sets of cells: in two words for the usual boards, and in eleven for the largest.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A bit for each cell, row by row from the bottom left.
pub(super) trait Bits:
    Copy
    + Eq
    + Hash
    + Debug
    + Default
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    fn of(cell: usize) -> Self;

    fn count(self) -> u32;

    fn first(self) -> Option<usize>;

    /// Each cell's number raised by 1 to 63.
    fn raised(self, by: u32) -> Self;

    fn lowered(self, by: u32) -> Self;

    fn each(self, emit: impl FnMut(usize));

    #[inline]
    fn any(self) -> bool {
        self != Self::default()
    }

    #[inline]
    fn has(self, cell: usize) -> bool {
        (self & Self::of(cell)).any()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Words<const N: usize>([u64; N]);

/// The derived hash would go byte by byte.
impl<const N: usize> Hash for Words<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const N: usize> Words<N> {
    /// `array::from_fn`, but sure to be inlined.
    #[inline(always)]
    fn by_word(value: impl Fn(usize) -> u64) -> Self {
        let (mut words, mut word) = ([0; N], 0);
        while word < N {
            words[word] = value(word);
            word += 1;
        }
        Self(words)
    }
}

impl<const N: usize> Default for Words<N> {
    #[inline]
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Bits for Words<N> {
    #[inline(always)]
    fn of(cell: usize) -> Self {
        Self::by_word(|word| u64::from(word == cell / 64) << (cell % 64))
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    fn raised(self, by: u32) -> Self {
        let carry = |word: usize| if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 };
        Self::by_word(|word| self.0[word] << by | carry(word))
    }

    #[inline]
    fn lowered(self, by: u32) -> Self {
        let carry = |word: usize| if word + 1 < N { self.0[word + 1] << (64 - by) } else { 0 };
        Self::by_word(|word| self.0[word] >> by | carry(word))
    }

    #[inline(always)]
    fn each(self, mut emit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                emit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    #[inline]
    fn any(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) != 0
    }
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident),*) => {$(
        impl<const N: usize> $trait for Words<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::by_word(|word| self.0[word].$method(other.0[word]))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Words<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::by_word(|word| !self.0[word])
    }
}
