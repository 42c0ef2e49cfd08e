//! A network's file, and the rounding of a trainer's weights into one.

use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use super::{Layers, Network};
use crate::base::hash::stable_hash;
use crate::machine::simd::{self, Block, MAX_OUTPUT, ONE, SPARE_BITS};
use crate::{BadInput, Facts};

const FORMAT: &str = "plyworks-network";
const VERSION: &str = "1";
/// A move whose policy logit is this much higher is e times as likely.
pub(super) const LOGIT_UNIT: i32 = 1024;

/// The sizes of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The [facts](crate::Game::FACTS) of a side.
    pub facts: usize,
    /// The [facts of a move](crate::Game::MOVE_FACTS); 0 if it has no policy head.
    pub move_facts: usize,
    /// The hidden units in a side's accumulator.
    pub hidden: usize,
    /// Whether it corrects the game's evaluator, rather than taking its place.
    pub corrects: bool,
}

impl Shape {
    pub(super) fn suits(self, facts: usize, move_facts: usize) -> bool {
        self.facts == facts && [0, move_facts].contains(&self.move_facts)
    }

    fn is_possible(self) -> bool {
        (1..=Facts::MAX).contains(&self.facts)
            && self.move_facts <= Facts::MAX_OF_MOVES
            && (1..=Network::MAX_HIDDEN).contains(&self.hidden)
            && self.hidden.is_multiple_of(Network::MIN_HIDDEN)
    }

    /// How many weights the rows, the biases, the outputs and the policy head have.
    fn lengths(self) -> [usize; 4] {
        let width = 2 * self.hidden;
        [self.facts * width, self.hidden, width, self.move_facts * (width + 1)]
    }
}

/// A network as a trainer holds it. A pair of vectors has the mover's or the owner's half first.
#[derive(Clone, Debug)]
pub struct FloatNetwork {
    /// Its sizes.
    pub shape: Shape,
    /// A pair for each fact.
    pub rows: Vec<f32>,
    /// An accumulator without any fact.
    pub biases: Vec<f32>,
    /// The value head: a pair, and then its bias.
    pub outputs: Vec<f32>,
    /// The policy head: a pair for each fact of a move.
    pub policy: Vec<f32>,
    /// The bias of each such fact.
    pub policy_biases: Vec<f32>,
}

impl FloatNetwork {
    /// A network whose weights are all 0.
    pub fn zero(shape: Shape) -> Self {
        let ([rows, biases, width, _], moves) = (shape.lengths(), shape.move_facts);
        let [rows, biases, outputs, policy, policy_biases] =
            [rows, biases, width + 1, moves * width, moves].map(|length| std::vec![0.0; length]);
        Self { shape, rows, biases, outputs, policy, policy_biases }
    }

    /// All its weights, field by field.
    pub fn layers(&mut self) -> [&mut [f32]; 5] {
        let Self { rows, biases, outputs, policy, policy_biases, .. } = self;
        [rows, biases, outputs, policy, policy_biases]
    }

    /// Its file for the game of this name, with the weights rounded to 16 bits.
    pub fn quantise(&self, game: &str) -> Vec<u8> {
        let Shape { facts, move_facts, hidden, corrects } = self.shape;
        let (outputs, offset) = (&self.outputs[..2 * hidden], self.outputs[2 * hidden]);
        let (one, sum_unit) = (f32::from(ONE), f32::from(ONE << SPARE_BITS));
        let largest = outputs.iter().fold(1e-6_f32, |most, weight| most.max(weight.abs()));
        let (output_unit, logit_unit) = (f32::from(MAX_OUTPUT) / largest, LOGIT_UNIT as f32);

        let mut bytes = format!("{FORMAT} {VERSION} {game}\n").into_bytes();
        let sizes = [facts, move_facts, hidden, corrects.into()];
        bytes.extend(sizes.map(|size| (size as u16).to_le_bytes()).as_flattened());
        bytes
            .extend([1.0 / (output_unit * one * one), offset].map(f32::to_le_bytes).as_flattened());
        let mut write = |weights: &[f32], unit: f32| {
            for weight in weights {
                bytes.extend((libm::roundf(weight * unit) as i16).to_le_bytes());
            }
        };
        write(&self.rows, sum_unit);
        // Half a step more, since the spare bits are dropped without rounding.
        write(&self.biases.iter().map(|bias| bias + 0.5 / one).collect::<Vec<_>>(), sum_unit);
        write(outputs, output_unit);
        write(&self.policy, logit_unit * 65_536.0 / f32::from(simd::activation(i16::MAX)));
        write(&self.policy_biases, logit_unit);
        bytes.extend(stable_hash(&bytes).to_le_bytes());
        bytes
    }
}

impl Network {
    /// Reads a file for the game of this name, which has so many facts of a side and of a move.
    pub(crate) fn parse(bytes: &[u8], game: &str, wanted: [usize; 2]) -> Result<Self, BadInput> {
        let mut rest = after_header(bytes, game)?;
        let damaged = || {
            BadInput::new("the network is damaged or cut short; copy it again, as a binary file")
        };
        let (contents, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        if stable_hash(contents) != u64::from_le_bytes(*checksum) {
            return Err(damaged());
        }
        let mut take = |count: usize| rest.split_off(..count).ok_or_else(damaged);
        let sizes = numbers(take(8)?);
        let [facts, move_facts, hidden, corrects] =
            std::array::from_fn(|at| usize::from(sizes[at] as u16));
        let shape = Shape { facts, move_facts, hidden, corrects: corrects != 0 };
        let floats = take(8)?.as_chunks().0;
        let [unit, offset] = [floats[0], floats[1]].map(f32::from_le_bytes);
        if !shape.is_possible() || !unit.is_finite() || !offset.is_finite() {
            return Err(damaged());
        } else if !shape.suits(wanted[0], wanted[1]) {
            return Err(BadInput::new(format!(
                "the network knows {facts} facts of a side and {move_facts} of a move, where {game} has {} and {}; train it again",
                wanted[0], wanted[1]
            )));
        }
        let [rows, biases, outputs, policy] =
            shape.lengths().map(|length| take(2 * length).map(numbers));
        let (rows, biases, outputs, policy) = (rows?, biases?, outputs?, policy?);
        if rest.len() != checksum.len() {
            return Err(damaged());
        }
        Ok(Self(Arc::new(Layers {
            shape,
            rows: rows_of_both_sides(&rows, shape),
            biases: simd::blocks(&biases.repeat(2)),
            outputs: [simd::blocks(&outputs), simd::blocks(&swapped(&outputs))],
            unit,
            offset,
            policy: policy_by_unit(&policy, shape),
        })))
    }
}

fn after_header<'a>(bytes: &'a [u8], game: &str) -> Result<&'a [u8], BadInput> {
    let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let text = String::from_utf8_lossy(&line[..line.len().min(200)]);
    Err(BadInput::new(match text.split_whitespace().collect::<Vec<_>>()[..] {
        [FORMAT, VERSION, name] if name == game => {
            return Ok(bytes.get(line.len() + 1..).unwrap_or_default());
        }
        [FORMAT, VERSION, name] => {
            format!("the network is for {}, not for {game}", BadInput::quote(name))
        }
        [FORMAT, version, ..] if version != VERSION => format!(
            "the network is of version {}, and this Plyworks reads version {VERSION}",
            BadInput::quote(version)
        ),
        _ => "it is not a network that `plyworks train` wrote".into(),
    }))
}

fn numbers(bytes: &[u8]) -> Vec<i16> {
    bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
}

fn swapped(pair: &[i16]) -> Vec<i16> {
    let (first, second) = pair.split_at(pair.len() / 2);
    [second, first].concat()
}

fn rows_of_both_sides(rows: &[i16], shape: Shape) -> Vec<Block> {
    let (mut rows, width) = (rows.to_vec(), 2 * shape.hidden);
    rows.resize(shape.facts.next_multiple_of(64) * width, 0);
    let seconds: Vec<_> = rows.chunks(width).flat_map(swapped).collect();
    simd::blocks(&[rows, seconds].concat())
}

fn policy_by_unit(weights: &[i16], shape: Shape) -> Vec<Block> {
    let width = 2 * shape.hidden;
    let (by_fact, biases) = weights.split_at(shape.move_facts * width);
    let column = |unit| by_fact.chunks(width).map(|row: &[i16]| row[unit]).collect::<Vec<i16>>();
    (0..width).map(column).chain([biases.to_vec()]).flat_map(|row| simd::blocks(&row)).collect()
}
