//! `plyworks export`

use std::path::PathBuf;

use plyworks::archive::Format;
use plyworks::{BadInput, Options, Registry};
use plyworks_lab::{Games, files};

use crate::failure::{Failure, Skipped};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The games: our records, PGN or .blksgf; - for standard input
    file: PathBuf,
    /// The file to write: .pgn for chess and for the chess that inverse chess implies, .blksgf for
    /// Blokus, and otherwise records
    out: PathBuf,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N", value_parser = |text: &str| Options::parse_number(text, 1..=usize::MAX))]
    game: Option<usize>,
}

pub(crate) fn run(args: &Args, registry: &Registry) -> Result<(), Failure> {
    files::check_writable(&args.out)?;
    files::check_distinct(&[&args.out], std::slice::from_ref(&args.file))?;
    let (format, mut games) = (Format::of_name(&args.out), Games::open(&args.file)?);
    let (mut text, mut bad_games, mut number) = (String::new(), Skipped::default(), 0);
    while args.game != Some(number)
        && let Some(stored) = games.next()
    {
        number += 1;
        if args.game.is_none_or(|wanted| wanted == number)
            && let Some(stored) = bad_games.note(stored)
        {
            let line = stored.line;
            let record = stored.clone().into_record().filter(|_| format == Format::Records);
            let checked = record.map(|record| record.replay(registry)).transpose();
            let written = checked.and_then(|_| stored.write(format));
            text.extend(bad_games.note(written.map_err(|error| games.blame(line, error))));
        }
    }
    if number < args.game.unwrap_or(1) {
        return Err(BadInput::new(format!("{} holds {number} games", args.file.display())).into());
    } else if !text.is_empty() {
        files::replace(&args.out, text.as_bytes())?;
    }
    bad_games.finish("game")
}
