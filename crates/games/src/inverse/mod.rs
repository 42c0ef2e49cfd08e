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
mod forward;
mod homing;
mod men;
mod move_text;
mod moves;
mod packing;
mod position;
mod rules;
mod text;

use plyworks_core::Kit;

pub use evaluator::Homeward;
pub use forward::forward;
pub use moves::Unmove;
pub use rules::Inverse;

/// The game and its evaluator, for a registry.
pub fn kit() -> Kit<Inverse, Homeward> {
    Kit::new().evaluator(Homeward::new())
}
