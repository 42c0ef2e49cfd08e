//! `plyworks completions`

use std::io::Write;

use clap::Command;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use plyworks::Registry;

use crate::failure::Failure;
use crate::output::unwritten;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: &Args, program: Command, registry: &Registry) -> Result<(), Failure> {
    let (mut program, mut script) = (with_names(program, registry), Vec::new());
    let name = program.get_name().to_owned();
    clap_complete::generate(args.shell, &mut program, name, &mut script);
    std::io::stdout().write_all(&script).map_err(unwritten)
}

/// Offers the games' and the players' names. Only the script has these lists: a spec may add options.
fn with_names(command: Command, registry: &Registry) -> Command {
    let games: Vec<_> = registry.games().map(|game| game.name).collect();
    let players = registry.games().flat_map(|game| &game.players).chain(registry.outside_players());
    let players: std::collections::BTreeSet<_> = players.map(|player| player.name).collect();
    let command = command.mut_args(|arg| match arg.get_value_names().and_then(<[_]>::first) {
        Some(name) if name == "GAME" => arg.value_parser(PossibleValuesParser::new(&games)),
        Some(name) if name == "PLAYER" => arg.value_parser(PossibleValuesParser::new(&players)),
        _ => arg,
    });
    command.mut_subcommands(|each| with_names(each, registry))
}
