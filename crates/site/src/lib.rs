//! The page on which the games are played, and what a static site needs beside it.
//!
//! This crate serves `plyworks-cli` and the project's own site. It is not part of the public API.

mod page;
pub mod wasm;

pub use page::{Listing, page_file, site_files};
