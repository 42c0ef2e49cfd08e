//! The database, and files of games.

use std::path::PathBuf;
use std::sync::OnceLock;

use plyworks::archive::Stored;
use plyworks::{Experience, Limits, Record, Registry};
use plyworks_lab::{Archive, Coaching, Database, Filter, Found, Games, Import, Keeper, Mining};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::call::{Result, long, short};
use crate::game::Position;
use crate::keeper::{Tally, tally};
use crate::rules::Book;
use crate::settings::Settings;
use crate::{STANDARD, with_books};

/// A game as a line of JSON: our own record, or as much of one as another format tells.
fn line(stored: Stored) -> String {
    match stored.into_parts() {
        (_, Some(record)) => record.to_json(),
        (game, None) => {
            let moves: Vec<_> = game.steps.iter().map(|step| json!({"move": step.mv})).collect();
            let result = game.result.map(|result| result.to_string());
            json!({"game": game.game, "start": game.start, "players": game.players, "moves": moves, "result": result})
                .to_string()
        }
    }
}

/// The records in a match's file, without those that `report` names as damaged.
#[pyfunction]
pub(crate) fn match_records(py: Python, path: PathBuf) -> Result<Vec<String>> {
    long(py, |watch| {
        let stop = watch.check();
        let games = Games::open(&path)?.take_while(|_| !stop()).flatten();
        Ok(games.filter_map(Stored::into_record).map(|record| record.to_json()).collect())
    })
}

/// The spec of the first game in a file, if that can be read.
#[pyfunction]
pub(crate) fn first_game(path: PathBuf) -> Option<String> {
    Some(Games::open(&path).ok()?.next()?.ok()?.game().into())
}

#[pyfunction]
pub(crate) fn read_records(py: Python, path: PathBuf, letters: &str) -> Result<Vec<String>> {
    long(py, |watch| {
        let stop = watch.check();
        let games = Games::open(&path)?.letters(letters.parse()?);
        games.take_while(|_| !stop()).map(|game| Ok(line(game?))).collect()
    })
}

/// A database, in the process that keeps it. It is opened when it is first read or written.
#[pyclass(frozen, module = "plyworks._native")]
pub(crate) struct Store {
    path: PathBuf,
    registry: Registry,
    reader: OnceLock<Database>,
    writer: OnceLock<Archive>,
}

fn filter(given: &Settings, position: Option<&Position>) -> Result<Filter> {
    let (text, mut filter) = (|key| given.read(key, |text| Ok(text.to_owned())), Filter::default());
    (filter.game, filter.player) = (text("game")?, text("player")?);
    (filter.colour, filter.result) = (text("colour")?, text("result")?);
    (filter.since, filter.until) =
        (given.read("since", str::parse)?, given.read("until", str::parse)?);
    filter.position = position.map(|position| position.game.clone());
    Ok(filter)
}

fn opened<T>(
    cell: &OnceLock<T>,
    open: impl FnOnce() -> Result<T, plyworks_lab::Error>,
) -> Result<&T> {
    cell.get().map_or_else(|| Ok(open().map(|opened| cell.get_or_init(|| opened))?), Ok)
}

impl Store {
    fn reader(&self) -> Result<&Database> {
        opened(&self.reader, || Database::open_for(&self.path, &self.registry))
    }

    fn writer(&self) -> Result<&Archive> {
        opened(&self.writer, || Archive::open(&self.path, &self.registry))
    }
}

#[pymethods]
impl Store {
    #[new]
    fn new(py: Python, path: PathBuf, books: Vec<Book>) -> Result<Self> {
        let registry = with_books(py, STANDARD.clone(), books)?;
        Ok(Self { path, registry, reader: OnceLock::new(), writer: OnceLock::new() })
    }

    fn open(&self) -> Result<()> {
        short(|| self.reader().map(drop))
    }

    /// Gives the numbers imported and already there, and why each of the others was rejected.
    fn add_files(
        &self,
        py: Python,
        files: Vec<PathBuf>,
        letters: &str,
    ) -> Result<(u64, u64, Vec<String>)> {
        long(py, |watch| {
            let (mut settings, mut rejected) = (Import::default(), Vec::new());
            settings.letters = letters.parse()?;
            settings.stop = Limits::new().stop_when(watch.check());
            let counts =
                Database::import(&self.path, &files, &self.registry, &settings, |_, error| {
                    rejected.extend(error.map(|error| error.to_string()));
                })?;
            Ok((counts.imported, counts.duplicates, rejected))
        })
    }

    fn add_records(&self, lines: Vec<String>) -> Result<()> {
        let records = lines.iter().map(|line| Ok(Record::from_json(line)?));
        short(|| Ok(self.writer()?.add(&records.collect::<Result<Vec<_>>>()?)?))
    }

    fn games_of(&self, id: &str) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        short(|| self.writer())?.games_of(id, &mut |record| {
            lines.push(record.to_json());
            Ok(())
        })?;
        Ok(lines)
    }

    fn recall(&self, game: &str, position: &[u8]) -> Result<Vec<Tally>> {
        Ok(self.reader()?.recall(game, position)?.into_iter().map(tally).collect())
    }

    fn digest(&self) -> Result<String> {
        Ok(self.reader()?.digest()?)
    }

    fn explore(&self, position: &Position, filters: Settings) -> Result<String> {
        let describe = |played: &plyworks::Played| {
            json!({
                "move": played.mv, "wins": played.wins, "draws": played.draws, "losses": played.losses,
                "unfinished": played.unfinished, "quickest_win": played.quickest_win,
            })
        };
        let explored = short(|| {
            Ok(self.reader()?.explore_among(
                &*position.game,
                &filter(&filters, None)?,
                &self.registry,
            )?)
        })?;
        Ok(explored.moves.iter().map(describe).collect::<Value>().to_string())
    }

    fn holdings(&self) -> Result<String> {
        let describe = |held: &plyworks_lab::Holdings| {
            let [first, draws, second] = held.results;
            json!({
                "game": held.game, "games": held.games, "first_wins": first, "draws": draws,
                "second_wins": second, "plies": held.plies,
            })
        };
        Ok(short(|| self.reader())?.holdings()?.iter().map(describe).collect::<Value>().to_string())
    }

    fn records(&self, filters: Settings, position: Option<PyRef<Position>>) -> Result<Vec<String>> {
        let (filter, mut lines) = (filter(&filters, position.as_deref())?, Vec::new());
        let take = |found: Found| {
            lines.push(line(found.stored));
            true
        };
        short(|| Ok(self.reader()?.select(&filter, &self.registry, false, take)?))?;
        Ok(lines)
    }

    fn summary(
        &self,
        py: Python,
        settings: Settings,
        position: Option<PyRef<Position>>,
        limits: Settings,
    ) -> Result<String> {
        let (filter, mut coaching) = (filter(&settings, position.as_deref())?, Coaching::default());
        coaching.reviews = settings.number("reviews", 0..=100_000)?.unwrap_or(coaching.reviews);
        long(py, |watch| {
            coaching.limits = limits.limits()?.stop_when(watch.check());
            Ok(self.reader()?.summary(&filter, &self.registry, &coaching, || {})?.to_json())
        })
    }

    fn patterns(&self, game: &str, settings: Settings) -> Result<String> {
        let mut mining = Mining::default();
        mining.size = settings.number("size", 1..=Mining::MAX_SIZE)?.unwrap_or(mining.size);
        mining.support = settings.number("support", 1..=usize::MAX)?;
        mining.top = settings.number("top", 1..=10_000)?.unwrap_or(mining.top);
        let describe = |pattern: &plyworks_lab::Pattern| {
            let [low, high] = pattern.interval;
            json!({"board": pattern.board.to_string(), "support": pattern.support, "score": pattern.score, "low": low, "high": high})
        };
        let found = short(|| Ok(self.reader()?.patterns(game, &self.registry, &mining)?))?;
        Ok(found.patterns.iter().map(describe).collect::<Value>().to_string())
    }
}
