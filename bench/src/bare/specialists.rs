//! Champions that were trained from the rules alone, against programs made for their games.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use plyworks::{Registry, Spec};
use plyworks_lab::with_engines;

use super::{GAMES, MOVE_TIME, champion, games};
use crate::Args;
use crate::measure::{RESULT, duel, play, result_cells};

/// gtp-rhino searches to a fixed depth, so these games find out how long that takes.
const TRIAL_GAMES: u64 = 10;

pub fn rhino(args: &Args) -> Result<()> {
    let (registry, rhino) = (registry(), bridge("othello", &args.engines.join("gtp-rhino")));
    let trial = play(&duel("othello", ["strong", &rhino], MOVE_TIME, TRIAL_GAMES), &registry)?;
    let time = Duration::from_secs_f64(trial.totals(1).seconds_per_move());
    against(args, "othello", &rhino, time)
}

pub fn fairy(args: &Args, program: &Path) -> Result<()> {
    against(args, "breakthrough", &bridge("breakthrough", program), MOVE_TIME)
}

fn registry() -> Registry {
    with_engines(games::registry(), None)
}

fn bridge(game: &str, program: &Path) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/bridges.py");
    format!(
        "{},arg={game},arg={}",
        Spec::new("pipe").with("cmd", "python3").with("arg", script),
        program.display()
    ) + ",grace=60s"
}

fn against(args: &Args, game: &str, peer: &str, time: Duration) -> Result<()> {
    let (registry, training) = (registry(), args.training.unwrap_or(Duration::from_secs(1800)));
    let ours = champion(args, &registry, game, training)?;
    let standings = play(&duel(game, [&ours, peer], time, GAMES), &registry)?;
    let [ours, theirs] = [0, 1].map(|player| 1e3 * standings.totals(player).seconds_per_move());
    println!("| training | time a move, ours and theirs | {RESULT} |\n|---|---|---|---|---|");
    println!("| {training:?} | {ours:.0} and {theirs:.0} ms | {} |", result_cells(&standings)?);
    Ok(())
}
