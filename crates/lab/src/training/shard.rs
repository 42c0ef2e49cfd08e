//! A shard: a file of self-play, at about three bytes a position.
//!
//! It has a line of text, and then a frame for each game: a length and a CRC-32, each of four
//! little-endian bytes, and the game in postcard's encoding.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use plyworks::{BadInput, Seat};
use serde::{Deserialize, Serialize};

use crate::{Error, files};

const EXTENSION: &str = "shard";
pub(super) const FORMAT: &str = "plyworks-shard";
const VERSION: &str = "2";
const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_GAME_BYTES: u32 = 1 << 20;
/// A score of this much stands for odds of e to 1.
const SCORE_UNIT: f32 = 256.0;

/// In place of a score, where chance moved unweighed or the player weighed nothing.
pub(crate) const NO_SCORE: i16 = i16::MIN;

/// One game. A move is its place among the legal ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Played {
    /// The position at the start, unless it is the opening one.
    pub(super) start: Option<String>,
    pub(crate) moves: Vec<u32>,
    /// The search's score before each of the last so many moves.
    pub(crate) scores: Vec<i16>,
    /// The seat that each of those is for. If there are none, each is for the first seat, whose gain
    /// is its opponents' loss.
    pub(super) owners: Vec<u8>,
    /// The plies at which a random move was played instead of the search's, and the rolls that have a score.
    pub(crate) explorations: Vec<u32>,
    /// Each seat's reward and points, if the game was played out and has them.
    pub(crate) rewards: Vec<f32>,
    pub(super) points: Vec<i32>,
    /// The positions that the player's network had learnt from.
    pub(super) experience: u64,
    /// The checksum of the last position's key, which shows if the rules have changed.
    pub(super) ending: u32,
}

/// A game of version 1: its start, moves, scores, explorations, the first side's half points, and ending.
type FirstVersion = (Option<String>, Vec<u32>, Vec<i16>, Vec<u32>, Option<u8>, u32);

impl Played {
    fn decode(bytes: &[u8], is_first_version: bool) -> postcard::Result<Self> {
        if !is_first_version {
            return postcard::from_bytes(bytes);
        }
        let (start, moves, scores, explorations, result, ending): FirstVersion =
            postcard::from_bytes(bytes)?;
        let first = result.map(|half_points| f32::from(half_points) / 2.0);
        let rewards = first.map_or(Vec::new(), |first| vec![first, 1.0 - first]);
        Ok(Self { start, moves, scores, explorations, rewards, ending, ..Self::default() })
    }

    fn is_possible(&self) -> bool {
        self.scores.len() <= self.moves.len()
            && [0, self.scores.len()].contains(&self.owners.len())
            && self.owners.iter().all(|&seat| usize::from(seat) < Seat::MAX)
            && self.rewards.iter().all(|reward| (0.0..=1.0).contains(reward))
    }
}

pub(super) fn score(chances: f32) -> i16 {
    (libm::logf(chances / (1.0 - chances)).clamp(-16.0, 16.0) * SCORE_UNIT).round() as i16
}

pub(crate) fn log_odds(score: i16) -> f32 {
    f32::from(score) / SCORE_UNIT
}

pub(super) fn is_named_so(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

pub(super) fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

pub(super) struct Writer {
    file: File,
    pub(super) path: PathBuf,
}

impl Writer {
    /// Begins the first shard of a seed that the folder lacks, and gives its number.
    pub(super) fn create(folder: &Path, game: &str, seed: u64) -> Result<(Self, u64), Error> {
        for number in 1.. {
            let path = folder.join(format!("{number:04}-seed-{seed}.{EXTENSION}"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => {
                    let mut file = file.map_err(Error::writing(&path))?;
                    let header = format!("{FORMAT} {VERSION} {game}\n");
                    file.write_all(header.as_bytes()).map_err(Error::writing(&path))?;
                    return Ok((Self { file, path }, number));
                }
            }
        }
        unreachable!("a folder does not hold every name")
    }

    /// One write, so that a kill leaves the game whole or not at all.
    pub(super) fn add(&mut self, game: &Played) -> Result<(), Error> {
        let bytes = postcard::to_allocvec(game).expect("lists of numbers can be encoded");
        let head = [bytes.len() as u32, checksum(&bytes)].map(u32::to_le_bytes);
        let frame = [head.as_flattened(), &bytes].concat();
        self.file.write_all(&frame).map_err(Error::writing(&self.path))
    }
}

/// A shard's games. One that is cut short at the end, as a power cut leaves it, is left out.
pub(super) struct Reader {
    file: BufReader<File>,
    /// The spec of its game.
    pub(super) game: String,
    is_first_version: bool,
}

impl Reader {
    /// `None` if the file is empty.
    pub(super) fn open(path: &Path) -> Result<Option<Self>, BadInput> {
        let (mut file, mut line) = (BufReader::new(files::open(path)?), Vec::new());
        let refuse = |cause: &str| BadInput::new(cause).within(path.display());
        let read = file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        read.map_err(|error| refuse(&error.to_string()))?;
        match String::from_utf8_lossy(&line).trim_end().splitn(3, ' ').collect::<Vec<_>>()[..] {
            _ if line.is_empty() => Ok(None),
            [FORMAT, version @ ("1" | VERSION), game] => {
                Ok(Some(Self { file, game: game.into(), is_first_version: version == "1" }))
            }
            [FORMAT, version, _] => Err(refuse(&format!(
                "the shard is of version {}, and this Plyworks reads up to version {VERSION}",
                BadInput::quote(version)
            ))),
            _ => Err(refuse("it is not a shard that `plyworks train` wrote")),
        }
    }

    /// So many bytes, or as many as are left.
    fn take(&mut self, count: u32) -> Result<Vec<u8>, BadInput> {
        let mut bytes = Vec::with_capacity(count as usize);
        self.file.by_ref().take(count.into()).read_to_end(&mut bytes).map_err(BadInput::new)?;
        Ok(bytes)
    }

    pub(super) fn next_game(&mut self) -> Result<Option<Played>, BadInput> {
        let damaged = || BadInput::new("it is damaged; copy the shard again, or remove it");
        let head = self.take(8)?;
        let &[length, sum] = head.as_chunks().0 else { return Ok(None) };
        let [length, sum] = [length, sum].map(u32::from_le_bytes);
        if length > MAX_GAME_BYTES {
            return Err(damaged());
        }
        let bytes = self.take(length)?;
        if bytes.len() < length as usize {
            // The encoding knows its own end, so a whole game here means that the length is wrong.
            let cut = Played::decode(&bytes, self.is_first_version).err();
            let is_cut = cut == Some(postcard::Error::DeserializeUnexpectedEnd);
            return if is_cut { Ok(None) } else { Err(damaged()) };
        }
        let game = Played::decode(&bytes, self.is_first_version).ok();
        let is_sound = |game: &Played| checksum(&bytes) == sum && game.is_possible();
        game.filter(is_sound).map(Some).ok_or_else(damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_flipped_bit_drops_a_game_in_silence_and_a_cut_drops_only_the_last() {
        let folder = tempfile::tempdir().unwrap();
        let (mut writer, _) = Writer::create(folder.path(), "nim", 0).unwrap();
        let header = writer.path.metadata().unwrap().len() as usize;
        let game = Played { moves: vec![1, 2, 300], scores: vec![-7], ..Played::default() };
        (0..3).for_each(|_| writer.add(&game).unwrap());
        let whole = std::fs::read(&writer.path).unwrap();
        let count = |bytes: &[u8]| {
            std::fs::write(&writer.path, bytes).unwrap();
            let mut reader = Reader::open(&writer.path)?.unwrap();
            let games = std::iter::from_fn(|| reader.next_game().transpose());
            games.collect::<Result<Vec<_>, BadInput>>().map(|games| games.len())
        };
        for bit in 8 * header..8 * whole.len() {
            let mut flipped = whole.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(count(&flipped).is_err(), "bit {bit}");
        }
        let frame = (whole.len() - header) / 3;
        (header..whole.len())
            .for_each(|end| assert_eq!(count(&whole[..end]), Ok((end - header) / frame)));
    }
}
