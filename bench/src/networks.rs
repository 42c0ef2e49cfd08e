//! What the networks are worth: the shipped ones, and one that starts from nothing.

use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use plyworks::games::connect4::Connect4;
use plyworks::{Kit, Record, Registry, Spec};
use plyworks_lab::{Stage, Training, with_engines};

use crate::Args;
use crate::measure::{self, RESULT, json, play, print_matches, result_cells};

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
    let champion = training.champion().context("there is no champion")?;

    println!("| after {:?}, against `mcts` | {RESULT} |\n|---|---|---|---|", training.time);
    let player = Spec::new("strong").with("net", &champion.to_string_lossy()).to_string();
    let plan = measure::duel("connect4", [&player, "mcts"], Duration::from_millis(50), 300);
    println!("| `strong` | {} |", result_cells(&play(&plan, &registry)?)?);
    Ok(())
}

/// Times the epochs of a network of the size of chess's own, on a minute of self-play.
pub fn trainer() -> Result<()> {
    let (registry, folder) = (Registry::standard(), tempfile::tempdir()?);
    let mut plan = Training::new("chess", folder.path());
    (plan.threads, plan.time, plan.nodes) = (2, Duration::from_secs(60), Some(50));
    plan.self_play(&registry, |_| {})?;
    (plan.games, plan.rounds, plan.time) = (Some(0), Some(1), Duration::from_secs(3600));
    (plan.player, plan.hidden, plan.corrects) = (Some("pvs:net=off".into()), Some(64), Some(false));
    (plan.epochs, plan.match_games) = (10, 2);
    println!("| threads | positions | positions a second |\n|---|---|---|");
    for threads in [1, 2] {
        plan.threads = threads;
        let steps = Mutex::new(Vec::new());
        let note = |stage| {
            if let Stage::Learning { .. } = stage {
                steps.lock().expect("nothing panics").push(Instant::now());
            }
        };
        let positions = plan.run(&registry, note)?.pop().context("no round")?.positions;
        let steps = steps.into_inner()?;
        let seconds = (steps[steps.len() - 1] - steps[0]).as_secs_f64();
        // One game in 20 is held out.
        let rate = 0.95 * positions as f64 * f64::from(plan.epochs) / seconds;
        println!("| {threads} | {positions} | {rate:.0} |");
    }
    Ok(())
}
