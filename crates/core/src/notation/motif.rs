//! What a game can say of its own play, for reasons and coaching.

use core::fmt;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// Something that a line of play achieves, in the words of the game's players: a fork, or a blocked corner.
/// The engine makes sentences of it, such as "Qd7 allows Nc7+, which forks the king and the rook".
///
/// ```
/// # use plyworks_core::Motif;
/// let motif = Motif::new("corner", "takes a corner").on(["a1"]).hinted("A corner is free.").tactic();
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motif {
    /// Its name, in lower case.
    pub kind: &'static str,
    /// What the move does, as the rest of a sentence that begins with the move.
    pub does: String,
    /// A sentence that points a player towards it, without giving the move away.
    pub idea: String,
    /// The names of the places to mark.
    pub squares: Vec<String>,
    /// The place in the line of the move that does it, from 0.
    pub ply: usize,
    /// The plies of the line that are needed to show it.
    pub plies: usize,
    /// Whether it gains enough that a player would speak of threatening or parrying it.
    pub is_tactic: bool,
}

impl Motif {
    /// Something that the line's first move does.
    pub fn new(kind: &'static str, does: impl Into<String>) -> Self {
        let (does, idea) = (does.into(), format!("The idea is: {}.", kind.replace('-', " ")));
        Self { kind, does, idea, squares: Vec::new(), ply: 0, plies: 1, is_tactic: false }
    }

    /// The same, with these places to mark.
    #[must_use]
    pub fn on(self, squares: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { squares: squares.into_iter().map(|square| square.to_string()).collect(), ..self }
    }

    /// The same, done by a later move of the line.
    #[must_use]
    pub fn at(self, ply: usize) -> Self {
        Self { ply, plies: self.plies.max(ply + 1), ..self }
    }

    /// The same, if it takes so many plies to pay off.
    #[must_use]
    pub fn within(self, plies: usize) -> Self {
        Self { plies: self.plies.max(plies), ..self }
    }

    /// The same, with its own first step of a hint.
    #[must_use]
    pub fn hinted(self, idea: impl Into<String>) -> Self {
        Self { idea: idea.into(), ..self }
    }

    /// The same, as a [tactic](Self::is_tactic).
    #[must_use]
    pub fn tactic(self) -> Self {
        Self { is_tactic: true, ..self }
    }
}

/// A stage of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The first.
    Opening,
    /// The second.
    Middlegame,
    /// The last.
    Endgame,
}

impl Phase {
    /// The three, in order.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["opening", "middlegame", "endgame"][*self as usize])
    }
}
