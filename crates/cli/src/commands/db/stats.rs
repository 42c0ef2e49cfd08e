//! `plyworks db stats`

use std::path::PathBuf;

use indicatif::HumanBytes;
use plyworks_lab::{Database, Holdings};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::{Output, cells, count, printable, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
}

fn unfinished(held: &Holdings) -> u64 {
    held.games - held.other_wins - held.results.iter().sum::<u64>()
}

pub(super) fn not_indexed(games: u64) -> String {
    let games = count(games);
    format!("{games} games are not yet indexed. If no import is running, run the last one again.")
}

pub(crate) fn run(args: &Args, out: &Output) -> Result<(), Failure> {
    let database = Database::open(&args.db)?;
    let (held, positions) = (database.holdings()?, database.positions()?);
    let total = |count: fn(&Holdings) -> u64| held.iter().map(count).sum::<u64>();
    let (games, unindexed) = (total(|held| held.games), total(|held| held.unindexed));
    let bytes = args.db.metadata().map_or(0, |file| file.len());
    let kind = |held: &Holdings| {
        let [first, draws, second] = held.results;
        json!({"game": held.game, "games": held.games, "first": first, "draws": draws, "second": second,
            "other_wins": held.other_wins, "unfinished": unfinished(held), "plies": held.plies})
    };
    let json = || {
        json!({"games": games, "positions": positions, "unindexed": unindexed, "bytes": bytes,
            "kinds": held.iter().map(kind).collect::<Value>()})
    };
    // A column that is empty throughout is left out.
    let has_others = total(|held| held.other_wins) > 0;
    let others = if has_others { "other wins" } else { "" };
    let heading =
        ["game", "games", "first wins", "draws", "second wins", others, "unfinished", "plies"];
    let mut rows = vec![cells(&heading)];
    for held in &held {
        let [first, draws, second] = held.results;
        let mut counts =
            [held.games, first, draws, second, held.other_wins, unfinished(held), held.plies]
                .map(count);
        if !has_others {
            counts[4].clear();
        }
        rows.push([printable(&held.game)].into_iter().chain(counts).collect());
    }
    let totals = format!("{} games and {} different positions", count(games), count(positions));
    let mut text = format!("{totals} in {}\n\n{}", HumanBytes(bytes), table("", "<>>>>>>>", rows));
    if unindexed > 0 {
        text += &format!("\n{}", not_indexed(unindexed));
    }
    out.result(json, || text)
}
