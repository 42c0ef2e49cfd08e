//! Pentobi's `.blksgf` files: the Smart Game Format, in which no one passes.
//!
//! A transcript has the passes. A node that sets pieces up, or gives a side a second move while
//! the other could place, is a step that [leaps](plyworks_core::Step::leap).
//!
//! ```
//! use plyworks_games::blokus::sgf;
//!
//! let text = "(;GM[Blokus Duo]PB[Me];B[E10]C[small];W[j5])";
//! let game = sgf::Reader::new(text.lines().map(|line| Ok(line.into()))).next().expect("a game")?;
//! assert_eq!((&*game.players[0], &*game.steps[0].mv), ("Me", "e10"));
//! assert!(sgf::write(&game)?.ends_with(";B[e10]C[small]\n;W[j5]\n)\n"));
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod meaning;
pub(super) mod position;
mod reader;
mod source;
mod syntax;
mod writer;

use std::fmt::Display;

use plyworks_core::BadInput;

use super::Variant;

pub use reader::Reader;
pub use writer::{property_name, write};

/// The property of our own that names the rules, unless they are the standard ones.
const RULES: &str = "RU";
/// How deep variations may nest.
const MAX_DEPTH: usize = 200;
/// The step of a node that only sets pieces up.
const SET_UP: &str = "setup";
/// SGF's marks for a move, and the numeric glyph for each.
const MARKS: [(&str, &str, u8); 6] =
    [("TE", "1", 1), ("BM", "1", 2), ("TE", "2", 3), ("BM", "2", 4), ("IT", "", 5), ("DO", "", 6)];

/// The properties that name the players. Two players share four colours in turn.
fn player_properties(variant: &Variant) -> &'static [&'static str] {
    match (variant.colours.len(), variant.spec.contains("teams")) {
        (2, _) => &["PB", "PW"],
        (_, true) => &["PB", "PW", "PB", "PW"],
        _ => &["P1", "P2", "P3", "P4"],
    }
}

/// An error on a line of the file.
fn at(line: usize, cause: impl Display) -> BadInput {
    BadInput::new(format!("line {line}: {cause}"))
}
