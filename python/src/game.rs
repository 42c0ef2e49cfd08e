//! A game in progress: the base class of `plyworks.Game`.

use std::sync::Arc;

use plyworks::{AnyGame, Picture, Registry, Seat};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::STANDARD;
use crate::call::{Result, short};
use crate::rules::Scripted;

#[pyclass(subclass, module = "plyworks._native")]
pub(crate) struct Position {
    pub(crate) game: Box<dyn AnyGame>,
    /// The registry that it came from.
    pub(crate) registry: Arc<Registry>,
}

impl Position {
    pub(crate) fn copied(&self) -> Self {
        Self { game: self.game.clone(), registry: self.registry.clone() }
    }
}

fn seat_name(py: Python<'_>, seat: Seat) -> Bound<'_, PyString> {
    match seat {
        Seat::First => intern!(py, "first").clone(),
        Seat::Second => intern!(py, "second").clone(),
        _ => PyString::new(py, seat.name()),
    }
}

#[pymethods]
impl Position {
    /// A copy of another, or else the start of the game that a spec names, with its rules if they are Python's.
    #[new]
    #[pyo3(signature = (source, rules = None))]
    fn new(source: &Bound<PyAny>, rules: Option<Bound<PyAny>>) -> Result<Self> {
        if let Ok(other) = source.cast::<Self>() {
            return Ok(other.borrow().copied());
        }
        let registry = rules.map_or_else(|| Ok(STANDARD.clone()), Scripted::registry)?;
        let game = registry.game(&source.extract::<String>()?)?;
        Ok(Self { game, registry: Arc::new(registry) })
    }

    /// Who moves now: "first", "second" and so on, or "chance". It may be "over" at the end.
    fn turn<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        let other = || PyString::new(py, &self.game.turn().to_string());
        self.game.mover().map_or_else(other, |seat| seat_name(py, seat))
    }

    /// The legal moves; none if the game is over.
    fn moves(&self) -> Result<Vec<String>> {
        short(|| Ok(self.game.legal_moves()))
    }

    /// Plays a move, or raises ValueError with the rule that it breaks.
    #[pyo3(signature = (mv, /))]
    fn play(&mut self, mv: &Bound<PyAny>) -> Result<()> {
        let text = mv.str()?;
        short(|| Ok(self.game.play(text.to_str()?)?))
    }

    /// The first winner's seat; "draw" if all earn the same; or None while the game goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        let winner = self.game.rewards()?.winner();
        Some(winner.map_or_else(|| intern!(py, "draw").clone(), |seat| seat_name(py, seat)))
    }

    /// Takes back the last move, and says whether there was one.
    fn take_back(&mut self) -> bool {
        self.game.take_back()
    }

    /// The position as text, such as a FEN.
    #[getter]
    fn position(&self) -> Result<String> {
        short(|| Ok(self.game.position()))
    }

    /// The game's name and options.
    #[getter]
    fn spec(&self) -> String {
        self.game.spec().to_string()
    }

    /// Each seat's points, in a game that has them.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.game.points().map(|points| PyTuple::new(py, points)).transpose()
    }

    fn __str__(&self) -> Result<String> {
        short(|| Ok(self.game.view().diagram))
    }

    fn _key(&self) -> Vec<u8> {
        self.game.encode()
    }

    fn _played(&self) -> Result<Vec<String>> {
        short(|| Ok(self.game.played()))
    }

    fn _start(&self) -> Result<Option<String>> {
        short(|| Ok(self.game.start()))
    }

    fn _set(&mut self, position: &str) -> Result<()> {
        short(|| Ok(self.game.set_position(position)?))
    }

    fn _play_all(&mut self, moves: &str) -> Result<()> {
        short(|| Ok(self.game.play_moves(moves)?))
    }

    fn _show(&self, line: Vec<String>) -> Result<Vec<String>> {
        short(|| Ok(self.game.show_line(&line)))
    }

    /// A picture of the board as SVG; None for a game that has only a diagram.
    #[pyo3(signature = (flipped = false))]
    fn svg(&self, flipped: bool) -> Option<String> {
        Picture::of(&*self.game, flipped).map(|picture| picture.to_string())
    }
}
