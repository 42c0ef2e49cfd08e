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
mod file_args;
mod gtp;
mod help;
mod interrupt;
mod output;
mod saving;
mod server;
mod terminal;
mod uci;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::Path;
use std::process::ExitCode;

use clap::builder::StyledStr;
use clap::{CommandFactory, FromArgMatches, Parser};
use plyworks::{BadInput, Registry};

use crate::failure::{Failure, complain};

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
    run_with(registry, std::env::args_os().collect())
}

/// [`run`] with other arguments than the program's. The first is its name.
pub fn run_with(registry: &Registry, args: Vec<OsString>) -> ExitCode {
    let name = args.first().and_then(|path| Path::new(path).file_stem()?.to_str());
    let mut program = help::tailored(Cli::command(), name.unwrap_or("plyworks"), registry);
    let result = if args.len() == 1 && registry.game("chess").is_ok() {
        await_uci(&program.render_help(), registry)
    } else {
        let parsed = Cli::from_arg_matches(&program.clone().get_matches_from(args));
        let Cli { json, command } = parsed.unwrap_or_else(|error| error.exit());
        command.run(program, registry, &mut output::Output::new(json))
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// Chess programs start an engine without arguments, and so do people who want to be told of them.
fn await_uci(help: &StyledStr, registry: &Registry) -> Result<(), Failure> {
    let by_hand = std::io::stdin().is_terminal();
    if by_hand {
        complain(format_args!("{help}\nPress Enter to leave, or type `uci` for the chess engine."));
    }
    let is_command = |line: &Result<String, _>| line.as_deref().is_ok_and(uci::is_command);
    let mut lines = uci::input()?.skip_while(|line| !by_hand && !is_command(line)).peekable();
    if lines.peek().is_some_and(is_command) {
        uci::run(registry, lines)
    } else if by_hand {
        Ok(())
    } else {
        complain(help);
        Err(BadInput::new("name a command").into())
    }
}
