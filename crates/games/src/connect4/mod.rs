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

use plyworks_core::Kit;

pub use book::book_move;
pub use evaluator::Threats;
pub use rules::{Column, Connect4};
pub use solver::Solver;
pub use strong::Strong;

const NETWORK: &[u8] = include_bytes!("champion.net");

/// The game, its evaluator, its network and its `strong` player, for a registry.
pub fn kit() -> Kit<Connect4, Threats> {
    let kit = Kit::new().evaluator(Threats).player(Strong::kind());
    crate::trained(kit, NETWORK)
}
