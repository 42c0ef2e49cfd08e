//! Selection: the child to visit next is the one with the highest Q + U.
//!
//! Q is its mean reward, and U = rate × u is a bonus for being little known. The exploration rate
//! is the parent's, and u is the child's own part.
//!
//! | | rate | u | see |
//! |---|---|---|---|
//! | UCT | c √(ln N) | 1 / √n | Kocsis and Szepesvári, "Bandit based Monte-Carlo planning" (2006) |
//! | PUCT | c √N | prior / (1 + n) | Rosin, "Multi-armed bandits with episode context" (2011) |

use alloc::vec::Vec;
use core::ops::Range;

use super::MctsOptions;
use crate::machine::{prefetch, reserve_huge};

const LANES: usize = 8;
/// A window on this masks the lanes that a family fills.
const PRESENT: [u32; 2 * LANES] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Each node's Q and u, apart from the nodes so that a family fits a vector register.
/// Neither is ever negative. Spare values at the end let the last family be read whole.
pub(super) struct QAndU {
    qs: Vec<f32>,
    us: Vec<f32>,
}

impl QAndU {
    pub(super) const BYTES_PER_NODE: usize = 2 * size_of::<f32>();

    pub(super) fn with_capacity(nodes: usize) -> Self {
        Self { qs: reserve_huge(nodes + 3 * LANES), us: reserve_huge(nodes + 3 * LANES) }
    }

    /// Gives new nodes a Q, and a u of 0.
    #[inline(always)]
    pub(super) fn add(&mut self, nodes: Range<usize>, q: f32) {
        for first in nodes.step_by(LANES) {
            for (values, value) in [(&mut self.qs, q), (&mut self.us, 0.0)] {
                while values.len() < first + 2 * LANES {
                    values.extend_from_slice(&[0.0; LANES]);
                }
                values[first..first + LANES].fill(value);
            }
        }
    }

    #[inline]
    pub(super) fn set(&mut self, node: usize, q: f32, u: f32) {
        (self.qs[node], self.us[node]) = (q, u);
    }

    #[inline]
    pub(super) fn sum(&self, node: usize, rate: f32) -> f32 {
        self.qs[node] + rate * self.us[node]
    }

    pub(super) fn copy_within(&mut self, nodes: Range<usize>, to: usize) {
        self.qs.copy_within(nodes.clone(), to);
        self.us.copy_within(nodes, to);
    }

    /// Starts to fetch the family that begins at `first`.
    #[inline(always)]
    pub(super) fn prefetch(&self, first: usize) {
        for values in [&self.qs, &self.us] {
            prefetch(values.as_ptr().wrapping_add(first));
            prefetch(values.as_ptr().wrapping_add(first + LANES - 1));
        }
    }

    /// The place in its family of the child to visit.
    #[inline(always)]
    pub(super) fn best(&self, family: Range<usize>, rate: f32) -> usize {
        let (mut best_key, mut best) = (0, 0);
        for offset in (0..family.len()).step_by(LANES) {
            let (first, left) = (family.start + offset, family.len() - offset);
            let (qs, us) = (&self.qs[first..first + LANES], &self.us[first..first + LANES]);
            // Positive floats order as their bits do, and the lowest three can spare room for the lane.
            let present = &PRESENT[LANES - left.min(LANES)..][..LANES];
            let mut keys = [0; LANES];
            for lane in 0..LANES {
                let bits = (qs[lane] + rate * us[lane]).to_bits();
                keys[lane] = (bits & !7 | lane as u32) & present[lane];
            }
            let key = keys.into_iter().fold(0, u32::max);
            if key > best_key {
                (best_key, best) = (key, offset + key as usize % LANES);
            }
        }
        best
    }
}

/// The exploration rate by the parent's visits, tabled by the exponent and the top five bits of that
/// number as a float. It is exact up to 64 visits.
pub(super) struct ExplorationRates(Vec<f32>);

impl ExplorationRates {
    const DROPPED_BITS: u32 = f32::MANTISSA_DIGITS - 1 - 5;
    const FIRST: u32 = 1.0_f32.to_bits() >> Self::DROPPED_BITS;
    const LAST: u32 = (u32::MAX as f32).to_bits() >> Self::DROPPED_BITS;

    pub(super) fn new(options: &MctsOptions) -> Self {
        let visits =
            (Self::FIRST..=Self::LAST).map(|bits| f32::from_bits(bits << Self::DROPPED_BITS));
        let rate = |visits| libm::sqrtf(if options.priors { visits } else { libm::logf(visits) });
        Self(visits.map(|visits| options.exploration.max(0.0) * rate(visits)).collect())
    }

    #[inline]
    pub(super) fn get(&self, visits: u32) -> f32 {
        self.0[(((visits.max(1) as f32).to_bits() >> Self::DROPPED_BITS) - Self::FIRST) as usize]
    }
}
