//! What a game's rules are, and how to check them.

#[cfg(feature = "alloc")]
pub(crate) mod check;
pub(crate) mod facts;
pub(crate) mod game;
pub mod outlined;
pub(crate) mod perft;
