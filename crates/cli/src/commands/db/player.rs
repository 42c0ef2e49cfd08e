//! `plyworks db player`

use std::path::PathBuf;

use plyworks::{Options, Registry};
use plyworks_lab::{Coaching, Database, Summary, Tally};

use super::filter::SelectionArgs;
use crate::args::LimitArgs;
use crate::failure::Failure;
use crate::output::{Output, cells, count, printable, progress, table};

const OPENINGS_SHOWN: usize = 15;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
    /// The player's name
    name: String,
    /// How many games are reviewed for errors, the last imported first
    #[arg(long, value_name = "N", default_value = "20")]
    #[arg(value_parser = |text: &str| Options::parse_number(text, 0..=100_000_usize))]
    reviews: usize,
    /// The player that judges
    #[arg(long, value_name = "PLAYER", default_value = "strong")]
    reviewer: String,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten, next_help_heading = "Limits (10 ms a move if none is given)")]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    let database = Database::open(&args.db)?;
    let filter = args.selection.filter(Some(&args.name), &database, registry)?;
    let mut coaching = Coaching::default();
    (coaching.reviews, coaching.reviewer) = (args.reviews, args.reviewer.clone());
    coaching.limits = args.limits.or(|limits| limits.time(Coaching::TIME));
    let bar = progress(None, "{spinner} {pos} games reviewed");
    let summary = database.summary(&filter, registry, &coaching, move || bar.inc(1))?;
    out.result(|| summary.to_json(), || printable(&text(&summary)))
}

fn results(
    colour: &str,
    opening: &str,
    Tally { games, wins, draws, losses }: Tally,
) -> Vec<String> {
    let finished = wins + draws + losses;
    let score = 100.0 * (wins as f64 + draws as f64 / 2.0) / finished as f64;
    let mut row = cells(&[colour, opening]);
    row.extend([games, wins, draws, losses].map(count));
    row.push(if finished > 0 { format!("{score:.0}%") } else { "-".into() });
    row
}

fn text(summary: &Summary) -> String {
    let mut rows = vec![cells(&["as", "opening", "games", "wins", "draws", "losses", "score"])];
    let openings = summary.openings.iter().take(OPENINGS_SHOWN);
    rows.extend(openings.map(|it| results(it.colour, &it.opening, it.tally)));
    rows.push(results("", "all", summary.tally));
    let text = format!("{} in {}\n{}", summary.player, summary.game, table("  ", "<<>>>>>", rows));
    if summary.reviewed == 0 {
        return text;
    }

    let heading = ["phase", "moves", "inaccuracies", "mistakes", "blunders", "errors in 100 moves"];
    let mut phases = vec![cells(&heading)];
    for it in summary.phases.iter().filter(|it| it.moves > 0) {
        let rate = 100 * (it.inaccuracies + it.mistakes + it.blunders) / it.moves;
        let counts = [it.moves, it.inaccuracies, it.mistakes, it.blunders, rate].map(count);
        phases.push([it.phase.clone()].into_iter().chain(counts).collect());
    }
    let mut kinds = vec![cells(&["kind of error", "allowed", "missed"])];
    for it in &summary.errors {
        let name = match it.kind {
            "terms" => "a worse position",
            "chance" => "worse chances",
            kind => kind,
        };
        kinds.push(cells(&[name, &count(it.allowed), &count(it.missed)]));
    }
    let (phases, kinds) = (table("  ", "<>>>>>", phases), table("  ", "<>>", kinds));
    format!("{text}\nErrors in the last {} of these games\n{phases}\n{kinds}", summary.reviewed)
}
