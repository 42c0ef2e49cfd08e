//! Files of finished games: reading them, and adding to one so that a kill loses nothing.

use plyworks::archive::Format;
use plyworks::{BadInput, Record};

use crate::files::{Appender, Digests, Output};
use crate::{Error, Games};

pub(super) const NO_MATCH: &str = "this game is not part of a match";
const RESCUE: &str = "`export` copies the whole games to a file that can be resumed";

/// Gives each game to `take`, and the error of each that cannot be read to `damaged`.
/// If the last game was cut short, it gives the line on which that begins.
pub(super) fn read(
    mut games: Games,
    mut take: impl FnMut(Record) -> Result<(), BadInput>,
    mut damaged: impl FnMut(BadInput) -> Result<(), BadInput>,
) -> Result<Option<usize>, BadInput> {
    while let Some(game) = games.next() {
        match game.map(|game| (game.line, game.into_record())) {
            _ if games.cut_at().is_some() => {}
            Ok((line, Some(record))) => take(record).map_err(|error| games.blame(line, error))?,
            Ok((line, None)) => damaged(games.blame(line, BadInput::new(NO_MATCH)))?,
            Err(error) => damaged(error)?,
        }
    }
    Ok(games.cut_at())
}

/// Refuses a game that was played with other contents in some file. One from before digests were
/// recorded has none, and cannot be checked.
pub(super) fn check_inputs(record: &Record, inputs: &Digests) -> Result<(), BadInput> {
    for (key, then) in &record.inputs {
        if inputs.get(key).is_some_and(|now| now != then) {
            let key = BadInput::quote(key);
            return Err(BadInput::new(format!("{key} has changed since this game was played")));
        }
    }
    Ok(())
}

/// The file of games in progress. Each game is one write, so a kill can cut only the last.
pub(super) struct Journal {
    file: Appender,
    format: Format,
}

impl Journal {
    /// Opens or makes the file, whose games must all pass `check`. One that holds anything else is
    /// refused and left as it is, unless the output is forced.
    pub(super) fn open(
        output: &Output,
        game: &str,
        check: impl FnMut(Record) -> Result<(), BadInput>,
    ) -> Result<Self, Error> {
        let format = Format::of_name(output.path());
        let prefix = format.match_prefix(game).ok_or_else(|| {
            let end = format.extension();
            BadInput::new(format!("a match cannot be resumed from .{end}; write .jsonl, which `export` turns into that"))
        })?;
        format.write(&Record::new(game.into(), [String::new(), String::new()])).map_err(
            |error| error.within(format!("cannot add games to {}", output.path().display())),
        )?;
        let mut file = output.appender()?;
        let Some(games) = file.games(format)? else { return Ok(Self { file, format }) };
        let is_ours = |text: &str| begins_so(text, &prefix);
        // A reader of PGN or SGF passes over other text, which must not be mixed up with games.
        let is_one_game = |text: &str| is_ours(text) && text.matches("plyworks-game").count() <= 1;
        let damaged = |error| Err(BadInput::new(format!("{error}; {RESCUE}")));
        match read(games, check, damaged) {
            Err(error) => file.start_afresh(error)?,
            Ok(_) if !is_ours(file.head()) => {
                file.start_afresh("it holds something that we did not write")?;
            }
            Ok(Some(line)) if !file.cut(line, is_one_game)? => {
                file.start_afresh(format_args!("it is damaged from line {line} on; {RESCUE}"))?
            }
            Ok(_) => {}
        }
        Ok(Self { file, format })
    }

    /// Gives `take` the games that are kept.
    pub(super) fn for_each_game(
        &self,
        mut take: impl FnMut(Record) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut games = self.file.games(self.format)?.into_iter().flatten();
        games.try_for_each(|game| game?.into_record().map_or(Ok(()), &mut take))
    }

    pub(super) fn append(&mut self, record: &Record) -> Result<(), Error> {
        self.file.add(&self.format.write(record)?)
    }
}

/// Whether a text agrees with `start` as far as both go, whatever an editor did to its lines.
fn begins_so(text: &str, start: &str) -> bool {
    let is_shown = |c: &char| c.is_ascii_graphic();
    text.chars().filter(is_shown).zip(start.chars().filter(is_shown)).all(|(a, b)| a == b)
}
