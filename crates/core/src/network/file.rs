//! A network's file, and the rounding of a trainer's weights into one.

use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use super::{Layers, Network};
use crate::hash::stable_hash;
use crate::machine::lanes::{self, Block, MAX_OUTPUT, ONE, SPARE_BITS};
use crate::{BadInput, Facts, Game, Notation};

const FORMAT: &str = "plyworks-network";
const VERSION: &str = "1";
/// A move whose promise is this much higher is e times as likely.
pub(super) const PROMISE_UNIT: i32 = 1024;

/// The sizes of a network.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub facts: usize,
    /// 0 if it does not rank moves.
    pub move_facts: usize,
    pub hidden: usize,
    pub corrects: bool,
}

impl Shape {
    pub(super) fn suits<G: Game>(self) -> bool {
        self.facts == G::FACTS && [0, G::MOVE_FACTS].contains(&self.move_facts)
    }

    fn is_possible(self) -> bool {
        (1..=Facts::MAX).contains(&self.facts)
            && self.move_facts <= Facts::MAX_OF_MOVES
            && (1..=Network::MAX_HIDDEN).contains(&self.hidden)
            && self.hidden.is_multiple_of(Network::MIN_HIDDEN)
    }

    /// How many weights the rows, the biases, the outputs and the promises have.
    fn lengths(self) -> [usize; 4] {
        let width = 2 * self.hidden;
        [self.facts * width, self.hidden, width, self.move_facts * (width + 1)]
    }
}

/// A network as a trainer holds it. A pair of vectors has the mover's or the owner's half first.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Blueprint<'a> {
    pub game: &'a str,
    pub shape: Shape,
    /// A pair for each fact.
    pub rows: &'a [f32],
    pub biases: &'a [f32],
    /// A pair.
    pub outputs: &'a [f32],
    pub offset: f32,
    /// A pair for each fact of a move.
    pub promises: &'a [f32],
    pub promise_biases: &'a [f32],
}

impl Blueprint<'_> {
    /// The file.
    pub fn quantise(&self) -> Vec<u8> {
        let Shape { facts, move_facts, hidden, corrects } = self.shape;
        let (one, sum_unit) = (f32::from(ONE), f32::from(ONE << SPARE_BITS));
        let largest = self.outputs.iter().fold(1e-6_f32, |most, weight| most.max(weight.abs()));
        let output_unit = f32::from(MAX_OUTPUT) / largest;
        let promise_unit = PROMISE_UNIT as f32;

        let mut bytes = format!("{FORMAT} {VERSION} {}\n", self.game).into_bytes();
        bytes.extend(
            [facts, move_facts, hidden, corrects.into()]
                .into_iter()
                .flat_map(|size| (size as u16).to_le_bytes()),
        );
        bytes.extend(
            [1.0 / (output_unit * one * one), self.offset].into_iter().flat_map(f32::to_le_bytes),
        );
        let mut write = |weights: &[f32], unit: f32| {
            bytes.extend(
                weights
                    .iter()
                    .flat_map(|weight| (libm::roundf(weight * unit) as i16).to_le_bytes()),
            );
        };
        write(self.rows, sum_unit);
        // Half a step more, since the spare bits are dropped without rounding.
        write(&self.biases.iter().map(|bias| bias + 0.5 / one).collect::<Vec<_>>(), sum_unit);
        write(self.outputs, output_unit);
        write(self.promises, promise_unit * 65_536.0 / f32::from(lanes::activity(i16::MAX)));
        write(self.promise_biases, promise_unit);
        bytes.extend(stable_hash(&bytes).to_le_bytes());
        bytes
    }
}

impl Network {
    /// Reads a file that `plyworks train` wrote for this game.
    pub fn read<G: Notation>(bytes: &[u8]) -> Result<Self, BadInput> {
        let mut rest = after_header(bytes, G::NAME)?;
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
        } else if !shape.suits::<G>() {
            return Err(BadInput::new(format!(
                "the network knows {facts} facts of a side and {move_facts} of a move, where {} has {} and {}; train it again",
                G::NAME,
                G::FACTS,
                G::MOVE_FACTS
            )));
        }
        let [rows, biases, outputs, promises] =
            shape.lengths().map(|length| take(2 * length).map(numbers));
        let (rows, biases, outputs, promises) = (rows?, biases?, outputs?, promises?);
        if rest.len() != checksum.len() {
            return Err(damaged());
        }
        Ok(Self(Arc::new(Layers {
            shape,
            rows: rows_of_both_sides(&rows, shape),
            biases: lanes::blocks(&biases.repeat(2)),
            outputs: [lanes::blocks(&outputs), lanes::blocks(&swapped(&outputs))],
            unit,
            offset,
            promises: promises_by_sum(&promises, shape),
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
    lanes::blocks(&[rows, seconds].concat())
}

fn promises_by_sum(weights: &[i16], shape: Shape) -> Vec<Block> {
    let width = 2 * shape.hidden;
    let (by_fact, biases) = weights.split_at(shape.move_facts * width);
    let column = |sum| by_fact.chunks(width).map(|row: &[i16]| row[sum]).collect::<Vec<i16>>();
    (0..width).map(column).chain([biases.to_vec()]).flat_map(|row| lanes::blocks(&row)).collect()
}
