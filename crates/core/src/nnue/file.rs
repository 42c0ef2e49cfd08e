//! A network's file. `docs/training.md` has its layout.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::board_inputs::{Source, Views};
use super::quantisation::Head;
use super::{BoardInputs, Quantised, Shape};
use crate::base::hash::stable_hash;
use crate::{BadInput, Handicap};

const FORMAT: &str = "plyworks-network";
const VERSION: u8 = 2;

/// All that a network's file holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NetworkFile {
    /// The weights.
    pub weights: Quantised,
    /// What its facts are, unless the game [lists them](crate::Game::facts).
    pub inputs: Option<BoardInputs>,
    /// How many positions it has learnt from; 0 for none, and `None` if that is not known.
    pub positions: Option<u64>,
    /// The spec that `strong` stands for with this network, if that is not the usual one.
    /// The spec `strong` itself says that the game is best played without the network.
    pub search: Option<String>,
    /// What `level:1` to `level:10` stand for with it, if they have been measured.
    pub levels: Option<[Handicap; 10]>,
}

impl NetworkFile {
    /// A file of just these weights.
    pub fn new(weights: Quantised) -> Self {
        Self { weights, inputs: None, positions: None, search: None, levels: None }
    }

    /// The file for the game of this name.
    pub fn to_bytes(&self, game: &str) -> Vec<u8> {
        let Quantised { shape, heads, layers } = &self.weights;
        let mut bytes = format!("{FORMAT} {VERSION} {game}\n").into_bytes();
        let Shape { facts, move_facts, hidden, corrects, second, planes, .. } = *shape;
        let sizes = [facts, move_facts, hidden, corrects.into(), second, planes];
        let sizes = sizes.map(|size| size as u16).into_iter().chain(shape.bucket_starts);
        bytes.extend(sizes.flat_map(u16::to_le_bytes));
        let heads = heads.iter().flat_map(|head| [head.unit, head.offset, head.mix]);
        bytes.extend(heads.flat_map(f32::to_le_bytes));
        bytes.extend(layers.iter().flatten().flat_map(|weight| weight.to_le_bytes()));

        bytes.push(self.inputs.is_some().into());
        if let Some(inputs) = &self.inputs {
            bytes.extend([inputs.source as u8, inputs.views as u8, inputs.seats]);
            bytes.extend(inputs.places.to_le_bytes());
            bytes.extend(inputs.keys().iter().flat_map(|key| key.to_le_bytes()));
        }
        bytes.extend(self.positions.unwrap_or(u64::MAX).to_le_bytes());
        bytes.push(self.levels.is_some().into());
        for level in self.levels.iter().flatten() {
            bytes.extend(level.nodes.to_le_bytes());
            bytes.extend((level.choices as u32).to_le_bytes());
            bytes.extend(level.temperature.to_le_bytes());
        }
        bytes.extend(self.search.iter().flat_map(|spec| spec.bytes()));
        bytes.extend(stable_hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a file of any version for the game of this name.
    pub fn read(bytes: &[u8], game: &str) -> Result<Self, BadInput> {
        let (version, start) = read_header(bytes, game)?;
        let is_sound =
            |(contents, sum): &(&[u8], &[u8; 8])| stable_hash(contents).to_le_bytes() == **sum;
        let contents = bytes.split_last_chunk().filter(is_sound).and_then(|it| it.0.get(start..));
        contents.and_then(|contents| Reader(contents).file(version)).ok_or_else(|| {
            BadInput::new("the network is damaged or cut short; copy it again, as a binary file")
        })
    }
}

/// The version, and where the line ends.
fn read_header(bytes: &[u8], game: &str) -> Result<(u8, usize), BadInput> {
    let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let text = String::from_utf8_lossy(&line[..line.len().min(200)]);
    let known = |version: &str| version.parse().ok().filter(|it| (1..=VERSION).contains(it));
    Err(BadInput::new(match text.split_whitespace().collect::<Vec<_>>()[..] {
        [FORMAT, version, ..] if known(version).is_none() => format!(
            "the network is of version {}, and this Plyworks reads up to version {VERSION}",
            BadInput::quote(version)
        ),
        [FORMAT, version, name] if name == game => {
            return Ok((known(version).unwrap_or(VERSION), line.len() + 1));
        }
        [FORMAT, _, name] => {
            format!("the network is for {}, not for {game}", BadInput::quote(name))
        }
        _ => "it is not a network that `plyworks train` wrote".into(),
    }))
}

/// What is left to read. Each method gives `None` for damage.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn one<const N: usize, T>(&mut self, read: impl Fn([u8; N]) -> T) -> Option<T> {
        self.many(1, read)?.pop()
    }

    fn many<const N: usize, T>(
        &mut self,
        count: usize,
        read: impl Fn([u8; N]) -> T,
    ) -> Option<Vec<T>> {
        Some(self.0.split_off(..N * count)?.as_chunks().0.iter().copied().map(read).collect())
    }

    fn float(&mut self) -> Option<f32> {
        self.one(f32::from_le_bytes).filter(|number| number.is_finite())
    }

    fn byte(&mut self) -> Option<u8> {
        self.one(u8::from_le_bytes)
    }

    fn file(mut self, version: u8) -> Option<NetworkFile> {
        let mut file = NetworkFile::new(self.weights(version)?);
        if version == 1 {
            return self.0.is_empty().then_some(file);
        }
        if self.byte()? != 0 {
            file.inputs = Some(self.inputs(file.weights.shape)?);
        }
        file.positions = Some(self.one(u64::from_le_bytes)?).filter(|&count| count < u64::MAX);
        if self.byte()? != 0 {
            let levels: Option<Vec<_>> = (0..10).map(|_| self.level()).collect();
            file.levels = Some(levels?.try_into().ok()?);
        }
        if !self.0.is_empty() {
            file.search = Some(str::from_utf8(self.0).ok()?.into());
        }
        Some(file)
    }

    fn weights(&mut self, version: u8) -> Option<Quantised> {
        let mut size = || self.one(u16::from_le_bytes).map(usize::from);
        let mut shape = Shape::new(size()?, size()?);
        (shape.hidden, shape.corrects) = (size()?, size()? != 0);
        if version > 1 {
            (shape.second, shape.planes) = (size()?, size()?);
            let starts = self.many(shape.bucket_starts.len(), u16::from_le_bytes)?;
            shape.bucket_starts.copy_from_slice(&starts);
        }
        shape.is_possible().then_some(())?;
        let mut head = || {
            let (unit, offset) = (self.float()?, self.float()?);
            Some(Head { unit, offset, mix: if version > 1 { self.float()? } else { 0.0 } })
        };
        let heads = (0..shape.buckets() * shape.heads()).map(|_| head()).collect::<Option<_>>()?;
        let layers = Quantised::lengths(shape).map(|length| self.many(length, i16::from_le_bytes));
        let layers = layers.into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some(Quantised { shape, heads, layers })
    }

    fn inputs(&mut self, shape: Shape) -> Option<BoardInputs> {
        let sources = [Source::Grid, Source::Board, Source::Diagram, Source::Facts];
        let source = *sources.get(usize::from(self.byte()?))?;
        let views =
            *[Views::Sides, Views::Mover, Views::EachSeat].get(usize::from(self.byte()?))?;
        let (seats, places) = (self.byte()?, self.one(u16::from_le_bytes)?);
        let keys = self.many(shape.facts, u64::from_le_bytes)?;
        Some(BoardInputs::new(source, views, (seats, places), keys))
    }

    fn level(&mut self) -> Option<Handicap> {
        let (nodes, choices) = (self.one(u64::from_le_bytes)?, self.one(u32::from_le_bytes)?);
        let level = Handicap::new(nodes, choices as usize, self.float()?);
        (nodes > 0 && choices > 0 && level.temperature >= 0.0).then_some(level)
    }
}
