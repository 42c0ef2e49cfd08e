//! Blokus for four, with Duo's pieces on a board of 20 × 20.
//!
//! ```
//! use plyworks_core::{Rules, RulesNotation, Seat};
//! use plyworks_games::blokus::four::BlokusClassic;
//!
//! let game = BlokusClassic::default();
//! assert_eq!(game.legal_moves().len(), 58);
//! assert_eq!(game.after(game.read_move("a19,a20")?).points(Seat::First), Some(2));
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod position;
mod rules;
mod text;

use plyworks_core::RulesKit;

pub use rules::{BlokusClassic, Move};

/// The game, for a registry.
pub fn kit() -> RulesKit<BlokusClassic> {
    RulesKit::new()
}
