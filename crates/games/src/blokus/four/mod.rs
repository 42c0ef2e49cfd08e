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

mod facts;
mod position;
mod rules;
mod text;

use plyworks_core::{Handicap, RulesKit};

pub use rules::{BlokusClassic, Move};

/// Spaced evenly by matches; `cargo xtask bench tabletop-levels` measures them.
const LEVELS: [Handicap; 10] = [
    Handicap::new(1, 1000, 0.25),
    Handicap::new(1, 1000, 0.205),
    Handicap::new(1, 1000, 0.175),
    Handicap::new(1, 1000, 0.145),
    Handicap::new(1, 1000, 0.117),
    Handicap::new(1, 1000, 0.092),
    Handicap::new(1, 1000, 0.06),
    Handicap::new(1, 1, 0.0),
    Handicap::new(3000, 1, 0.0),
    Handicap::new(25_000, 1, 0.0),
];

/// The game and its network, for a registry.
pub fn kit() -> RulesKit<BlokusClassic> {
    crate::trained_rules(RulesKit::new().levels(LEVELS), include_bytes!("champion.net"))
}
