//! `plyworks export`

use std::path::PathBuf;

use plyworks::archive::Format;
use plyworks::{Options, Registry};
use plyworks_lab::files::Kind;

use crate::failure::{Failure, Skipped};
use crate::file_args::{ForceArgs, LettersArgs};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The games: our records, PGN, .blksgf, .mat or .pbn; - for standard input
    file: PathBuf,
    /// The file to write: .pgn for chess and for the chess that inverse chess implies, .blksgf for
    /// Blokus, .mat for backgammon, .pbn for Hearts, and otherwise records. .gz, .bz2, .xz, .zst or .zip after that packs it; - is standard output
    out: PathBuf,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N", value_parser = |text: &str| Options::parse_number(text, 1..=usize::MAX))]
    game: Option<usize>,
    #[command(flatten)]
    letters: LettersArgs,
    #[command(flatten)]
    force: ForceArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry) -> Result<(), Failure> {
    let output = args.force.outputs().reading([&args.file]).open(&args.out, Kind::Games)?;
    let (format, mut games) = (Format::of_name(&args.out), args.letters.games(&args.file)?);
    let (mut draft, mut bad_games) = (output.draft()?, Skipped::default());
    let (mut number, mut copied) = (0, 0);
    while args.game != Some(number)
        && let Some(stored) = games.next()
    {
        number += 1;
        if args.game.is_none_or(|wanted| wanted == number)
            && let Some(stored) = bad_games.note(stored)
        {
            let line = stored.line;
            let record = (format == Format::Records).then(|| stored.clone().into_record());
            let checked = record.flatten().map(|record| record.replay(registry)).transpose();
            let fits = format.holds(stored.game());
            let written = checked.and_then(|_| stored.write(format));
            if let (Err(cause), false) = (&written, fits) {
                bad_games.note_alike(cause);
            } else if let Some(text) =
                bad_games.note(written.map_err(|error| games.blame(line, error)))
            {
                draft.add(text)?;
                copied += 1;
            }
        }
    }
    if number < args.game.unwrap_or(1) {
        return Err(Failure::input(format!("{} holds {number} games", args.file.display())));
    }
    bad_games.commit(draft, copied)?;
    bad_games.finish("game")
}
