//! The 21 pieces, the 91 shapes in which they can lie, and moves.

use std::ops::Range;
use std::sync::LazyLock;

use super::cells::{Cell, Cells, ROW};

pub(super) const PIECES: usize = 21;
pub(super) const SHAPES: usize = 91;
/// No shape is wider or taller than this.
pub(super) const SPAN: usize = 5;

/// Each piece's name and cells, in the order of the contest's letters, with y pointing down.
const OUTLINES: [(&str, &[(i32, i32)]); PIECES] = [
    ("1", &[(0, 0)]),
    ("2", &[(0, 0), (0, 1)]),
    ("I3", &[(0, -1), (0, 0), (0, 1)]),
    ("V3", &[(0, -1), (0, 0), (1, 0)]),
    ("I4", &[(0, -1), (0, 0), (0, 1), (0, 2)]),
    ("L4", &[(0, -1), (0, 0), (-1, 1), (0, 1)]),
    ("T4", &[(0, -1), (0, 0), (1, 0), (0, 1)]),
    ("O", &[(0, 0), (1, 0), (0, 1), (1, 1)]),
    ("Z4", &[(-1, 0), (0, 0), (0, 1), (1, 1)]),
    ("I5", &[(0, -2), (0, -1), (0, 0), (0, 1), (0, 2)]),
    ("L5", &[(0, -2), (0, -1), (0, 0), (-1, 1), (0, 1)]),
    ("N", &[(0, -2), (0, -1), (-1, 0), (0, 0), (-1, 1)]),
    ("P", &[(0, -1), (-1, 0), (0, 0), (-1, 1), (0, 1)]),
    ("U", &[(-1, -1), (0, -1), (0, 0), (-1, 1), (0, 1)]),
    ("Y", &[(0, -1), (0, 0), (1, 0), (0, 1), (0, 2)]),
    ("T5", &[(0, -1), (0, 0), (-1, 1), (0, 1), (1, 1)]),
    ("V5", &[(0, -2), (0, -1), (0, 0), (1, 0), (2, 0)]),
    ("W", &[(-1, -1), (0, -1), (0, 0), (1, 0), (1, 1)]),
    ("Z5", &[(-1, -1), (-1, 0), (0, 0), (1, 0), (1, 1)]),
    ("F", &[(-1, -1), (-1, 0), (0, 0), (1, 0), (0, 1)]),
    ("X", &[(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)]),
];

/// A piece, from the single square (0) to the X (20).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece(pub(super) u8);

impl Piece {
    pub(super) const SINGLE: Self = Self(0);

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn name(self) -> &'static str {
        OUTLINES[self.index()].0
    }

    #[inline(always)]
    pub(super) fn size(self) -> i32 {
        OUTLINES[self.index()].1.len() as i32
    }

    /// Its cells in one of the contest's eight orientations, as steps right and up.
    pub(super) fn turned(self, orientation: usize) -> impl Iterator<Item = (i32, i32)> + Clone {
        OUTLINES[self.index()].1.iter().map(move |&(x, y)| {
            let turns = [(x, y), (-x, y), (-y, x), (y, x), (-x, -y), (x, -y), (y, -x), (-y, -x)];
            (turns[orientation].0, -turns[orientation].1)
        })
    }
}

/// A set of pieces. As an iterator it gives the largest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Hand(u32);

impl Hand {
    pub(super) const FULL: Self = Self((1 << PIECES) - 1);
    pub(super) const EMPTY: Self = Self(0);

    #[inline]
    pub(super) fn has(self, piece: Piece) -> bool {
        self.0 >> piece.0 & 1 != 0
    }

    /// A bit for each piece.
    #[inline]
    pub(super) fn bits(self) -> u64 {
        self.0.into()
    }

    /// Takes a piece out, or puts it back.
    #[inline]
    pub(super) fn toggle(&mut self, piece: Piece) {
        self.0 ^= 1 << piece.0;
    }
}

impl Iterator for Hand {
    type Item = Piece;

    #[inline]
    fn next(&mut self) -> Option<Piece> {
        let piece = Piece(self.0.checked_ilog2()? as u8);
        self.toggle(piece);
        Some(piece)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.count_ones() as usize, Some(self.0.count_ones() as usize))
    }
}

impl DoubleEndedIterator for Hand {
    #[inline]
    fn next_back(&mut self) -> Option<Piece> {
        let piece = (self.0 != 0).then(|| Piece(self.0.trailing_zeros() as u8))?;
        self.toggle(piece);
        Some(piece)
    }
}

impl ExactSizeIterator for Hand {}

/// A piece as it lies. Its origin is the bottom left cell of the box round it.
pub(super) struct Shape {
    pub(super) piece: Piece,
    /// Its cells' places in that box, as row × [`SPAN`] + column. A small piece repeats its last.
    pub(super) places: [u8; 5],
    /// What its cells add to the origin's number.
    pub(super) steps: Vec<u8>,
    /// The same for the cells that touch it only at a corner, modulo 256.
    pub(super) corner_steps: Vec<u8>,
    /// Five steps and then eight corner steps, for loops without branches. Each has a mask, which
    /// turns the padding into cell 0 of the border.
    pub(super) outline: [(u8, u8); 13],
    /// Its cells with the origin in column 0 of each of the first four rows.
    masks: [Cells; 4],
}

impl Shape {
    fn new(piece: Piece, orientation: usize) -> Self {
        let cells = piece.turned(orientation);
        let (left, bottom) = cells.clone().fold((0, 0), |(a, b), (x, y)| (x.min(a), y.min(b)));
        let mut steps: Vec<_> =
            cells.map(|(x, y)| ((y - bottom) * ROW as i32 + x - left) as u8).collect();
        steps.sort_unstable();
        let at = |origin: usize| -> Cells {
            steps.iter().map(|&step| Cell(origin as u8 + step)).collect()
        };
        let inset = at(ROW + 1);
        let corners = (inset.diagonal() - inset.beside() - inset).sorted();
        let corner_steps: Vec<_> =
            corners.iter().map(|cell| cell.0.wrapping_sub(ROW as u8 + 1)).collect();
        Self {
            piece,
            outline: std::array::from_fn(|place| {
                let step =
                    if place < SPAN { steps.get(place) } else { corner_steps.get(place - SPAN) };
                step.map_or((0, 0), |&step| (step, u8::MAX))
            }),
            places: std::array::from_fn(|place| {
                let cell = Cell(steps[place.min(steps.len() - 1)]);
                (cell.row() * SPAN + cell.column()) as u8
            }),
            corner_steps,
            masks: [0, 1, 2, 3].map(|row| at(row * ROW)),
            steps,
        }
    }

    #[inline]
    fn at(&self, origin: Cell) -> Cells {
        self.masks[origin.row() % 4].right(origin.row() / 4 * ROW + origin.column())
    }
}

pub(super) struct Shapes {
    pub(super) all: Vec<Shape>,
    by_piece: [Range<usize>; PIECES],
}

impl Shapes {
    #[inline(always)]
    pub(super) fn get() -> &'static Self {
        static TABLE: LazyLock<Shapes> = LazyLock::new(|| {
            let mut all: Vec<Shape> = Vec::new();
            let by_piece = std::array::from_fn(|piece| {
                let first = all.len();
                for shape in (0..8).map(|orientation| Shape::new(Piece(piece as u8), orientation)) {
                    if all[first..].iter().all(|other| other.steps != shape.steps) {
                        all.push(shape);
                    }
                }
                first..all.len()
            });
            Shapes { all, by_piece }
        });
        &TABLE
    }

    /// A piece's shapes, each with its number.
    #[inline(always)]
    pub(super) fn of(&self, piece: Piece) -> impl ExactSizeIterator<Item = (usize, &Shape)> {
        let numbers = self.by_piece[piece.index()].clone();
        numbers.clone().zip(&self.all[numbers])
    }
}

/// A placement of a piece, or a pass. It prints as its cells, and parses from them or from the
/// contest's code.
///
/// ```
/// # use plyworks_games::blokus::Move;
/// let cross: Move = "56u0".parse()?;
/// assert_eq!((cross.to_string(), &*cross.code()), ("e8,d9,e9,f9,e10".into(), "56u0"));
/// # Ok::<(), plyworks_core::BadInput>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(u16);

impl Move {
    /// The move of a side that places nothing.
    pub const PASS: Self = Self((SHAPES as u16) << 8);
    pub(super) const INDICES: usize = Self::PASS.0 as usize + 1;

    #[inline]
    pub(super) fn new(shape: usize, origin: Cell) -> Self {
        Self((shape as u16) << 8 | u16::from(origin.0))
    }

    /// The placement that covers just these cells, if a piece has their shape.
    pub(super) fn covering(cells: Cells) -> Option<Self> {
        let cells = cells.sorted();
        let left = cells.iter().map(|cell| cell.column()).min()?;
        let origin = Cell((cells[0].row() * ROW + left) as u8);
        let steps: Vec<_> = cells.iter().map(|cell| cell.0 - origin.0).collect();
        let shape = Shapes::get().all.iter().position(|shape| shape.steps == steps)?;
        Some(Self::new(shape, origin))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// The move with an index below [`INDICES`](Self::INDICES). It may lie off the board.
    #[inline]
    pub(super) fn with_index(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub(super) fn shape_number(self) -> usize {
        usize::from(self.0 >> 8)
    }

    /// `None` for a pass.
    #[inline]
    pub(super) fn shape(self) -> Option<&'static Shape> {
        Shapes::get().all.get(self.shape_number())
    }

    #[inline]
    pub(super) fn origin(self) -> Cell {
        Cell(self.0 as u8)
    }

    #[inline(always)]
    pub(super) fn cells(self) -> Cells {
        self.shape().map_or(Cells::NONE, |shape| shape.at(self.origin()))
    }

    /// The squares that it places.
    #[inline(always)]
    pub(super) fn size(self) -> i32 {
        self.shape().map_or(0, |shape| shape.steps.len() as i32)
    }
}
