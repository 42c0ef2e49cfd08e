//! Players that see a game only as text, such as other programs.

use std::sync::Arc;

use crate::{AnyGame, BadInput, Limits, Options, PlayerInfo, Reason, Report, Setting};

/// How a player failed. In a match, it forfeits the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct Fault {
    /// The kind of failure.
    pub reason: Reason,
    /// What happened, in words.
    pub detail: String,
}

impl Fault {
    /// A failure of some kind, with what happened.
    pub fn new(reason: Reason, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into() }
    }
}

/// A player that works through text and may fail. Its move is checked before anyone else sees it.
pub trait OutsidePlayer: Send {
    /// Gets ready for a new game, on no one's clock.
    fn new_game(&mut self, game: &dyn AnyGame) -> Result<(), Fault>;

    /// Chooses a move. A report without candidates has no score.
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

type Build =
    dyn Fn(&Options, &dyn AnyGame) -> Result<Box<dyn OutsidePlayer>, BadInput> + Send + Sync;

/// A kind of [`OutsidePlayer`] that users can ask for by name, in any game.
#[derive(Clone)]
pub struct OutsideKind {
    pub(crate) info: PlayerInfo,
    pub(crate) build: Arc<Build>,
}

impl OutsideKind {
    /// A kind of player that `build` makes from the options that `settings` describes.
    pub fn new(
        name: &'static str,
        about: &'static str,
        settings: &[Setting],
        build: impl Fn(&Options, &dyn AnyGame) -> Result<Box<dyn OutsidePlayer>, BadInput>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self {
            info: PlayerInfo { name, about, settings: settings.to_vec() },
            build: Arc::new(build),
        }
    }
}
