//! Portable Game Notation, read as a stream and as people really write it.
//!
//! ```
//! use plyworks_games::chess::pgn;
//!
//! let text = "[White \"Me\"]\n1. e4 e5 (1... c5 {sharper}) 2.Nf3! *";
//! let mut games = pgn::Reader::new(text.lines().map(|line| Ok(line.into())));
//! let game = games.next().expect("there is a game")?;
//! assert_eq!((&*game.players[0], &*game.steps[2].mv), ("Me", "g1f3"));
//! assert!(pgn::write(&game)?.ends_with("1. e4 e5 (1... c5 {sharper}) 2. Nf3 $1 *\n\n"));
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod draft;
mod header;
mod lexer;
mod meaning;
mod reader;
mod tag;
mod tree;
mod words;
mod writer;

use plyworks_core::BadInput;

pub use crate::Letters;
pub use reader::Reader;
pub use writer::write;

/// A null move, as a transcript holds it.
const NULL_MOVE: &str = "0000";
/// How deep variations may nest.
const MAX_DEPTH: usize = 200;

/// An error on a line of the file.
fn fault(line: usize, cause: &str) -> BadInput {
    at(line)(BadInput::new(cause))
}

/// Puts a line of the file in front of an error.
fn at(line: usize) -> impl Fn(BadInput) -> BadInput {
    move |error| error.within(format!("line {line}"))
}
