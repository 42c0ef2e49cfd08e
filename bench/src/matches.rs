//! The match runner: its speed, its memory, and whether our players keep to a fast clock.

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::Args;
use crate::measure::{json, timed};

fn command(args: &Args, words: &str) -> Command {
    let mut command = Command::new(&args.plyworks);
    command.args(["match", "connect4"]).args(words.split(' '));
    command
}

pub fn speed(args: &Args) -> Result<()> {
    println!(
        "| games of `random` against `random` | games a second | peak memory |\n|---|---|---|"
    );
    for games in [100_000, 1_000_000] {
        let (peak, seconds) =
            timed(|| peak_kibibytes(&mut command(args, &format!("random random --games {games}"))));
        println!("| {games} | {:.0} | {:.1} MiB |", f64::from(games) / seconds, peak? / 1024.0);
    }
    Ok(())
}

/// Runs a program, and gives the most memory that Linux saw it hold.
fn peak_kibibytes(command: &mut Command) -> Result<f64> {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn()?, None);
    while child.try_wait()?.is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok()).or(peak);
        std::thread::sleep(Duration::from_millis(20));
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    peak.context("this suite needs Linux's /proc")
}

pub fn clock(args: &Args) -> Result<()> {
    let words = "strong pvs mcts alphabeta minimax --games 200 --clock 0.5+0.005 --concurrency 2";
    let report = json(&mut command(args, words))?;
    println!(
        "| player at 0.5+0.005 | games | forfeits | time a move | rating |\n|---|---|---|---|---|"
    );
    for player in report["players"].as_array().context("a report has players")? {
        let [games, forfeits, seconds, rating, error] =
            ["games", "forfeits", "seconds_per_move", "rating", "rating_error"]
                .map(|key| player[key].as_f64().unwrap_or(f64::NAN));
        let name = player["name"].as_str().unwrap_or_default();
        println!(
            "| `{name}` | {games} | {forfeits} | {:.1} ms | {rating:+.0} ± {error:.0} |",
            seconds * 1e3
        );
    }
    ensure!(report["forfeits"] == 0, "a game was forfeited: {}", report["players"]);
    Ok(())
}
