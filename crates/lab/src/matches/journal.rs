//! Files of finished games: reading them, and adding to one so that a kill loses nothing.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use plyworks::archive::Format;
use plyworks::{BadInput, Record};

use crate::files::check_writable;
use crate::{Error, Games};

/// Gives each game to `take`. If the last was cut short, it gives the line on which that begins.
pub(super) fn read(
    mut games: Games,
    mut take: impl FnMut(Record) -> Result<(), BadInput>,
) -> Result<Option<usize>, BadInput> {
    while let Some(game) = games.next() {
        if games.cut_at().is_some() {
            break;
        }
        let game = game?;
        let line = game.line;
        let record =
            game.into_record().ok_or_else(|| BadInput::new("this game is not part of a match"));
        record.and_then(&mut take).map_err(|error| games.blame(line, error))?;
    }
    Ok(games.cut_at())
}

/// The file of games in progress. Each game is one write, so a kill can cut only the last.
pub(super) struct Journal {
    file: File,
    path: PathBuf,
    format: Format,
}

impl Journal {
    /// Opens or makes the file, and gives its games to `take`. One that holds anything else is
    /// refused and left as it is.
    pub(super) fn open(
        path: &Path,
        game: &str,
        take: impl FnMut(Record) -> Result<(), BadInput>,
    ) -> Result<Self, Error> {
        check_writable(path)?;
        let format = Format::of_name(path);
        let refuse =
            |cause: &str| BadInput::new(format!("cannot add games to {}: {cause}", path.display()));
        format
            .write(&Record::new(game.into(), Default::default()))
            .map_err(|error| refuse(&error.to_string()))?;
        if path == Path::new("-") {
            return Err(refuse("the games need a file of their own").into());
        } else if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            // A pipe or a device has nothing to resume from.
            return Ok(Self {
                file: File::create(path).map_err(Error::writing(path))?,
                path: path.into(),
                format,
            });
        }
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(Error::writing(path))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(refuse("another match is writing to it").into());
        }
        let mut mark = [0; 2];
        if file.read_exact(&mut mark).is_ok() && matches!(mark, [0xff, 0xfe] | [0xfe, 0xff]) {
            return Err(refuse("it is in UTF-16; save it as UTF-8").into());
        }
        let games = file.rewind().and_then(|()| file.try_clone()).map_err(Error::writing(path))?;
        let untouched = |error| {
            BadInput::new(format!("{error}. The file is untouched; name another for new games"))
        };
        let cut_at = read(Games::of_file(path, games, format), take).map_err(untouched)?;
        let mut journal = Self { file, path: path.into(), format };
        if !journal.end_with_whole_game(cut_at).map_err(Error::writing(path))? {
            return Err(untouched(refuse("it holds something that we did not write")).into());
        }
        Ok(journal)
    }

    pub(super) fn append(&mut self, record: &Record) -> Result<(), Error> {
        self.file
            .write_all(self.format.write(record)?.as_bytes())
            .map_err(Error::writing(&self.path))
    }

    /// Drops a last game that was cut short, or ends a whole one that lacks its line ending.
    /// It does neither, and says so, unless the file and that game begin as ours do.
    fn end_with_whole_game(&mut self, cut_at: Option<usize>) -> io::Result<bool> {
        self.seek_line(1)?;
        if !self.begins_as_ours()? {
            return Ok(false);
        }
        if let Some(line) = cut_at {
            let kept = self.seek_line(line)?;
            if kept == self.file.metadata()?.len() || !self.begins_as_ours()? {
                return Ok(false);
            }
            self.file.set_len(kept)?;
        }
        let (length, mut last) = (self.file.metadata()?.len(), [b'\n']);
        self.file.seek(SeekFrom::Start(length.saturating_sub(1)))?;
        if self.file.read(&mut last)? > 0 && last != [b'\n'] {
            self.file.write_all(b"\n")?;
        }
        Ok(true)
    }

    fn seek_line(&mut self, line: usize) -> io::Result<u64> {
        self.file.rewind()?;
        let mut reader = BufReader::new(&self.file);
        let offset = (1..line).map(|_| reader.skip_until(b'\n')).sum::<io::Result<usize>>()?;
        self.file.seek(SeekFrom::Start(offset as u64))
    }

    /// Records have been checked as they were read, but a reader of PGN or SGF passes over other text.
    fn begins_as_ours(&mut self) -> io::Result<bool> {
        let (ours, mut start) = (self.format.match_prefix(), Vec::new());
        (&self.file).take(1024).read_to_end(&mut start)?;
        let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start).trim_ascii_start();
        Ok(start.iter().zip(ours.as_bytes()).all(|(a, b)| a == b))
    }
}
