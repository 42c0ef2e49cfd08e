//! Tower defence: one player writes a plan, and a deterministic simulation scores it.
//!
//! ```
//! use plyworks_games::towers::{Plan, simulate};
//!
//! let plan: Plan = "slammer@12,4; Thrower@20,6".parse()?;
//! assert!(simulate(&plan.0).score() > simulate(&[]).score());
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod battle;
mod defence;
mod map;
mod plan;
mod road;
mod simulator;
mod waves;

pub use battle::{Battle, Fate, Monster, Shot};
pub use defence::Defence;
pub use map::{CELL, COLUMNS, Obstacle, ROWS, WAYPOINTS};
pub use plan::{Plan, Tower, TowerKind};
pub use simulator::simulate;
pub use waves::{MonsterKind, Tally};
