//! A small, efficiently updatable neural network (NNUE). See Nasu, "Efficiently updatable
//! neural-network-based evaluation functions for computer shogi" (2018).
//!
//! Each side has an accumulator: a bias, plus a row of weights for each true fact of its own and
//! another for each of its opponent's. Its values are clipped to 0..1 and squared (SCReLU), and a
//! weighted total of those, the mover's first, is the log-odds that the mover wins. A policy head
//! may also give each move a logit.
//!
//! `file` reads and writes the weights, `accumulator` follows a search's path, and `learned` makes
//! an evaluator of them. `backpropagation` and `adamw` are the steps by which a trainer finds them.

mod accumulator;
mod adamw;
mod backpropagation;
mod file;
mod learned;

use std::sync::Arc;
use std::vec::Vec;

pub use self::adamw::AdamW;
pub use self::backpropagation::{END_OF_MOVE, Example, Loss, Pass, logistic};
pub use self::file::{FloatNetwork, Shape};
pub use self::learned::Learned;
use crate::machine::simd::{self, Block};

/// The weights that `plyworks train` has learned for one game. A clone shares them.
#[doc(alias = "NNUE")]
#[derive(Clone, Debug)]
pub struct Network(Arc<Layers>);

/// The weights, laid out for a pair of accumulators with the first side's first, whoever is to move.
#[derive(Debug)]
struct Layers {
    shape: Shape,
    /// A row for each bit of the first side's words of facts, and then of the second's.
    rows: Vec<Block>,
    biases: Vec<Block>,
    /// By the side to move.
    outputs: [Vec<Block>; 2],
    /// The log-odds for a unit of the total, and those for none.
    unit: f32,
    offset: f32,
    /// For each of the mover's hidden units and then of the other's, and last for a constant:
    /// what it adds to the policy logit of each fact of a move.
    policy: Vec<Block>,
}

impl Network {
    /// The size of the largest file that is read, in bytes.
    pub const MAX_FILE: usize = 8 << 20;
    /// The fewest hidden units that a side has. Their number is a multiple of this.
    pub const MIN_HIDDEN: usize = simd::LANES / 2;
    /// The most.
    pub const MAX_HIDDEN: usize = 256;

    /// The hidden units in each side's accumulator.
    pub fn hidden(&self) -> usize {
        self.0.shape.hidden
    }

    /// Whether it corrects the game's evaluator, rather than taking its place.
    pub fn corrects(&self) -> bool {
        self.0.shape.corrects
    }
}
