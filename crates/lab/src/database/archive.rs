//! The database as a match uses it.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use plyworks::archive::Stored;
use plyworks::{Record, Registry};

use super::writer::Writer;
use super::{Trouble, rows};
use crate::Error;

/// Keeps the games of matches.
pub trait Keeper: Debug + Send + Sync {
    /// Gives `take` the games of the match that has this id.
    fn games_of(
        &self,
        id: &str,
        take: &mut dyn FnMut(Record) -> Result<(), Error>,
    ) -> Result<(), Error>;

    /// Stores those of some games that it lacks.
    fn add(&self, games: &[Record]) -> Result<(), Error>;
}

/// A database, open for the games of matches.
pub struct Archive {
    path: PathBuf,
    writer: Mutex<Writer>,
}

impl Archive {
    /// Opens a database, which is made if need be.
    pub fn open(path: &Path, registry: &Registry) -> Result<Self, Error> {
        let writer = Writer::open(path, registry).map_err(|trouble| trouble.at(path))?;
        Ok(Self { path: path.into(), writer: Mutex::new(writer) })
    }

    fn writer(&self) -> MutexGuard<'_, Writer> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Debug for Archive {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(f)
    }
}

impl Keeper for Archive {
    fn games_of(
        &self,
        id: &str,
        take: &mut dyn FnMut(Record) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (writer, failed) = (self.writer(), |error| Trouble::Sql(error).at(&self.path));
        let query = format!("SELECT {} FROM games WHERE match_id = ? ORDER BY id", rows::COLUMNS);
        let mut games = writer.connection.prepare(&query).map_err(failed)?;
        let mut games = games.query([id]).map_err(failed)?;
        while let Some(row) = games.next().map_err(failed)? {
            let stored = rows::read(row).map_err(|trouble| trouble.at(&self.path))?;
            stored.into_record().map_or(Ok(()), &mut *take)?;
        }
        Ok(())
    }

    fn add(&self, games: &[Record]) -> Result<(), Error> {
        let games = games.iter().map(|game| Stored::of_record(0, game.clone()));
        self.writer().add_all(games).map_err(|trouble| trouble.at(&self.path))
    }
}
