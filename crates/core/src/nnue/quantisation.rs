//! A network's weights as 16-bit numbers, to and from a trainer's floats.

use std::vec::Vec;

use super::convolution::{ROLE_BITS, TABLES};
use super::{FloatNetwork, Shape};
use crate::machine::simd::{self, MAX_OUTPUT, ONE, SPARE_BITS};

/// A move whose policy logit is this much higher is e times as likely.
pub(super) const LOGIT_UNIT: i32 = 1024;
const SUM_UNIT: f32 = (ONE << SPARE_BITS) as f32;
/// A bias has half a step more, since the spare bits are dropped without rounding.
const HALF_STEP: f32 = 0.5 / ONE as f32;
const ROLE_UNIT: f32 = (LOGIT_UNIT << ROLE_BITS) as f32 / ONE as f32;
const SQUARED_ONE: f32 = ONE as f32 * ONE as f32;

/// A network's weights, as its file has them.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantised {
    pub(super) shape: Shape,
    pub(super) heads: Vec<Head>,
    /// The rows, the biases, the heads' weights, the policy's weights and biases, and the convolution's layers.
    pub(super) layers: [Vec<i16>; 8],
}

/// What makes a number of a weighted total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Head {
    pub(super) unit: f32,
    pub(super) offset: f32,
    /// For a unit of the second layer: its weight in the output.
    pub(super) mix: f32,
}

impl Head {
    #[inline(always)]
    pub(super) fn of(self, total: i32) -> f32 {
        total as f32 * self.unit + self.offset
    }
}

fn policy_unit() -> f32 {
    LOGIT_UNIT as f32 * 65_536.0 / f32::from(simd::activation(i16::MAX))
}

/// Each cell gets one row of the first table, so this works as a bias.
fn first_table_plus(mut kernels: Vec<f32>, amount: f32) -> Vec<f32> {
    let length = kernels.len() / TABLES;
    kernels[..length].iter_mut().for_each(|weight| *weight += amount);
    kernels
}

impl Quantised {
    pub(super) fn lengths(shape: Shape) -> [usize; 8] {
        let (width, heads) = (2 * shape.hidden, shape.buckets() * shape.heads());
        let (moves, [kernels, projection, roles]) = (shape.move_facts, shape.convolution());
        [
            shape.facts * width,
            shape.hidden,
            heads * width,
            moves * width,
            moves,
            kernels,
            projection,
            roles,
        ]
    }

    /// Raises the number of facts, with rows that change nothing.
    pub(super) fn add_facts(&mut self, facts: usize) {
        self.shape.facts = self.shape.facts.max(facts);
        self.layers[0].resize(Self::lengths(self.shape)[0], 0);
    }

    /// The network's sizes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The weights as floats, for a trainer to go on from.
    pub fn to_floats(&self) -> FloatNetwork {
        let floats = |weights: &[i16], unit: f32| -> Vec<f32> {
            weights.iter().map(|&weight| f32::from(weight) / unit).collect()
        };
        let [rows, biases, outputs, policy, policy_biases, kernels, projection, roles] =
            &self.layers;
        let outputs = outputs.chunks(2 * self.shape.hidden).zip(&self.heads);
        FloatNetwork {
            shape: self.shape,
            rows: floats(rows, SUM_UNIT).into(),
            biases: floats(biases, SUM_UNIT).iter().map(|bias| bias - HALF_STEP).collect(),
            outputs: outputs
                .flat_map(|(it, head)| floats(it, 1.0 / (head.unit * SQUARED_ONE)))
                .collect::<Vec<_>>()
                .into(),
            output_biases: self.heads.iter().map(|head| head.offset).collect(),
            mixes: self.heads.iter().map(|head| head.mix).collect(),
            policy: floats(policy, policy_unit()),
            policy_biases: floats(policy_biases, LOGIT_UNIT as f32),
            kernels: first_table_plus(floats(kernels, SUM_UNIT), -HALF_STEP),
            projection: floats(projection, SUM_UNIT),
            roles: floats(roles, ROLE_UNIT),
        }
    }
}

impl FloatNetwork {
    /// Its weights, rounded to 16 bits.
    pub fn quantise(&self) -> Quantised {
        let rounded = |weights: &[f32], unit: f32| -> Vec<i16> {
            weights.iter().map(|weight| libm::roundf(weight * unit) as i16).collect()
        };
        let (mut heads, mut outputs) = (Vec::new(), Vec::new());
        for (head, weights) in self.outputs.chunks(2 * self.shape.hidden).enumerate() {
            let largest = weights.iter().fold(1e-6_f32, |most, weight| most.max(weight.abs()));
            let unit = f32::from(MAX_OUTPUT) / largest;
            outputs.extend(rounded(weights, unit));
            let (offset, mix) = (self.output_biases[head], self.mixes[head]);
            heads.push(Head { unit: 1.0 / (unit * SQUARED_ONE), offset, mix });
        }
        let biases: Vec<_> = self.biases.iter().map(|bias| bias + HALF_STEP).collect();
        let layers = [
            rounded(&self.rows, SUM_UNIT),
            rounded(&biases, SUM_UNIT),
            outputs,
            rounded(&self.policy, policy_unit()),
            rounded(&self.policy_biases, LOGIT_UNIT as f32),
            rounded(&first_table_plus(self.kernels.clone(), HALF_STEP), SUM_UNIT),
            rounded(&self.projection, SUM_UNIT),
            rounded(&self.roles, ROLE_UNIT),
        ];
        Quantised { shape: self.shape, heads, layers }
    }
}
