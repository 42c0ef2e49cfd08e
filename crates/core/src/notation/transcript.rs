//! A game as people write it down, whatever the game and the file format.

use std::string::String;
use std::vec::Vec;

use crate::{Outcome, Rewards};

/// A game with its tags, comments and variations. Moves and positions are in the game's notation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transcript {
    /// The game's spec, with its options.
    pub game: String,
    /// The position before the first move, unless it is the opening one.
    pub start: Option<String>,
    /// The name of each seat's player; empty where it is not known.
    pub players: Vec<String>,
    /// Whatever else the file says of the game, by the file format's names.
    pub tags: Vec<(String, String)>,
    /// The comments that belong to no move.
    pub comments: Vec<String>,
    /// The main line.
    pub steps: Vec<Step>,
    /// What each seat earned; `None` if the game is unfinished.
    pub result: Option<Rewards>,
}

impl Transcript {
    /// A game for two, without moves.
    pub fn new(game: impl Into<String>) -> Self {
        Self { game: game.into(), players: std::vec![String::new(); 2], ..Self::default() }
    }

    /// In a game for two sides: who won.
    pub fn outcome(&self) -> Option<Outcome> {
        self.result?.outcome()
    }

    /// In a game for two sides: their players.
    pub fn sides(&self) -> [&str; 2] {
        [0, 1].map(|side| self.players.get(side).map_or("", String::as_str))
    }

    /// The value of a tag, whose name is read in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let tag = self.tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        tag.map(|(_, value)| &**value)
    }
}

/// A move in a [`Transcript`], with what is said of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move.
    pub mv: String,
    /// The position that it leads to, if it is no move by the rules, as a null move in chess.
    pub leap: Option<String>,
    /// The comments before it. Only the first step of a variation has any.
    pub preface: Vec<String>,
    /// Its numeric annotation glyphs: 1 for a good move, 2 for a mistake, 4 for a blunder…
    pub glyphs: Vec<u8>,
    /// The comments after it.
    pub comments: Vec<String>,
    /// Whatever else the file says of it, by the file format's names, as SGF's labels and clocks.
    pub tags: Vec<(String, String)>,
    /// The lines that could have been played instead of it.
    pub variations: Vec<Vec<Step>>,
}

impl Step {
    /// A move of which nothing is said.
    pub fn new(mv: impl Into<String>) -> Self {
        Self { mv: mv.into(), ..Self::default() }
    }
}
