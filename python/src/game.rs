//! A game in progress: the base class of `plyworks.Game`.

use std::sync::Arc;

use plyworks::{AnyGame, BadInput, Picture, Place, Registry, Seat, units};
use plyworks_script::Scripted;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::call::{Result, long, short};
use crate::rules::{Book, State, seat_of};
use crate::{STANDARD, with_files};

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
    fn new(source: &Bound<PyAny>, rules: Option<Book>) -> Result<Self> {
        if let Ok(other) = source.cast::<Self>() {
            return Ok(other.borrow().copied());
        }
        let own = |book: Book| book.add_to(source.py(), with_files(Registry::default()));
        let registry = rules.map_or_else(|| Ok(STANDARD.clone()), own)?;
        let game = short(|| Ok(registry.game(&source.extract::<String>()?)?))?;
        Ok(Self { game, registry: Arc::new(registry) })
    }

    /// Who moves now: "first", "second" and so on, or "chance". It may be "over" at the end.
    fn turn<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyString>> {
        let other = || PyString::new(py, &self.game.turn().to_string());
        short(|| Ok(self.game.mover().map_or_else(other, |seat| seat_name(py, seat))))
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
    fn outcome<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyString>>> {
        let name = |winner: Option<Seat>| {
            winner.map_or_else(|| intern!(py, "draw").clone(), |seat| seat_name(py, seat))
        };
        short(|| Ok(self.game.rewards().map(|rewards| name(rewards.winner()))))
    }

    /// If chance is to move: the probability of each of its moves.
    fn odds(&self) -> Result<Vec<f64>> {
        short(|| Ok(self.game.odds()))
    }

    /// The number of seats.
    #[getter]
    fn seats(&self) -> usize {
        self.game.seats()
    }

    /// What each seat has earned, from 0 to 1; None while the game goes on.
    #[getter]
    fn rewards<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyTuple>>> {
        short(|| Ok(self.game.rewards().map(|all| PyTuple::new(py, all.iter())).transpose()?))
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
    fn points<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyTuple>>> {
        short(|| Ok(self.game.points().map(|points| PyTuple::new(py, points)).transpose()?))
    }

    fn __str__(&self) -> Result<String> {
        short(|| Ok(self.game.diagram()))
    }

    fn _key(&self) -> Result<Vec<u8>> {
        short(|| Ok(self.game.encode()))
    }

    fn _is_two_sided(&self) -> bool {
        self.game.info().is_two_sided
    }

    fn _seen_by(&self, seat: &Bound<PyAny>) -> Result<Self> {
        let unknown = || {
            BadInput::new(format!("{seat:?} is not one of the game's {} seats", self.game.seats()))
        };
        let seat = seat_of(seat, self.game.seats()).ok_or_else(unknown)?;
        short(|| Ok(Self { game: self.game.seen_by(seat), registry: self.registry.clone() }))
    }

    /// The first mistake in the rules, if there is one.
    fn _check(&self, py: Python, positions: &str) -> Result<Option<String>> {
        let positions = units::nodes(positions).map_err(|error| error.within("positions"))?;
        long(py, |_| {
            Ok(Python::attach(|_| {
                let (game, positions) = (&*self.game, positions as usize);
                match Scripted::of(game) {
                    Some(own) => own.check(positions).err().map(|flaw| flaw.to_string()),
                    None => game.check(positions).err().map(|flaw| flaw.to_string()),
                }
            }))
        })
    }

    fn _actions(&self) -> Result<(usize, Vec<usize>)> {
        short(|| Ok(self.game.actions()))
    }

    fn _play_place(&mut self, place: usize) -> Result<bool> {
        short(|| Ok(self.game.play_place(place)))
    }

    /// The pieces, as text, on each place of the board and in each of its trays.
    fn _contents(&self) -> Result<Option<[Vec<Vec<String>>; 2]>> {
        let pieces = |places: &[Place]| {
            places.iter().flat_map(|it| &it.pieces).map(ToString::to_string).collect()
        };
        let board = short(|| Ok(self.game.board()))?;
        Ok(board.map(|board| {
            [
                board.places.chunks(1).map(pieces).collect(),
                board.trays.iter().map(|tray| pieces(&tray.1)).collect(),
            ]
        }))
    }

    /// In a game that is written in Python: a copy of its object.
    fn _state<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        Ok(State::in_position(State::of(&*self.game)?).copied(py)?)
    }

    /// Its legal moves, as its own objects.
    fn _moves<'py>(&self, py: Python<'py>) -> Result<Vec<Bound<'py, PyAny>>> {
        let state = State::in_position(State::of(&*self.game)?);
        short(|| (0..self.game.move_count()).map(|place| Ok(state.mv(py, place)?)).collect())
    }

    /// The objects that a line of names stands for, as far as it can be played.
    fn _line<'py>(&self, py: Python<'py>, line: Vec<String>) -> Result<Vec<Bound<'py, PyAny>>> {
        let (mut position, mut moves) = (State::of(&*self.game)?.clone(), Vec::new());
        short(|| {
            for name in &line {
                let Some(place) = position.names().iter().position(|own| own == name) else {
                    break;
                };
                moves.push(State::in_position(&position).mv(py, place)?);
                // A view may lack what a move needs.
                if moves.len() < line.len() {
                    position = position.after_place(place);
                }
            }
            Ok(moves)
        })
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
    fn svg(&self, flipped: bool) -> Result<Option<String>> {
        short(|| Ok(Picture::of(&*self.game, flipped).map(|picture| picture.to_string())))
    }
}
