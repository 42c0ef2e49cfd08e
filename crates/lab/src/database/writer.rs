//! Adding games. They are committed as they come, and indexed together at the end. If that is cut
//! short, the next writer finds them past `progress.last_indexed`, and indexes them with its own.

use std::path::Path;
use std::time::{Duration, Instant};

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Registry, Transcript};
use rusqlite::Connection;

use super::entry::Entry;
use super::index::Progress;
use super::migration::migrate;
use super::rows::Added;
use super::sorter::{RUN_BYTES, Sorter};
use super::staleness::stale_kinds;
use super::visits::Visits;
use super::{Trouble, block, file, index, rows, stamp};
use crate::files::folder_of;

const COMMIT_PERIOD: Duration = Duration::from_secs(1);

/// Starts games by their specs, remembering the last, since most files hold one kind.
pub(super) struct Rules {
    registry: Registry,
    last: Option<(String, Box<dyn AnyGame>)>,
}

impl Rules {
    pub(super) fn new(registry: &Registry) -> Self {
        // A spec in a file of games may not name other files.
        Self { registry: registry.games_only(), last: None }
    }

    pub(super) fn of(&mut self, spec: &str) -> Result<&dyn AnyGame, BadInput> {
        let last = match self.last.take().filter(|(last, _)| last == spec) {
            Some(last) => last,
            None => (spec.into(), self.registry.game(spec)?),
        };
        Ok(&*self.last.insert(last).1)
    }

    pub(super) fn visits(&mut self, game: &Transcript) -> Result<Visits, BadInput> {
        Visits::of(self.of(&game.game)?, game)
    }
}

/// A game whose moves have been checked.
pub(super) struct Checked {
    name: &'static str,
    entry: Entry,
    visits: Visits,
}

pub(super) struct Writer {
    pub(super) connection: Connection,
    rules: Rules,
    kind: Option<(&'static str, i64)>,
    sorter: Sorter,
    /// The games whose visits the sorter holds: the first one's id, and how many.
    held: Option<(i64, i64)>,
    begun: Option<Instant>,
}

impl Writer {
    pub(super) fn open(path: &Path, registry: &Registry) -> Result<Self, Trouble> {
        file::create(path)?;
        let connection = file::open(path)?;
        connection.execute_batch(
            "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32768; PRAGMA journal_size_limit = 16000000;",
        )?;
        stamp::introduce(&connection)?;
        migrate(&connection)?;
        let sorter = Sorter::new(folder_of(path).into(), RUN_BYTES);
        let rules = Rules::new(registry);
        let mut writer = Self { connection, rules, kind: None, sorter, held: None, begun: None };
        for kind in stale_kinds(&writer.connection, registry)? {
            writer.index_again(kind)?;
        }
        Ok(writer)
    }

    pub(super) fn check(&mut self, stored: Stored) -> Result<Checked, BadInput> {
        let entry = Entry::of(stored);
        let game = self.rules.of(&entry.played.game)?;
        let visits = Visits::of(game, &entry.played)?;
        Ok(Checked { name: game.info().name, entry, visits })
    }

    /// Adds a game, or what is new in its notes, and says whether there was anything to add.
    pub(super) fn add(&mut self, game: &Checked) -> Result<bool, Trouble> {
        let begun = self.begin()?;
        let kind = self.kind(game.name)?;
        let added = rows::insert(&self.connection, kind, &game.entry)?;
        if let Added::Game(id) = added {
            self.sorter.add_game(kind, game.visits.each(&game.entry.played))?;
            self.held.get_or_insert((id, 0)).1 += 1;
        }
        if begun.elapsed() >= COMMIT_PERIOD {
            self.commit()?;
        }
        Ok(added != Added::Nothing)
    }

    /// Checks, adds and indexes some games.
    pub(super) fn add_all(
        &mut self,
        games: impl IntoIterator<Item = Stored>,
    ) -> Result<(), Trouble> {
        for game in games {
            let game = self.check(game)?;
            self.add(&game)?;
        }
        self.index(&mut |_| Ok(()))
    }

    /// Indexes every game that is not yet, in one transaction.
    pub(super) fn index(&mut self, progress: Progress) -> Result<(), Trouble> {
        self.begin()?;
        let unindexed = "id > (SELECT last_indexed FROM progress)";
        let query = format!("SELECT min(id), count(*) FROM games WHERE {unindexed}");
        let (first, count): (Option<i64>, i64) =
            self.connection.query_row(&query, [], |row| row.try_into())?;
        // Another writer may have added games, or indexed ours.
        if self.held.take() != first.zip(Some(count)) {
            self.sort_games(unindexed)?;
        }
        index::merge(&self.connection, &mut self.sorter, progress)?;
        let update = "UPDATE progress SET last_indexed = (SELECT coalesce(max(id), 0) FROM games)";
        self.connection.execute(update, [])?;
        self.commit()
    }

    /// Indexes a kind's games under the keys that it has now, in one transaction.
    fn index_again(&mut self, kind: i64) -> Result<(), Trouble> {
        self.begin()?;
        index::forget(&self.connection, &block::kind_prefix(kind))?;
        self.sort_games(&format!("kind = {kind} AND id <= (SELECT last_indexed FROM progress)"))?;
        index::merge(&self.connection, &mut self.sorter, &mut |_| Ok(()))?;
        self.commit()
    }

    /// Fills the sorter with the games for which some SQL holds.
    fn sort_games(&mut self, condition: &str) -> Result<(), Trouble> {
        self.sorter.clear();
        let query = format!("{} WHERE {condition} ORDER BY id", rows::SELECT);
        let mut games = self.connection.prepare(&query)?;
        let mut games = games.query([])?;
        while let Some(row) = games.next()? {
            let (id, transcript) = (row.get::<_, i64>("id")?, rows::played(row)?);
            let blame = |error: BadInput| error.within(format!("game {id} of the database"));
            let visits = self.rules.visits(&transcript).map_err(blame)?;
            self.sorter.add_game(row.get("kind")?, visits.each(&transcript))?;
        }
        Ok(())
    }

    fn kind(&mut self, name: &'static str) -> rusqlite::Result<i64> {
        if let Some((_, id)) = self.kind.filter(|(last, _)| *last == name) {
            return Ok(id);
        }
        self.connection.execute("INSERT OR IGNORE INTO kinds (name) VALUES (?)", [name])?;
        let query = "SELECT id FROM kinds WHERE name = ?";
        let id = self.connection.query_row(query, [name], |row| row.get(0))?;
        Ok(self.kind.insert((name, id)).1)
    }

    fn begin(&mut self) -> rusqlite::Result<Instant> {
        if self.begun.is_none() {
            self.connection.execute_batch("BEGIN IMMEDIATE")?;
            stamp::renew(&self.connection)?;
        }
        Ok(*self.begun.get_or_insert_with(Instant::now))
    }

    pub(super) fn commit(&mut self) -> Result<(), Trouble> {
        self.begun.take().map_or(Ok(()), |_| Ok(self.connection.execute_batch("COMMIT")?))
    }
}

/// SQLite empties its log only when the last connection closes, and a reader may yet be killed.
impl Drop for Writer {
    fn drop(&mut self) {
        _ = self.connection.execute_batch("ROLLBACK");
        _ = self.connection.busy_timeout(Duration::ZERO);
        _ = self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()));
    }
}
