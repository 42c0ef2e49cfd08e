//! Importing files. One thread reads them while another checks and stores their games.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use plyworks::archive::{Letters, Stored};
use plyworks::{BadInput, Limits, Registry};

use super::writer::Writer;
use super::{Database, Trouble};
use crate::files::{at_line, holds_games, is_same_file, unreadable};
use crate::{Error, Games};

/// The games that may wait to be stored.
const QUEUE: usize = 64;
/// When a pipe has been silent for this long, what it has given is committed.
const SILENCE: Duration = Duration::from_millis(500);

/// The settings of an import.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Import {
    /// Its "stop now?" check ends the import early. What was stored stays, for the next to index.
    pub stop: Limits,
    /// The language of the pieces' letters in PGN.
    pub letters: Letters,
}

/// How far an import has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The games added, and those that were there but gained comments or variations.
    pub imported: u64,
    /// The games that were there already.
    pub duplicates: u64,
    /// The games that could not be read.
    pub rejected: u64,
    /// The bytes read from the files.
    pub bytes_read: u64,
    /// The bytes in all the files, unless one is a pipe.
    pub bytes: Option<u64>,
    /// The moves indexed, once all the games are stored.
    pub indexed: u64,
}

/// The files that some paths name, with those in folders.
fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, BadInput> {
    let mut files = Vec::new();
    for path in paths {
        let metadata = || path.metadata().map_err(|error| unreadable(path, error));
        if path == Path::new("-") || !metadata()?.is_dir() {
            files.push(path.clone());
            continue;
        }
        let (before, walk) = (files.len(), walkdir::WalkDir::new(path).sort_by_file_name());
        // Hidden files are no one's games: macOS puts `._NAME.pgn` beside each file.
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        for entry in walk.into_iter().filter_entry(is_shown) {
            let file = entry.map_err(|error| unreadable(path, error))?.into_path();
            files.extend(Some(file).filter(|file| holds_games(file) && file.is_file()));
        }
        if files.len() == before {
            let cause = "no file in it ends in .pgn, .blksgf, .sgf, .mat, .pbn, .jsonl or .zip";
            return Err(unreadable(path, cause));
        }
    }
    Ok(files)
}

/// A game with the file that it is in, or an error that names both.
type Read = Result<(Arc<Path>, Stored), BadInput>;

/// Gives each game of a file to `give`, and says whether that wants more.
fn read(
    path: &Path,
    letters: Letters,
    bytes_read: Arc<AtomicU64>,
    give: impl Fn(Read) -> bool,
) -> bool {
    let mut games = match Games::open_counting(path, bytes_read) {
        Ok(games) => games.letters(letters),
        Err(error) => return give(Err(error)),
    };
    let mut is_explained = path.metadata().is_ok_and(|file| file.len() == 0);
    while let Some(game) = games.next() {
        is_explained = true;
        if !give(game.map(|game| (games.path().clone(), game))) {
            return false;
        }
    }
    is_explained || give(Err(BadInput::new(format!("{} holds no games", path.display()))))
}

impl Database {
    /// Adds the games in some files or folders to a database, which is made if need be. `-` is
    /// standard input. `progress` is told of each game, with its error if it was rejected.
    pub fn import(
        path: &Path,
        sources: &[PathBuf],
        registry: &Registry,
        settings: &Import,
        mut progress: impl FnMut(&Imported, Option<BadInput>),
    ) -> Result<Imported, Error> {
        let files = files(sources)?;
        if files.iter().any(|file| is_same_file(file, path)) {
            let cause = "is named as the database and as a file to import";
            return Err(BadInput::new(format!("{} {cause}", path.display())).into());
        }
        import(path, files, registry, settings, &mut progress).map_err(|trouble| trouble.at(path))
    }

    /// Adds some games in the same way, leaving out those that it has.
    pub fn add(
        path: &Path,
        games: impl IntoIterator<Item = Stored>,
        registry: &Registry,
    ) -> Result<(), Error> {
        let added = Writer::open(path, registry).and_then(|mut writer| writer.add_all(games));
        added.map_err(|trouble| trouble.at(path))
    }
}

fn import(
    path: &Path,
    files: Vec<PathBuf>,
    registry: &Registry,
    settings: &Import,
    progress: &mut dyn FnMut(&Imported, Option<BadInput>),
) -> Result<Imported, Trouble> {
    let mut writer = Writer::open(path, registry)?;
    let length =
        |path: &PathBuf| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let mut counts = Imported { bytes: files.iter().map(length).sum(), ..Imported::default() };
    let (bytes_read, (sender, games)) = (Arc::new(AtomicU64::new(0)), mpsc::sync_channel(QUEUE));
    // It is not scoped, since after a failure it may be waiting on a pipe.
    let reading = std::thread::spawn({
        let (bytes_read, give) = (bytes_read.clone(), move |game| sender.send(game).is_ok());
        let letters = settings.letters;
        move || files.iter().all(|file| read(file, letters, bytes_read.clone(), &give))
    });
    loop {
        if settings.stop.stop_raised() {
            return writer.commit().map(|()| counts);
        }
        let game: Read = match games.recv_timeout(SILENCE) {
            Ok(next) => next,
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                writer.commit()?;
                continue;
            }
        };
        let game = game.and_then(|(file, game)| {
            let line = game.line;
            writer.check(game).map_err(|error| at_line(&file, line, error))
        });
        match &game {
            Ok(game) if writer.add(game)? => counts.imported += 1,
            Ok(_) => counts.duplicates += 1,
            Err(_) => counts.rejected += 1,
        }
        counts.bytes_read = bytes_read.load(Relaxed);
        progress(&counts, game.err());
    }
    reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    writer.commit()?;
    let indexed = writer.index(&mut |moves| {
        counts.indexed += moves;
        progress(&counts, None);
        if settings.stop.stop_raised() { Err(Trouble::Stopped) } else { Ok(()) }
    });
    match indexed {
        Ok(()) | Err(Trouble::Stopped) => Ok(counts),
        Err(trouble) => Err(trouble),
    }
}
