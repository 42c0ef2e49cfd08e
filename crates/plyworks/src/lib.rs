//! Write a game's rules once; get a strong, tunable opponent that can say why it moved.
//!
//! With types, implement [`Game`], pick a player such as [`Pvs`] or [`Mcts`], and call [`Think::best`]:
//!
//! ```
//! use plyworks::games::connect4::{Connect4, Threats};
//! use plyworks::{Limits, Pvs, Think};
//!
//! let game: Connect4 = "17171".parse()?;
//! let report = Pvs::new(Threats).best(&game, &Limits::new().depth(8))?;
//! assert_eq!(report.mv.number(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With text, ask a [`Registry`] for an [`AnyGame`]:
//!
//! ```
//! use plyworks::{Limits, Registry};
//!
//! let mut game = Registry::standard().game("connect4")?;
//! game.play_moves("17171")?;
//! let mut player = game.player("mcts:c=1.0,nodes=5000")?;
//! assert_eq!(game.think(&mut player, &Limits::new())?.mv, "1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_game;
mod any_player;
#[cfg(feature = "archive")]
pub mod archive;
mod asking;
mod background;
mod dot;
mod evolve;
mod experience;
mod generic_players;
mod in_progress;
mod json;
#[doc(hidden)]
pub mod lessons;
mod levels;
mod opinion;
mod outside;
mod record;
mod registry;
mod review;
mod think;
pub mod units;
mod weighted;

pub use plyworks_core::*;
pub use plyworks_games as games;

pub use any_game::{AnyGame, View};
pub use any_player::AnyPlayer;
pub use background::{Status, Thinking};
pub use dot::tree_to_dot;
pub use evolve::Evolve;
pub use experience::{Experience, Played};
pub use json::report_to_json;
pub use outside::{Fault, OutsideKind, OutsidePlayer};
pub use record::{Field, Fixture, Reason, Record, RecordedMove};
pub use registry::{GameInfo, PlayerInfo, Registry};
pub use review::{Line, Review, ReviewError, ReviewedMove, Verdict};
pub use think::{Think, ThinkError};
pub use weighted::Sample;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/evolution.md")]
#[doc = include_str!("../../../README.md")]
struct Readme;
