//! One side's accumulator through a run of training positions. Neighbours in a game share most of
//! their facts, so both the sums and their gradient touch only the rows of those that change.

use std::vec;
use std::vec::Vec;

use super::vectors::{Aligned, BLOCK, WIDE_BLOCK, add_times};
use crate::Cpu;

/// A fact that has become true (1) or false (−1).
type Change = (usize, f32);

pub(super) struct Track {
    /// The facts of the latest position, and the sum of their rows.
    words: Vec<u64>,
    pub(super) sums: Aligned,
    is_wide: bool,
    changes: Vec<Change>,
    /// For each position: where its changes begin, and the gradient at its sums.
    starts: Vec<usize>,
    pub(super) deltas: Vec<f32>,
}

impl Track {
    pub(super) fn new(words: usize, width: usize) -> Self {
        let (changes, starts, deltas) = Default::default();
        let is_wide = Cpu::detect().wide && width.is_multiple_of(WIDE_BLOCK);
        Self {
            words: vec![0; words],
            sums: Aligned::zeros(width),
            is_wide,
            changes,
            starts,
            deltas,
        }
    }

    /// Goes back to a position without facts.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.words.fill(0);
        self.sums.fill(0.0);
        self.changes.clear();
        self.starts.clear();
        self.deltas.clear();
    }

    /// The number of facts in which a position differs from the latest.
    #[inline(always)]
    pub(super) fn distance(&self, words: &[u64]) -> u32 {
        self.words.iter().zip(words).map(|(before, now)| (before ^ now).count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, words: &[u64], symmetry: &[usize], rows: &[f32]) {
        let start = self.changes.len();
        self.starts.push(start);
        for (word, (before, &now)) in self.words.iter_mut().zip(words).enumerate() {
            let mut changed = std::mem::replace(before, now) ^ now;
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize;
                let sign = (now >> bit & 1) as f32 * 2.0 - 1.0;
                self.changes.extend(symmetry.get(64 * word + bit).map(|&fact| (fact, sign)));
                changed &= changed - 1;
            }
        }
        match self.is_wide {
            true => self.add_rows::<WIDE_BLOCK>(start, rows),
            false => self.add_rows::<BLOCK>(start, rows),
        }
    }

    #[inline(always)]
    fn add_rows<const N: usize>(&mut self, start: usize, rows: &[f32]) {
        let (rows, sums) = (rows.as_chunks::<N>().0, self.sums.as_chunks_mut::<N>().0);
        for block in 0..sums.len() {
            let mut sum = sums[block];
            for &(fact, sign) in &self.changes[start..] {
                add_times(&mut sum, &rows[fact * sums.len() + block], sign);
            }
            sums[block] = sum;
        }
    }

    /// Adds the run's gradient to that of the rows. A change is felt in its own position and all later ones.
    #[inline(always)]
    pub(super) fn propagate(&self, rows: &mut [f32]) {
        match self.is_wide {
            true => self.propagate_by::<WIDE_BLOCK>(rows),
            false => self.propagate_by::<BLOCK>(rows),
        }
    }

    #[inline(always)]
    fn propagate_by<const N: usize>(&self, rows: &mut [f32]) {
        let (rows, deltas) = (rows.as_chunks_mut::<N>().0, self.deltas.as_chunks::<N>().0);
        let blocks = self.sums.len() / N;
        for block in 0..blocks {
            let (mut later, mut end) = ([0.0; N], self.changes.len());
            for (position, &start) in self.starts.iter().enumerate().rev() {
                add_times(&mut later, &deltas[position * blocks + block], 1.0);
                for &(fact, sign) in &self.changes[start..end] {
                    add_times(&mut rows[fact * blocks + block], &later, sign);
                }
                end = start;
            }
        }
    }
}
