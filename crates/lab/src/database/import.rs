//! Importing files. One thread reads them while another checks and stores their games.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use plyworks::archive::Stored;
use plyworks::{BadInput, Registry};

use super::writer::Writer;
use super::{Database, Trouble};
use crate::files::at_line;
use crate::{Error, Games};

/// What is taken from a folder, also with `.gz` or `.zst` after it.
const EXTENSIONS: [&str; 4] = [".pgn", ".blksgf", ".sgf", ".jsonl"];
/// The games that may wait to be stored.
const QUEUE: usize = 64;
/// When a pipe has been silent for this long, what it has given is committed.
const SILENCE: Duration = Duration::from_millis(500);

/// How far an import has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The games added.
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
    let holds_games = |path: &Path| {
        let name = path.to_string_lossy().to_lowercase();
        let name = name.trim_end_matches(".gz").trim_end_matches(".zst");
        EXTENSIONS.iter().any(|extension| name.ends_with(extension)) && path.is_file()
    };
    let mut files = Vec::new();
    for path in paths {
        let unreadable =
            |cause: String| BadInput::new(format!("cannot read {}: {cause}", path.display()));
        if path == Path::new("-")
            || !path.metadata().map_err(|error| unreadable(error.to_string()))?.is_dir()
        {
            files.push(path.clone());
            continue;
        }
        let (before, walk) = (files.len(), walkdir::WalkDir::new(path).sort_by_file_name());
        // Hidden files are no one's games: macOS puts `._NAME.pgn` beside each file.
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        for entry in walk.into_iter().filter_entry(is_shown) {
            let entry = entry.map_err(|error| unreadable(error.to_string()))?;
            files.extend(Some(entry.into_path()).filter(|path| holds_games(path)));
        }
        if files.len() == before {
            return Err(unreadable(format!("no file in it ends in {}", EXTENSIONS.join(", "))));
        }
    }
    Ok(files)
}

fn read(
    files: &[PathBuf],
    bytes_read: &Arc<AtomicU64>,
    mut give: impl FnMut(usize, Result<Stored, BadInput>) -> bool,
) {
    for (file, path) in files.iter().enumerate() {
        let mut games = 0;
        let goes_on = match Games::open_counting(path, bytes_read.clone()) {
            Ok(stream) => stream.inspect(|_| games += 1).all(|game| give(file, game)),
            Err(error) => {
                give(file, Err(error)) && {
                    games += 1;
                    true
                }
            }
        };
        let is_empty = path.metadata().is_ok_and(|metadata| metadata.len() == 0);
        let nothing = || Err(BadInput::new(format!("{} holds no games", path.display())));
        if !goes_on || (games == 0 && !is_empty && !give(file, nothing())) {
            return;
        }
    }
}

impl Database {
    /// Adds the games in some files or folders to a database, which is made if need be. `-` is
    /// standard input. `progress` is told of each game, with its error if it was rejected.
    pub fn import(
        path: &Path,
        sources: &[PathBuf],
        registry: &Registry,
        mut progress: impl FnMut(&Imported, Option<BadInput>),
    ) -> Result<Imported, Error> {
        let files = files(sources)?;
        crate::files::check_distinct(&[&path.into()], &files)?;
        import(path, files, registry, &mut progress).map_err(|trouble| trouble.at(path))
    }

    /// Adds some games in the same way, leaving out those that it has.
    pub fn add(
        path: &Path,
        games: impl IntoIterator<Item = Stored>,
        registry: &Registry,
    ) -> Result<(), Error> {
        let add = || {
            let mut writer = Writer::open(path, registry)?;
            for game in games {
                let game = writer.check(game)?;
                writer.add(&game)?;
            }
            writer.index(&mut |_| {})
        };
        add().map_err(|trouble| trouble.at(path))
    }
}

fn import(
    path: &Path,
    files: Vec<PathBuf>,
    registry: &Registry,
    progress: &mut dyn FnMut(&Imported, Option<BadInput>),
) -> Result<Imported, Trouble> {
    let mut writer = Writer::open(path, registry)?;
    let length =
        |path: &PathBuf| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let mut counts = Imported { bytes: files.iter().map(length).sum(), ..Imported::default() };
    let (bytes_read, (sender, games)) = (Arc::new(AtomicU64::new(0)), mpsc::sync_channel(QUEUE));
    // It is not scoped, since after a failure it may be waiting on a pipe.
    let reading = std::thread::spawn({
        let (files, bytes_read) = (files.clone(), bytes_read.clone());
        move || read(&files, &bytes_read, |file, game| sender.send((file, game)).is_ok())
    });
    loop {
        let (file, game): (usize, Result<Stored, _>) = match games.recv_timeout(SILENCE) {
            Ok(next) => next,
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                writer.commit()?;
                continue;
            }
        };
        let game = game.and_then(|game| {
            let line = game.line;
            writer.check(game).map_err(|error| at_line(&files[file], line, error))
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
    writer.index(&mut |moves| {
        counts.indexed += moves;
        progress(&counts, None);
    })?;
    Ok(counts)
}
