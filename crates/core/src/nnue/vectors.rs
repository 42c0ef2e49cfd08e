//! The trainer's arithmetic on vectors of floats, written so that the compiler can use SIMD.

use std::ops::{Deref, DerefMut};
use std::vec::Vec;

/// The numbers that are summed in registers at once. A pair of hidden vectors is a multiple of it.
pub(super) const BLOCK: usize = 32;
/// The same with AVX-512, if they are a multiple of this.
pub(super) const WIDE_BLOCK: usize = 128;

/// Numbers that begin at the start of a cache line, so that no vector of them straddles two.
#[derive(Debug)]
pub struct Aligned {
    numbers: Vec<f32>,
    start: usize,
}

impl Aligned {
    pub(super) fn zeros(length: usize) -> Self {
        const LINE: usize = 64 / size_of::<f32>();
        let mut numbers = std::vec![0.0; length + LINE];
        let start = numbers.as_ptr().align_offset(64).min(LINE);
        numbers.truncate(start + length);
        Self { numbers, start }
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Aligned {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.numbers[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.numbers[self.start..]
    }
}

impl From<Vec<f32>> for Aligned {
    fn from(numbers: Vec<f32>) -> Self {
        Self { numbers, start: 0 }.clone()
    }
}

/// Over the length of the shorter.
#[inline(always)]
pub(super) fn add_times(sums: &mut [f32], values: &[f32], times: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += times * value;
    }
}

/// Over the length of the shorter, in separate lanes, since the compiler may not reorder a sum of floats.
#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; BLOCK];
    for (a, b) in a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks::<BLOCK>().0) {
        for lane in 0..BLOCK {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let eights: [f32; 8] =
        std::array::from_fn(|at| (lanes[at] + lanes[at + 8]) + (lanes[at + 16] + lanes[at + 24]));
    (0..4).map(|at| eights[at] + eights[at + 4]).sum()
}
