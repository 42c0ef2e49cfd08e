//! Where a match's games go as they end: its standings, its file and its database.

use std::path::{Path, PathBuf};

use plyworks::{Record, Registry};

use super::journal::Journal;
use super::{Schedule, Standings};
use crate::Error;
use crate::database::Writer;

/// The database that a match adds its games to.
pub(super) struct Archive {
    path: PathBuf,
    writer: Writer,
}

impl Archive {
    pub(super) fn open(path: &Path, registry: &Registry) -> Result<Self, Error> {
        let writer = Writer::open(path, registry).map_err(|trouble| trouble.at(path))?;
        Ok(Self { path: path.into(), writer })
    }

    fn add(&mut self, record: &Record) -> Result<(), Error> {
        self.writer.add_record(record).map_err(|trouble| trouble.at(&self.path))
    }

    fn index(&mut self) -> Result<(), Error> {
        self.writer.index(&mut |_| {}).map_err(|trouble| trouble.at(&self.path))
    }
}

pub(super) struct Desk {
    pub(super) standings: Standings,
    journal: Option<Journal>,
    archive: Option<Archive>,
}

impl Desk {
    /// Takes in the games that the match's file already has.
    pub(super) fn open(schedule: &Schedule, mut archive: Option<Archive>) -> Result<Self, Error> {
        let plan = schedule.plan;
        let game = schedule.game.spec().to_string();
        let mut standings = Standings::new(game.clone(), schedule.field.clone(), plan.sprt);
        // A kill may have kept the journal's last game from the database.
        let mut stored = Ok(());
        let resume = |record: Record| {
            standings.add(&record)?;
            if let Some(archive) = archive.as_mut().filter(|_| stored.is_ok()) {
                stored = archive.add(&record);
            }
            Ok(())
        };
        let journal =
            plan.out.as_deref().map(|path| Journal::open(path, &game, resume)).transpose()?;
        stored?;
        archive.iter_mut().try_for_each(Archive::index)?;
        Ok(Self { standings, journal, archive })
    }

    /// Adds a game of this match, unless it is there.
    pub(super) fn add(&mut self, record: &Record) -> Result<(), Error> {
        let games = self.standings.games();
        self.standings.add(record)?;
        if self.standings.games() > games {
            self.journal.iter_mut().try_for_each(|journal| journal.append(record))?;
            if let Some(archive) = &mut self.archive {
                archive.add(record).and_then(|()| archive.index())?;
            }
        }
        Ok(())
    }
}
