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
mod facts;
mod knowledge;
pub mod pbn;
mod rules;
mod table;
mod text;

use plyworks_core::{Handicap, RulesKit};

pub use cards::Card;
pub use rules::Hearts;

/// Spaced evenly by matches; `cargo xtask bench tabletop-levels` measures them.
const LEVELS: [Handicap; 10] = [
    Handicap::new(1, 13, 0.55),
    Handicap::new(1, 13, 0.39),
    Handicap::new(1, 13, 0.3),
    Handicap::new(1, 13, 0.225),
    Handicap::new(1, 13, 0.17),
    Handicap::new(1, 13, 0.127),
    Handicap::new(1, 13, 0.093),
    Handicap::new(1, 13, 0.055),
    Handicap::new(1, 1, 0.0),
    Handicap::new(4000, 1, 0.0),
];

/// The game and its network, for a registry.
pub fn kit() -> RulesKit<Hearts> {
    crate::trained_rules(RulesKit::new().levels(LEVELS), include_bytes!("champion.net"))
}
