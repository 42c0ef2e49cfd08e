//! `plyworks db explore`

use std::path::PathBuf;

use plyworks::{AnyGame, Played, Registry, Seat};
use plyworks_lab::{Database, Explored};
use serde_json::{Value, json};

use super::filter::FilterArgs;
use crate::args::PositionArgs;
use crate::commands::show::mover_name;
use crate::failure::{Failure, complain};
use crate::output::{Output, cells, count, show_move, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
    /// The game, with any options after a colon
    game: String,
    #[command(flatten)]
    position: PositionArgs,
    /// Only this player's games
    #[arg(long, value_name = "NAME", help_heading = "Filters")]
    player: Option<String>,
    #[command(flatten)]
    filters: FilterArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let game = args.position.set_up(registry, &args.game)?;
    let database = Database::open_for(&args.db, registry)?;
    let explored =
        database.explore_among(&*game, &args.filters.filter(args.player.as_deref()), registry)?;
    if let unindexed @ 1.. = database.unindexed()? {
        complain(format_args!("note: {}", super::stats::not_indexed(unindexed)));
    }
    out.result(|| json(&explored), || text(&*game, &explored))
}

pub(crate) fn json(explored: &Explored) -> Value {
    let played = |played: &Played| {
        json!({
            "move": played.mv,
            "wins": played.wins,
            "draws": played.draws,
            "losses": played.losses,
            "unfinished": played.unfinished,
            "quickest_win": played.quickest_win,
            "slowest_loss": played.slowest_loss,
        })
    };
    json!({"games": explored.games, "moves": explored.moves.iter().map(played).collect::<Vec<_>>()})
}

fn text(game: &dyn AnyGame, explored: &Explored) -> String {
    let view = game.mover().map_or_else(|| game.boxed_clone(), |seat| game.seen_by(seat));
    let (diagram, games) = (view.diagram(), count(explored.games));
    let reached = format!("{}\n\nGames that reached this position: {games}\n", diagram.trim_end());
    if explored.moves.is_empty() {
        return reached;
    }
    let heading =
        ["move", "games", "wins", "draws", "losses", "unfinished", "score", "quickest win (plies)"];
    let mut rows = vec![cells(&heading)];
    for played @ &Played { wins, draws, losses, unfinished, .. } in &explored.moves {
        let finished = (played.games() - unfinished) as f64;
        let score = 100.0 * (wins as f64 + draws as f64 / 2.0) / finished;
        let mut row = vec![show_move(game, &played.mv)];
        row.extend([played.games(), wins, draws, losses, unfinished].map(count));
        row.push(if finished > 0.0 { format!("{score:.0}%") } else { "-".into() });
        row.push(played.quickest_win.map_or("-".into(), |plies| plies.to_string()));
        rows.push(row);
    }
    let side = game.mover().map_or(game.seat_name(Seat::First).into(), |_| mover_name(game));
    format!("{reached}Results for {side}:\n{}", table("  ", "<>>>>>>>", rows))
}
