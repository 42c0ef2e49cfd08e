//! Plyworks beside its peers. Each suite prints a Markdown table.

mod arduino;
mod book;
mod browser;
mod chess;
mod database;
mod evolution;
mod games;
mod levels;
mod matches;
mod mcts;
mod measure;
mod native;
mod networks;
mod pvs;
mod solver;

use std::path::PathBuf;
use std::process::Command;

use anyhow::Context;
use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// The Connect Four solver, beside BitBully and c4
    Solver,
    /// MCTS, beside OpenSpiel and the board-game crate
    Mcts,
    /// PVS, beside the minimax crate
    Pvs,
    /// The default build, beside one for this very processor
    Native,
    /// The match runner's speed and memory
    Matches,
    /// 2,000 games among our players on a fast clock
    Clock,
    /// Whether Connect Four's `strong` ever gives a game away
    Book,
    /// Chess's nodes a second, beside Stockfish
    ChessSpeed,
    /// The Win At Chess positions
    Tactics,
    /// 300 games of chess against Glaurung
    Glaurung,
    /// 60 games of chess against Ethereal
    Ethereal,
    /// 100 games of chess against Stockfish
    Stockfish,
    /// 240 games of chess, two threads against one
    Threads,
    /// Perft's speed in Blokus, Bacteria and inverse chess
    Perft,
    /// Blokus against its classic players
    Blokus,
    /// Blokus against Pentobi's levels 5, 6 and 7
    Pentobi,
    /// Bacteria's players, and how its games end
    Bacteria,
    /// Inverse chess against a shallow search, and how its games end
    Inverse,
    /// Tower defence's simulator beside its literal twin, and the default evolution
    Towers,
    /// Selections and mutations, beside random search and a hill climb
    Operators,
    /// Tuning Bacteria's `hard` from poor weights
    Tuning,
    /// Importing PGN beside pgn-extract, and looking positions up
    Import,
    /// The two binary encodings of a position, beside a text log
    Encodings,
    /// What 5,000 past games are worth in inverse chess
    Experience,
    /// Chess's network against its evaluator
    ChessNet,
    /// Bacteria's
    BacteriaNet,
    /// Inverse chess's
    InverseNet,
    /// Connect Four's
    Connect4Net,
    /// Ten minutes of training for Connect Four from its rules and facts, against plain MCTS
    Training,
    /// Each level against the one below, in every game
    Levels,
    /// A level of chess against Stockfish at a set rating
    Rating,
    /// WebAssembly beside native code; it needs `cargo xtask site`, `npm ci` and Chromium
    Browser,
    /// The firmware in simavr; it needs `cargo xtask firmware --simulator`, and again with `--greedy`
    Arduino,
    /// The Python package beside the program and OpenSpiel; --python must have it installed
    Python,
}

#[derive(Parser)]
#[command(name = "cargo xtask bench", bin_name = "cargo xtask bench")]
struct Args {
    /// The suites to run [default: all]
    suites: Vec<Suite>,
    /// The release build of plyworks
    #[arg(long, hide = true)]
    plyworks: PathBuf,
    /// A Python that has the packages of bench/requirements.txt; without it, those peers are left out
    #[arg(long)]
    python: Option<PathBuf>,
    /// Steininger's c4 on one thread, as a program that answers lines as `plyworks solve` does
    #[arg(long)]
    c4: Option<PathBuf>,
    /// Pentobi's pentobi-gtp
    #[arg(long)]
    pentobi: Option<PathBuf>,
    /// The folder that holds stockfish, glaurung, ethereal-chess and pgn-extract
    #[arg(long, default_value = "/usr/games")]
    engines: PathBuf,
    /// The folder of public test data [default: $PLYWORKS_TEST_DATA]
    #[arg(long)]
    data: Option<PathBuf>,
}

impl Args {
    fn data(&self, name: &str) -> anyhow::Result<PathBuf> {
        let folder = self.data.as_ref().context("give --data, or set PLYWORKS_TEST_DATA")?;
        Ok(folder.join(name))
    }

    fn python_peer(&self, name: &str) -> Option<Command> {
        let mut command = Command::new(self.python.as_ref()?);
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/peers.py")).arg(name);
        Some(command)
    }
}

fn main() -> anyhow::Result<()> {
    let mut args = Args::parse();
    args.data = args.data.or_else(|| std::env::var_os("PLYWORKS_TEST_DATA").map(PathBuf::from));
    for suite in if args.suites.is_empty() { Suite::value_variants() } else { &args.suites } {
        match suite {
            Suite::Solver => solver::run(&args)?,
            Suite::Mcts => mcts::run(&args)?,
            Suite::Pvs => pvs::run()?,
            Suite::Native => native::run(&args)?,
            Suite::Matches => matches::speed(&args)?,
            Suite::Clock => matches::clock(&args)?,
            Suite::Book => book::run()?,
            Suite::ChessSpeed => chess::speed(&args)?,
            Suite::Tactics => chess::tactics(&args)?,
            Suite::Glaurung => chess::glaurung(&args)?,
            Suite::Ethereal => chess::ethereal(&args)?,
            Suite::Stockfish => chess::stockfish(&args)?,
            Suite::Threads => chess::threads(&args)?,
            Suite::Perft => games::perft(&args)?,
            Suite::Blokus => games::blokus(&args)?,
            Suite::Pentobi if args.pentobi.is_none() => {
                println!("Pentobi is left out: give --pentobi")
            }
            Suite::Pentobi => games::pentobi(&args)?,
            Suite::Bacteria => games::bacteria(&args)?,
            Suite::Inverse => games::inverse(&args)?,
            Suite::Towers => evolution::towers(&args)?,
            Suite::Operators => evolution::operators(&args)?,
            Suite::Import => database::import(&args)?,
            Suite::Encodings => database::encodings()?,
            Suite::Experience => database::experience(&args)?,
            Suite::ChessNet => chess::network(&args)?,
            Suite::BacteriaNet => networks::against_evaluator(&args, "bacteria")?,
            Suite::InverseNet => networks::against_evaluator(&args, "inverse")?,
            Suite::Connect4Net => networks::against_evaluator(&args, "connect4")?,
            Suite::Training => networks::from_nothing()?,
            Suite::Levels => levels::steps(&args)?,
            Suite::Rating => levels::rating(&args)?,
            Suite::Browser => browser::run(&args)?,
            Suite::Arduino => arduino::run(&args)?,
            Suite::Python => {
                let mut python = Command::new(args.python.as_ref().context("give --python")?);
                python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/package.py")).arg(&args.plyworks);
                print!("{}", measure::output(&mut python, "")?);
            }
            Suite::Tuning => evolution::tuning(&args)?,
        }
        println!();
    }
    Ok(())
}
