//! The convolution of a game's [planes](crate::Game::planes), as it is worked out in play.
//!
//! A cell's kind is the set of planes that it is in. Each cell that is in any gets a vector: the sum of
//! a row of weights for its own kind and for each neighbour's, clipped to 0..1. Those vectors are added
//! up over the board (pooled), and projected onto the accumulators. So what is learnt of a pattern in one
//! place holds in all. A policy gives each cell a logit for each role that it can have in a move.

use std::vec::Vec;

use super::Quantised;
use crate::machine::simd::{self, Block, LANES, ONE};
use crate::{Plane, Side};

pub(super) const CHANNELS: usize = LANES;
/// A cell and its neighbours, row by row.
pub(super) const TAPS: usize = 9;
pub(super) const MAX_PLANES: usize = 8;
pub(super) const MAX_SORTS: usize = LANES;
pub(super) const ROLES: usize = 2;
/// The bits that are dropped from a cell's logit.
pub(super) const ROLE_BITS: u32 = 8;
const POOL_BITS: u32 = 12;
/// What each cell's vector counts in the pooled one.
pub(super) const CELL_SHARE: f32 = ONE as f32 / (1 << POOL_BITS) as f32;

const ROW: usize = 16;
pub(super) const CELLS: usize = ROW * ROW;
/// A row for any byte, and some more so that one kind's rows fall into different sets of the cache.
const STRIDE: usize = (1 << MAX_PLANES) + 7;

/// The place of a cell's logit, after those of the sorts of move.
#[inline(always)]
pub(super) fn logit_place(cell: u8, is_second_role: bool) -> usize {
    MAX_SORTS + CELLS * usize::from(is_second_role) + usize::from(cell)
}

/// The kinds round a cell.
#[derive(Clone, Copy)]
pub(super) struct Pattern<'a>(&'a [u8]);

impl Pattern<'_> {
    #[inline(always)]
    pub(super) fn kind(self, tap: usize) -> u8 {
        self.0[tap / 3 * ROW + tap % 3]
    }
}

/// The kind of each cell, with blank ones before and after.
pub(super) struct Map {
    kinds: [u8; CELLS + 4 * ROW],
    /// A bit for each cell that is in a plane.
    marked: [u64; CELLS / 64],
}

impl Map {
    #[inline(always)]
    pub(super) fn new(planes: &[Plane]) -> Self {
        let (mut words, mut marked) = ([[0; CELLS / 64]; MAX_PLANES], [0; CELLS / 64]);
        for (words, rows) in words.iter_mut().zip(planes) {
            for (word, rows) in rows.as_chunks::<4>().0.iter().enumerate() {
                words[word] = rows.iter().rev().fold(0, |bits, &row| bits << ROW | u64::from(row));
                marked[word] |= words[word];
            }
        }
        // Transposes each 8 × 8 bits, so that a byte holds one cell of all planes.
        for (step, mask) in [(1, 0x55), (2, 0x33), (4, 0x0f)] {
            for low in (0..MAX_PLANES).filter(|plane| plane & step == 0) {
                let (lower, upper) = words.split_at_mut(low + step);
                for (lower, upper) in lower[low].iter_mut().zip(&mut upper[0]) {
                    let swapped = (*lower >> step ^ *upper) & u64::from_le_bytes([mask; 8]);
                    (*lower, *upper) = (*lower ^ swapped << step, *upper ^ swapped);
                }
            }
        }
        let (bytes, mut kinds) = (words.map(|words| words.map(u64::to_le_bytes)), [0; _]);
        for byte in 0..CELLS / 8 {
            for bit in 0..8 {
                kinds[2 * ROW + 8 * byte + bit] = bytes[bit].as_flattened()[byte];
            }
        }
        Self { kinds, marked }
    }

    /// Gives each cell that is in a plane, and its pattern.
    #[inline(always)]
    pub(super) fn each(&self, mut emit: impl FnMut(u8, Pattern)) {
        for word in 0..CELLS / 64 {
            let mut bits = self.marked[word];
            while bits != 0 {
                let cell = 64 * word + bits.trailing_zeros() as usize;
                emit(cell as u8, Pattern(&self.kinds[cell + ROW - 1..][..2 * ROW + 3]));
                bits &= bits - 1;
            }
        }
    }
}

/// Its weights, laid out for the processor.
#[derive(Debug)]
pub(super) struct Convolution {
    /// The game may have gained more since.
    planes: usize,
    kernels: Vec<[Block; STRIDE]>,
    /// By the side to move, for each block of the accumulators: what each channel adds to it.
    projections: [Vec<[[i32; LANES]; CHANNELS]>; 2],
    roles: Vec<Block>,
}

impl Convolution {
    pub(super) fn new(weights: &Quantised) -> Option<Self> {
        let (shape, [.., kernels, projection, roles]) = (weights.shape, &weights.layers);
        let of_tap = |rows: &[i16]| {
            let rows = simd::blocks(rows);
            std::array::from_fn(|kind| rows.get(kind).copied().unwrap_or_default())
        };
        let width = 2 * shape.hidden;
        let for_mover = |first: usize| {
            let weight =
                |channel: usize, unit: usize| projection[channel * width + (first + unit) % width];
            let row = |channel, start| std::array::from_fn(|at| weight(channel, start + at).into());
            (0..width).step_by(LANES).map(|at| std::array::from_fn(|it| row(it, at))).collect()
        };
        (shape.planes > 0).then(|| Self {
            planes: shape.planes,
            kernels: kernels.chunks(CHANNELS << shape.planes).map(of_tap).collect(),
            projections: [0, shape.hidden].map(for_mover),
            roles: simd::blocks(roles),
        })
    }

    /// Sets the logits of a cell that has this vector.
    #[inline(always)]
    pub(super) fn rank(&self, bucket: usize, cell: u8, vector: &Block, logits: &mut [Block]) {
        for role in 0..ROLES {
            let logit = vector.dot(&self.roles[ROLES * bucket + role]) >> ROLE_BITS;
            simd::set(logits, logit_place(cell, role > 0), logit as i16);
        }
    }

    /// Adds what it sees in the planes of the side to move, and gives `visit` each cell's vector.
    #[inline(always)]
    pub(super) fn add_to(
        &self,
        accumulators: &mut [Block],
        (planes, turn): (&[Plane], Side),
        mut visit: impl FnMut(u8, &Block),
    ) {
        let (kernels, mut pooled) = (&self.kernels[..TAPS], Block::ZERO);
        Map::new(&planes[..self.planes]).each(
            #[inline(always)]
            |cell, pattern| {
                let mut sum = Block::ZERO;
                for tap in 0..TAPS {
                    sum.add(&kernels[tap][usize::from(pattern.kind(tap))]);
                }
                let vector = sum.clipped();
                pooled.add(&vector);
                visit(cell, &vector);
            },
        );
        for (accumulator, rows) in accumulators.iter_mut().zip(&self.projections[turn.index()]) {
            accumulator.add(&pooled.times(rows, POOL_BITS));
        }
    }
}
