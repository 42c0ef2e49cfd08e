//! Games written down, in any format that we read: our own records, PGN, SGF, `.mat` and PBN.
//!
//! ```
//! use plyworks::archive::{Format, Reader};
//!
//! let game = Reader::of_text("1. f3 e5 2. g4 Qh4# 0-1").next().expect("it holds a game")?;
//! assert!(game.write(Format::Records)?.contains(r#"{"move":"d8h4"}"#));
//! # Ok::<(), plyworks::BadInput>(())
//! ```

mod convert;
mod format;
mod lines;
pub mod notes;
mod packing;
mod reader;
mod stored;

pub use crate::games::Letters;
pub use format::Format;
pub use lines::Lines;
pub use packing::Packing;
pub use reader::Reader;
pub use stored::Stored;
