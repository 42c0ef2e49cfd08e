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

// A page neither trains nor checks rules, so what only those use is left out of its download.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod eval;
mod evolve;
mod picture;
mod play;
mod players;
mod reasons;
mod records;
mod registry;
mod review;
pub mod units;

pub use plyworks_core::*;
pub use plyworks_games as games;

pub use eval::{FeatureSet, FitSample, Fittable, Sample, Trainable};
pub use evolve::Evolve;
pub use picture::Picture;
pub use play::{AnyGame, AnyPlayer, ByPlace, Decision, GameInfo, Indexable, PlayerInfo, View};
pub use play::{Choice, Dice, Nature};
pub use play::{Fault, OutsidePlayer, Status, Termination, Think, ThinkError, Thinking};
pub use players::{Experience, OutsideKind, Played};
pub use reasons::{Hint, Reason};
#[cfg(feature = "archive")]
pub use records::archive;
pub use records::{Field, Fixture, Record, RecordedMove, report_to_json, tree_to_dot};
pub use registry::{AnyKit, Registry};
pub use review::{Line, Luck, Review, ReviewError, ReviewedMove, Verdict};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/evolution.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../README.md")]
struct Readme;
