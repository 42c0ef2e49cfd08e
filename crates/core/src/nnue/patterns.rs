//! The [convolution](super::convolution) as a trainer works it out, forwards and back.

use std::vec::Vec;

use super::convolution::{CELL_SHARE, CHANNELS, Map, TAPS};
use super::vectors::{add_times, dot};
use crate::{FloatNetwork, Plane};

/// The ways to turn or mirror a pattern.
pub(super) const ORIENTATIONS: usize = 8;

type Vector = [f32; CHANNELS];

/// The patterns of one position.
#[derive(Default)]
pub(super) struct Patterns {
    /// For each cell: its rows of the kernels, and their sum.
    cells: Vec<([u16; TAPS], Vector)>,
    pooled: Vector,
}

impl Patterns {
    /// Sets `sums` to what the planes add to the accumulators.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        model: &FloatNetwork,
        (planes, orientation): (&[Plane], usize),
        sums: &mut [f32],
    ) {
        let (kernels, mut pooled) = (model.kernels.as_chunks::<CHANNELS>().0, [0.0; CHANNELS]);
        let firsts: [u16; TAPS] =
            std::array::from_fn(|tap| (turned(tap, orientation) << planes.len()) as u16);
        self.cells.clear();
        Map::new(planes).each(
            #[inline(always)]
            |kinds| {
                let (mut rows, mut sum) = (firsts, [0.0; CHANNELS]);
                for tap in 0..TAPS {
                    rows[tap] += u16::from(kinds[tap]);
                    add_times(&mut sum, &kernels[usize::from(rows[tap])], 1.0);
                }
                for channel in 0..CHANNELS {
                    pooled[channel] += CELL_SHARE * sum[channel].clamp(0.0, 1.0);
                }
                self.cells.push((rows, sum));
            },
        );
        self.pooled = pooled;
        sums.fill(0.0);
        for (row, amount) in model.projection.chunks(sums.len()).zip(pooled) {
            add_times(sums, row, amount);
        }
    }

    /// Adds their gradient, given that at the accumulators.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        model: &FloatNetwork,
        deltas: &[f32],
        gradient: &mut FloatNetwork,
    ) {
        let mut slopes = [0.0; CHANNELS];
        for channel in 0..CHANNELS {
            let start = channel * deltas.len();
            slopes[channel] = CELL_SHARE * dot(&model.projection[start..], deltas);
            add_times(&mut gradient.projection[start..], deltas, self.pooled[channel]);
        }
        let kernels = gradient.kernels.as_chunks_mut::<CHANNELS>().0;
        for (rows, sum) in &self.cells {
            let mut own = slopes;
            for channel in 0..CHANNELS {
                own[channel] *= f32::from((sum[channel] > 0.0) & (sum[channel] < 1.0));
            }
            for &row in rows {
                add_times(&mut kernels[usize::from(row)], &own, 1.0);
            }
        }
    }
}

#[inline(always)]
fn turned(tap: usize, orientation: usize) -> usize {
    let mirrored = |line: usize, bit: usize| if orientation & bit == 0 { line } else { 2 - line };
    let (row, column) = (mirrored(tap / 3, 1), mirrored(tap % 3, 2));
    if orientation & 4 == 0 { 3 * row + column } else { 3 * column + row }
}
