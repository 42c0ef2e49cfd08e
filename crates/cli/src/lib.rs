//! The `plyworks` command as a library, so that a program can offer it for games of its own.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     plyworks_cli::run(&plyworks::Registry::standard())
//! }
//! ```

mod args;
mod commands;
mod failure;
mod output;

use std::process::ExitCode;

use clap::Parser;
use plyworks::Registry;

/// Strong, tunable opponents for board games, which can say why they moved.
#[derive(Parser)]
#[command(name = "plyworks", version)]
struct Cli {
    /// Write the results as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command that the program's arguments name, for the games of `registry`.
///
/// The exit status is 0, 2 for bad arguments or input, and 1 for any other failure.
pub fn run(registry: &Registry) -> ExitCode {
    let Cli { json, command } = Cli::parse();
    command
        .run(registry, &mut output::Output::new(json))
        .map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
