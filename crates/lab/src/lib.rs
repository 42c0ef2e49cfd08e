//! The tools that prove a player's strength: matches, statistics, outside engines and a database
//! of games, for any game.
//!
//! ```
//! use plyworks::{Limits, Registry};
//! use plyworks_lab::Match;
//!
//! let mut plan = Match::new("connect4", &["pvs", "random"]);
//! (plan.games, plan.limits) = (20, Limits::new().nodes(1000));
//! let standings = plan.run(&Registry::standard(), |_| {})?;
//! assert!(standings.versus(0, 1).estimate().is_some_and(|estimate| estimate.elo > 200.0));
//! # Ok::<(), plyworks_lab::Error>(())
//! ```

mod archive;
mod charts;
mod crew;
mod database;
mod engine;
mod evolving;
pub mod files;
mod fit;
mod graph;
mod matches;
mod stats;
mod sweep;
mod tower_map;
mod training;
mod tuning;

pub use archive::Games;
pub use database::{
    Archive, Database, Explored, Holdings, Import, Imported, Keeper, Mining, Pattern, Patterns,
};
pub use engine::{Log, play_as_board, with_engines};
pub use evolving::{evolve_into, evolve_with_checkpoint, history_csv, history_plot};
pub use fit::{Fit, Fitted};
pub use graph::review_graph;
pub use matches::{
    Adjudication, Agreement, Match, Opening, Pairings, PlayerTotals, SelfPlay, Shard, Standings,
    Starts, Versus,
};
pub use stats::{Counts, Decision, EloModel, Estimate, Rating, Sprt};
pub use sweep::Sweep;
pub use tower_map::tower_map;
pub use training::{Round, Stage, Training};
pub use tuning::Tuning;

/// Why some work could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings or a file are wrong.
    #[error(transparent)]
    Input(#[from] plyworks::BadInput),
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: std::path::PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A database could not be read or written.
    #[error("cannot use {}: {cause}", path.display())]
    Database {
        /// The file.
        path: std::path::PathBuf,
        /// What SQLite or the system said.
        cause: String,
    },
}

impl Error {
    pub(crate) fn writing(path: &std::path::Path) -> impl Fn(std::io::Error) -> Self {
        |cause| Self::Write { path: path.into(), cause }
    }
}
