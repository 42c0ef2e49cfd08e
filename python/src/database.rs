//! The database, and files of games.

use std::path::PathBuf;
use std::sync::Arc;

use plyworks::archive::Stored;
use plyworks_lab::{Database, Games, Mining};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::STANDARD;
use crate::call::{Result, long, raise};
use crate::game::Position;
use crate::settings::Settings;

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

#[pyfunction]
pub(crate) fn read_records(py: Python, path: PathBuf) -> Result<Vec<String>> {
    long(py, |watch| {
        let stop = watch.check();
        Games::open(&path)?.take_while(|_| !stop()).map(|game| Ok(line(game?))).collect()
    })
}

/// Gives the numbers imported and already there, and why each of the others was rejected.
#[pyfunction]
pub(crate) fn import_games(
    py: Python,
    path: PathBuf,
    files: Vec<PathBuf>,
) -> Result<(u64, u64, Vec<String>)> {
    long(py, |watch| {
        let (stop, mut rejected) = (watch.check(), Vec::new());
        let counts = Database::import(&path, &files, &STANDARD, |_, error| {
            rejected.extend(error.map(|error| error.to_string()));
            // An import survives being cut off at any point.
            if stop() {
                raise(PyKeyboardInterrupt::new_err(()));
            }
        })?;
        Ok((counts.imported, counts.duplicates, rejected))
    })
}

#[pyclass(frozen, module = "plyworks._native")]
pub(crate) struct Store(Arc<Database>);

#[pymethods]
impl Store {
    #[new]
    fn new(path: PathBuf) -> Result<Self> {
        Ok(Self(Arc::new(Database::open(&path)?)))
    }

    fn explore(&self, py: Python, position: &Position) -> Result<String> {
        let describe = |played: &plyworks::Played| {
            json!({
                "move": played.mv, "wins": played.wins, "draws": played.draws, "losses": played.losses,
                "unfinished": played.unfinished, "quickest_win": played.quickest_win,
            })
        };
        long(py, |_| {
            Ok(self
                .0
                .explore(&*position.game)?
                .moves
                .iter()
                .map(describe)
                .collect::<Value>()
                .to_string())
        })
    }

    fn holdings(&self, py: Python) -> Result<String> {
        let describe = |held: &plyworks_lab::Holdings| {
            let [first, draws, second] = held.results;
            json!({
                "game": held.game, "games": held.games, "first_wins": first, "draws": draws,
                "second_wins": second, "plies": held.plies,
            })
        };
        long(py, |_| Ok(self.0.holdings()?.iter().map(describe).collect::<Value>().to_string()))
    }

    fn records(&self, py: Python, game: Option<&str>) -> Result<Vec<String>> {
        long(py, |watch| {
            let (stop, mut lines) = (watch.check(), Vec::new());
            self.0.for_each_game(game, |stored| {
                lines.push(line(stored));
                !stop()
            })?;
            Ok(lines)
        })
    }

    fn patterns(&self, py: Python, game: String, settings: Settings) -> Result<String> {
        let mut mining = Mining::default();
        mining.size = settings.number("size", 1..=Mining::MAX_SIZE)?.unwrap_or(mining.size);
        mining.support = settings.number("support", 1..=usize::MAX)?;
        mining.top = settings.number("top", 1..=10_000)?.unwrap_or(mining.top);
        let describe = |pattern: &plyworks_lab::Pattern| {
            let [low, high] = pattern.interval;
            json!({"board": pattern.board.to_string(), "support": pattern.support, "score": pattern.score, "low": low, "high": high})
        };
        long(py, |watch| {
            // Mining cannot be stopped, but it only reads, so it can be left to finish unheard.
            let (database, stop) = (self.0.clone(), watch.check());
            let miner = std::thread::spawn(move || database.patterns(&game, &STANDARD, &mining));
            while !miner.is_finished() {
                if stop() {
                    return Ok(String::new());
                }
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            let found = miner.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            Ok(found.patterns.iter().map(describe).collect::<Value>().to_string())
        })
    }
}
