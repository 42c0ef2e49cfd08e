//! `plyworks db export`

use std::path::{Path, PathBuf};

use plyworks::Registry;
use plyworks::archive::{Format, Packing, Stored};
use plyworks_lab::files::Kind;
use plyworks_lab::{Database, Holdings};

use super::filter::SelectionArgs;
use crate::failure::{Failure, Skipped};
use crate::file_args::ForceArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
    /// The file to write: .pgn, .blksgf, .mat, .pbn or .jsonl, with .gz, .bz2, .xz, .zst or .zip after it to pack it [default: standard output, in the format that the games came in]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
    /// Only this player's games
    #[arg(long, value_name = "NAME", help_heading = "Filters")]
    player: Option<String>,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry) -> Result<(), Failure> {
    let out = args.out.as_deref().unwrap_or(Path::new("-"));
    let output = args.force.outputs().reading([&args.db]).open(out, Kind::Games)?;
    let database = Database::open(&args.db)?;
    let filter = args.selection.filter(args.player.as_deref(), &database, registry)?;
    let mut held = database.holdings()?;
    held.retain(|held| filter.game.as_ref().is_none_or(|name| *name == held.game));
    let ending = Packing::of_name(out).1.extension().map(|ending| ending.to_ascii_lowercase());
    let format = match Format::of_name(out) {
        Format::Records if ending.is_none_or(|ending| ending != "jsonl") => usual_format(&held),
        format => format,
    };

    let (mut draft, mut left_out) = (output.draft()?, Skipped::default());
    let (mut copied, mut written) = (0, Ok(()));
    let mut copy = |stored: Stored| {
        let (id, fits) = (stored.line, format.holds(stored.game()));
        match stored.write(format) {
            Ok(text) => (copied, written) = (copied + 1, draft.add(text)),
            Err(cause) if !fits => left_out.note_alike(&cause),
            Err(error) => _ = left_out.note::<()>(Err(error.within(format!("game {id}")))),
        }
        written.is_ok()
    };
    match filter.is_open() {
        true => database.for_each_game(filter.game.as_deref(), copy)?,
        false => database.select(&filter, registry, false, |found| copy(found.stored))?,
    }
    written?;
    if copied == 0 && left_out.is_empty() && !filter.is_open() {
        return Err(Failure::input(format!("no game in {} passes the filters", args.db.display())));
    }
    if held.is_empty() && draft.replaces() {
        return Err(Failure::input(format!("{} holds no games", args.db.display())));
    }
    left_out.commit(draft, copied)?;
    left_out.finish("game")
}

/// Records hold any games whole, but games of one kind that came in its own format go back to that.
fn usual_format(held: &[Holdings]) -> Format {
    match held {
        [only] if only.implied > 0 && only.records + only.implied == only.games => Format::Pgn,
        [only] if only.records < only.games => {
            Format::of_game(&only.game).unwrap_or(Format::Records)
        }
        _ => Format::Records,
    }
}
