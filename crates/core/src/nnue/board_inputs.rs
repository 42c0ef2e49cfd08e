//! What the facts are of a network that reads a game's board. The module `inputs` does the reading.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::vec::Vec;

use crate::Game;
use crate::base::hash::Mixer;

/// Which of a game's pictures is read, unless its rules list the facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Grid,
    Board,
    Diagram,
    Facts,
}

/// For whom a network judges a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Views {
    /// For the side to move, in a [`Game`](crate::Game).
    Sides,
    /// For the seat to move, since nothing is hidden and one team's gain is the other's loss.
    Mover,
    /// For each seat, from what that seat sees.
    EachSeat,
}

/// What a key says of its site.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Piece = 0,
    Top = 1,
    Goal = 2,
    AtLeast = 3,
    Exactly = 4,
    Letter = 5,
    Label = 6,
    Line = 7,
    Turn = 8,
    Pick = 9,
    MoveText = 10,
}

#[inline]
pub(crate) fn key(site: u16, kind: Kind, detail: u64) -> u64 {
    u64::from(site) << 48 | (kind as u64) << 40 | detail & ((1 << 40) - 1)
}

pub(crate) fn is_of(key: u64, kind: Kind) -> bool {
    (key >> 40) as u8 == kind as u8
}

/// The facts that a network reads from a game's board, or that [`Rules`](crate::Rules::facts) list.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardInputs {
    pub(crate) source: Source,
    pub(crate) views: Views,
    /// The size of the game that it was made for. The places are 0 if their number varies.
    pub(crate) seats: u8,
    pub(crate) places: u16,
    keys: Vec<u64>,
    facts: HashMap<u64, u16, BuildHasherDefault<Mixer>>,
    pub(crate) reads_lines: bool,
}

impl BoardInputs {
    pub(crate) fn new(source: Source, views: Views, size: (u8, u16), keys: Vec<u64>) -> Self {
        let facts = keys.iter().copied().zip(0..).collect();
        let reads_lines = keys.is_empty() || keys.iter().any(|&key| is_of(key, Kind::Line));
        Self { source, views, seats: size.0, places: size.1, keys, facts, reads_lines }
    }

    /// The number of facts. The first [`move_facts`](Self::move_facts) are those of moves.
    pub fn facts(&self) -> usize {
        self.keys.len()
    }

    /// The number of facts that a move can concern.
    pub fn move_facts(&self) -> usize {
        let is_of_move = |key: &&u64| is_of(**key, Kind::Pick) || is_of(**key, Kind::MoveText);
        self.keys.iter().take_while(is_of_move).count()
    }

    /// The seats and the places on the board of the game that it was made for, if those are fixed.
    pub fn size(&self) -> (usize, Option<usize>) {
        (self.seats.into(), (self.places > 0).then_some(self.places.into()))
    }

    pub(crate) fn keys(&self) -> &[u64] {
        &self.keys
    }

    #[inline]
    pub(crate) fn fact(&self, key: u64) -> Option<usize> {
        self.facts.get(&key).map(|&fact| fact.into())
    }
}

/// How an evaluator gets those facts. No other crate can name this trait.
pub trait ReadsBoard<G: Game>: Clone {
    /// Whether it can. Otherwise it is never asked.
    const READS: bool = false;

    fn list(&self, _inputs: &BoardInputs, _game: &G, _words: &mut [u64]) {}

    fn move_facts(&self, _inputs: &BoardInputs, _game: &G, _mv: G::Move, _emit: impl FnMut(usize)) {
    }
}

/// For a game that lists its own facts, and need have no notation.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoBoard;

impl<G: Game> ReadsBoard<G> for NoBoard {}
