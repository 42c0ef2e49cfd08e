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

mod attacks;
mod book;
mod epd;
mod evaluation;
mod evaluator;
mod facts;
pub(crate) mod fen;
pub(crate) mod figures;
mod letters;
mod motifs;
mod move_text;
pub(crate) mod moves;
pub(crate) mod packing;
pub mod pgn;
mod rules;
mod see;
mod syzygy;
mod text;
mod wdl;

use plyworks_core::{Handicap, Kit};

pub use epd::Epd;
pub use evaluator::Classical;
pub use moves::Move;
pub use packing::Encoding;
pub use rules::Chess;
pub use syzygy::Syzygy;
pub use wdl::WdlModel;

/// Spaced evenly by matches; `cargo xtask bench levels` measures them.
const LEVELS: [Handicap; 10] = [
    Handicap::new(40, 1000, 0.9),
    Handicap::new(55, 1000, 2.4),
    Handicap::new(115, 55, 1.15),
    Handicap::new(195, 20, 0.63),
    Handicap::new(345, 12, 0.38),
    Handicap::new(660, 8, 0.22),
    Handicap::new(1300, 6, 0.13),
    Handicap::new(2500, 4, 0.077),
    Handicap::new(3400, 2, 0.045),
    Handicap::new(4600, 1, 0.0),
];

/// The game, its evaluator, its network and the options `syzygy` and `book`, for a registry.
pub fn kit() -> Kit<Chess, Classical> {
    let kit = Kit::new().evaluator(Classical::new()).levels(LEVELS);
    let kit = kit.wrapper(syzygy::wrapper()).wrapper(book::wrapper());
    crate::trained(kit, include_bytes!("champion.net"))
}
