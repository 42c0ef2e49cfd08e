//! Hearts, for four.
//!
//! ```
//! use plyworks_core::{Rules, Seat, Turn};
//! use plyworks_games::hearts::Hearts;
//!
//! let deal = "N:AKT.K75.J4.A7652 952.J8.K98765.94 876.AQ9632.AQ32. QJ43.T4.T.KQJT83";
//! let game: Hearts = deal.parse()?;
//! assert_eq!((game.turn(), game.legal_moves().len()), (Turn::Seat(Seat::First), 13));
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod cards;
mod deal;
mod knowledge;
pub mod pbn;
mod rules;
mod table;
mod text;

use plyworks_core::RulesKit;

pub use cards::Card;
pub use rules::Hearts;

/// The game, for a registry.
pub fn kit() -> RulesKit<Hearts> {
    RulesKit::new()
}
