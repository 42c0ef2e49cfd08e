//! Blokus against a literal twin and Pentobi's figures.

#[path = "../common/mod.rs"]
mod common;
mod players;
mod rules;
mod sgf;
