//! Playing in the terminal. A `PlayState` is the game and its players; `app` shows it on a whole
//! screen, and `lines` as plain text. Both obey the same typed `Command`s.

pub(crate) mod app;
mod board;
mod command;
pub(crate) mod lines;
mod panel;
mod parts;
mod pointer;
#[cfg(feature = "towers")]
pub(crate) mod replay;
mod screen;
mod sight;
mod state;
mod thought;

pub(crate) use screen::is_available;
pub(crate) use state::{HUMAN, PlayState};
