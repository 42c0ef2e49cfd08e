//! `.mat` files, as Jellyfish, GNU Backgammon and eXtreme Gammon write them.
//!
//! The player in the left column is White. The cube's actions become comments, and a game that
//! ends before all men are off is resigned.
//!
//! ```
//! use plyworks_games::backgammon::mat;
//!
//! let text = " 1 point match\n\n Game 1\n Ann : 0      Bob : 0\n  1) 31: 8/5 6/5      65: 24/13";
//! let (line, game) = mat::read(text.lines().map(|line| Ok(line.into()))).next().expect("a game");
//! let game = game?;
//! assert_eq!((line, &*game.players[1], &*game.steps[3].mv), (3, "Bob", "24/18,18/13"));
//! assert!(mat::write(&game)?.contains("65: 24/18 18/13"));
//! # Ok::<(), plyworks_core::BadInput>(())
//! ```

mod reader;
mod writer;

pub use reader::read;
pub use writer::write;

/// The tags in which a transcript keeps what the file says of the match.
const LENGTH: &str = "MatchLength";
const NUMBER: &str = "Game";
const SCORE: &str = "Score";
const WINNINGS: &str = "Wins";
/// The tag of our own that says that gammons do not count in money play.
const GAMMONS: &str = "Gammons";
/// The one for a comment and its ply. Other programs take any line within a game for a move.
const NOTE: &str = "Note";

/// The words with which the cube's actions begin.
const CUBE: [&str; 9] = [
    "doubles",
    "redoubles",
    "takes",
    "accepts",
    "drops",
    "passes",
    "rejects",
    "beavers",
    "raccoons",
];

fn is_of_cube(entry: &str) -> bool {
    entry.split(' ').next().is_some_and(|word| CUBE.contains(&&*word.to_lowercase()))
}

/// Whether a line is one by which such a file is known.
pub fn is_heading(line: &str) -> bool {
    reader::match_length(line).is_some() || reader::tag(line).is_some()
}
