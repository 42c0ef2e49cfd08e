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
mod motifs;
mod rules;
mod text;

use plyworks_core::{Handicap, Kit};

pub use evaluator::Groups;
pub use rules::{Bacteria, Stone};

/// Spaced evenly by matches; `cargo xtask bench levels` measures them.
const LEVELS: [Handicap; 10] = [
    Handicap::new(120, 65, 0.85),
    Handicap::new(128, 46, 0.98),
    Handicap::new(145, 32, 0.82),
    Handicap::new(180, 23, 0.67),
    Handicap::new(240, 16, 0.53),
    Handicap::new(320, 12, 0.41),
    Handicap::new(480, 10, 0.29),
    Handicap::new(780, 7, 0.19),
    Handicap::new(1450, 4, 0.12),
    Handicap::new(3000, 1, 0.0),
];

/// The game, its evaluator, its network and its classic players, for a registry.
pub fn kit() -> Kit<Bacteria, Groups> {
    let [normal, hard] = classic::kinds();
    let kit = Kit::new()
        .evaluator(Groups::new())
        .player(normal)
        .player(hard)
        .levels(LEVELS)
        .intuition(0.5);
    crate::trained(kit, include_bytes!("champion.net"))
}
