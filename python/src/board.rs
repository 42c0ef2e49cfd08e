//! The board as data, for a game that is written in Python.

use std::cell::RefCell;

use plyworks::{BadInput, Grid, Ground, Seat};
use plyworks_script::Picture;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::call::Result;
use crate::rules::seat_of;

/// A column has a letter.
const MAX_SIDE: usize = 52;

type Pieces<'a> = &'a dyn Fn(usize, usize) -> Vec<plyworks::Piece>;

/// A stone, a man, a card, a die or a number. A seat is a number from 0, or a name such as "first".
#[pyclass(frozen, module = "plyworks")]
pub(crate) struct Piece(plyworks::Piece);

fn seat(value: &Bound<PyAny>) -> PyResult<Seat> {
    seat_of(value, Seat::MAX).ok_or_else(|| PyValueError::new_err(format!("{value:?} is no seat")))
}

#[pymethods]
impl Piece {
    /// A round stone.
    #[staticmethod]
    fn stone(#[pyo3(from_py_with = self::seat)] seat: Seat) -> Self {
        Self(plyworks::Piece::stone(seat))
    }

    /// A small stone that is no one's.
    #[staticmethod]
    fn neutral() -> Self {
        Self(plyworks::Piece::neutral())
    }

    /// A square that fills its cell.
    #[staticmethod]
    fn block(#[pyo3(from_py_with = self::seat)] seat: Seat) -> Self {
        Self(plyworks::Piece::block(seat))
    }

    /// A stone with a letter on it.
    #[staticmethod]
    fn man(#[pyo3(from_py_with = self::seat)] seat: Seat, letter: char) -> Self {
        Self(plyworks::Piece::man(seat, letter))
    }

    /// A card, face up, such as "AS" or "10♦".
    #[staticmethod]
    fn card(text: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(plyworks::Piece::card(text.str()?.to_str()?)))
    }

    /// A card, face down.
    #[staticmethod]
    fn face_down() -> Self {
        Self(plyworks::Piece::face_down())
    }

    /// A die.
    #[staticmethod]
    fn die(pips: u8) -> Self {
        Self(plyworks::Piece::die(pips))
    }

    /// A few characters, such as the number of seeds in a pit.
    #[staticmethod]
    fn text(text: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(plyworks::Piece::text(text.str()?)))
    }

    /// The same with an arrow, which is turned so many quarters anticlockwise from the right.
    fn facing(&self, quarters: u8) -> Self {
        Self(self.0.clone().facing(quarters))
    }

    fn __repr__(&self) -> String {
        format!("<Piece {}>", self.0)
    }
}

/// None, a piece, or a stack of them.
fn stack(pieces: &Bound<PyAny>) -> PyResult<Vec<plyworks::Piece>> {
    let one = |piece: &Bound<PyAny>| Some(piece.cast::<Piece>().ok()?.get().0.clone());
    let many = || pieces.try_iter().ok()?.map(|piece| one(&piece.ok()?)).collect();
    let stack = if pieces.is_none() {
        Some(Vec::new())
    } else {
        one(pieces).map(|it| vec![it]).or_else(many)
    };
    stack.ok_or_else(|| {
        PyTypeError::new_err(format!("{pieces:?} is not None, a Piece or a list of them"))
    })
}

/// What a position looks like: its places, where they lie, and what is on each.
#[pyclass(module = "plyworks")]
#[derive(Default)]
pub(crate) struct Board(plyworks::Board);

impl Board {
    fn laid(
        side: usize,
        pieces: &Bound<PyAny>,
        lay: impl FnOnce(Pieces) -> plyworks::Board,
    ) -> PyResult<Self> {
        if side > MAX_SIDE {
            return Err(PyValueError::new_err(format!(
                "a board has at most {MAX_SIDE} columns and rows"
            )));
        }
        let failure = RefCell::new(None);
        let board = lay(&|column, row| {
            let is_sound = failure.borrow().is_none();
            let found = is_sound.then(|| stack(&pieces.call1((column, row))?)).transpose();
            found.unwrap_or_else(|error| failure.replace(Some(error)).and(None)).unwrap_or_default()
        });
        failure.into_inner().map_or(Ok(Self(board)), Err)
    }

    fn check<'a>(&self, mut names: impl Iterator<Item = &'a str>) -> Result<()> {
        let known = self.0.places.iter().map(|place| place.name.as_str());
        let unknown = names.find(|name| known.clone().all(|known| known != *name));
        Ok(unknown.map_or(Ok(()), |name| Err(BadInput::unknown("place", name, known)))?)
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// A rectangle of squares, named a1 and so on. `pieces(column, row)` gives what is on each, from 0 at the bottom left.
    #[staticmethod]
    #[pyo3(signature = (width, height, pieces, *, chequered = false))]
    fn squares(
        width: usize,
        height: usize,
        pieces: &Bound<PyAny>,
        chequered: bool,
    ) -> PyResult<Self> {
        let ground = if chequered { Ground::Chequered } else { Ground::Squares };
        Self::laid(width.max(height), pieces, |pieces| {
            plyworks::Board::squares(width, height, pieces).on(ground)
        })
    }

    /// The same as points, for lines to join.
    #[staticmethod]
    fn points(width: usize, height: usize, pieces: &Bound<PyAny>) -> PyResult<Self> {
        Self::laid(width.max(height), pieces, |pieces| {
            plyworks::Board::points(width, height, pieces)
        })
    }

    /// The same as a rhombus of hexagons.
    #[staticmethod]
    fn rhombus(width: usize, height: usize, pieces: &Bound<PyAny>) -> PyResult<Self> {
        Self::laid(width.max(height), pieces, |pieces| {
            plyworks::Board::rhombus(width, height, pieces)
        })
    }

    /// A hexagon of hexagons, with so many along a side.
    #[staticmethod]
    fn hexagon(side: usize, pieces: &Bound<PyAny>) -> PyResult<Self> {
        Self::laid(side.saturating_mul(2), pieces, |pieces| plyworks::Board::hexagon(side, pieces))
    }

    /// Adds a place anywhere, to the right and upwards.
    #[pyo3(signature = (name, x, y, pieces = None))]
    fn place(
        &mut self,
        name: String,
        x: f32,
        y: f32,
        pieces: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        self.0.place(name, [x, y], pieces.map(stack).transpose()?.unwrap_or_default());
        Ok(())
    }

    /// Draws a line between two places.
    fn line(&mut self, one: &str, other: &str) -> Result<()> {
        self.check([one, other].into_iter()).map(|()| self.0.line(one, other))
    }

    /// Edges a run of neighbouring places in a seat's colour.
    fn edge(
        &mut self,
        #[pyo3(from_py_with = self::seat)] seat: Seat,
        run: Vec<String>,
    ) -> Result<()> {
        self.check(run.iter().map(String::as_str)).map(|()| self.0.edge(seat, run))
    }

    /// Adds a row below the board. Each item is a piece, or the name by which a move picks it and the piece.
    fn tray(&mut self, label: String, pieces: &Bound<PyAny>) -> PyResult<()> {
        let read = |item: Bound<PyAny>| {
            let (name, piece) = match item.cast::<Piece>() {
                Ok(piece) => (String::new(), piece.clone()),
                Err(_) => item.extract()?,
            };
            Ok((name, piece.get().0.clone()))
        };
        let pieces: PyResult<Vec<_>> = pieces.try_iter()?.map(|item| read(item?)).collect();
        pieces.map(|pieces| self.0.tray(label, pieces))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

/// A board, or rows of glyphs from the top down.
pub(crate) fn picture(value: &Bound<PyAny>) -> Option<Picture> {
    if let Ok(board) = value.cast::<Board>() {
        return Some(Picture::Board(board.borrow().0.clone()));
    }
    let rows = Vec::from_iter(
        value.extract::<Vec<String>>().ok()?.iter().rev().map(|row| Vec::from_iter(row.chars())),
    );
    let width =
        Some(rows.first()?.len()).filter(|&width| rows.iter().all(|row| row.len() == width))?;
    let glyph =
        |column: usize, row: usize| Some(rows[row][column]).filter(|it| !". ".contains(*it));
    (1..=MAX_SIDE).contains(&width).then(|| Picture::Grid(Grid::new(width, rows.len(), glyph)))
}
