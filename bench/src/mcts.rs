//! MCTS with random rollouts from Connect Four's empty board, beside OpenSpiel and `board-game`.

use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;
use plyworks::games::connect4::Connect4;
use plyworks::{Limits, Mcts, Think};
use rand::SeedableRng;
use rand::rngs::SmallRng;

use crate::Args;
use crate::measure::{Trial, medians, output, timed};

const SIMULATIONS: u64 = 100_000;

/// A new player's simulations a second, with the time to get its memory.
fn our_rate(limits: &Limits) -> Result<f64> {
    let (report, seconds) = timed(|| Mcts::new().best(&Connect4::default(), limits));
    Ok(report?.nodes as f64 / seconds)
}

fn board_game_rate() -> Result<f64> {
    let (board, mut rng) =
        (board_game::games::connect4::Connect4::default(), SmallRng::seed_from_u64(1));
    let build = || {
        black_box(board_game::ai::mcts::mcts_build_tree(
            &board,
            SIMULATIONS,
            2_f32.sqrt(),
            &mut rng,
        ))
        .best_move()
    };
    Ok(SIMULATIONS as f64 / timed(build).1)
}

pub fn run(args: &Args) -> Result<()> {
    let fixed = Limits::new().nodes(SIMULATIONS);
    let mut trials: Vec<Trial> = vec![Box::new(|| our_rate(&fixed)), Box::new(board_game_rate)];
    if let Some(mut command) = args.python_peer("openspiel") {
        command.arg(SIMULATIONS.to_string());
        trials.push(Box::new(move || {
            Ok(SIMULATIONS as f64 / output(&mut command, "")?.trim().parse::<f64>()?)
        }));
    }
    let rates = medians(21, &mut trials)?;
    println!("| MCTS, {SIMULATIONS} simulations | simulations a second | ours is |\n|---|---|---|");
    for (name, rate) in ["Plyworks", "`board-game` 0.8.2", "OpenSpiel 2.0.2"].iter().zip(&rates) {
        println!("| {name} | {rate:.0} | {:.2}× |", rates[0] / rate);
    }

    let mut player = Mcts::new();
    player.best(&Connect4::default(), &fixed)?;
    println!(
        "\nThe tree has {} nodes of {} bytes.",
        player.tree_nodes(),
        player.tree_bytes() / player.tree_nodes()
    );

    let for_a_second = |threads| -> Trial {
        Box::new(move || our_rate(&Limits::new().time(Duration::from_secs(1)).threads(threads)))
    };
    let rates = medians(9, &mut [for_a_second(1), for_a_second(2)])?;
    println!(
        "In one second: {:.0} simulations on one thread, {:.0} on two ({:.2}×).",
        rates[0],
        rates[1],
        rates[1] / rates[0]
    );
    Ok(())
}
