//! The sizes of a network, and its weights as a trainer holds them.

use std::vec::Vec;

use super::Network;
use super::convolution::{CHANNELS, CLASSES, MAX_SORTS, RINGS, ROLES, TABLES, table_of};
use super::vectors::Aligned;
use crate::Facts;

/// The sizes of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The [facts](crate::Game::FACTS) of a side.
    pub facts: usize,
    /// The [facts of a move](crate::Game::MOVE_FACTS), or with planes its [sorts](crate::Game::MOVE_SORTS);
    /// 0 if it has no policy head.
    pub move_facts: usize,
    /// The [planes](crate::Game::PLANES) of its convolution; 0 if it has none.
    pub planes: usize,
    /// The hidden units in a side's accumulator.
    pub hidden: usize,
    /// The units of the second hidden layer, if it has one.
    pub second: usize,
    /// Output buckets: the number of true facts from which each but the first judges a position.
    /// Those that are not used start at [`Shape::NEVER`].
    pub bucket_starts: [u16; Network::MAX_BUCKETS - 1],
    /// Whether it corrects the game's evaluator, rather than taking its place.
    pub corrects: bool,
}

impl Shape {
    /// More facts than can be true.
    pub const NEVER: u16 = u16::MAX;

    /// The smallest network for so many facts of a side and of a move.
    pub fn new(facts: usize, move_facts: usize) -> Self {
        let (hidden, bucket_starts) = (Network::MIN_HIDDEN, [Self::NEVER; _]);
        Self { facts, move_facts, planes: 0, hidden, second: 0, bucket_starts, corrects: false }
    }

    /// The number of output buckets.
    pub fn buckets(&self) -> usize {
        self.bucket(usize::from(Self::NEVER) - 1) + 1
    }

    /// The bucket of a position in which so many facts are true.
    #[inline]
    pub(super) fn bucket(&self, facts: usize) -> usize {
        self.bucket_starts.iter().filter(|&&start| facts >= usize::from(start)).count()
    }

    /// The weighted totals in each bucket: one straight to the output, and one for each second unit.
    #[inline]
    pub(super) fn heads(&self) -> usize {
        1 + self.second
    }

    /// The numbers of weights in the convolution's kernels, its projection and its roles.
    pub(super) fn convolution(&self) -> [usize; 3] {
        let channels = if self.planes > 0 { CHANNELS } else { 0 };
        let roles = if self.move_facts > 0 { ROLES * self.buckets() } else { 0 };
        [(TABLES * channels) << self.planes, channels * 2 * self.hidden, roles * channels]
    }

    pub(super) fn is_possible(&self) -> bool {
        let most_of_moves =
            if self.planes > 0 { MAX_SORTS } else { Facts::MAX_OF_MOVES.min(self.facts) };
        (1..=Facts::MAX).contains(&self.facts)
            && self.move_facts <= most_of_moves
            && (1..=Network::MAX_HIDDEN).contains(&self.hidden)
            && self.hidden.is_multiple_of(Network::MIN_HIDDEN)
            && self.second <= Network::MAX_SECOND
            && self.planes <= Network::MAX_PLANES
    }
}

/// A network as a trainer holds it. A pair of vectors has the mover's or the owner's half first.
#[derive(Clone, Debug)]
pub struct FloatNetwork {
    /// Its sizes.
    pub shape: Shape,
    /// A pair for each fact.
    pub rows: Aligned,
    /// An accumulator without any fact.
    pub biases: Vec<f32>,
    /// A pair for each head of each bucket.
    pub outputs: Aligned,
    /// The bias of each of those.
    pub output_biases: Vec<f32>,
    /// What each of those adds to the value, if it is a second unit.
    pub mixes: Vec<f32>,
    /// The policy head: a pair for each fact of a move.
    pub policy: Vec<f32>,
    /// The bias of each such fact.
    pub policy_biases: Vec<f32>,
    /// The convolution's tables, each with a vector of channels for each set of planes. The first is
    /// for a cell itself. Then each of three rings of neighbours has one for each of 16 classes of cell.
    pub kernels: Vec<f32>,
    /// A pair for each of those channels.
    pub projection: Vec<f32>,
    /// For each bucket and each role of a cell in a move: what each channel adds to the move's logit.
    pub roles: Vec<f32>,
}

impl FloatNetwork {
    /// A network whose weights are all 0.
    pub fn zero(shape: Shape) -> Self {
        let (width, heads) = (2 * shape.hidden, shape.buckets() * shape.heads());
        let zeros = |length| std::vec![0.0; length];
        Self {
            shape,
            rows: Aligned::zeros(shape.facts * width),
            biases: zeros(shape.hidden),
            outputs: Aligned::zeros(heads * width),
            output_biases: zeros(heads),
            mixes: zeros(heads),
            policy: zeros(shape.move_facts * width),
            policy_biases: zeros(shape.move_facts),
            kernels: zeros(shape.convolution()[0]),
            projection: zeros(shape.convolution()[1]),
            roles: zeros(shape.convolution()[2]),
        }
    }

    /// All its weights, field by field.
    pub fn layers(&mut self) -> [&mut [f32]; 10] {
        let Self { rows, biases, outputs, output_biases, mixes, policy, policy_biases, .. } = self;
        let (kernels, projection, roles) =
            (&mut self.kernels, &mut self.projection, &mut self.roles);
        [
            rows,
            biases,
            outputs,
            output_biases,
            mixes,
            policy,
            policy_biases,
            kernels,
            projection,
            roles,
        ]
    }

    /// Gives all classes of cell the tables of the first so many, in turn.
    pub(super) fn repeat_classes(&mut self, known: usize) {
        let length = self.kernels.len() / TABLES;
        for (ring, class) in (0..RINGS).flat_map(|ring| (0..CLASSES).map(move |it| (ring, it))) {
            let [from, to] = [class % known, class].map(|class| length * table_of(ring, class));
            self.kernels.copy_within(from..from + length, to);
        }
    }

    /// Takes over what a network of the same facts has learnt, which must be no larger in any way.
    /// Its further units keep their own inputs, and add nothing to the output until they are trained.
    pub fn inherit(&mut self, old: &Self) {
        let (shape, hidden) = (self.shape, [self.shape.hidden, old.shape.hidden]);
        copy_halves(&mut self.rows, &old.rows, hidden);
        copy_halves(&mut self.biases, &old.biases, hidden);
        // A kind starts as the one that it was without the planes that are new.
        let tables = self.kernels.chunks_mut(CHANNELS << shape.planes);
        for (kinds, old) in tables.zip(old.kernels.chunks(CHANNELS << old.shape.planes)) {
            kinds.chunks_mut(old.len()).for_each(|kinds| kinds.copy_from_slice(old));
        }
        self.repeat_classes(1 << old.shape.planes);
        copy_halves(&mut self.projection, &old.projection, hidden);
        self.policy.fill(0.0);
        copy_halves(&mut self.policy, &old.policy, hidden);
        self.policy_biases[..old.policy_biases.len()].copy_from_slice(&old.policy_biases);
        self.mixes.fill(0.0);
        let starts = [0].into_iter().chain(shape.bucket_starts).take(shape.buckets());
        for (bucket, start) in starts.enumerate() {
            let mut roles = old.roles.chunks(ROLES * CHANNELS);
            if let Some(roles) = roles.nth(old.shape.bucket(start.into())) {
                self.roles[bucket * roles.len()..][..roles.len()].copy_from_slice(roles);
            }
            for head in 0..old.shape.heads() {
                let from = old.shape.bucket(start.into()) * old.shape.heads() + head;
                let to = bucket * shape.heads() + head;
                let weights = &mut self.outputs[to * 2 * hidden[0]..][..2 * hidden[0]];
                weights.fill(0.0);
                copy_halves(weights, &old.outputs[from * 2 * hidden[1]..], hidden);
                (self.output_biases[to], self.mixes[to]) =
                    (old.output_biases[from], old.mixes[from]);
            }
        }
    }
}

/// Copies each narrow vector to the front of a wide one.
fn copy_halves(to: &mut [f32], from: &[f32], [wide, narrow]: [usize; 2]) {
    for (to, from) in to.chunks_mut(wide).zip(from.chunks(narrow)) {
        to[..narrow].copy_from_slice(from);
    }
}
