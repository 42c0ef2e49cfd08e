//! Connect Four, with an exact solver.
//!
//! ```
//! use plyworks_games::connect4::{Connect4, Solver};
//!
//! let game: Connect4 = "4455".parse()?;
//! let (column, score) = Solver::new().best_move(&game).expect("the game is not over");
//! assert_eq!((column.number(), score), (3, 18));
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod bitboard;
mod book;
mod evaluator;
mod facts;
mod motifs;
mod rules;
mod solver;
mod strong;
mod text;

use plyworks_core::{Handicap, Kit};

pub use book::book_move;
pub use evaluator::Threats;
pub use rules::{Column, Connect4};
pub use solver::Solver;
pub use strong::Strong;

const NETWORK: &[u8] = include_bytes!("champion.net");

/// Its low levels lie closer together than most games', since a ply more gains much in so short a game.
const LEVELS: [Handicap; 10] = [
    Handicap::new(4, 7, 2.5),
    Handicap::new(40, 7, 0.8),
    Handicap::new(130, 7, 0.42),
    Handicap::new(260, 7, 0.28),
    Handicap::new(600, 6, 0.18),
    Handicap::new(1400, 5, 0.118),
    Handicap::new(3000, 4, 0.077),
    Handicap::new(8800, 3, 0.05),
    Handicap::new(18_000, 2, 0.037),
    Handicap::new(80_000, 1, 0.0),
];

/// The game, its evaluator, its network and its `strong` player, for a registry.
pub fn kit() -> Kit<Connect4, Threats> {
    let kit = Kit::new().evaluator(Threats).levels(LEVELS).player(Strong::kind());
    crate::trained(kit, NETWORK)
}
