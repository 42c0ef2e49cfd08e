//! The convolution of a game's [planes](crate::Game::planes), as it is worked out in play.
//!
//! A cell's kind is the set of planes that it is in. Each cell that is in any gets a vector: the sum of
//! a row of weights for its own kind and for each neighbour's, clipped to 0..1. Those vectors are added
//! up over the board (pooled), and projected onto the accumulators. So what is learnt of a pattern in one
//! place holds in all. A policy gives each cell a logit for each role that it can have in a move.
//!
//! Neighbours at the same distance (a ring) share a table of rows, so turning a pattern changes nothing.
//! A neighbour means something else beside each class of cell, so each class has its own tables.

use std::vec::Vec;

use super::Quantised;
use crate::machine::simd::{self, Block, LANES, ONE};
use crate::{Plane, Side};

pub(super) const CHANNELS: usize = LANES;
/// The steps to a cell's neighbours, down and across: at its edges, at its corners, and two cells away.
const NEIGHBOURS: [[(isize, isize); 4]; RINGS] = [
    [(-1, 0), (0, -1), (0, 1), (1, 0)],
    [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    [(-2, 0), (0, -2), (0, 2), (2, 0)],
];
pub(super) const RINGS: usize = 3;
/// A cell and its neighbours.
pub(super) const TAPS: usize = 1 + 4 * RINGS;
/// A cell's class is the set of the first four planes that it is in.
pub(super) const CLASSES: usize = 16;
/// One for a cell's own kind, and then one for each class in each ring.
pub(super) const TABLES: usize = 1 + RINGS * CLASSES;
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
/// In a [`Map`], two blank cells part each row from the next.
const PITCH: usize = ROW + 2;
const MARGIN: usize = 2 * PITCH;
/// A row for any byte, and some more so that one kind's rows fall into different sets of the cache.
const STRIDE: usize = (1 << MAX_PLANES) + 7;

/// The place of a cell's logit, after those of the sorts of move.
#[inline(always)]
pub(super) fn logit_place(cell: u8, is_second_role: bool) -> usize {
    MAX_SORTS + CELLS * usize::from(is_second_role) + usize::from(cell)
}

#[inline(always)]
pub(super) fn table_of(ring: usize, class: usize) -> usize {
    1 + ring * CLASSES + class
}

/// The kinds round a cell.
#[derive(Clone, Copy)]
pub(super) struct Pattern<'a>(&'a [u8]);

impl Pattern<'_> {
    /// The table and the kind of each row of weights that the cell gets.
    #[inline(always)]
    pub(super) fn rows(self) -> [(usize, u8); TAPS] {
        let own = self.0[MARGIN];
        let mut rows = [(0, own); TAPS];
        for (at, (down, across)) in NEIGHBOURS.as_flattened().iter().enumerate() {
            let kind = self.0[MARGIN.wrapping_add_signed(down * PITCH as isize + across)];
            rows[1 + at] = (table_of(at / 4, usize::from(own) % CLASSES), kind);
        }
        rows
    }
}

/// The kind of each cell, with blank ones all round.
pub(super) struct Map {
    kinds: [u8; ROW * PITCH + 2 * MARGIN],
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
                kinds[MARGIN + Self::place(8 * byte) + bit] = bytes[bit].as_flattened()[byte];
            }
        }
        Self { kinds, marked }
    }

    #[inline(always)]
    fn place(cell: usize) -> usize {
        cell + cell / ROW * (PITCH - ROW)
    }

    /// Gives each cell that is in a plane, and its pattern.
    #[inline(always)]
    pub(super) fn each(&self, mut emit: impl FnMut(u8, Pattern)) {
        for word in 0..CELLS / 64 {
            let mut bits = self.marked[word];
            while bits != 0 {
                let cell = 64 * word + bits.trailing_zeros() as usize;
                emit(cell as u8, Pattern(&self.kinds[Self::place(cell)..][..=2 * MARGIN]));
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
        let table = |rows: &[i16]| {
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
            kernels: kernels.chunks(CHANNELS << shape.planes).map(table).collect(),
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
        let (kernels, mut pooled) = (&self.kernels[..TABLES], Block::ZERO);
        Map::new(&planes[..self.planes]).each(
            #[inline(always)]
            |cell, pattern| {
                let mut sum = Block::ZERO;
                for &(table, kind) in &pattern.rows() {
                    sum.add(&kernels[table][usize::from(kind)]);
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
