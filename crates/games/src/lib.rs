//! The games that Plyworks ships. Each is a module and a Cargo feature, and has a `kit` function
//! that gives a registry all that it needs.

#[cfg(feature = "chess")]
pub mod chess;
#[cfg(feature = "connect4")]
pub mod connect4;
