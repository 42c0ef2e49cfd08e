//! A network's weights, laid out for the processor.

use std::vec::Vec;

use super::convolution::Convolution;
use super::{NetworkFile, Shape};
use crate::machine::simd::{self, Block};

/// They serve a pair of accumulators with the first side's first, whoever is to move.
#[derive(Debug)]
pub(super) struct Layers {
    pub(super) file: NetworkFile,
    pub(super) shape: Shape,
    /// A row for each bit of the first side's words of facts, and then of the second's.
    pub(super) rows: Vec<Block>,
    pub(super) biases: Vec<Block>,
    /// By the side to move: the weights of each head.
    pub(super) outputs: [Vec<Block>; 2],
    /// For each of the mover's hidden units and then of the other's, and last for a constant:
    /// what it adds to the policy logit of each fact of a move.
    pub(super) policy: Vec<Block>,
    pub(super) convolution: Option<Convolution>,
}

impl Layers {
    pub(super) fn new(file: NetworkFile) -> Self {
        let (shape, [rows, biases, outputs, policy, policy_biases, ..]) =
            (file.weights.shape, &file.weights.layers);
        let width = 2 * shape.hidden;
        let mut rows = rows.clone();
        rows.resize(shape.facts.next_multiple_of(64) * width, 0);
        let column = |unit| policy.chunks(width).map(|row: &[i16]| row[unit]).collect::<Vec<_>>();
        let columns = (0..width).map(column).chain([policy_biases.clone()]);
        Self {
            shape,
            rows: simd::blocks(&[&rows[..], &swapped(&rows, width)].concat()),
            biases: simd::blocks(&biases.repeat(2)),
            outputs: [simd::blocks(outputs), simd::blocks(&swapped(outputs, width))],
            policy: columns.flat_map(|column| simd::blocks(&column)).collect(),
            convolution: Convolution::new(&file.weights),
            file,
        }
    }
}

/// Some pairs of vectors, each with its halves the other way round.
fn swapped(pairs: &[i16], width: usize) -> Vec<i16> {
    Vec::from_iter(pairs.chunks(width).flat_map(|pair| pair.rchunks(width / 2))).concat()
}
