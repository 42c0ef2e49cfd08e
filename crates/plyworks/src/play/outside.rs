//! Players that see a game only as text, such as other programs, and how they fail.

use serde::{Deserialize, Serialize};

use crate::{AnyGame, Limits, Report};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Termination {
    /// By the rules of the game.
    Rules,
    /// The referee ended it, by the players' scores or its length, or the players agreed to.
    Adjudication,
    /// The loser gave up.
    Resignation,
    /// The loser ran out of time, or never answered.
    Time,
    /// The loser crashed or exited.
    Crash,
    /// The loser wrote without end.
    Flood,
    /// The loser made an illegal move.
    Illegal,
    /// The loser forfeited, in a way that the game's file does not tell.
    Forfeit,
}

/// The reason as a record writes it.
impl std::fmt::Display for Termination {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl Termination {
    /// Whether the loser lost by its own fault rather than by its play.
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Self::Rules | Self::Adjudication | Self::Resignation)
    }
}

/// How a player failed. In a match, it forfeits the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct Fault {
    /// The kind of failure.
    pub reason: Termination,
    /// What happened, in words.
    pub detail: String,
}

impl Fault {
    /// A failure of some kind, with what happened.
    pub fn new(reason: Termination, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into() }
    }

    /// A crash, with its cause.
    pub fn crash(cause: impl ToString) -> Self {
        Self::new(Termination::Crash, cause.to_string())
    }
}

/// A player that works through text and may fail. Its move is checked before anyone else sees it.
pub trait OutsidePlayer: Send {
    /// Gets ready for a new game, on no one's clock.
    fn new_game(&mut self, game: &dyn AnyGame) -> Result<(), Fault>;

    /// Chooses a move, in the game [as its seat sees it](AnyGame::seen_by). A report without candidates has no score.
    fn think(&mut self, game: &dyn AnyGame, limits: &Limits) -> Result<Report<String>, Fault>;

    /// Whether it can go on from moves that it did not choose. If not, a match starts each game
    /// from the opening position, and draws the opponent's first moves at random.
    fn takes_openings(&self) -> bool {
        true
    }

    /// Whether a referee should believe its reports' `elapsed` rather than its own watch.
    fn keeps_time(&self) -> bool {
        false
    }
}
