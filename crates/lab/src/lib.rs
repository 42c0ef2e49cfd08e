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

mod charts;
mod database;
mod engines;
mod error;
pub mod files;
mod matches;
mod referee;
mod stats;
mod training;
mod tuning;

use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(feature = "towers")]
pub use charts::tower_map;
pub use charts::{ReviewPanel, review_graph};
pub use database::{
    Archive, Database, Explored, Holdings, Import, Imported, Keeper, Mining, Pattern, Patterns,
};
pub use database::{
    Coaching, ErrorKind, Filter, Found, OpeningResults, Period, PhaseErrors, Summary, Tally,
};
#[cfg(feature = "blokus")]
pub use engines::play_as_board;
pub use engines::{Log, with_engines};
pub use error::Error;
pub use files::games::Games;
pub use matches::{Match, Pairings, PlayerTotals, SelfPlay, Shard, Standings, Sweep, Versus};
pub use referee::{Adjudication, Agreement, Opening, Starts, Tablebases};
pub use stats::{Counts, Decision, EloModel, Estimate, Rating, Shares, Sprt};
pub use training::sources::{check_training, holds_shards};
pub use training::{Round, Stage, Training, Workers, play_parcel};
pub use tuning::{
    Fit, Fitted, Tuning, evolve_into, evolve_with_checkpoint, history_csv, history_plot,
};

/// Locks a mutex, even if a thread panicked with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
