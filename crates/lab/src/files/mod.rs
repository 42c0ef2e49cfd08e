//! Users' files. [`Lines`] and [`read_text`] read them however they were saved or packed, and
//! [`Outputs`] opens all that a command writes, so that none destroys a user's work.

mod appender;
mod draft;
pub(crate) mod games;
mod input;
mod kind;
mod lists;
mod output;
mod packing;
mod specs;

use std::path::Path;

use plyworks::BadInput;

pub use self::appender::Appender;
pub use self::draft::Draft;
pub use self::input::Disk;
pub use self::input::{Lines, read_text};
pub(crate) use self::input::{Part, Parts, holds_games, open, parts, unreadable};
pub use self::kind::Kind;
pub use self::lists::*;
pub use self::output::{Output, Outputs};
pub(crate) use self::output::{folder_of, is_same_file, log_of};
pub(crate) use self::specs::short_digest;
pub use self::specs::{Digests, are_named, digests};

/// An error with its file and line in front.
pub fn at_line(path: &Path, line: usize, error: BadInput) -> BadInput {
    error.within(format!("{}, line {line}", path.display()))
}
