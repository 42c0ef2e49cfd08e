//! `plyworks db export`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use plyworks::BadInput;
use plyworks::archive::Format;
use plyworks_lab::{Database, Holdings, files};

use crate::failure::{Failure, Skipped};
use crate::output::unwritten;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
    /// The file to write: .pgn, .blksgf or .jsonl [default: standard output, in the format that holds the games whole]
    out: Option<PathBuf>,
    /// Only the games of this name, such as chess
    #[arg(long, value_name = "GAME")]
    only: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let database = Database::open(&args.db)?;
    let (mut held, name) = (database.holdings()?, args.only.as_deref().map(str::to_lowercase));
    if let Some(name) = &name {
        if held.iter().all(|held| held.game != *name) {
            let error = BadInput::unknown("game", name, held.iter().map(|held| &*held.game));
            return Err(error.within(args.db.display()).into());
        }
        held.retain(|held| held.game == *name);
    }
    let out = args.out.as_ref().filter(|out| *out != Path::new("-"));
    let is_jsonl =
        |out: &Path| out.extension().is_some_and(|end| end.eq_ignore_ascii_case("jsonl"));
    let format = match out.map(|out| (Format::of_name(out), is_jsonl(out))) {
        None | Some((Format::Records, false)) => whole_format(&held)?,
        Some((format, _)) => format,
    };

    let mut left_out = Skipped::default();
    let mut write = |file: &mut dyn Write| {
        let mut written = Ok(());
        database.for_each_game(name.as_deref(), |stored| {
            let id = stored.line;
            let text = left_out
                .note(stored.write(format).map_err(|error| error.within(format!("game {id}"))));
            written = file.write_all(text.unwrap_or_default().as_bytes());
            written.is_ok()
        })?;
        written.and_then(|()| file.flush()).map_err(unwritten)
    };
    if let Some(out) = out {
        files::check_writable(out)?;
        files::check_distinct(&[out], std::slice::from_ref(&args.db))?;
        files::replace_with(out, write)?;
    } else {
        write(&mut io::BufWriter::new(io::stdout().lock()))?;
    }
    left_out.finish("game")
}

/// The one format that loses nothing of any of these games.
fn whole_format(held: &[Holdings]) -> Result<Format, BadInput> {
    let fits_records =
        |held: &Holdings| held.records == held.games || Format::of_game(&held.game).is_none();
    let format = match held {
        _ if held.iter().all(fits_records) => Some(Format::Records),
        [only] => Format::of_game(&only.game),
        _ => None,
    };
    format.ok_or_else(|| {
        let names: Vec<_> = held.iter().map(|held| &*held.game).collect();
        BadInput::new(format!(
            "no one format holds all these games; choose with --only from {}",
            names.join(", ")
        ))
    })
}
