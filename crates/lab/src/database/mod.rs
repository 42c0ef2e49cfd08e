//! The database of past games: one SQLite file, whose schema `docs/database.md` describes.

mod archive;
mod block;
mod claim;
mod entry;
mod file;
mod filter;
mod import;
mod index;
mod merge;
mod migration;
mod mining;
mod patterns;
mod period;
mod rows;
mod sorter;
mod staleness;
mod stamp;
mod summary;
mod visits;
mod writer;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use plyworks::archive::Stored;
use plyworks::{AnyGame, BadInput, Experience, Played, Registry};
use rusqlite::{Connection, ErrorCode};
use sha2::{Digest, Sha256};

pub use self::archive::{Archive, Keeper};
pub(crate) use self::claim::Claim;
pub use self::filter::{Filter, Found};
pub use self::import::{Import, Imported};
pub use self::patterns::{Mining, Pattern, Patterns};
pub use self::period::Period;
pub use self::summary::{Coaching, ErrorKind, OpeningResults, PhaseErrors, Summary, Tally};
use self::writer::Writer;
use crate::files::{log_of, short_digest};
use crate::{Error, lock};

/// Look-ups are quickest in a file that is mapped into memory.
const MAP: &str = "PRAGMA mmap_size = 2147418112;";

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("its keys are all text")
}

/// What can go wrong, before the file's name is added.
#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error(transparent)]
    Input(#[from] BadInput),
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it was stopped")]
    Stopped,
}

impl Trouble {
    fn at(self, path: &Path) -> Error {
        use ErrorCode::{DatabaseCorrupt, NotADatabase};
        let is_corrupt = |code| matches!(code, Some(DatabaseCorrupt | NotADatabase));
        let damaged = BadInput::new(format!("{} is damaged: {self}", path.display()));
        match self {
            Self::Input(error) => error.into(),
            Self::Sql(error) if is_corrupt(error.sqlite_error_code()) => damaged.into(),
            Self::Io(error) if error.kind() == std::io::ErrorKind::InvalidData => damaged.into(),
            _ => Error::Database { path: path.into(), cause: self.to_string() },
        }
    }
}

/// What was played in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explored {
    /// The games that reached it, those that ended there included.
    pub games: u64,
    /// The moves, the most played first.
    pub moves: Vec<Played>,
}

/// What a database holds of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Holdings {
    /// The game's name.
    pub game: String,
    /// The games stored.
    pub games: u64,
    /// Those that the first side won, that were drawn, and that the second side won.
    pub results: [u64; 3],
    /// Those that a third or later seat won.
    pub other_wins: u64,
    /// Those that our own records hold whole.
    pub records: u64,
    /// Those of inverse chess that came as PGN, with notes on the chess that they imply.
    pub implied: u64,
    /// Those that an import has stored, but not yet indexed.
    pub unindexed: u64,
    /// The plies in all of them.
    pub plies: u64,
}

/// A database, open for reading. It sees what writers add.
///
/// ```
/// use plyworks::{Limits, Registry};
/// use plyworks_lab::{Database, Match};
///
/// let (registry, folder) = (Registry::standard(), tempfile::tempdir()?);
/// let mut plan = Match::new("connect4", &["random", "random"]);
/// (plan.games, plan.db) = (20, Some(folder.path().join("games.db")));
/// plan.run(&registry, |_| {})?;
/// let database = Database::open(&folder.path().join("games.db"))?;
/// assert_eq!(database.explore(&*registry.game("connect4")?)?.games, 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Database {
    path: PathBuf,
    connection: Mutex<Connection>,
}

impl Database {
    /// Opens a database that exists.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let connection = file::open(path).map_err(|trouble| trouble.at(path))?;
        let database = Self { path: path.into(), connection: Mutex::new(connection) };
        let settings = format!("PRAGMA query_only = ON; {MAP}");
        database.read(|connection| Ok(connection.execute_batch(&settings)?))?;
        Ok(database)
    }

    /// The same, for looking up positions of `registry`'s games. If one of them has other keys than
    /// it was indexed with, as after its diagram was redrawn, its games are first indexed again.
    /// So are those that an interrupted import has left.
    pub fn open_for(path: &Path, registry: &Registry) -> Result<Self, Error> {
        let mut database = Self::open(path)?;
        if database.unindexed()? > 0 {
            // The last to close it removes the log, so one that stays is that of a running import.
            drop(database);
            if !log_of(path, "wal").exists() {
                // In a read-only folder they stay unindexed.
                _ = Self::add(path, [], registry);
            }
            database = Self::open(path)?;
        }
        if !database.read(|connection| staleness::stale_kinds(connection, registry))?.is_empty() {
            Writer::open(path, registry).map_err(|trouble| {
                let cause = "a game's keys have changed, so the database must be indexed again";
                BadInput::new(format!("{cause}: {}", trouble.at(path)))
            })?;
        }
        Ok(database)
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A query of the whole file, which is not mapped meanwhile, so that memory stays small.
    fn scan<T>(&self, query: impl FnOnce(&Connection) -> Result<T, Trouble>) -> Result<T, Error> {
        self.read(|connection| {
            connection.execute_batch("PRAGMA mmap_size = 0")?;
            let found = query(connection);
            connection.execute_batch(MAP)?;
            found
        })
    }

    fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T, Trouble>) -> Result<T, Error> {
        query(&lock(&self.connection)).map_err(|trouble| trouble.at(&self.path))
    }

    /// A position's rows, and the games that reached it.
    fn look_up(&self, game: &str, position: &[u8]) -> Result<Explored, Error> {
        self.read(|connection| {
            let mut found = Explored { games: 0, moves: Vec::new() };
            let mut kinds = connection.prepare_cached("SELECT id FROM kinds WHERE name = ?")?;
            let mut kinds = kinds.query([game])?;
            // While that row is open, the look-up shares its transaction.
            let Some(kind) = kinds.next()? else { return Ok(found) };
            let key = [&block::kind_prefix(kind.get(0)?), position].concat();
            for tally in index::look_up(connection, &key)? {
                let (played, revisits) = (tally.played(), tally.numbers[block::REVISITS].into());
                found.games += played.games().saturating_sub(revisits);
                found.moves.extend(Some(played).filter(|played| !played.mv.is_empty()));
            }
            Ok(found)
        })
    }

    /// What was played in a game's present position, for the side to move.
    pub fn explore(&self, game: &dyn AnyGame) -> Result<Explored, Error> {
        let position = game.indexable();
        let found = self.look_up(position.game(), &position.encode())?;
        Ok(Explored { moves: self.played_at(&*position)?, ..found })
    }

    /// What it holds of each game.
    pub fn holdings(&self) -> Result<Vec<Holdings>, Error> {
        self.scan(|connection| {
            // `GROUP BY` would sort the games in temporary files.
            let mut games = connection.prepare(
                "SELECT name, result IS 'first', result IS 'draw', result IS 'second', tags IS NULL,
                 name IS 'inverse' AND notes IS NOT NULL AND record IS NOT NULL,
                 games.id > (SELECT last_indexed FROM progress), plies,
                 coalesce(result NOT IN ('first', 'draw', 'second'), 0)
                 FROM games CROSS JOIN kinds ON kind = kinds.id",
            )?;
            let (mut games, mut held) = (games.query([])?, BTreeMap::<String, Holdings>::new());
            while let Some(row) = games.next()? {
                let count = |column: usize| row.get(column).map(i64::unsigned_abs);
                let total = held.entry(row.get(0)?).or_default();
                total.games += 1;
                for (games, column) in total.results.iter_mut().zip(1..) {
                    *games += count(column)?;
                }
                total.records += count(4)?;
                total.implied += count(5)?;
                total.unindexed += count(6)?;
                total.plies += count(7)?;
                total.other_wins += count(8)?;
            }
            Ok(held.into_iter().map(|(game, held)| Holdings { game, ..held }).collect())
        })
    }

    /// The games that an import has stored but not yet indexed, so that look-ups miss them.
    pub fn unindexed(&self) -> Result<u64, Error> {
        let query = "SELECT count(*) FROM games WHERE id > (SELECT last_indexed FROM progress)";
        let count = self.read(|connection| Ok(connection.query_row(query, [], |row| row.get(0))?));
        count.map(i64::unsigned_abs)
    }

    /// The number of different positions that it has indexed. Counting reads the whole index.
    pub fn positions(&self) -> Result<u64, Error> {
        self.scan(index::count_positions)
    }

    /// Gives `take` the games, or those of one name, oldest first, while it says to go on.
    /// A game's [`line`](Stored::line) is its id.
    pub fn for_each_game(
        &self,
        name: Option<&str>,
        take: impl FnMut(Stored) -> bool,
    ) -> Result<(), Error> {
        self.games_in_order(name, "ASC", take)
    }

    fn games_in_order(
        &self,
        name: Option<&str>,
        order: &str,
        mut take: impl FnMut(Stored) -> bool,
    ) -> Result<(), Error> {
        self.scan(|connection| {
            let condition = "?1 IS NULL OR kind = (SELECT id FROM kinds WHERE name = ?1)";
            let query = format!("{} WHERE {condition} ORDER BY id {order}", rows::SELECT);
            let mut statement = connection.prepare(&query)?;
            let mut rows = statement.query([name])?;
            while let Some(row) = rows.next()?
                && take(rows::read(row)?)
            {}
            Ok(())
        })
    }
}

impl Experience for Database {
    fn recall(&self, game: &str, position: &[u8]) -> Result<Vec<Played>, BadInput> {
        self.look_up(game, position).map(|found| found.moves).map_err(BadInput::new)
    }

    fn digest(&self) -> Result<String, BadInput> {
        let digest = self.scan(|connection| {
            let (mut digests, mut hasher) =
                (connection.prepare("SELECT digest FROM games ORDER BY digest")?, Sha256::new());
            for digest in digests.query_map([], |row| row.get::<_, Vec<u8>>(0))? {
                hasher.update(digest?);
            }
            Ok(short_digest(hasher))
        });
        digest.map_err(BadInput::new)
    }
}
