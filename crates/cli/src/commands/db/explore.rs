//! `plyworks db explore`

use std::path::PathBuf;

use plyworks::{AnyGame, Played, Registry};
use plyworks_lab::{Database, Explored};
use serde_json::{Value, json};

use crate::args::PositionArgs;
use crate::commands::show::side_name;
use crate::failure::{Failure, complain};
use crate::output::{Output, count, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
    /// The game, with any options after a colon
    game: String,
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &mut Output) -> Result<(), Failure> {
    let game = args.position.set_up(registry, &args.game)?;
    let database = Database::open_for(&args.db, registry)?;
    let explored = database.explore(&*game)?;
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
    let reached = format!(
        "{}\n\nGames that reached this position: {}\n",
        game.diagram().trim_end(),
        count(explored.games)
    );
    if explored.moves.is_empty() {
        return reached;
    }
    let row = |played: &Played| {
        let finished = (played.games() - played.unfinished) as f64;
        let score = 100.0 * (played.wins as f64 + played.draws as f64 / 2.0) / finished;
        let mut row = vec![game.show_line(std::slice::from_ref(&played.mv)).concat()];
        row.extend(
            [played.games(), played.wins, played.draws, played.losses, played.unfinished]
                .map(count),
        );
        row.push(if finished > 0.0 { format!("{score:.0}%") } else { "-".into() });
        row.push(played.quickest_win.map_or("-".into(), |plies| plies.to_string()));
        row
    };
    let heading =
        ["move", "games", "wins", "draws", "losses", "unfinished", "score", "quickest win (plies)"];
    let rows: Vec<_> = [heading.map(String::from).to_vec()]
        .into_iter()
        .chain(explored.moves.iter().map(row))
        .collect();
    format!(
        "{reached}Results for {}:\n{}",
        side_name(game, game.turn()),
        table("  ", "<>>>>>>>", &rows)
    )
}
