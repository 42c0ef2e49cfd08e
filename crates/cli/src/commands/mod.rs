//! The commands, a file each.

mod bench;
mod best;
mod games;
mod perft;
mod show;
mod solve;
mod solve_input;

use clap::Subcommand;
use plyworks::Registry;

use crate::failure::Failure;
use crate::output::Output;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the games, the players and their options
    Games,
    /// Draw a position
    Show(show::Args),
    /// Choose a move and say why
    Best(best::Args),
    /// Count the ways to play some plies
    Perft(perft::Args),
    /// Find the exact score of Connect Four positions
    Solve(solve::Args),
    /// Run fixed searches, whose node count is this version's signature
    Bench(bench::Args),
}

impl Command {
    pub(crate) fn run(self, registry: &Registry, out: &mut Output) -> Result<(), Failure> {
        match self {
            Self::Games => games::run(registry, out),
            Self::Show(args) => show::run(&args, registry, out),
            Self::Best(args) => best::run(&args, registry, out),
            Self::Perft(args) => perft::run(&args, registry, out),
            Self::Solve(args) => solve::run(&args, registry, out),
            Self::Bench(args) => bench::run(&args, registry, out),
        }
    }
}
