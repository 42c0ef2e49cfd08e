//! Plyworks beside its peers. Each suite prints a Markdown table.

mod arduino;
mod bare;
mod baseline;
mod book;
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
mod packages;
mod pvs;
mod reasons;
mod solver;
mod specialists;
mod tabletop;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// The Connect Four solver, beside BitBully and c4
    Solver,
    /// MCTS, beside OpenSpiel and the board-game crate
    Mcts,
    /// MCTS in Pig and information-set MCTS in Oh Hell, beside OpenSpiel
    Tabletop,
    /// `strong` against perfect Pig, for a quarter of an hour
    Pig,
    /// `strong` against plain MCTS, in twelve games that have only rules and a board
    Bare,
    /// The same after training each of them
    BareTrained,
    /// What `strong` gains in them from two threads, beside double the time
    BareThreads,
    /// Othello after half an hour of training, against gtp-rhino's level 4
    Rhino,
    /// Breakthrough after half an hour of training, against Fairy-Stockfish
    Fairy,
    /// The positions a second that a network of chess's size learns from
    Trainer,
    /// PVS, beside the minimax crate
    Pvs,
    /// The default build, beside one for this very processor
    Native,
    /// The time to build the program, beside --baseline
    Build,
    /// The time to build a user's game, and again after an edit, beside --baseline
    Othello,
    /// The speed of the searches and of self-play, beside --baseline
    Baseline,
    /// The match runner's speed and memory
    Matches,
    /// 2,000 games among our players on a fast clock
    Clock,
    /// Whether Connect Four's `strong` ever gives a game away
    Book,
    /// Chess's nodes a second, beside Stockfish's if that is given
    ChessSpeed,
    /// The Win At Chess positions
    Tactics,
    /// 300 games of chess against Glaurung
    Glaurung,
    /// 60 games of chess against Ethereal
    Ethereal,
    /// 100 games of chess against Stockfish
    Stockfish,
    /// 300 games of chess against akimbo
    Akimbo,
    /// 300 games of chess against --baseline
    ChessBaseline,
    /// 240 games of chess, two threads against one
    Threads,
    /// Perft's speed in Blokus, Bacteria and inverse chess
    Perft,
    /// Blokus against its classic players
    Blokus,
    /// 300 games of Blokus against Pentobi's level 6, at equal time
    Pentobi,
    /// 40 games against its level 8, in a quarter of its time
    Pentobi8,
    /// 10 games against its level 9, in a quarter of its time
    Pentobi9,
    /// 200 games of Blokus for four, with two seats against two of Pentobi's level 5 at equal time
    PentobiClassic,
    /// 10,000 games of backgammon against GNU Backgammon at 0 plies
    Gnubg,
    /// Hearts against OpenSpiel's information-set MCTS, at equal time
    Ismcts,
    /// Hearts against xinxin
    Xinxin,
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
    /// The peak memory of exports, statistics and patterns, from 100 MB of records to 1 GB
    Memory,
    /// The two binary encodings of a position, beside a text log
    Encodings,
    /// What 5,000 past games are worth in inverse chess
    Experience,
    /// Chess's network against its evaluator
    ChessNet,
    /// Blokus's
    BlokusNet,
    /// Bacteria's
    BacteriaNet,
    /// Inverse chess's
    InverseNet,
    /// Connect Four's
    Connect4Net,
    /// Ten minutes of training for Connect Four from its rules and facts, against plain MCTS
    Training,
    /// Each level against the one below, in every game for two sides without chance
    Levels,
    /// The same in backgammon, Hearts and Blokus for four
    TabletopLevels,
    /// How often chess's low levels castle, and walk their king
    Habits,
    /// The tactics that reasons name, beside Lichess's
    Puzzles,
    /// The time that reasons add to a search
    Reasons,
    /// A level of chess against Stockfish at a set rating
    Rating,
    /// WebAssembly beside native code; it needs `cargo xtask site`, `npm ci` and Chromium
    Browser,
    /// The firmware in simavr; it needs `cargo xtask firmware --simulator`, and again with `--greedy`
    Arduino,
    /// The Python package beside the program and OpenSpiel; --python must have it installed
    Python,
    /// `mcts` on games that are written in Python, beside a plain UCT there; it needs that --python too
    Uct,
    /// The npm package's bot beside boardgame.io's own; it needs `cargo xtask npm` and `npm ci`
    Boardgame,
    /// The size of the site of the template for a board; it needs Rust's target for WebAssembly
    Site,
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
    /// The games of the bare suites, and of `levels` [default: all]
    #[arg(long, value_delimiter = ',')]
    games: Vec<String>,
    /// The time for which they are trained [default: 10min, or 30min against a specialist]
    #[arg(long, value_name = "TIME", value_parser = plyworks::units::time)]
    training: Option<Duration>,
    /// The player that their champions meet in `bare-trained`
    #[arg(long, value_name = "PLAYER", default_value = "mcts")]
    against: String,
    /// The folder that keeps their champions; empty it to train them again
    #[arg(long, value_name = "FOLDER", default_value = "target/champions")]
    champions: PathBuf,
    /// Fairy-Stockfish, built for this processor
    #[arg(long)]
    fairy: Option<PathBuf>,
    /// A checkout of an earlier release
    #[arg(long, value_name = "FOLDER")]
    baseline: Option<PathBuf>,
    /// Steininger's c4 on one thread, as a program that answers lines as `plyworks solve` does
    #[arg(long)]
    c4: Option<PathBuf>,
    /// Pentobi's pentobi-gtp
    #[arg(long)]
    pentobi: Option<PathBuf>,
    /// Sturtevant's xinxin at 1,000 simulations, as a `pipe` player of Hearts without a pass
    #[arg(long)]
    xinxin: Option<PathBuf>,
    /// Stockfish, built for this processor; Debian's lacks POPCNT and AVX2
    #[arg(long)]
    stockfish: Option<PathBuf>,
    /// Ethereal, built in the same way
    #[arg(long)]
    ethereal: Option<PathBuf>,
    /// akimbo, built in the same way
    #[arg(long)]
    akimbo: Option<PathBuf>,
    /// The folder that holds glaurung, gnubg, gtp-rhino and pgn-extract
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

impl Suite {
    fn run(self, args: &Args) -> anyhow::Result<()> {
        match self {
            Self::Solver => solver::run(args)?,
            Self::Mcts => mcts::run(args)?,
            Self::Tabletop => tabletop::speed(args)?,
            Self::Pig => tabletop::pig()?,
            Self::Bare => bare::untrained(args)?,
            Self::BareTrained => bare::trained(args)?,
            Self::BareThreads => bare::threads(args)?,
            Self::Rhino => bare::specialists::rhino(args)?,
            Self::Fairy => with_peer(args, "fairy", &args.fairy, bare::specialists::fairy)?,
            Self::Trainer => networks::trainer()?,
            Self::Pvs => pvs::run()?,
            Self::Native => native::run(args)?,
            Self::Build => with_peer(args, "baseline", &args.baseline, baseline::build)?,
            Self::Othello => with_peer(args, "baseline", &args.baseline, baseline::othello)?,
            Self::Baseline => with_peer(args, "baseline", &args.baseline, baseline::speed)?,
            Self::Matches => matches::speed(args)?,
            Self::Clock => matches::clock(args)?,
            Self::Book => book::run()?,
            Self::ChessSpeed => chess::speed(args)?,
            Self::Tactics => chess::tactics(args)?,
            Self::Glaurung => chess::glaurung(args)?,
            Self::Ethereal => with_peer(args, "ethereal", &args.ethereal, chess::ethereal)?,
            Self::Stockfish => with_peer(args, "stockfish", &args.stockfish, chess::stockfish)?,
            Self::Akimbo => with_peer(args, "akimbo", &args.akimbo, chess::akimbo)?,
            Self::ChessBaseline => with_peer(args, "baseline", &args.baseline, chess::baseline)?,
            Self::Threads => chess::threads(args)?,
            Self::Perft => games::perft(args)?,
            Self::Blokus => games::blokus(args)?,
            Self::Pentobi | Self::Pentobi8 | Self::Pentobi9 if args.pentobi.is_none() => {
                println!("Pentobi is left out: give --pentobi")
            }
            Self::Pentobi => games::pentobi(args, 6, 1.0, 300)?,
            Self::Pentobi8 => games::pentobi(args, 8, 0.25, 40)?,
            Self::Pentobi9 => games::pentobi(args, 9, 0.25, 10)?,
            Self::PentobiClassic => {
                with_peer(args, "pentobi", &args.pentobi, specialists::pentobi)?
            }
            Self::Gnubg => specialists::gnubg(args)?,
            Self::Ismcts => with_peer(args, "python", &args.python, specialists::openspiel)?,
            Self::Xinxin => with_peer(args, "xinxin", &args.xinxin, specialists::xinxin)?,
            Self::Bacteria => games::bacteria(args)?,
            Self::Inverse => games::inverse(args)?,
            Self::Towers => evolution::towers(args)?,
            Self::Operators => evolution::operators(args)?,
            Self::Import => database::import(args)?,
            Self::Memory => database::memory(args)?,
            Self::Encodings => database::encodings()?,
            Self::Experience => database::experience(args)?,
            Self::ChessNet => chess::network(args)?,
            Self::BlokusNet => networks::blokus(args)?,
            Self::BacteriaNet => networks::against_evaluator(args, "bacteria")?,
            Self::InverseNet => networks::inverse(args)?,
            Self::Connect4Net => networks::against_evaluator(args, "connect4")?,
            Self::Training => networks::from_nothing()?,
            Self::Levels => levels::steps(args)?,
            Self::TabletopLevels => levels::tabletop_steps(args)?,
            Self::Habits => reasons::habits()?,
            Self::Puzzles => reasons::puzzles(args)?,
            Self::Reasons => reasons::cost()?,
            Self::Rating => with_peer(args, "stockfish", &args.stockfish, levels::rating)?,
            Self::Browser => packages::node(args, "browser.js")?,
            Self::Arduino => arduino::run(args)?,
            Self::Python => packages::python(args, "package.py")?,
            Self::Uct => packages::python(args, "uct.py")?,
            Self::Boardgame => packages::node(args, "boardgame.js")?,
            Self::Site => packages::site(args)?,
            Self::Tuning => evolution::tuning(args)?,
        }
        Ok(())
    }
}

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Runs a suite against the program that a flag names, or says that it is left out.
fn with_peer(
    args: &Args,
    flag: &str,
    program: &Option<PathBuf>,
    suite: fn(&Args, &Path) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let Some(program) = program else {
        println!("It is left out: give --{flag}");
        return Ok(());
    };
    suite(args, program)
}

fn main() -> anyhow::Result<()> {
    let mut args = Args::parse();
    args.data = args.data.or_else(|| std::env::var_os("PLYWORKS_TEST_DATA").map(PathBuf::from));
    let mut failed = Vec::new();
    for suite in if args.suites.is_empty() { Suite::value_variants() } else { &args.suites } {
        let name = suite.to_possible_value().context("a suite has a name")?.get_name().to_owned();
        println!("## {name}\n");
        let start = Instant::now();
        // A whole run takes hours, so one failure does not end it.
        if let Err(error) = suite.run(&args) {
            println!("It failed: {error:#}");
            failed.push(name);
        }
        println!("\nThe suite took {:.0} s.\n", start.elapsed().as_secs_f32());
    }
    anyhow::ensure!(failed.is_empty(), "these suites failed: {}", failed.join(", "));
    Ok(())
}
