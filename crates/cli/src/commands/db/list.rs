//! `plyworks db list`

use std::path::PathBuf;

use plyworks::{Options, Registry, Seat};
use plyworks_lab::{Database, Found};
use serde_json::{Value, json};

use super::filter::SelectionArgs;
use crate::failure::Failure;
use crate::output::{Output, cells, count, ending, printable, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
    /// How many games to show, the last imported first
    #[arg(long, value_name = "N", default_value = "20")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0..=1_000_000_usize))]
    games: usize,
    /// Only this player's games
    #[arg(long, value_name = "NAME", help_heading = "Filters")]
    player: Option<String>,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let database = Database::open(&args.db)?;
    let filter = args.selection.filter(args.player.as_deref(), &database, registry)?;
    let (mut shown, mut total) = (Vec::new(), 0);
    database.select(&filter, registry, true, |found| {
        shown.extend((shown.len() < args.games).then_some(found));
        total += 1;
        true
    })?;
    let describe = |found: &Found| {
        let (id, game) = (found.stored.line, &found.played);
        json!({"id": id, "game": game.game, "date": found.date(), "players": game.players,
            "result": game.result.map(|result| result.to_string()), "plies": game.steps.len()})
    };
    let json = || json!({"total": total, "games": shown.iter().map(describe).collect::<Value>()});
    out.result(json, || text(&shown, total, registry))
}

fn text(shown: &[Found], total: u64, registry: &Registry) -> String {
    let mut rows = vec![cells(&["id", "game", "date", "players", "result", "plies"])];
    for found in shown {
        let (game, info) = (&found.played, registry.games().find(|it| it.name == found.game()));
        let name = |seat: Seat| {
            info.and_then(|it| it.sides.get(seat.index())).map_or(seat.name(), |it| it).into()
        };
        let result = game.result.map_or("unfinished".into(), |rewards| ending(rewards, name));
        let (id, plies) = (found.stored.line.to_string(), game.steps.len().to_string());
        rows.push(cells(&[
            &id,
            found.game(),
            found.date().unwrap_or(""),
            &game.players.join(" – "),
            &result,
            &plies,
        ]));
    }
    let table = if shown.is_empty() { String::new() } else { table("", "><<<<>", rows) + "\n" };
    printable(&format!("{table}{} of {} games are shown", shown.len(), count(total)))
}
