//! Backpropagation: a network's loss in one position, and its gradient.

use std::iter::successors;
use std::vec;
use std::vec::Vec;

use super::patterns::Patterns;
use super::track::Track;
use super::vectors::{Aligned, add_times, dot};
use crate::machine::prefetch;
use crate::{Cpu, FloatNetwork, Plane, Rng, Shape};

/// Ends the facts of each move of an [`Example`].
pub const END_OF_MOVE: u16 = u16::MAX;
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
    /// The facts of the move that was played, and of its rivals; with planes, their [cells](super::move_of_cells).
    pub moves: &'a [u16],
    /// The game's planes, if it has any.
    pub planes: &'a [Plane],
}

impl Example<'_> {
    /// The number of facts that are true of either side.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Those facts, turned by a symmetry.
    pub fn facts(&self, symmetry: &[usize]) -> impl Iterator<Item = usize> {
        self.words.iter().zip(self.places).flat_map(move |(&word, &place)| {
            let first = 64 * (usize::from(place) % symmetry.len().div_ceil(64));
            let rests = successors(Some(word), |rest| Some(rest & rest.checked_sub(1)?));
            let bits = rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros);
            bits.filter_map(move |bit| symmetry.get(first + bit as usize).copied())
        })
    }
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
    words: Vec<u64>,
    tracks: [Track; 2],
    patterns: Patterns,
    clipped: Aligned,
    squares: Aligned,
    /// The gradient at the squares and then at the accumulators.
    deltas: Aligned,
    shares: Vec<f32>,
    /// Each head's total.
    sums: Vec<f32>,
    huber_delta: f32,
}

impl Pass {
    /// A pass with no gradient yet. A miss beyond `huber_delta` counts no more in that (Huber loss).
    pub fn new(shape: Shape, huber_delta: f32) -> Self {
        let (pair, words) = (|| Aligned::zeros(2 * shape.hidden), shape.facts.div_ceil(64));
        Self {
            gradient: FloatNetwork::zero(shape),
            loss: Loss::default(),
            words: vec![0; 2 * words],
            tracks: [(); 2].map(|()| Track::new(words, 2 * shape.hidden)),
            patterns: Patterns::new(),
            clipped: pair(),
            squares: pair(),
            deltas: pair(),
            shares: Vec::new(),
            sums: vec![0.0; shape.heads()],
            huber_delta,
        }
    }

    /// Adds the examples' loss. With `rng`, it adds their gradient too, and turns each `run` of so
    /// many by a random symmetry. It is fastest if those are neighbours in a game.
    pub fn run(
        &mut self,
        model: &FloatNetwork,
        (examples, run): (&[Example], usize),
        symmetries: &[Vec<usize>],
        mut rng: Option<Rng>,
    ) {
        Cpu::detect().run_wide(
            #[inline(always)]
            || {
                for (number, examples_of_run) in examples.chunks(run).enumerate() {
                    for later in examples.iter().skip((number + 1) * run).take(run) {
                        prefetch(later.words.as_ptr());
                        prefetch(later.places.as_ptr());
                    }
                    let symmetry = rng.as_mut().map_or(0, |rng| rng.below(symmetries.len()));
                    self.tracks.iter_mut().for_each(Track::clear);
                    for example in examples_of_run {
                        self.add(model, example, &symmetries[symmetry], rng.is_some());
                    }
                    for track in self.tracks.iter().filter(|_| rng.is_some()) {
                        track.propagate(&mut self.gradient.rows);
                    }
                }
            },
        );
    }

    /// Brings the tracks to an example, and gives the mover's.
    #[inline(always)]
    fn advance(&mut self, model: &FloatNetwork, example: &Example, symmetry: &[usize]) -> usize {
        self.words.fill(0);
        for (&word, &place) in example.words.iter().zip(example.places) {
            self.words[usize::from(place)] = word;
        }
        let (own, other) = self.words.split_at(self.words.len() / 2);
        let distance = |mover: usize| {
            self.tracks[mover].distance(own) + self.tracks[1 - mover].distance(other)
        };
        let mover = usize::from(distance(1) < distance(0));
        for (track, words) in [(mover, own), (1 - mover, other)] {
            self.tracks[track].advance(words, symmetry, &model.rows);
        }
        mover
    }

    #[inline(always)]
    fn add(&mut self, model: &FloatNetwork, example: &Example, symmetry: &[usize], learns: bool) {
        let mover = self.advance(model, example, symmetry);
        let (hidden, width) = (model.shape.hidden, 2 * model.shape.hidden);
        if model.shape.planes > 0 {
            self.patterns.forward(model, example.planes, &mut self.clipped);
        } else {
            self.clipped.fill(0.0);
        }
        for (half, clipped) in self.clipped.chunks_mut(hidden).enumerate() {
            let sums = self.tracks[mover].sums[half * hidden..]
                .iter()
                .zip(&self.tracks[1 - mover].sums[(1 - half) * hidden..]);
            for ((clipped, bias), (own, other)) in clipped.iter_mut().zip(&model.biases).zip(sums) {
                *clipped = (*clipped + bias + own + other).clamp(0.0, 1.0);
            }
        }
        for (square, clipped) in self.squares.iter_mut().zip(self.clipped.iter()) {
            *square = clipped * clipped;
        }
        let base = if model.shape.corrects { example.evaluation } else { 0.0 };
        let bucket = model.shape.bucket(example.count());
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
        self.deltas.fill(0.0);
        let active = (first..).zip(&self.sums).filter(|&(head, &sum)| head == first || sum > 0.0);
        for (head, sum) in active.filter(|_| learns) {
            let own = if head == first { delta } else { delta * model.mixes[head] };
            add_times(&mut self.deltas, &model.outputs[head * width..], own);
            add_times(&mut self.gradient.outputs[head * width..], &self.squares, own);
            self.gradient.output_biases[head] += own;
            self.gradient.mixes[head] += if head == first { 0.0 } else { delta * sum };
        }
        if model.shape.move_facts > 0 && !example.moves.is_empty() {
            if model.shape.planes > 0 {
                self.patterns.rank(model, bucket);
            }
            self.rank_moves(model, example.moves, symmetry, learns);
        }
        if learns {
            self.back_to_tracks(mover);
            if model.shape.planes > 0 {
                self.patterns.backward((model, bucket), &self.deltas, &mut self.gradient);
            }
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
        // With planes, the policy head knows only a move's sort, which no symmetry changes.
        let has_cells = model.shape.planes > 0;
        let most = if has_cells { 1 } else { usize::MAX };
        let turned =
            |fact: &u16| if has_cells { usize::from(*fact) } else { symmetry[usize::from(*fact)] };
        self.shares.clear();
        for facts in moves() {
            let mut logit = if has_cells { self.patterns.logit(facts) } else { 0.0 };
            for fact in facts.iter().take(most).map(turned) {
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
            if has_cells {
                self.patterns.blame(facts, delta);
            }
            for fact in facts.iter().take(most).map(turned) {
                add_times(&mut self.deltas, &model.policy[fact * width..], delta);
                add_times(&mut self.gradient.policy[fact * width..], &self.squares, delta);
                self.gradient.policy_biases[fact] += delta;
            }
        }
    }

    #[inline(always)]
    fn back_to_tracks(&mut self, mover: usize) {
        for (delta, &clipped) in self.deltas.iter_mut().zip(self.clipped.iter()) {
            *delta *= if clipped < 1.0 { 2.0 * clipped } else { 0.0 };
        }
        self.tracks[mover].deltas.extend_from_slice(&self.deltas);
        for half in self.deltas.rchunks(self.gradient.shape.hidden) {
            self.tracks[1 - mover].deltas.extend_from_slice(half);
            add_times(&mut self.gradient.biases, half, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        check_gradient(0, &[1, 2, END_OF_MOVE, 0, END_OF_MOVE]);
        check_gradient(
            1,
            &[1, 100, 32 + 18, 288 + 49, END_OF_MOVE, 2, 0, 32 + 52, 40, END_OF_MOVE],
        );
    }

    fn check_gradient(planes: usize, moves: &[u16]) {
        let mut shape = Shape { second: 3, planes, ..Shape::new(6, 3) };
        shape.bucket_starts[0] = 4;
        let (mut model, mut rng) = (FloatNetwork::zero(shape), Rng::new(3));
        for layer in model.layers() {
            layer.fill_with(|| rng.fraction() as f32 * 0.5 - 0.2);
        }
        let planes = &[[0, 0b100, 0, 0b1_0010, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]];
        let places = &[0, 1];
        let run_of_game = [&[0b10_1000, 0b01_0000], &[0b01_1000, 0b11_1000], &[0b11_0000, 0b1000]];
        let examples = run_of_game.map(|words| Example {
            evaluation: 0.0,
            target: 0.1,
            words,
            places,
            moves,
            planes,
        });
        let in_runs = |model: &FloatNetwork, run| {
            let mut pass = Pass::new(shape, 1.0);
            pass.run(model, (&examples, run), &[Vec::from_iter(0..6)], Some(Rng::new(0)));
            let policy_weight = f64::from(POLICY_WEIGHT * MAX_TYPICAL_MISS);
            (pass.loss.error / 2.0 + policy_weight * pass.loss.cross_entropy, pass.gradient)
        };
        let run = |model: &FloatNetwork| in_runs(model, examples.len());
        let (loss, mut gradient) = run(&model);
        assert!((loss - in_runs(&model, 1).0).abs() < 1e-6, "a run changes the loss");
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
            let is_close = slopes.is_empty() || misses < 1e-3 * squares;
            assert!(is_close, "layer {layer}: {misses} of {squares}");
        }
    }
}
