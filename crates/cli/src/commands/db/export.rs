//! `plyworks db export`

use std::path::{Path, PathBuf};

use plyworks::BadInput;
use plyworks::archive::{Format, Packing};
use plyworks_lab::files::Kind;
use plyworks_lab::{Database, Holdings};

use crate::commands::export::note_stripped;
use crate::failure::{Failure, Skipped};
use crate::file_args::ForceArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
    /// The file to write: .pgn, .blksgf or .jsonl, with .gz, .bz2, .xz, .zst or .zip after it to pack it [default: standard output, in the format that holds the games whole]
    out: Option<PathBuf>,
    /// Only the games of this name, such as chess
    #[arg(long, value_name = "GAME")]
    only: Option<String>,
    #[command(flatten)]
    force: ForceArgs,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let out = args.out.as_deref().unwrap_or(Path::new("-"));
    let output = args.force.outputs().reading([&args.db]).open(out, Kind::Games)?;
    let database = Database::open(&args.db)?;
    let (mut held, name) = (database.holdings()?, args.only.as_deref().map(str::to_lowercase));
    if let Some(name) = &name {
        if held.iter().all(|held| held.game != *name) {
            let error = BadInput::unknown("game", name, held.iter().map(|held| &*held.game));
            return Err(error.within(args.db.display()).into());
        }
        held.retain(|held| held.game == *name);
    }
    let ending = Packing::of_name(out).1.extension().map(|ending| ending.to_ascii_lowercase());
    let format = match Format::of_name(out) {
        Format::Records if ending.is_none_or(|ending| ending != "jsonl") => whole_format(&held)?,
        format => format,
    };

    let (mut draft, mut left_out) = (output.draft()?, Skipped::default());
    let (mut copied, mut stripped, mut written) = (0, 0, Ok(()));
    database.for_each_game(name.as_deref(), |stored| {
        let (id, fits) = (stored.line, format.holds(stored.game()));
        stripped += u64::from(format == Format::Records && stored.is_annotated());
        match stored.write(format) {
            Ok(text) => (copied, written) = (copied + 1, draft.add(text)),
            Err(cause) if !fits => left_out.note_alike(&cause),
            Err(error) => _ = left_out.note::<()>(Err(error.within(format!("game {id}")))),
        }
        written.is_ok()
    })?;
    written?;
    if held.is_empty() && draft.replaces() {
        return Err(Failure::input(format!("{} holds no games", args.db.display())));
    }
    left_out.commit(draft, copied)?;
    note_stripped(stripped);
    left_out.finish("game")
}

/// The one format that loses nothing of any of these games.
fn whole_format(held: &[Holdings]) -> Result<Format, BadInput> {
    let fits_records = |held: &Holdings| {
        held.records == held.games || (Format::of_game(&held.game).is_none() && held.annotated == 0)
    };
    let format = match held {
        _ if held.iter().all(fits_records) => Some(Format::Records),
        // The notes of inverse chess belong to the chess that it implies.
        [only] => Format::of_game(&only.game).or(Some(Format::Pgn)),
        _ => None,
    };
    format.ok_or_else(|| {
        let names = held.iter().map(|held| &*held.game).collect::<Vec<_>>().join(", ");
        BadInput::new(format!(
            "no one format holds all these games; choose with --only from {names}"
        ))
    })
}
