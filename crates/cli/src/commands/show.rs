//! `plyworks show`

use std::path::{Path, PathBuf};

use plyworks::archive::{Format, Packing, Stored};
use plyworks::{AnyGame, BadInput, Picture, Registry, Seat, Turn, View};
use plyworks_lab::files::Kind;
use serde_json::{Value, json};

use crate::args::{self, PositionArgs};
use crate::failure::Failure;
use crate::file_args::ForceArgs;
use crate::output::{Output, ending, points, reward};
use crate::saving::Saves;

const MAX_MOVES_SHOWN: usize = 120;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, with any options after a colon
    game: String,
    /// Also write the game so far: chess as .pgn, inverse chess as the .pgn that it implies, Blokus as .blksgf, backgammon as .mat, Hearts as .pbn, any as a record; or a picture of the board as .svg
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show only what this seat sees: first, second, third …
    #[arg(long, value_parser = args::seat)]
    seat: Option<Seat>,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let mut game = args.position.set_up(registry, &args.game)?;
    if let Some(seat) = args.seat {
        game = game.seen_by(args::check_seat(&*game, seat)?);
    }
    let view = game.view();
    if let Some(path) = &args.out {
        write(&*game, path, args)?;
    }
    out.result(|| json(&*game, &view), || text(&*game, &view))
}

fn write(game: &dyn AnyGame, path: &Path, args: &Args) -> Result<(), Failure> {
    let mut outputs = args.force.outputs().reading_specs([&args.game]);
    if Packing::of_name(path).1.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg")) {
        let lack =
            || BadInput::new(format!("{} has no `board` or `grid` to draw", game.info().name));
        let picture = Picture::of(game, false).ok_or_else(lack)?;
        Ok(outputs.open(path, Kind::Plot)?.write(format!("{picture}\n"))?)
    } else if args.seat.is_some() {
        Err(Failure::input("one seat's view is no whole game; with --seat, --out writes only .svg"))
    } else {
        let game = Stored::of_transcript(0, game.transcript());
        Ok(Saves::default().save(game, path, Format::of_name(path), outputs)?)
    }
}

fn json(game: &dyn AnyGame, view: &View) -> Value {
    let outcome = view.rewards.map(|rewards| rewards.to_string());
    let turn = game.mover().map(Seat::name).or((view.turn == Turn::Chance).then_some("chance"));
    let mut json =
        json!({"position": view.position, "turn": turn, "moves": view.moves, "outcome": outcome});
    if view.turn == Turn::Chance {
        json["odds"] = json!(game.odds());
    }
    if let Some(rewards) = view.rewards {
        // As a double, 0.1 would gain digits that it never had.
        json["rewards"] = rewards.iter().map(|it| it.to_string().parse::<f64>().ok()).collect();
        json["winners"] = rewards.winners().map(Seat::name).collect();
    }
    if let Some(points) = &view.points {
        json["points"] = json!(points);
    }
    json["diagram"] = json!(view.diagram);
    json
}

fn text(game: &dyn AnyGame, view: &View) -> String {
    let position = if view.position.is_empty() { "start" } else { &view.position };
    let mut text = format!("{}\n\nPosition: {position}\n", view.diagram.trim_end());
    if let Some(each) = &view.points {
        text += &format!("Points: {}\n", points(each));
    }
    let Some(rewards) = view.rewards else { return text + &prospects(game, &view.moves) };
    if rewards.len() > 1 && rewards.outcome().is_none() {
        text += &format!(
            "Rewards: {}\n",
            Vec::from_iter(rewards.iter().copied().map(reward)).join(", ")
        );
    }
    text.extend(game.end_reason().map(|reason| format!("Termination: {reason}\n")));
    text + "Game over: " + &ending(rewards, |seat| seat_name(game, seat))
}

/// Who moves, and how it may.
fn prospects(game: &dyn AnyGame, moves: &[String]) -> String {
    let (turn, odds) = (mover_name(game), game.odds());
    let list = match moves.len() {
        0 => String::new(),
        count if count > MAX_MOVES_SHOWN => {
            format!("{count} legal moves, which --json lists: {} …", moves[..3].join(" "))
        }
        _ if odds.is_empty() => format!("Legal moves: {}", moves.join(" ")),
        _ if odds.iter().all(|each| *each == odds[0]) => {
            format!("Its moves, each as likely: {}", moves.join(" "))
        }
        _ => {
            let each =
                moves.iter().zip(odds).map(|(mv, odds)| format!("{mv} ({:.1}%)", 100.0 * odds));
            format!("Its moves: {}", Vec::from_iter(each).join(" "))
        }
    };
    format!("To move: {turn}\n{list}")
}

/// A seat by the game's name for it and by ours, as in `X (first)`.
fn seat_name(game: &dyn AnyGame, seat: Seat) -> String {
    let name = game.seat_name(seat);
    if name == seat.name() { name.into() } else { format!("{name} ({seat})") }
}

/// The same for the seat to move, or `chance`.
pub(crate) fn mover_name(game: &dyn AnyGame) -> String {
    game.mover().map_or("chance".into(), |seat| seat_name(game, seat))
}
