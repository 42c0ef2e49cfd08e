//! Which child to visit next: the one with the highest `appeal + urgency × doubt`.
//!
//! Under UCT the appeal is the child's mean reward, its doubt is 1 / √visits, and the urgency is
//! c × √(ln of the parent's visits). With priors (PUCT) the doubt is prior / (1 + visits), and the
//! urgency c × √(the parent's visits).

use alloc::vec::Vec;
use core::ops::Range;

use super::MctsOptions;
use crate::machine::{prefetch, reserve_huge};

const LANES: usize = 8;
/// A window on this masks the lanes that a family fills.
const PRESENT: [u32; 2 * LANES] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Each node's appeal and doubt, apart from the nodes so that a family fits a vector register.
/// Neither is ever negative. Spare values at the end let the last family be read whole.
pub(super) struct Merits {
    appeals: Vec<f32>,
    doubts: Vec<f32>,
}

impl Merits {
    pub(super) const BYTES_PER_NODE: usize = 2 * size_of::<f32>();

    pub(super) fn with_capacity(nodes: usize) -> Self {
        Self { appeals: reserve_huge(nodes + 3 * LANES), doubts: reserve_huge(nodes + 3 * LANES) }
    }

    /// Gives new nodes an appeal and no doubt.
    #[inline(always)]
    pub(super) fn add(&mut self, nodes: Range<usize>, appeal: f32) {
        for first in nodes.step_by(LANES) {
            for (values, value) in [(&mut self.appeals, appeal), (&mut self.doubts, 0.0)] {
                while values.len() < first + 2 * LANES {
                    values.extend_from_slice(&[0.0; LANES]);
                }
                values[first..first + LANES].fill(value);
            }
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, node: usize, appeal: f32, doubt: f32) {
        (self.appeals[node], self.doubts[node]) = (appeal, doubt);
    }

    pub(super) fn copy_within(&mut self, nodes: Range<usize>, to: usize) {
        self.appeals.copy_within(nodes.clone(), to);
        self.doubts.copy_within(nodes, to);
    }

    /// Starts to fetch the family that begins at `first`.
    #[inline(always)]
    pub(super) fn prefetch(&self, first: usize) {
        for values in [&self.appeals, &self.doubts] {
            prefetch(values.as_ptr().wrapping_add(first));
            prefetch(values.as_ptr().wrapping_add(first + LANES - 1));
        }
    }

    /// The place in its family of the child to visit.
    #[inline(always)]
    pub(super) fn best(&self, family: Range<usize>, urgency: f32) -> usize {
        let (mut best_key, mut best) = (0, 0);
        for offset in (0..family.len()).step_by(LANES) {
            let (first, left) = (family.start + offset, family.len() - offset);
            let (appeals, doubts) =
                (&self.appeals[first..first + LANES], &self.doubts[first..first + LANES]);
            // Positive floats order as their bits do, and the lowest three can spare room for the lane.
            let present = &PRESENT[LANES - left.min(LANES)..][..LANES];
            let mut keys = [0; LANES];
            for lane in 0..LANES {
                let bits = (appeals[lane] + urgency * doubts[lane]).to_bits();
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

/// The urgency by the parent's visits, tabled by the exponent and the top five bits of that number
/// as a float. It is exact up to 64 visits.
pub(super) struct Urgencies(Vec<f32>);

impl Urgencies {
    const DROPPED_BITS: u32 = f32::MANTISSA_DIGITS - 1 - 5;
    const FIRST: u32 = 1.0_f32.to_bits() >> Self::DROPPED_BITS;
    const LAST: u32 = (u32::MAX as f32).to_bits() >> Self::DROPPED_BITS;

    pub(super) fn new(options: &MctsOptions) -> Self {
        let visits =
            (Self::FIRST..=Self::LAST).map(|bits| f32::from_bits(bits << Self::DROPPED_BITS));
        let urgency =
            |visits| libm::sqrtf(if options.priors { visits } else { libm::logf(visits) });
        Self(visits.map(|visits| options.exploration.max(0.0) * urgency(visits)).collect())
    }

    #[inline(always)]
    pub(super) fn get(&self, visits: u32) -> f32 {
        self.0[(((visits.max(1) as f32).to_bits() >> Self::DROPPED_BITS) - Self::FIRST) as usize]
    }
}
