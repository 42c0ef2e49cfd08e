//! Chess and Chess960, with their file formats.
//!
//! ```
//! use plyworks_core::{Game, Notation, Outcome, Side};
//! use plyworks_games::chess::Chess;
//!
//! let game: Chess = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
//! let mv = game.read_move("Ra8")?;
//! assert_eq!((game.write_move(mv), game.show_move(mv)), ("a1a8".into(), "Ra8#".into()));
//! assert_eq!(game.after(mv).outcome(), Some(Outcome::Win(Side::First)));
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod book;
mod epd;
mod evaluation;
mod evaluator;
mod exchange;
pub(crate) mod fen;
mod move_text;
pub(crate) mod moves;
pub(crate) mod packing;
pub mod pgn;
mod rules;
mod text;

use plyworks_core::Kit;

pub use epd::Epd;
pub use evaluator::Classical;
pub use moves::Move;
pub use packing::Encoding;
pub use rules::Chess;

/// The game, its evaluator and the `book` option, for a registry.
pub fn kit() -> Kit<Chess, Classical> {
    Kit::new().evaluator(Classical::new()).wrapper(book::wrapper())
}
