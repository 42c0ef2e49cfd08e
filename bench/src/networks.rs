//! What the networks are worth: the shipped ones, and one that starts from nothing.

use std::process::Command;

use anyhow::{Context, Result};
use plyworks::games::connect4::Connect4;
use plyworks::{Kit, Limits, Record, Registry, Spec};
use plyworks_lab::{Match, Training, with_engines};

use crate::Args;
use crate::measure::{json, print_matches};

const SETTINGS: &str = "--time 50ms --games 300 --concurrency 2 --seed 100";

/// A player with its game's network against the same without.
fn duel(args: &Args, game: &str, player: &str) -> Command {
    let mut command = Command::new(&args.plyworks);
    command.args(["match", game, player, &format!("{player}:net=off")]).args(SETTINGS.split(' '));
    command
}

pub fn against_evaluator(args: &Args, game: &str) -> Result<()> {
    print_matches([(SETTINGS, duel(args, game, "pvs"))])
}

pub fn blokus(args: &Args) -> Result<()> {
    let mut command = duel(args, "blokus", "strong");
    command.args(["--random-plies", "2"]);
    print_matches([(SETTINGS, command)])
}

/// The network was trained on the game's own starts, so new middle games are played for this match.
pub fn inverse(args: &Args) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [games, starts] = ["chess.jsonl", "starts.txt"].map(|name| folder.path().join(name));
    let chess = "match chess level:8 level:8 --games 170 --max-plies 40 --random-plies 0 --out";
    json(Command::new(&args.plyworks).args(chess.split(' ')).arg(&games))?;
    let (registry, mut positions) = (Registry::standard(), String::new());
    for line in std::fs::read_to_string(games)?.lines() {
        let game = Record::from_json(line)?.replay(&registry)?;
        if game.outcome().is_none() {
            positions += &(game.position() + "\n");
        }
    }
    std::fs::write(&starts, positions)?;
    let mut command = duel(args, "inverse", "pvs");
    command.arg("--openings").arg(starts);
    print_matches([(SETTINGS, command)])
}

/// Connect Four is registered without its evaluator, and so without any advice on moves.
pub fn from_nothing() -> Result<()> {
    let registry = with_engines(Registry::default().with(Kit::<Connect4>::new()), None);
    let folder = tempfile::tempdir()?;
    let mut training = Training::new("connect4", folder.path());
    training.threads = 2;
    training.run(&registry, |_| {})?;
    let champion = training.champion().context("no challenger won")?;

    println!(
        "| after {:?}, against `mcts` | wins, draws, losses | score | Elo |\n|---|---|---|---|",
        training.time
    );
    for search in ["pvs", "mcts"] {
        let player = Spec::new(search).with("net", &champion.to_string_lossy()).to_string();
        let mut plan = Match::new("connect4", &[&player, "mcts"]);
        (plan.games, plan.concurrency) = (300, 2);
        plan.limits = Limits::new().time(std::time::Duration::from_millis(50)).seed(100);
        let result = plan.run(&registry, |_| {})?.versus(0, 1);
        let estimate = result.estimate().context("no game was played")?;
        println!(
            "| `{search}` | {}, {}, {} | {:.1}% | {:+.0} ± {:.0} |",
            result.wins,
            result.draws,
            result.losses,
            100.0 * estimate.score,
            estimate.elo,
            estimate.elo_error
        );
    }
    Ok(())
}
