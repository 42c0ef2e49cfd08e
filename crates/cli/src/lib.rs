//! The `plyworks` command as a library, so that a program can offer it for games of its own.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     plyworks_cli::run(&plyworks::Registry::standard())
//! }
//! ```

#[cfg(not(target_family = "wasm"))]
mod args;
#[cfg(not(target_family = "wasm"))]
mod commands;
#[cfg(not(target_family = "wasm"))]
mod failure;
#[cfg(not(target_family = "wasm"))]
mod file_args;
#[cfg(all(feature = "blokus", not(target_family = "wasm")))]
mod gtp;
#[cfg(not(target_family = "wasm"))]
mod help;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
#[cfg(not(target_family = "wasm"))]
mod output;
#[cfg(not(target_family = "wasm"))]
mod program;
#[cfg(not(target_family = "wasm"))]
mod saving;
#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(not(target_family = "wasm"))]
mod site;
#[cfg(not(target_family = "wasm"))]
mod terminal;
#[cfg(all(feature = "chess", not(target_family = "wasm")))]
mod uci;

#[cfg(not(target_family = "wasm"))]
pub use {
    program::{run, run_with},
    server::serve,
};

/// The command `site` builds the program as WebAssembly. There it has no commands, and hands its games to the page.
#[cfg(target_family = "wasm")]
pub fn run(registry: &plyworks::Registry) -> std::process::ExitCode {
    plyworks_web::offer(registry);
    std::process::ExitCode::SUCCESS
}
