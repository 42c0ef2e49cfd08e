//! The database as a match uses it.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use plyworks::archive::Stored;
use plyworks::{Record, Registry};

use super::writer::Writer;
use super::{Trouble, rows};
use crate::{Error, lock};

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
        let (writer, failed) = (lock(&self.writer), |error| Trouble::Sql(error).at(&self.path));
        let query = format!("{} WHERE match_id = ? ORDER BY id", rows::SELECT);
        let mut games = writer.connection.prepare(&query).map_err(failed)?;
        for stored in games.query_and_then([id], rows::read).map_err(failed)? {
            let stored = stored.map_err(|trouble| trouble.at(&self.path))?;
            stored.into_record().map_or(Ok(()), &mut *take)?;
        }
        Ok(())
    }

    fn add(&self, games: &[Record]) -> Result<(), Error> {
        let games = games.iter().map(|game| Stored::of_record(0, game.clone()));
        lock(&self.writer).add_all(games).map_err(|trouble| trouble.at(&self.path))
    }
}
