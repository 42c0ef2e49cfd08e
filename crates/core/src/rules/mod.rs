//! What a game's rules are, and how to check them.

#[cfg(feature = "alloc")]
pub(crate) mod check;
#[cfg(feature = "alloc")]
pub(crate) mod check_general;
#[cfg(feature = "alloc")]
mod check_hidden;
#[cfg(feature = "alloc")]
pub(crate) mod deal;
pub(crate) mod facts;
pub(crate) mod game;
pub(crate) mod general;
#[cfg(feature = "alloc")]
pub(crate) mod move_list;
pub mod outlined;
pub(crate) mod perft;
#[cfg(feature = "alloc")]
pub(crate) mod position;
pub(crate) mod rewards;
pub(crate) mod seat;
