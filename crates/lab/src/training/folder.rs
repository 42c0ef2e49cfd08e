//! The folder of a training: its shards, its champion, and the record of its rounds.

use std::fs::File;
use std::path::{Path, PathBuf};

use plyworks::BadInput;
use serde::{Deserialize, Serialize};

use super::{Round, Training, plot, shard};
use crate::Error;
use crate::files::{self, Kind, Output, Outputs};

const FORMAT: &str = "plyworks-training";
const VERSION: u32 = 1;
const MAX_RECORD_BYTES: usize = 16 << 20;
const RECORD: &str = "rounds.json";
pub(super) const CHAMPION: &str = "champion.net";
pub(super) const CHALLENGER: &str = "challenger.net";
pub(super) const PLOT: &str = "progress.svg";

#[derive(Serialize, Deserialize)]
struct Record<R> {
    format: String,
    version: u32,
    #[serde(default)]
    game: String,
    #[serde(default)]
    rounds: R,
}

pub(super) struct Folder<'a> {
    game: &'a str,
    pub(super) rounds: Vec<Round>,
    pub(super) champion: Output,
    pub(super) challenger: Output,
    record: Output,
    plot: Output,
    /// Held until the program ends, however it does.
    _lock: File,
}

impl<'a> Folder<'a> {
    pub(super) fn open(plan: &Training, game: &'a str) -> Result<Self, Error> {
        let path = &plan.folder;
        let lock = File::options().append(true).create(true).open(path.join(".lock"));
        let lock = lock.map_err(Error::writing(path))?;
        if let Err(std::fs::TryLockError::WouldBlock) = lock.try_lock() {
            let cause = format!("another training is using {}", path.display());
            return Err(BadInput::new(cause).into());
        }
        let (record, rounds) = (path.join(RECORD), rounds(path, game)?);
        let mut outputs =
            Outputs::new(plan.force).reading_specs(plan.player.iter().chain([&plan.game]));
        Ok(Self {
            game,
            rounds,
            // The player may name the champion, since a training goes on from it anyway.
            champion: Outputs::new(plan.force).open(&path.join(CHAMPION), Kind::Network)?,
            challenger: outputs.open(&path.join(CHALLENGER), Kind::Network)?,
            record: outputs.open(&record, Kind::Rounds)?,
            plot: outputs.open(&path.join(PLOT), Kind::Plot)?,
            _lock: lock,
        })
    }

    pub(super) fn add(&mut self, round: Round, has_evaluator: bool) -> Result<(), Error> {
        self.rounds.push(round);
        let (format, game) = (FORMAT.into(), self.game.into());
        let record = Record { format, version: VERSION, game, rounds: &self.rounds };
        let json = serde_json::to_vec_pretty(&record).expect("it has only numbers and text");
        self.record.write(json)?;
        self.plot.write(plot::rounds(&self.rounds, self.game, has_evaluator))
    }
}

/// The rounds that a folder has had, unless they were of another game.
pub(super) fn rounds(folder: &Path, game: &str) -> Result<Vec<Round>, BadInput> {
    let record = folder.join(RECORD);
    if !record.exists() {
        return Ok(Vec::new());
    }
    let text = files::read_text(&record, MAX_RECORD_BYTES)?;
    read_rounds(&text, game).map_err(|error| error.within(record.display()))
}

fn read_rounds(text: &str, game: &str) -> Result<Vec<Round>, BadInput> {
    let damaged = |error| BadInput::new(format!("{error}; remove this file to go on without it"));
    let record: Record<serde_json::Value> = serde_json::from_str(text).map_err(damaged)?;
    Err(BadInput::new(if record.format != FORMAT {
        "it is not the record of a training".into()
    } else if record.version != VERSION {
        format!("it is of version {}, and this Plyworks reads version {VERSION}", record.version)
    } else if record.game != game {
        format!("this folder trains {}, not {game}; name another", BadInput::quote(&record.game))
    } else {
        return serde_json::from_value(record.rounds).map_err(damaged);
    }))
}

/// The file, or the shards in the folder, by name.
pub(crate) fn shards(path: &Path) -> Result<Vec<PathBuf>, BadInput> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = std::fs::read_dir(path)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.map_err(|error| BadInput::new(error).within(path.display()))?;
    // macOS leaves a `._` file beside each one that it copies.
    paths.retain(|path| {
        shard::is_named_so(path)
            && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    paths.sort();
    Ok(paths)
}
