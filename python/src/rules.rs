//! A game that is written in Python. `plyworks/_rules.py` finds out which methods it has.

use std::any::Any;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use plyworks::{AnyGame, Outcome, Registry, Rewards, Rng, Seat, Turn};
use plyworks_script::{Picture, Rulebook, Script, Scripted, Traits};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyList, PyRange, PyString, PyTuple};

use crate::call::{Result, back, raise};
use crate::{board, identity};

const MOST_SCORE: f64 = 20_000.0;

/// The attributes of `plyworks._rules.Book`.
#[derive(FromPyObject)]
pub(crate) struct Book {
    start: Py<PyAny>,
    name: String,
    about: String,
    sides: Vec<String>,
    variant: Option<(String, String)>,
    teams: Option<Vec<usize>>,
    fewer_points_win: bool,
    /// The optional methods that it has.
    methods: Vec<String>,
    copy: Py<PyAny>,
    evaluate: Option<Py<PyAny>>,
    diagram: Py<PyAny>,
    random: Py<PyAny>,
}

struct Rules {
    book: Book,
    /// Until `play` returns a position, it is taken to change its own.
    plays_in_place: AtomicBool,
}

pub(crate) struct State {
    value: Py<PyAny>,
    moves: OnceLock<Py<PyAny>>,
    rules: Arc<Rules>,
}

impl Book {
    fn has(&self, method: &str) -> bool {
        self.methods.iter().any(|own| own == method)
    }

    pub(crate) fn add_to(self, py: Python, registry: Registry) -> Result<Registry> {
        let rulebook = Rulebook {
            name: self.name.clone(),
            about: self.about.clone(),
            sides: self.sides.clone(),
            variant: self.variant.clone(),
            traits: Traits {
                teams: self.teams.clone(),
                is_hidden: self.has("view"),
                has_evaluator: self.evaluate.is_some(),
                fewer_points_win: self.fewer_points_win,
            },
            strong: None,
            // A position may keep a cache that `play` fills, so only `check` asks that of it.
            audits: 0,
            around: |search| Python::attach(|_| search()),
        };
        let value = self.start.clone_ref(py);
        let rules = Arc::new(Rules { book: self, plays_in_place: true.into() });
        Ok(rulebook.add_to(registry, Box::new(State { value, moves: OnceLock::new(), rules }))?)
    }
}

/// The seat that a number or a name stands for, of so many.
pub(crate) fn seat_of(value: &Bound<PyAny>, seats: usize) -> Option<Seat> {
    let mut all = Seat::all(seats);
    match value.cast::<PyString>() {
        Ok(name) => all.find(|seat| name == seat.name()),
        Err(_) => all.nth(value.extract().ok()?),
    }
}

impl State {
    /// The present position of a game that is written in Python.
    pub(crate) fn of(game: &dyn AnyGame) -> Result<&Scripted> {
        Ok(Scripted::of(game).ok_or_else(|| PyTypeError::new_err("the game is not in Python"))?)
    }

    pub(crate) fn in_position(position: &Scripted) -> &Self {
        (position.script() as &dyn Any).downcast_ref().expect("every script here is Python's")
    }

    pub(crate) fn copied<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.rules.book.copy.bind(py).call1((&self.value,))
    }

    pub(crate) fn mv<'py>(&self, py: Python<'py>, place: usize) -> PyResult<Bound<'py, PyAny>> {
        self.moves(py)?.get_item(place)
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyAny>> {
        if let Some(moves) = self.moves.get() {
            return Ok(moves.bind(py));
        }
        let moves = self.lasting(self.value.bind(py).call_method0(intern!(py, "moves"))?)?;
        Ok(self.moves.get_or_init(|| moves.unbind()).bind(py))
    }

    /// Some moves as a sequence that nothing else can change.
    fn lasting<'py>(&self, moves: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if moves.is_exact_instance_of::<PyTuple>() || moves.is_exact_instance_of::<PyRange>() {
            Ok(moves)
        } else if moves.is_none() || moves.is_instance_of::<PyInt>() {
            Err(self.wrong("moves", &moves, "a list of moves"))
        } else {
            moves.py().get_type::<PyTuple>().call1((moves,))
        }
    }

    fn seats(&self) -> usize {
        self.rules.book.teams.as_ref().map_or(2, Vec::len)
    }

    fn with(&self, value: Bound<PyAny>) -> Box<dyn Script> {
        Box::new(Self { value: value.unbind(), moves: OnceLock::new(), rules: self.rules.clone() })
    }

    /// The position after a method that either returns it, or changes its own. With `is_spare`, that may be this one.
    fn changed<'py>(
        &self,
        method: &Bound<'py, PyString>,
        args: impl PyCallArgs<'py>,
        is_spare: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, plays_in_place) = (method.py(), &self.rules.plays_in_place);
        let is_in_place = plays_in_place.load(Relaxed);
        let own =
            if is_in_place && !is_spare { self.copied(py)? } else { self.value.bind(py).clone() };
        let result = own.call_method1(method, args)?;
        if !is_in_place && result.is_none() {
            let cause = format!("{method}() must return the new position, as play() has done");
            Err(PyTypeError::new_err(cause))
        } else if !is_in_place {
            Ok(result)
        } else if result.is_none() || result.is(&own) || !result.hasattr(intern!(py, "outcome"))? {
            Ok(own)
        } else {
            plays_in_place.fetch_and(method != "play", Relaxed);
            Ok(result)
        }
    }

    fn wrong(&self, method: &str, value: &Bound<PyAny>, wanted: &str) -> PyErr {
        let class = self.value.bind(value.py()).get_type().name();
        let class = class.map(|name| name.to_string()).unwrap_or_default();
        PyValueError::new_err(format!("{class}.{method}() returned {value:?}, and not {wanted}"))
    }

    fn a_seat(&self) -> String {
        format!("a seat (0 to {}, or 'first' and so on)", self.seats() - 1)
    }

    /// Asks an optional method about a move.
    fn ask<T: for<'py> FromPyObjectOwned<'py>>(
        &self,
        method: &str,
        place: usize,
        wanted: &str,
    ) -> T {
        back(|py| {
            let answer = self.value.bind(py).call_method1(method, (self.mv(py, place)?,))?;
            answer.extract().map_err(|_| self.wrong(method, &answer, wanted))
        })
    }

    fn read_rewards(&self, outcome: &Bound<PyAny>) -> Option<Rewards> {
        let (seats, teams) = (self.seats(), self.rules.book.teams.as_deref());
        if outcome.is_instance_of::<PyBool>() {
            // It may as well say whether the game is over.
            return None;
        } else if let Some(winner) = seat_of(outcome, seats) {
            let Some(teams) = teams else { return Some(Outcome::Win(winner.side()).into()) };
            return Some(Rewards::new(seats, |seat| f32::from(teams[seat] == teams[winner])));
        } else if let Ok(text) = outcome.cast::<PyString>() {
            return (text == "draw").then(|| Rewards::even(seats));
        }
        let rewards: Vec<f32> = outcome.extract().ok().filter(|_| teams.is_some())?;
        let is_sound = rewards.len() == seats && rewards.iter().all(|it| (0.0..=1.0).contains(it));
        is_sound.then(|| Rewards::new(seats, |seat| rewards[seat.index()]))
    }

    fn judge(&self, method: &str, args: impl for<'py> PyCallArgs<'py>) -> f64 {
        back(|py| {
            let Some(evaluate) = &self.rules.book.evaluate else { return Ok(0.0) };
            let value = evaluate.bind(py).call1(args)?;
            let number = value.extract().ok().filter(|number: &f64| !number.is_nan());
            number.ok_or_else(|| self.wrong(method, &value, "a number"))
        })
    }
}

impl Script for State {
    fn turn(&self) -> Turn {
        back(|py| {
            let turn = self.value.bind(py).call_method0(intern!(py, "turn"))?;
            let is_general = self.rules.book.teams.is_some();
            match seat_of(&turn, self.seats()) {
                Some(seat) => Ok(Turn::Seat(seat)),
                None if is_general && turn.eq("chance")? => Ok(Turn::Chance),
                None if is_general => {
                    Err(self.wrong("turn", &turn, &(self.a_seat() + " or 'chance'")))
                }
                None => {
                    let hint = "; a game with chance or more players must have `seats`";
                    Err(self.wrong("turn", &turn, &(self.a_seat() + hint)))
                }
            }
        })
    }

    fn rewards(&self) -> Option<Rewards> {
        back(|py| {
            let outcome = self.value.bind(py).call_method0(intern!(py, "outcome"))?;
            let wrong = || {
                let more = match self.rules.book.teams {
                    Some(_) => "or a reward from 0 to 1 for each seat",
                    None => "or, in a game that has `seats`, their rewards",
                };
                self.wrong("outcome", &outcome, &format!("None, {}, 'draw', {more}", self.a_seat()))
            };
            (!outcome.is_none()).then(|| self.read_rewards(&outcome).ok_or_else(wrong)).transpose()
        })
    }

    fn count(&self) -> usize {
        back(|py| self.moves(py)?.len())
    }

    fn id(&self, place: usize) -> u64 {
        back(|py| identity::of_move(&self.mv(py, place)?, || self.name(place)))
    }

    fn name(&self, place: usize) -> String {
        let name: String = match self.rules.book.has("write_move") {
            true => self.ask("write_move", place, "a str"),
            false => back(|py| self.mv(py, place)?.str()?.extract()),
        };
        if name.contains(" object at 0x") {
            self.refuse(&format!(
                "the move {name} has no text but its address; give it a __str__, or the game a write_move"
            ));
        }
        name
    }

    fn after(&self, place: usize) -> Box<dyn Script> {
        back(|py| {
            Ok(self.with(self.changed(intern!(py, "play"), (self.mv(py, place)?,), false)?))
        })
    }

    fn play(&mut self, place: usize) {
        back(|py| {
            self.value = self.changed(intern!(py, "play"), (self.mv(py, place)?,), true)?.unbind();
            self.moves.take();
            Ok(())
        });
    }

    fn play_at_random(&mut self, rng: &mut Rng) -> bool {
        back(|py| {
            // The list is used at once, so it needs no copy.
            let moves = self.value.bind(py).call_method0(intern!(py, "moves"))?;
            let moves =
                if moves.is_exact_instance_of::<PyList>() { moves } else { self.lasting(moves)? };
            let count @ 1.. = moves.len()? else { return Ok(false) };
            let mv = match moves.cast_exact::<PyList>() {
                Ok(list) => list.get_item(rng.below(count))?,
                Err(_) => moves.get_item(rng.below(count))?,
            };
            self.value = self.changed(intern!(py, "play"), (mv,), true)?.unbind();
            self.moves.take();
            Ok(true)
        })
    }

    fn identity(&self) -> u128 {
        back(|py| {
            let value = self.value.bind(py);
            if !self.rules.book.has("key") {
                return identity::of_position(value, value);
            }
            // A key need not say whose turn it is.
            let [key, outcome] = ["key", "outcome"].map(|method| value.call_method0(method));
            let outcome = outcome?;
            let status = if outcome.is_none() { value.call_method0("turn")? } else { outcome };
            identity::of_position(PyTuple::new(py, [key?, status])?.as_any(), value)
        })
    }

    fn diagram(&self) -> Option<String> {
        back(|py| self.rules.book.diagram.call1(py, (&self.value,))?.extract(py))
    }

    fn evaluate(&self) -> i32 {
        self.judge("evaluate", (&self.value,)).clamp(-MOST_SCORE, MOST_SCORE).round() as i32
    }

    fn estimate(&self, seat: Seat) -> f32 {
        self.judge("estimate", (&self.value, seat.index())) as f32
    }

    fn weights(&self) -> Option<Vec<f32>> {
        let weight = |place| match self.ask("weight", place, "a number") {
            weight if weight > 0.0 && f32::is_finite(weight) => weight,
            weight => self.refuse(&format!("weight() returned {weight}; each must be above 0")),
        };
        self.rules.book.has("weight").then(|| (0..self.count()).map(weight).collect())
    }

    fn points(&self, seat: Seat) -> Option<i32> {
        self.rules.book.has("points_of").then(|| {
            back(|py| {
                let points =
                    self.value.bind(py).call_method1(intern!(py, "points_of"), (seat.index(),))?;
                points.extract().map_err(|_| self.wrong("points_of", &points, "a whole number"))
            })
        })
    }

    fn view(&self, seat: Seat) -> Box<dyn Script> {
        back(|py| Ok(self.with(self.changed(intern!(py, "view"), (seat.index(),), false)?)))
    }

    fn redeal(&self, seat: Seat, seed: u64) -> Box<dyn Script> {
        back(|py| {
            let rng = self.rules.book.random.call1(py, (seed,))?;
            Ok(self.with(self.changed(intern!(py, "redeal"), (seat.index(), rng), false)?))
        })
    }

    fn sees(&self, seat: Seat, place: usize) -> bool {
        back(|py| {
            let args = (seat.index(), self.mv(py, place)?);
            self.value.bind(py).call_method1(intern!(py, "sees"), args)?.is_truthy()
        })
    }

    fn refuse(&self, mistake: &str) -> ! {
        raise(PyValueError::new_err(format!("{}: {mistake}", self.rules.book.name)))
    }

    fn picture(&self) -> Option<Picture> {
        self.rules.book.has("picture").then(|| {
            back(|py| {
                let picture = self.value.bind(py).call_method0(intern!(py, "picture"))?;
                let wanted = "a plyworks.Board, or a list of rows of equal length";
                board::picture(&picture).ok_or_else(|| self.wrong("picture", &picture, wanted))
            })
        })
    }

    fn picks(&self, place: usize) -> Option<Vec<String>> {
        self.rules
            .book
            .has("picks")
            .then(|| self.ask("picks", place, "a list of names, or None"))?
    }
}
