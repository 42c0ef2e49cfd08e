//! `plyworks db`

mod explore;
mod export;
mod filter;
mod import;
mod list;
mod patterns;
mod player;
mod stats;

use clap::Subcommand;
use plyworks::Registry;

use crate::failure::Failure;
use crate::output::Output;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Add games to a database, which is made if need be
    Import(import::Args),
    /// List the moves played from a position, with their results
    Explore(explore::Args),
    /// List the games of a player, a result, a period or a position
    List(list::Args),
    /// Sum up one player: results by opening, errors by phase, and the commonest kinds of error
    Player(player::Args),
    /// Give the games back, with their tags and comments
    Export(export::Args),
    /// Say what a database holds
    Stats(stats::Args),
    /// Find the sets of pieces on squares whose games end unlike the rest
    Patterns(patterns::Args),
}

impl Command {
    pub(crate) fn run(self, registry: &Registry, out: &Output) -> Result<(), Failure> {
        match self {
            Self::Import(args) => import::run(&args, registry, out),
            Self::Explore(args) => explore::run(&args, registry, out),
            Self::List(args) => list::run(&args, registry, out),
            Self::Player(args) => player::run(&args, registry, out),
            Self::Export(args) => export::run(&args, registry),
            Self::Stats(args) => stats::run(&args, out),
            Self::Patterns(args) => patterns::run(&args, registry, out),
        }
    }
}
