//! The program: reading its arguments, and running their command.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use plyworks::Registry;

use crate::failure::Failure;
#[cfg(feature = "chess")]
use crate::uci;
use crate::{commands, help, output};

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
    let program = help::tailored(Cli::command(), name.unwrap_or("plyworks"), registry);
    let result = match args.len() {
        #[cfg(feature = "chess")]
        1 if registry.game("chess").is_ok() => uci::await_command(program, registry),
        _ => {
            let parsed = Cli::from_arg_matches(&program.clone().get_matches_from(args));
            let Cli { json, command } = parsed.unwrap_or_else(|error| error.exit());
            command.run(program, registry, &output::Output { json })
        }
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
