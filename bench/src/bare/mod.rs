//! What a stranger's game gets: from its rules alone, and after training.

mod games;
pub mod specialists;

use std::time::Duration;

use anyhow::{Context, Result};
use plyworks::{Registry, Spec};
use plyworks_lab::{Training, with_engines};

use crate::Args;
use crate::measure::{duel, play, result_cells};

/// No setting was chosen by its results in these.
const HELD_OUT: [&str; 2] = ["havannah", "amazons"];
const MOVE_TIME: Duration = Duration::from_millis(20);
const GAMES: u64 = 200;
const HEADER: &str = "| game | search | wins, draws, losses | score | Elo |\n|---|---|---|---|---|";

fn chosen(args: &Args, registry: &Registry) -> Vec<String> {
    let all = || registry.games().map(|game| game.name.into()).collect();
    if args.games.is_empty() { all() } else { args.games.clone() }
}

/// Plays a match, and prints its row.
fn print_row(
    registry: &Registry,
    game: &str,
    players: [&str; 2],
    concurrency: usize,
) -> Result<()> {
    let mut plan = duel(game, players, MOVE_TIME, GAMES);
    plan.concurrency = concurrency;
    let player = registry.game(game)?.player(players[0])?;
    println!(
        "| `{game}`{} | `{}` | {} |",
        if HELD_OUT.contains(&game) { ", held out" } else { "" },
        player.choice().map_or(player.spec(), |choice| &choice.search),
        result_cells(&play(&plan, registry)?)?
    );
    Ok(())
}

pub fn untrained(args: &Args) -> Result<()> {
    println!("`strong` against `mcts`, at {MOVE_TIME:?} a move:\n\n{HEADER}");
    let registry = games::registry();
    chosen(args, &registry)
        .iter()
        .try_for_each(|game| print_row(&registry, game, ["strong", "mcts"], 2))
}

/// The spec of a game's champion. It is trained, unless `--champions` has one from as long a training.
fn champion(args: &Args, registry: &Registry, game: &str, time: Duration) -> Result<String> {
    let file = args.champions.join(format!("{game}-{}s.net", time.as_secs()));
    if !file.exists() {
        let folder = tempfile::tempdir()?;
        let mut training = Training::new(game, folder.path());
        (training.threads, training.time) = (2, time);
        training.run(registry, |_| {})?;
        std::fs::create_dir_all(&args.champions)?;
        std::fs::copy(training.champion().context("there is no champion")?, &file)?;
    }
    Ok(Spec::new("strong").with("net", &file.to_string_lossy()).to_string())
}

pub fn trained(args: &Args) -> Result<()> {
    let time = args.training.unwrap_or(Duration::from_secs(600));
    let rival = &args.against;
    println!("The champion of {time:?} against `{rival}`, at {MOVE_TIME:?} a move:\n\n{HEADER}");
    let registry = with_engines(games::registry(), None);
    chosen(args, &registry).iter().try_for_each(|game| {
        print_row(&registry, game, [&champion(args, &registry, game, time)?, rival], 2)
    })
}

pub fn threads(args: &Args) -> Result<()> {
    let registry = games::registry();
    for player in ["strong:threads=2".into(), format!("strong:time={:?}", 2 * MOVE_TIME)] {
        println!("`{player}` against `strong`, at {MOVE_TIME:?} a move:\n\n{HEADER}");
        let concurrency = if player.contains("threads") { 1 } else { 2 };
        chosen(args, &registry)
            .iter()
            .try_for_each(|game| print_row(&registry, game, [&player, "strong"], concurrency))?;
        println!();
    }
    Ok(())
}
