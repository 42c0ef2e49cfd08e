//! A small, efficiently updated neural network (NNUE).
//!
//! Each side has a vector of sums: a bias, plus a row of weights for each true fact of its own and
//! another for each of its opponent's. The sums are clipped to 0..1 and squared, and a weighted
//! total of those, the mover's first, is the log-odds that the mover wins.
//!
//! `file` reads and writes the weights, `stack` keeps the sums along a search's path, and `learned`
//! makes an evaluator of them.

mod file;
mod learned;
mod stack;

use std::sync::Arc;
use std::vec::Vec;

pub use self::file::{Blueprint, Shape};
pub use self::learned::Learned;
use crate::Side;
use crate::machine::Cpu;
use crate::machine::lanes::{self, Block};

/// The weights that `plyworks train` has learned for one game. A clone shares them.
#[derive(Clone, Debug)]
pub struct Network(Arc<Layers>);

/// The weights, laid out for sums in which the first side's come first, whoever is to move.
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
    /// For each of the mover's sums and then of the other's, and last for a constant:
    /// what it adds to the promise of each fact of a move.
    promises: Vec<Block>,
}

impl Network {
    /// The size of the largest file that is read, in bytes.
    pub const MAX_FILE: usize = 8 << 20;
    /// The fewest sums that a side has. Their number is a multiple of this.
    pub const MIN_HIDDEN: usize = lanes::LANES / 2;
    /// The most.
    pub const MAX_HIDDEN: usize = 256;

    /// How many sums each side has.
    pub fn hidden(&self) -> usize {
        self.0.shape.hidden
    }

    /// Whether it corrects the game's evaluator, rather than taking its place.
    pub fn corrects(&self) -> bool {
        self.0.shape.corrects
    }
}

impl Layers {
    /// Turns the sums for the facts `before` into those for the facts `now`.
    #[inline(always)]
    fn update(&self, sums: &mut [Block], before: &[u64], now: &[u64]) {
        let width = sums.len();
        let row = |word: usize, bits: u64| {
            &self.rows[(64 * word + bits.trailing_zeros() as usize) * width..][..width]
        };
        // Few words change, and a branch for each would often be mispredicted.
        let mut words = 0_u128;
        for (word, (before, now)) in before.iter().zip(now).enumerate() {
            words |= u128::from(before != now) << word;
        }
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            let mut changed = before[word] ^ now[word];
            while changed != 0 {
                let is_gone = before[word] >> changed.trailing_zeros() & 1 != 0;
                lanes::add_or_subtract(sums, row(word, changed), is_gone);
                changed &= changed - 1;
            }
            words &= words - 1;
        }
    }

    #[inline(always)]
    fn log_odds(&self, cpu: Cpu, sums: &[Block], turn: Side) -> f32 {
        lanes::total(cpu, sums, &self.outputs[turn.index()]) as f32 * self.unit + self.offset
    }

    /// Fills `table` with what each fact adds to a move's promise.
    #[inline(always)]
    fn promise(&self, sums: &[Block], turn: Side, table: &mut [Block]) {
        let (hidden, width) = (self.shape.hidden, table.len());
        let row = |place: usize| &self.promises[place * width..][..width];
        table.copy_from_slice(row(2 * hidden));
        for place in 0..2 * hidden {
            let mut at = place + turn.index() * hidden;
            at -= if at >= 2 * hidden { 2 * hidden } else { 0 };
            let activity = lanes::activity(lanes::get(sums, at));
            if activity > 0 {
                lanes::add_share(table, row(place), activity);
            }
        }
    }
}
