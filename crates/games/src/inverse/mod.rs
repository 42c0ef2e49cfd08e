//! Inverse chess: from a middle game, each side un-moves towards the opening array and brings its
//! captured men back.
//!
//! ```
//! use plyworks_core::{Game, Notation};
//! use plyworks_games::inverse::Inverse;
//!
//! let game: Inverse = "4k3/8/8/3P4/8/8/8/4K3 b - -".parse()?;
//! let game = game.after(game.read_move("d5e4")?);
//! assert_eq!(game.to_string(), "4k3/8/8/8/4P3/8/8/4K3 w - - d5! 79");
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod evaluator;
mod facts;
mod forward;
mod homing;
mod men;
mod move_text;
mod moves;
mod packing;
mod position;
mod rules;
mod text;

use plyworks_core::{Handicap, Kit};

pub use evaluator::Homeward;
pub use forward::forward;
pub use moves::Unmove;
pub use rules::Inverse;

/// Spaced evenly by matches; `cargo xtask bench levels` measures them.
const LEVELS: [Handicap; 10] = [
    Handicap::new(10, 1000, 3.0),
    Handicap::new(60, 597, 1.0),
    Handicap::new(120, 43, 0.6),
    Handicap::new(150, 25, 0.49),
    Handicap::new(190, 15, 0.41),
    Handicap::new(300, 10, 0.3),
    Handicap::new(650, 7, 0.18),
    Handicap::new(1500, 4, 0.1),
    Handicap::new(4300, 3, 0.056),
    Handicap::new(20_000, 1, 0.0),
];

/// The game, its evaluator and its network, for a registry.
pub fn kit() -> Kit<Inverse, Homeward> {
    let kit = Kit::new().evaluator(Homeward::new()).levels(LEVELS).intuition(0.3);
    crate::trained(kit, include_bytes!("champion.net"))
}
