//! Backgammon, without the doubling cube.
//!
//! ```
//! use plyworks_core::{Rules, RulesNotation, Seat};
//! use plyworks_games::backgammon::Backgammon;
//!
//! let game: Backgammon = "4HPwATDgc/ABMA:MAEmAAAAAAAE".parse()?;
//! let play = game.read_move("13/8")?;
//! assert_eq!(game.write_move(play), "13/9,9/8");
//! assert_eq!(game.after(play).pips(Seat::First), 162);
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod facts;
mod ids;
pub mod mat;
mod men;
mod midway;
mod move_text;
mod picture;
mod plays;
mod rules;
mod text;

use plyworks_core::{Handicap, RulesKit};

pub use plays::Play;
pub use rules::{Backgammon, Move};

/// Spaced evenly by matches; `cargo xtask bench tabletop-levels` measures them.
const LEVELS: [Handicap; 10] = [
    Handicap::new(1, 100, 0.222),
    Handicap::new(1, 100, 0.2),
    Handicap::new(1, 100, 0.178),
    Handicap::new(1, 100, 0.155),
    Handicap::new(1, 100, 0.132),
    Handicap::new(1, 100, 0.109),
    Handicap::new(1, 100, 0.086),
    Handicap::new(1, 100, 0.062),
    Handicap::new(1, 100, 0.033),
    Handicap::new(8000, 1, 0.0),
];

/// The game and its network, for a registry.
pub fn kit() -> RulesKit<Backgammon> {
    crate::trained_rules(RulesKit::new().levels(LEVELS), include_bytes!("champion.net"))
}
