//! `plyworks perft`

use std::time::Instant;

use plyworks::{Options, Registry};
use serde_json::json;

use crate::args::PositionArgs;
use crate::failure::Failure;
use crate::output::Output;

const MAX_DEPTH: u32 = 42;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, with any options after a colon
    game: String,
    /// The number of plies
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0..=MAX_DEPTH), allow_negative_numbers = true)]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let game = args.position.set_up(registry, &args.game)?;
    let start = Instant::now();
    let by_move = game.perft(args.depth);
    let seconds = start.elapsed().as_secs_f64();
    let leaves: u64 =
        if args.depth == 0 { 1 } else { by_move.iter().map(|(_, leaves)| leaves).sum() };
    let json = || {
        let moves: Vec<_> =
            by_move.iter().map(|(mv, leaves)| json!({"move": mv, "leaves": leaves})).collect();
        json!({"depth": args.depth, "leaves": leaves, "moves": moves, "seconds": seconds})
    };
    let lines = by_move.iter().map(|(mv, leaves)| format!("{mv}: {leaves}\n"));
    out.result(json, || lines.chain([leaves.to_string()]).collect::<String>())
}
