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
mod facts;
mod rules;
mod text;

use plyworks_core::{Handicap, Kit};

pub use evaluator::Groups;
pub use rules::{Bacteria, Stone};

/// Spaced evenly by matches; `cargo xtask bench levels` measures them.
const LEVELS: [Handicap; 10] = [
    Handicap::new(120, 38, 0.46),
    Handicap::new(128, 28, 0.43),
    Handicap::new(145, 20, 0.4),
    Handicap::new(180, 15, 0.37),
    Handicap::new(240, 11, 0.32),
    Handicap::new(320, 9, 0.27),
    Handicap::new(480, 8, 0.215),
    Handicap::new(780, 6, 0.16),
    Handicap::new(1450, 4, 0.11),
    Handicap::new(3000, 1, 0.0),
];

/// The game, its evaluator, its network and its classic players, for a registry.
pub fn kit() -> Kit<Bacteria, Groups> {
    let [normal, hard] = classic::kinds();
    let kit = Kit::new().evaluator(Groups::new()).player(normal).player(hard).levels(LEVELS);
    crate::trained(kit, include_bytes!("champion.net"))
}
