//! Adding games. They are committed as they come, and indexed together at the end. If that is cut
//! short, the next writer finds them past `progress.last_indexed`, and indexes them with its own.

use std::path::Path;
use std::time::{Duration, Instant};

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Record, Registry, Transcript};
use rusqlite::Connection;

use super::sorter::{RUN_BYTES, Sorter};
use super::visits::Visits;
use super::{Trouble, file, index, rows};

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
}

/// A game whose moves have been checked.
pub(super) struct Checked {
    name: &'static str,
    transcript: Transcript,
    record: Option<Record>,
    visits: Visits,
}

pub(crate) struct Writer {
    connection: Connection,
    rules: Rules,
    kind: Option<(&'static str, i64)>,
    sorter: Sorter,
    /// The games whose visits the sorter holds: the first one's id, and how many.
    held: Option<(i64, i64)>,
    begun: Option<Instant>,
}

impl Writer {
    pub(crate) fn open(path: &Path, registry: &Registry) -> Result<Self, Trouble> {
        file::create(path)?;
        let connection = file::open(path)?;
        connection.execute_batch(
            "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32768; PRAGMA journal_size_limit = 16000000;",
        )?;
        let sorter = Sorter::new(file::folder_of(path).into(), RUN_BYTES);
        Ok(Self {
            connection,
            rules: Rules::new(registry),
            kind: None,
            sorter,
            held: None,
            begun: None,
        })
    }

    pub(crate) fn add_record(&mut self, record: &Record) -> Result<(), Trouble> {
        let game = self.check(Stored::of_record(0, record.clone()))?;
        self.add(&game).map(drop)
    }

    pub(super) fn check(&mut self, stored: Stored) -> Result<Checked, BadInput> {
        let (transcript, record) = stored.into_parts();
        let game = self.rules.of(&transcript.game)?;
        let visits = Visits::of(game, &transcript)?;
        Ok(Checked { name: game.info().name, transcript, record, visits })
    }

    /// Adds a game unless it is there already, and says whether it did.
    pub(super) fn add(&mut self, game: &Checked) -> Result<bool, Trouble> {
        let begun = self.begin()?;
        let kind = self.kind(game.name)?;
        let id = rows::insert(&self.connection, kind, &game.transcript, game.record.as_ref())?;
        if let Some(id) = id {
            self.sorter.add_game(kind, game.visits.each(&game.transcript))?;
            self.held.get_or_insert((id, 0)).1 += 1;
        }
        if begun.elapsed() >= COMMIT_PERIOD {
            self.commit()?;
        }
        Ok(id.is_some())
    }

    /// Indexes every game that is not yet, in one transaction.
    pub(crate) fn index(&mut self, progress: &mut dyn FnMut(u64)) -> Result<(), Trouble> {
        self.begin()?;
        let waiting: (Option<i64>, i64) = self.connection.query_row(
            "SELECT min(id), count(*) FROM games WHERE id > (SELECT last_indexed FROM progress)",
            [],
            |row| Ok((row.get(0)?, row.get(1)?)),
        )?;
        // Another writer may have added games, or indexed ours.
        if self.held.take() != waiting.0.map(|first| (first, waiting.1)) {
            self.sort_waiting_games()?;
        }
        index::merge(&self.connection, &mut self.sorter, progress)?;
        self.connection.execute(
            "UPDATE progress SET last_indexed = (SELECT coalesce(max(id), 0) FROM games)",
            [],
        )?;
        self.commit()
    }

    fn sort_waiting_games(&mut self) -> Result<(), Trouble> {
        self.sorter.clear();
        let mut waiting = self.connection.prepare(&format!(
            "SELECT kind, {} FROM games WHERE id > (SELECT last_indexed FROM progress) ORDER BY id",
            rows::COLUMNS
        ))?;
        let mut waiting = waiting.query([])?;
        while let Some(row) = waiting.next()? {
            let (id, transcript) = (row.get::<_, i64>("id")?, rows::read(row)?.into_transcript());
            let visits =
                self.rules.of(&transcript.game).and_then(|game| Visits::of(game, &transcript));
            let visits =
                visits.map_err(|error| error.within(format!("game {id} of the database")))?;
            self.sorter.add_game(row.get("kind")?, visits.each(&transcript))?;
        }
        Ok(())
    }

    fn kind(&mut self, name: &'static str) -> rusqlite::Result<i64> {
        if let Some((_, id)) = self.kind.filter(|(last, _)| *last == name) {
            return Ok(id);
        }
        self.connection.execute("INSERT OR IGNORE INTO kinds (name) VALUES (?)", [name])?;
        let id =
            self.connection
                .query_row("SELECT id FROM kinds WHERE name = ?", [name], |row| row.get(0))?;
        Ok(self.kind.insert((name, id)).1)
    }

    fn begin(&mut self) -> rusqlite::Result<Instant> {
        if self.begun.is_none() {
            self.connection.execute_batch("BEGIN IMMEDIATE")?;
        }
        Ok(*self.begun.get_or_insert_with(Instant::now))
    }

    pub(crate) fn commit(&mut self) -> Result<(), Trouble> {
        self.begun.take().map_or(Ok(()), |_| Ok(self.connection.execute_batch("COMMIT")?))
    }
}
