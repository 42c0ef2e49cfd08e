//! Blokus Duo, with Pentobi's file format.
//!
//! ```
//! use plyworks_core::{Game, Notation};
//! use plyworks_games::blokus::Blokus;
//!
//! let game: Blokus = "e8,d9,e9,f9,e10 abu0".parse()?;
//! assert_eq!(game.points(), Some([5, 5]));
//! assert_eq!(game.read_move("e11").unwrap_err().to_string(), "it touches an edge of its own side's piece at e11");
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod bitboard;
mod cells;
mod classic;
mod endgame;
mod evaluator;
mod facts;
#[cfg(feature = "blokus-classic")]
pub mod four;
mod motifs;
mod move_text;
mod pieces;
mod placements;
mod planes;
mod policy;
mod reach;
mod rows;
mod rules;
pub mod sgf;
mod solver;
mod text;
mod value;
mod variant;
mod wording;

use plyworks_core::{Handicap, Kit};

pub use classic::{Corners, Greedy};
pub use endgame::Endgame;
pub use evaluator::Territory;
pub use pieces::Move;
pub use rules::Blokus;
pub use text::read_colour;
pub use variant::Variant;

/// Spaced evenly by matches; `cargo xtask bench levels` measures them.
const LEVELS: [Handicap; 10] = [
    Handicap::new(100, 1000, 9.0),
    Handicap::new(280, 1000, 6.4),
    Handicap::new(470, 1000, 1.8),
    Handicap::new(600, 130, 0.97),
    Handicap::new(730, 52, 0.7),
    Handicap::new(900, 26, 0.55),
    Handicap::new(1350, 14, 0.4),
    Handicap::new(2400, 8, 0.25),
    Handicap::new(5700, 6, 0.12),
    Handicap::new(40_000, 1, 0.0),
];

/// The game, its evaluator and network, its classic players and the `endgame` option, for a registry.
pub fn kit() -> Kit<Blokus, Territory> {
    let [corners, greedy] = classic::kinds();
    let kit = Kit::new().evaluator(Territory::new()).player(corners).player(greedy);
    let kit = kit
        .wrapper(endgame::wrapper())
        .strong("pvs:endgame=on,aspiration=30")
        .levels(LEVELS)
        .intuition(0.3);
    crate::trained(kit, include_bytes!("champion.net"))
}
