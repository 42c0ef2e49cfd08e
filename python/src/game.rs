//! A game in progress: the base class of `plyworks.Game`.

use std::sync::Arc;

use plyworks::{AnyGame, Outcome, Picture, Registry, Side};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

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

fn side_name<'py>(py: Python<'py>, side: Side) -> &'py Bound<'py, PyString> {
    if side == Side::First { intern!(py, "first") } else { intern!(py, "second") }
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

    /// Who moves now: "first" or "second".
    fn turn<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        side_name(py, self.game.side()).clone()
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

    /// The winner, "first" or "second"; "draw"; or None while the game goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.game.outcome().map(|outcome| match outcome {
            Outcome::Win(side) => side_name(py, side).clone(),
            Outcome::Draw => intern!(py, "draw").clone(),
        })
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

    /// Each side's points, in a game that has them.
    #[getter]
    fn points(&self) -> Option<(i32, i32)> {
        self.game.points().map(|points| (points[0], points[1]))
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
