//! The engine's side of the page's messages. `plyworks-site` has the page.
//!
//! This crate serves `plyworks-cli` and the static site. It is not part of the public API.
//!
//! A request and its answers are JSON, the same over HTTP and to a Web Worker. Each request carries
//! its whole game, so an engine can be ended at any time, and any other can take its place.
//!
//! ```
//! use plyworks::{Limits, Registry};
//! use plyworks_web::{Engine, Host};
//!
//! let engine = Engine::new(&Registry::standard(), Host::browser());
//! let request = r#"{"ask":"think","line":{"game":"connect4","moves":["1","7","1","7","1"]},"player":"level:8"}"#;
//! assert!(engine.answer(request, &Limits::new(), &|_| {}).starts_with(r#"{"done":{"move":"1""#));
//! ```

mod describe;
mod engine;
#[cfg(feature = "files")]
mod files;
mod host;
mod request;
mod thinking;
mod thought;
#[cfg(feature = "towers")]
mod towers;
mod tree;
#[cfg(target_family = "wasm")]
mod wasm;

pub use engine::Engine;
pub use host::{Host, Store};
#[cfg(target_family = "wasm")]
pub use wasm::offer;
