//! The match runner: its speed, its memory, and whether our players keep to a fast clock.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Args;
use crate::measure::{json, peak_kibibytes, timed};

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
