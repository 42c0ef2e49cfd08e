//! `plyworks db import`

use std::io::IsTerminal;
use std::path::PathBuf;

use plyworks::{Limits, Registry};
use plyworks_lab::{Database, Import, Imported};
use serde_json::json;

use crate::failure::{Failure, Skipped};
use crate::file_args::LettersArgs;
use crate::interrupt::stoppable;
use crate::output::{Output, count, progress};

/// The progress line is rewritten once in this many games.
const GAMES_A_REDRAW: u64 = 64;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
    /// Our records, PGN, .blksgf, .mat or .pbn, packed or not, or folders of them [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    letters: LettersArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, out: &Output) -> Result<(), Failure> {
    if args.files.is_empty() && std::io::stdin().is_terminal() {
        let usage = "name the files to import after the database, or pipe the games in";
        return Err(Failure::input(usage));
    }
    let files = if args.files.is_empty() { &["-".into()][..] } else { &args.files };
    let (bar, mut rejected) =
        (progress(None, "{spinner} {bar:20} {bytes}  {wide_msg}"), Skipped::default());
    let left_out = &mut rejected;
    let watch = move |counts: &Imported, error| {
        if let Some(error) = error {
            bar.suspend(|| left_out.note::<()>(Err(error)));
        } else if counts.indexed > 0 {
            bar.set_message(format!("{}; indexing: {} moves", text(counts), count(counts.indexed)));
        } else if (counts.imported + counts.duplicates).is_multiple_of(GAMES_A_REDRAW) {
            counts.bytes.into_iter().for_each(|bytes| bar.set_length(bytes));
            bar.set_position(counts.bytes_read);
            bar.set_message(text(counts));
        }
    };
    let counts = stoppable(Limits::new(), |stop| {
        let mut settings = Import::default();
        (settings.stop, settings.letters) = (stop, args.letters.letters);
        Database::import(&args.db, files, registry, &settings, watch)
    })??;
    let Imported { imported, duplicates, rejected: bad, .. } = counts;
    let json = || json!({"imported": imported, "duplicates": duplicates, "rejected": bad});
    out.result(json, || text(&counts))?;
    rejected.finish("game")
}

fn text(counts: &Imported) -> String {
    let [imported, duplicates, rejected] =
        [counts.imported, counts.duplicates, counts.rejected].map(count);
    format!("{imported} imported, {duplicates} there already, {rejected} rejected")
}
