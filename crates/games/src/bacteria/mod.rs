//! Bacteria: a game of turning stones, after Simon Donkers's Bacteria 2.
//!
//! ```
//! use plyworks_core::{Game, Notation};
//! use plyworks_games::bacteria::Bacteria;
//!
//! let game: Bacteria = "<<<u/<<<^/^^^^/D>>v g 32".parse()?;
//! assert_eq!(game.after(game.read_move("a1")?).points(), Some([4, 1]));
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod bits;
mod board;
mod classic;
mod evaluator;
mod rules;
mod text;

use plyworks_core::Kit;

pub use evaluator::Groups;
pub use rules::{Bacteria, Stone};

/// The game, its evaluator and its classic players, for a registry.
pub fn kit() -> Kit<Bacteria, Groups> {
    let [normal, hard] = classic::kinds();
    Kit::new().evaluator(Groups::new()).player(normal).player(hard)
}
