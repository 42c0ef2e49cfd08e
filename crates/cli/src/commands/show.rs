//! `plyworks show`

use std::path::PathBuf;

use plyworks::archive::{Format, Stored};
use plyworks::{AnyGame, Outcome, Registry, Side, View};
use serde_json::{Value, json};

use crate::args::PositionArgs;
use crate::failure::Failure;
use crate::file_args::ForceArgs;
use crate::output::Output;
use crate::saving::Saves;

const MAX_MOVES_SHOWN: usize = 120;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, with any options after a colon
    game: String,
    /// Also write the game so far: chess as .pgn, inverse chess as the .pgn that it implies, Blokus as .blksgf, any as a record
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let game = args.position.set_up(registry, &args.game)?;
    let view = game.view();
    if let Some(path) = &args.out {
        let outputs = args.force.outputs().reading_specs([&args.game]);
        let game = Stored::of_transcript(0, game.transcript());
        Saves::default().save(game, path, Format::of_name(path), outputs)?;
    }
    out.result(|| json(&view), || text(&*game, &view))
}

fn json(view: &View) -> Value {
    let outcome = view.outcome.map(|outcome| outcome.to_string());
    let mut json = json!({"position": view.position, "turn": view.turn.to_string(), "moves": view.moves, "outcome": outcome});
    if let Some(points) = view.points {
        json["points"] = json!(points);
    }
    json
}

fn text(game: &dyn AnyGame, view: &View) -> String {
    let position = if view.position.is_empty() { "start" } else { &view.position };
    let mut text = format!("{}\n\nPosition: {position}\n", view.diagram.trim_end());
    if let Some([first, second]) = view.points {
        text += &format!("Points: {first} to {second}\n");
    }
    let (turn, moves) = (side_name(game, view.turn), &view.moves);
    text + &match view.outcome {
        None if moves.len() > MAX_MOVES_SHOWN => {
            let (count, first) = (moves.len(), moves[..3].join(" "));
            format!("To move: {turn}\n{count} legal moves, which --json lists: {first} …")
        }
        None => format!("To move: {turn}\nLegal moves: {}", moves.join(" ")),
        Some(Outcome::Win(side)) => format!("Game over: {} wins", side_name(game, side)),
        Some(Outcome::Draw) => "Game over: a draw".into(),
    }
}

/// A side by the game's name for it and by ours, as in `X (first)`.
pub(crate) fn side_name(game: &dyn AnyGame, side: Side) -> String {
    let name = game.info().sides[side.index()];
    if name == side.to_string() { name.into() } else { format!("{name} ({side})") }
}
