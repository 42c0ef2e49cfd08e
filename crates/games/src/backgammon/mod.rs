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

mod ids;
pub mod mat;
mod men;
mod midway;
mod move_text;
mod picture;
mod plays;
mod rules;
mod text;

use plyworks_core::RulesKit;

pub use plays::Play;
pub use rules::{Backgammon, Move};

/// The game, for a registry.
pub fn kit() -> RulesKit<Backgammon> {
    RulesKit::new()
}
