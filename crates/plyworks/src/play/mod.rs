//! A game in progress, and asking a player for its move.
//!
//! `in_progress` knows the game's type, and `family` which trait its rules have. Everything else here works through `any_game`, and so is
//! compiled once however many games there are.

mod any_game;
mod any_player;
mod background;
mod choice;
mod dice;
mod family;
mod in_progress;
mod index;
mod move_search;
mod nature;
mod origin;
mod outside;
mod think;
mod trainable;
mod two_sided;

pub use any_game::{AnyGame, ByPlace, View};
pub use any_player::AnyPlayer;
pub(crate) use any_player::{Engine, Strategy};
pub use background::{Status, Thinking};
pub use choice::Choice;
pub use dice::Dice;
pub(crate) use family::{Family, General};
pub(crate) use in_progress::InProgress;
pub use index::Indexable;
pub use move_search::Decision;
pub(crate) use move_search::{Guide, MoveSearch};
pub use nature::Nature;
pub use origin::{GameInfo, PlayerInfo};
pub(crate) use origin::{Measures, Origin};
pub use outside::{Fault, OutsidePlayer, Termination};
pub(crate) use think::Answer;
pub use think::{Think, ThinkError};
