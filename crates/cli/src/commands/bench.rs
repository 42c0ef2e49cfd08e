//! `plyworks bench`: the same searches on every machine, so that any change to one shows in the count.

use std::time::Duration;

use plyworks::{AnyGame, Dice, Limits, Registry, Rng};
use serde_json::json;

use crate::failure::Failure;
use crate::output::{self, Output, table};

/// Position n is reached by n random plies.
const POSITIONS: usize = 8;
/// Each position is searched one ply deeper at a time, until it has taken this many nodes.
const NODES_PER_POSITION: u64 = 200_000;
const SIMULATIONS_PER_POSITION: u64 = 2000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// One game, instead of all
    game: Option<String>,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let all = || registry.games().map(|game| game.name).collect();
    let mut results = Vec::new();
    for name in args.game.as_deref().map_or_else(all, |name| vec![name]) {
        results.push((name, search(registry.game(name)?)?));
    }
    let nodes: u64 = results.iter().map(|(_, (nodes, _))| nodes).sum();
    let time: Duration = results.iter().map(|(_, (_, time))| time).sum();
    let rate = (nodes as f64 / time.as_secs_f64().max(1e-9)) as u64;
    out.result(
        || {
            let games = results.iter().map(|(name, (nodes, time))| json!({"game": name, "nodes": nodes, "seconds": time.as_secs_f64()}));
            json!({"nodes": nodes, "seconds": time.as_secs_f64(), "games": games.collect::<Vec<_>>()})
        },
        || {
            let row = |&(name, (nodes, time)): &(&str, (u64, Duration))| {
                vec![name.into(), output::nodes(nodes), format!("{:.2} s", time.as_secs_f64())]
            };
            format!("{}{nodes} nodes {rate} nps", table("", "<>>", results.iter().map(row).collect()))
        },
    )
}

/// In a game that `pvs` cannot play.
fn simulate(mut game: Box<dyn AnyGame>) -> Result<(u64, Duration), Failure> {
    let (mut player, dice) = (game.player("mcts")?, Dice::new(0));
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for _ in 0..POSITIONS {
        while dice.roll(&mut *game) {}
        if game.is_over() {
            break;
        }
        let report = game.think(&mut player, &Limits::new().nodes(SIMULATIONS_PER_POSITION))?;
        (nodes, time) = (nodes + report.nodes, time + report.elapsed);
        game.play(&report.mv)?;
    }
    Ok((nodes, time))
}

fn search(mut game: Box<dyn AnyGame>) -> Result<(u64, Duration), Failure> {
    if !game.info().is_two_sided {
        return simulate(game);
    }
    // Without an evaluator, each node would take many random games.
    let mut player =
        game.player("pvs:eval=heuristic").or_else(|_| game.player("pvs:rollouts=0"))?;
    let mut rng = Rng::new(0);
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for _ in 0..POSITIONS {
        let moves = game.legal_moves();
        let Some(mv) = moves.get(rng.below(moves.len())) else { break };
        let enough = nodes + NODES_PER_POSITION;
        for depth in 1..=Limits::MAX_DEPTH {
            let report = game.think(&mut player, &Limits::new().depth(depth))?;
            (nodes, time) = (nodes + report.nodes, time + report.elapsed);
            if nodes >= enough || report.proven.is_some() {
                break;
            }
        }
        game.play(mv)?;
    }
    Ok((nodes, time))
}
