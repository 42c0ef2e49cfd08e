//! The [convolution](super::convolution) as a trainer works it out, forwards and back.

use std::vec::Vec;

use super::convolution::{CELL_SHARE, CELLS, CHANNELS, MAX_SORTS, Map, ROLES, TAPS, logit_place};
use super::vectors::{add_times, dot};
use crate::{FloatNetwork, Game, Plane};

/// What the logarithm of a prior counts in a move of an example.
const PRIOR_UNIT: f32 = -256.0;

type Vector = [f32; CHANNELS];

/// A move, as an [`Example`](super::Example) with planes lists it: its sort, the chance with which it is
/// drawn as a rival, and its cells.
pub fn move_of_cells<G: Game>(game: &G, mv: G::Move, chance: f32) -> Vec<usize> {
    let mut listed = Vec::with_capacity(16);
    listed.extend([0, (libm::logf(chance) * PRIOR_UNIT).min(i16::MAX.into()) as usize]);
    listed[0] = game.move_cells(mv, |cell, role| listed.push(logit_place(cell, role)));
    listed[0] %= G::MOVE_SORTS.max(1);
    listed
}

/// The patterns of one position.
pub(super) struct Patterns {
    /// Each cell, its rows of the kernels, and their clipped sum.
    cells: Vec<(u8, [u16; TAPS], Vector)>,
    pooled: Vector,
    /// The cells' logits, and the gradient at those.
    logits: [f32; MAX_SORTS + ROLES * CELLS],
    slopes: [f32; MAX_SORTS + ROLES * CELLS],
}

impl Patterns {
    pub(super) fn new() -> Self {
        Self { cells: Vec::new(), pooled: [0.0; _], logits: [0.0; _], slopes: [0.0; _] }
    }

    /// Sets `sums` to what the planes add to the accumulators.
    #[inline(always)]
    pub(super) fn forward(&mut self, model: &FloatNetwork, planes: &[Plane], sums: &mut [f32]) {
        let (kernels, mut pooled) = (model.kernels.as_chunks::<CHANNELS>().0, [0.0; CHANNELS]);
        self.cells.clear();
        Map::new(planes).each(
            #[inline(always)]
            |cell, pattern| {
                let (mut rows, mut sum) = ([0; TAPS], [0.0; CHANNELS]);
                for (row, (table, kind)) in rows.iter_mut().zip(pattern.rows()) {
                    *row = (table << planes.len()) as u16 + u16::from(kind);
                    sum = plus(sum, kernels[usize::from(*row)], 1.0);
                }
                for value in &mut sum {
                    *value = value.clamp(0.0, 1.0);
                }
                pooled = plus(pooled, sum, CELL_SHARE);
                self.cells.push((cell, rows, sum));
            },
        );
        self.pooled = pooled;
        sums.fill(0.0);
        for (row, amount) in model.projection.chunks(sums.len()).zip(pooled) {
            add_times(sums, row, amount);
        }
    }

    /// Gives each cell its logits.
    #[inline(always)]
    pub(super) fn rank(&mut self, model: &FloatNetwork, bucket: usize) {
        self.logits.fill(0.0);
        for (role, weights) in
            model.roles.chunks(CHANNELS).skip(ROLES * bucket).take(ROLES).enumerate()
        {
            for (cell, _, vector) in &self.cells {
                self.logits[logit_place(*cell, role > 0)] = dot(weights, vector);
            }
        }
    }

    /// The logit of a move, but for its sort. A rival that is often drawn stands for fewer others.
    #[inline(always)]
    pub(super) fn logit(&self, listed: &[u16]) -> f32 {
        let cells: f32 = listed[2..].iter().map(|&place| self.logits[usize::from(place)]).sum();
        cells - f32::from(listed[1]) / PRIOR_UNIT
    }

    /// Notes the gradient at that.
    #[inline(always)]
    pub(super) fn blame(&mut self, listed: &[u16], delta: f32) {
        listed[2..].iter().for_each(|&place| self.slopes[usize::from(place)] += delta);
    }

    /// Adds their gradient, given that at the accumulators.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        (model, bucket): (&FloatNetwork, usize),
        deltas: &[f32],
        gradient: &mut FloatNetwork,
    ) {
        let mut slopes = [0.0; CHANNELS];
        for (channel, slope) in slopes.iter_mut().enumerate() {
            let start = channel * deltas.len();
            *slope = CELL_SHARE * dot(&model.projection[start..], deltas);
            add_times(&mut gradient.projection[start..], deltas, self.pooled[channel]);
        }
        let kernels = gradient.kernels.as_chunks_mut::<CHANNELS>().0;
        let roles = gradient.roles.as_chunks_mut::<CHANNELS>().0;
        for (cell, rows, sum) in &self.cells {
            let mut own = slopes;
            for role in 0..ROLES {
                let slope = self.slopes[logit_place(*cell, role > 0)];
                if slope != 0.0 {
                    let at = ROLES * bucket + role;
                    own = plus(own, model.roles.as_chunks().0[at], slope);
                    roles[at] = plus(roles[at], *sum, slope);
                }
            }
            for channel in 0..CHANNELS {
                own[channel] *= f32::from((sum[channel] > 0.0) & (sum[channel] < 1.0));
            }
            for &row in rows {
                kernels[usize::from(row)] = plus(kernels[usize::from(row)], own, 1.0);
            }
        }
        self.slopes.fill(0.0);
    }
}

/// By value, so that the compiler sees that the vectors do not overlap.
#[inline(always)]
fn plus(mut sum: Vector, other: Vector, times: f32) -> Vector {
    for channel in 0..CHANNELS {
        sum[channel] += times * other[channel];
    }
    sum
}
