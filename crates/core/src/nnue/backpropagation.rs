//! Backpropagation: a network's loss in one position, and its gradient.

use std::vec;
use std::vec::Vec;

use crate::{Cpu, FloatNetwork, Rng, Shape};

/// Ends the facts of each move of an [`Example`].
pub const END_OF_MOVE: u16 = u16::MAX;
/// The numbers that are summed in registers at once. A pair of hidden vectors is a multiple of it.
const BLOCK: usize = 32;
/// The weight of the policy's cross-entropy in the loss, for each unit of a typical miss of the value.
const POLICY_WEIGHT: f32 = 0.025;
const MAX_TYPICAL_MISS: f32 = 0.2;

/// A position to learn from, for the side to move.
pub struct Example<'a> {
    /// The evaluator's value, in log-odds.
    pub evaluation: f32,
    /// The reward to expect.
    pub target: f32,
    /// Those words of both sides' facts that hold any.
    pub words: &'a [u64],
    /// The place of each of those among all the words.
    pub places: &'a [u8],
    /// The facts of the move that was played, and of its rivals.
    pub moves: &'a [u16],
}

/// The chance that some log-odds stand for.
#[inline]
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

/// Sums over some positions.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    /// Their number.
    pub positions: f64,
    /// The squared error of the expected reward.
    pub error: f64,
    /// The positions that have moves.
    pub choices: f64,
    /// Minus the logarithm of the played move's share among its rivals.
    pub cross_entropy: f64,
}

impl Loss {
    /// Both sums together.
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            error: self.error + other.error,
            choices: self.choices + other.choices,
            cross_entropy: self.cross_entropy + other.cross_entropy,
        }
    }
}

/// One thread's pass through the network.
pub struct Pass {
    pub(super) gradient: FloatNetwork,
    /// The loss of the examples so far.
    pub loss: Loss,
    /// The true facts of the mover and of the other side.
    facts: [Vec<usize>; 2],
    accumulators: [Vec<f32>; 2],
    clipped: Vec<f32>,
    squares: Vec<f32>,
    /// The gradient at the squares and then at the accumulators; and that with its halves swapped.
    deltas: [Vec<f32>; 2],
    shares: Vec<f32>,
    /// Each head's total.
    sums: Vec<f32>,
    huber_delta: f32,
}

impl Pass {
    /// A pass with no gradient yet. A miss beyond `huber_delta` counts no more in that (Huber loss).
    pub fn new(shape: Shape, huber_delta: f32) -> Self {
        let pair = || vec![0.0; 2 * shape.hidden];
        Self {
            gradient: FloatNetwork::zero(shape),
            loss: Loss::default(),
            facts: [Vec::new(), Vec::new()],
            accumulators: [pair(), pair()],
            clipped: pair(),
            squares: pair(),
            deltas: [pair(), pair()],
            shares: Vec::new(),
            sums: vec![0.0; shape.heads()],
            huber_delta,
        }
    }

    /// Adds the examples' loss. With `rng`, it turns each by a random symmetry, and adds its gradient.
    pub fn run(
        &mut self,
        model: &FloatNetwork,
        examples: &[Example],
        symmetries: &[Vec<usize>],
        mut rng: Option<Rng>,
    ) {
        Cpu::detect().run(
            #[inline(always)]
            || {
                for examples in examples.chunks(16) {
                    // Touched ahead of their use, the examples wait for memory together.
                    for Example { words, places, .. } in examples {
                        core::hint::black_box((
                            words.first().copied(),
                            words.last().copied(),
                            places.first().copied(),
                        ));
                    }
                    for example in examples {
                        let symmetry = rng.as_mut().map_or(0, |rng| rng.below(symmetries.len()));
                        self.add(model, example, &symmetries[symmetry], rng.is_some());
                    }
                }
            },
        );
    }

    /// The facts that are true of either side.
    pub fn facts(&mut self, example: &Example, symmetry: &[usize]) -> impl Iterator<Item = usize> {
        self.unpack(example, symmetry);
        self.facts.iter().flatten().copied()
    }

    #[inline(always)]
    fn unpack(&mut self, example: &Example, symmetry: &[usize]) {
        let words = symmetry.len().div_ceil(64);
        self.facts.iter_mut().for_each(Vec::clear);
        for (&word, &place) in example.words.iter().zip(example.places) {
            let (mut bits, side) = (word, usize::from(usize::from(place) >= words));
            let first = 64 * (usize::from(place) - side * words);
            while bits != 0 {
                self.facts[side].extend(symmetry.get(first + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, model: &FloatNetwork, example: &Example, symmetry: &[usize], learns: bool) {
        self.unpack(example, symmetry);
        let (hidden, width) = (model.shape.hidden, 2 * model.shape.hidden);
        for side in 0..2 {
            sum_rows(&model.rows, &self.facts[side], &mut self.accumulators[side]);
        }
        for (half, clipped) in self.clipped.chunks_mut(hidden).enumerate() {
            let sums = self.accumulators[0][half * hidden..]
                .iter()
                .zip(&self.accumulators[1][(1 - half) * hidden..]);
            for ((clipped, bias), (own, other)) in clipped.iter_mut().zip(&model.biases).zip(sums) {
                *clipped = (bias + own + other).clamp(0.0, 1.0);
            }
        }
        for (square, clipped) in self.squares.iter_mut().zip(&self.clipped) {
            *square = clipped * clipped;
        }
        let base = if model.shape.corrects { example.evaluation } else { 0.0 };
        let bucket = model.shape.bucket(self.facts[0].len() + self.facts[1].len());
        let (first, mut log_odds) = (bucket * model.shape.heads(), base);
        for (head, sum) in (first..).zip(&mut self.sums) {
            *sum = model.output_biases[head] + dot(&model.outputs[head * width..], &self.squares);
            log_odds += if head == first { *sum } else { model.mixes[head] * sum.max(0.0) };
        }
        let reward = logistic(log_odds);
        let miss = reward - example.target;
        self.loss = self.loss.plus(Loss {
            positions: 1.0,
            error: f64::from(miss * miss),
            ..Loss::default()
        });

        let delta = miss.clamp(-self.huber_delta, self.huber_delta) * reward * (1.0 - reward);
        self.deltas[0].fill(0.0);
        let active = (first..).zip(&self.sums).filter(|&(head, &sum)| head == first || sum > 0.0);
        for (head, sum) in active.filter(|_| learns) {
            let own = if head == first { delta } else { delta * model.mixes[head] };
            add_times(&mut self.deltas[0], &model.outputs[head * width..], own);
            add_times(&mut self.gradient.outputs[head * width..], &self.squares, own);
            self.gradient.output_biases[head] += own;
            self.gradient.mixes[head] += if head == first { 0.0 } else { delta * sum };
        }
        if model.shape.move_facts > 0 && !example.moves.is_empty() {
            self.rank_moves(model, example.moves, symmetry, learns);
        }
        if learns {
            self.back_to_rows();
        }
    }

    /// The rivals were drawn by the evaluator's priors, so a softmax over them learns just what those lack.
    #[inline(always)]
    fn rank_moves(
        &mut self,
        model: &FloatNetwork,
        moves: &[u16],
        symmetry: &[usize],
        learns: bool,
    ) {
        let (width, weight) =
            (self.squares.len(), POLICY_WEIGHT * self.huber_delta.min(MAX_TYPICAL_MISS));
        let moves = || moves[..moves.len() - 1].split(|&fact| fact == END_OF_MOVE);
        self.shares.clear();
        for facts in moves() {
            let mut logit = 0.0;
            for &fact in facts {
                let fact = symmetry[usize::from(fact)];
                logit +=
                    model.policy_biases[fact] + dot(&model.policy[fact * width..], &self.squares);
            }
            self.shares.push(libm::expf(logit.clamp(-30.0, 30.0)));
        }
        let total: f32 = self.shares.iter().sum();
        self.loss.choices += 1.0;
        self.loss.cross_entropy -= f64::from(libm::logf(self.shares[0] / total));
        for (place, facts) in moves().enumerate().filter(|_| learns) {
            let delta = weight * (self.shares[place] / total - f32::from(place == 0));
            for &fact in facts {
                let fact = symmetry[usize::from(fact)];
                add_times(&mut self.deltas[0], &model.policy[fact * width..], delta);
                add_times(&mut self.gradient.policy[fact * width..], &self.squares, delta);
                self.gradient.policy_biases[fact] += delta;
            }
        }
    }

    #[inline(always)]
    fn back_to_rows(&mut self) {
        let ([deltas, swapped], hidden) = (&mut self.deltas, self.gradient.shape.hidden);
        for (delta, &clipped) in deltas.iter_mut().zip(&self.clipped) {
            *delta *= if clipped < 1.0 { 2.0 * clipped } else { 0.0 };
        }
        for (half, swapped) in deltas.chunks(hidden).zip(swapped.rchunks_mut(hidden)) {
            swapped.copy_from_slice(half);
            add_times(&mut self.gradient.biases, half, 1.0);
        }
        for (facts, deltas) in self.facts.iter().zip(&self.deltas) {
            add_to_rows(&mut self.gradient.rows, facts, deltas);
        }
    }
}

#[inline(always)]
fn sum_rows(rows: &[f32], facts: &[usize], sums: &mut [f32]) {
    let (rows, sums) = (rows.as_chunks::<BLOCK>().0, sums.as_chunks_mut::<BLOCK>().0);
    for block in 0..sums.len() {
        let mut sum = [0.0; BLOCK];
        for &fact in facts {
            add_times(&mut sum, &rows[fact * sums.len() + block], 1.0);
        }
        sums[block] = sum;
    }
}

#[inline(always)]
fn add_to_rows(rows: &mut [f32], facts: &[usize], deltas: &[f32]) {
    let (rows, deltas) = (rows.as_chunks_mut::<BLOCK>().0, deltas.as_chunks::<BLOCK>().0);
    for (block, &delta) in deltas.iter().enumerate() {
        for &fact in facts {
            add_times(&mut rows[fact * deltas.len() + block], &delta, 1.0);
        }
    }
}

/// Over the length of the shorter.
#[inline(always)]
pub(super) fn add_times(sums: &mut [f32], values: &[f32], times: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += times * value;
    }
}

/// Over the length of the shorter, in separate lanes, since the compiler may not reorder a sum of floats.
#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; BLOCK];
    for (a, b) in a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks::<BLOCK>().0) {
        for lane in 0..BLOCK {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let eights: [f32; 8] =
        std::array::from_fn(|at| (lanes[at] + lanes[at + 8]) + (lanes[at + 16] + lanes[at + 24]));
    (0..4).map(|at| eights[at] + eights[at + 4]).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let mut shape = Shape { second: 3, ..Shape::new(6, 3) };
        shape.bucket_starts[0] = 4;
        let (mut model, mut rng) = (FloatNetwork::zero(shape), Rng::new(3));
        for layer in model.layers() {
            layer.fill_with(|| rng.fraction() as f32 * 0.5 - 0.2);
        }
        let (places, moves) = (&[0, 1], &[1, 2, END_OF_MOVE, 0, END_OF_MOVE]);
        let examples = [&[0b10_1000, 0b01_0000], &[0b11_1000, 0b01_1000]].map(|words| Example {
            evaluation: 0.0,
            target: 0.1,
            words,
            places,
            moves,
        });
        let run = |model: &FloatNetwork| {
            let mut pass = Pass::new(shape, 1.0);
            pass.run(model, &examples, &[Vec::from_iter(0..6)], Some(Rng::new(0)));
            let policy_weight = f64::from(POLICY_WEIGHT * MAX_TYPICAL_MISS);
            (pass.loss.error / 2.0 + policy_weight * pass.loss.cross_entropy, pass.gradient)
        };
        let mut gradient = run(&model).1;
        for (layer, slopes) in gradient.layers().into_iter().enumerate() {
            let (mut squares, mut misses) = (0.0, 0.0);
            for (at, &slope) in slopes.iter().enumerate() {
                let [low, high] = [-1e-3, 1e-3].map(|step| {
                    let mut moved = model.clone();
                    moved.layers()[layer][at] += step;
                    run(&moved).0
                });
                squares += f64::from(slope).powi(2);
                misses += ((high - low) / 2e-3 - f64::from(slope)).powi(2);
            }
            assert!(misses < 1e-3 * squares, "layer {layer}: {misses} of {squares}");
        }
    }
}
