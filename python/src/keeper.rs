//! Players' and matches' databases, which `plyworks._keeper` reaches in a process of their own.

use plyworks::{BadInput, Experience, Played, Record};
use plyworks_lab::{Error, Keeper};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use crate::call::back;

const MODULE: &str = "plyworks._keeper";

/// A move's games: won, drawn, lost and unfinished; and its quickest win and slowest loss.
pub(crate) type Tally = (String, [u64; 4], Option<u32>, Option<u32>);

pub(crate) fn tally(played: Played) -> Tally {
    let games = [played.wins, played.draws, played.losses, played.unfinished];
    (played.mv, games, played.quickest_win, played.slowest_loss)
}

fn played(tally: Tally) -> Played {
    let mut played = Played::default();
    let games;
    (played.mv, games, played.quickest_win, played.slowest_loss) = tally;
    [played.wins, played.draws, played.losses, played.unfinished] = games;
    played
}

#[derive(Debug, FromPyObject)]
pub(crate) struct Remote(Py<PyAny>);

pub(crate) fn experience(name: &str) -> Result<Box<dyn Experience>, BadInput> {
    let keeper = back(|py| Ok(py.import(MODULE)?.call_method1("shared", (name,))?.unbind()));
    Ok(Box::new(Remote(keeper)))
}

impl Remote {
    /// Calls the method of [`Store`](crate::database::Store) that the first argument names.
    fn call<T>(&self, args: impl for<'py> PyCallArgs<'py>) -> T
    where
        T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
    {
        back(|py| self.0.call_method1(py, "call", args)?.extract(py))
    }
}

impl Experience for Remote {
    fn recall(&self, game: &str, position: &[u8]) -> Result<Vec<Played>, BadInput> {
        Ok(self.call::<Vec<Tally>>(("recall", game, position)).into_iter().map(played).collect())
    }

    fn digest(&self) -> Result<String, BadInput> {
        Ok(self.call(("digest",)))
    }
}

impl Keeper for Remote {
    fn games_of(
        &self,
        id: &str,
        take: &mut dyn FnMut(Record) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let lines: Vec<String> = self.call(("games_of", id));
        lines.iter().try_for_each(|line| take(Record::from_json(line)?))
    }

    fn add(&self, games: &[Record]) -> Result<(), Error> {
        let lines: Vec<_> = games.iter().map(Record::to_json).collect();
        self.call::<Option<bool>>(("add_records", lines));
        Ok(())
    }
}
