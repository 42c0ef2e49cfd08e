//! What the place where an engine runs allows and offers.

use std::time::Duration;

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Played};

/// Past games, for the explorer.
pub trait Store: Send + Sync {
    /// The number of games that reached a position, and what was played there.
    fn explore(&self, game: &dyn AnyGame) -> Result<(u64, Vec<Played>), BadInput>;

    /// Adds a finished game.
    fn add(&self, game: Stored) -> Result<(), BadInput>;
}

/// The limits on one request, and the store if there is one.
#[non_exhaustive]
pub struct Host {
    /// The longest that it may think.
    pub time: Duration,
    /// The most bytes that a player's `memory` may be.
    pub memory: usize,
    /// The bytes that it is if a spec does not say, in place of the player's default.
    pub default_memory: Option<usize>,
    /// The most threads.
    pub threads: usize,
    /// Past games.
    pub store: Option<Box<dyn Store>>,
}

impl Host {
    /// The most bytes in a request.
    pub const MAX_REQUEST_BYTES: usize = 24 << 20;

    /// A Web Worker, which may be on a phone.
    pub fn browser() -> Self {
        Self { default_memory: Some(16 << 20), ..Self::server(1) }
    }

    /// A server with some threads to give.
    pub fn server(threads: usize) -> Self {
        let time = Duration::from_secs(60);
        Self { time, memory: 256 << 20, default_memory: None, threads, store: None }
    }
}
