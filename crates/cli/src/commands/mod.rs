//! The commands, a file each.

mod annotated;
mod bench;
mod best;
mod breeding;
mod check;
mod completions;
mod db;
mod export;
mod fit;
mod games;
mod matches;
mod new;
mod perft;
mod play;
mod report;
mod review;
#[cfg(feature = "blokus")]
mod serial;
mod serve;
mod show;
mod site;
#[cfg(feature = "connect4")]
mod solve;
#[cfg(feature = "connect4")]
mod solve_input;
mod standings;
#[cfg(feature = "chess")]
mod suite;
#[cfg(feature = "towers")]
mod towers;
mod train;
mod try_again;
mod tune;

use clap::Subcommand;
use plyworks::Registry;

use crate::failure::Failure;
use crate::output::Output;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play in the browser
    Serve(serve::Args),
    /// Play in the terminal
    Play(play::Args),
    /// Write a crate for a game of your own
    New(new::Args),
    /// Write a static site on which this program's games are played
    Site(site::Args),
    /// List the games, the players and their options
    Games,
    /// Draw a position
    Show(show::Args),
    /// Choose a move and say why
    Best(best::Args),
    /// Count the ways to play some plies
    Perft(perft::Args),
    /// Look for mistakes in a game's rules and notation, by playing it at random
    Check(check::Args),
    /// Find the exact score of Connect Four positions
    #[cfg(feature = "connect4")]
    Solve(solve::Args),
    /// Play and rate games between two players or more
    Match(Box<matches::Args>),
    /// Report on the games that a match or its shards have written
    Report(report::Args),
    /// Mark the mistakes in some games
    Review(review::Args),
    /// Write games in another format
    Export(export::Args),
    /// Keep games in a database, explore them, and find patterns in them
    #[command(subcommand)]
    Db(db::Command),
    /// Run chess test positions, and list the misses
    #[cfg(feature = "chess")]
    Suite(suite::Args),
    /// Be a chess engine, for programs that speak UCI
    #[cfg(feature = "chess")]
    Uci,
    /// Be a Blokus engine, for programs that speak Pentobi's GTP
    #[cfg(feature = "blokus")]
    Gtp(crate::gtp::Args),
    /// Be a Blokus board, for a host that speaks the contest's serial protocol
    #[cfg(feature = "blokus")]
    Serial(serial::Args),
    /// Fit an evaluator's weights to games of its own
    Fit(fit::Args),
    /// Train a neural network for a game, by self-play
    Train(Box<train::Args>),
    /// Evolve a player's numeric options or weights, by matches
    Tune(Box<tune::Args>),
    /// Score and breed plans for tower defence
    #[command(subcommand)]
    #[cfg(feature = "towers")]
    Towers(towers::Command),
    /// Run fixed searches, whose node count is this version's signature
    Bench(bench::Args),
    /// Write a script that completes these commands in a shell
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(
        self,
        program: clap::Command,
        registry: &Registry,
        out: &Output,
    ) -> Result<(), Failure> {
        let registry = &plyworks_lab::with_engines(registry.clone(), None);
        match self {
            Self::Serve(args) => serve::run(&args, registry, out),
            Self::Play(args) => play::run(&args, registry),
            Self::New(args) => new::run(&args, out),
            Self::Site(args) => site::run(&args, program.get_name(), registry, out),
            Self::Games => games::run(registry, out),
            Self::Show(args) => show::run(&args, registry, out),
            Self::Best(args) => best::run(&args, registry, out),
            Self::Perft(args) => perft::run(&args, registry, out),
            Self::Check(args) => check::run(&args, registry, out),
            #[cfg(feature = "connect4")]
            Self::Solve(args) => solve::run(&args, registry, out),
            Self::Match(args) => matches::run(&args, registry, out),
            Self::Report(args) => report::run(&args, out),
            Self::Review(args) => review::run(&args, registry, out),
            Self::Export(args) => export::run(&args, registry),
            Self::Db(command) => command.run(registry, out),
            #[cfg(feature = "chess")]
            Self::Suite(args) => suite::run(&args, registry, out),
            #[cfg(feature = "chess")]
            Self::Uci => crate::uci::run(registry, crate::uci::input()),
            #[cfg(feature = "blokus")]
            Self::Gtp(args) => crate::gtp::run(&args, registry),
            #[cfg(feature = "blokus")]
            Self::Serial(args) => serial::run(&args, registry),
            Self::Fit(args) => fit::run(&args, registry, out),
            Self::Train(args) => train::run(&args, registry, out),
            Self::Tune(args) => tune::run(&args, registry, out),
            #[cfg(feature = "towers")]
            Self::Towers(command) => command.run(out),
            Self::Bench(args) => bench::run(&args, registry, out),
            Self::Completions(args) => completions::run(&args, program, registry),
        }
    }
}
