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

mod cells;
mod classic;
mod endgame;
mod evaluator;
mod facts;
mod move_text;
mod pieces;
mod placements;
mod policy;
mod reach;
mod rules;
pub mod sgf;
mod solver;
mod text;
mod value;

use plyworks_core::{Handicap, Kit};

pub use classic::{Corners, Greedy};
pub use endgame::Endgame;
pub use evaluator::Territory;
pub use pieces::Move;
pub use rules::Blokus;
pub use text::read_colour;

/// Spaced evenly by matches; `cargo xtask bench levels` measures them.
const LEVELS: [Handicap; 10] = [
    Handicap::new(100, 1000, 1.5),
    Handicap::new(400, 1000, 0.75),
    Handicap::new(550, 170, 0.55),
    Handicap::new(650, 64, 0.5),
    Handicap::new(750, 34, 0.45),
    Handicap::new(1000, 15, 0.37),
    Handicap::new(1800, 8, 0.23),
    Handicap::new(4000, 6, 0.13),
    Handicap::new(10_000, 3, 0.07),
    Handicap::new(40_000, 1, 0.0),
];

/// The game, its evaluator and network, its classic players and the `endgame` option, for a registry.
pub fn kit() -> Kit<Blokus, Territory> {
    let [corners, greedy] = classic::kinds();
    let kit = Kit::new().evaluator(Territory::new()).player(corners).player(greedy);
    let kit = kit.wrapper(endgame::wrapper()).strong("pvs:endgame=on").levels(LEVELS);
    crate::trained(kit, include_bytes!("champion.net"))
}
