//! What the networks are worth: the shipped ones, and one that starts from nothing.

use std::process::Command;

use anyhow::{Context, Result};
use plyworks::games::connect4::Connect4;
use plyworks::{Kit, Limits, Registry, Spec};
use plyworks_lab::{Match, Training, with_engines};

use crate::Args;
use crate::measure::print_matches;

const SETTINGS: &str = "--time 50ms --games 300 --concurrency 2 --seed 100";

/// A game's `pvs` with its network against the same without.
pub fn against_evaluator(args: &Args, game: &str) -> Result<()> {
    let mut command = Command::new(&args.plyworks);
    command.args(["match", game, "pvs", "pvs:net=off"]).args(SETTINGS.split(' '));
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
