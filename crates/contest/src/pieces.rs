//! Pieces, cells and moves. A cell is a byte, 16 × y + x, so the board has a border all round it.

use core::ops::Not;

use crate::flash::in_flash;

pub(crate) const PIECES: usize = 21;
pub(crate) const ORIENTATIONS: usize = 8;
pub(crate) const MOST_CELLS: usize = 5;
/// What a step down adds to a cell.
pub(crate) const ROW: u8 = 16;

/// The pieces `a` to `u` in orientation 0, row by row. A move's code places the `@`.
const PICTURES: [&str; PIECES] = [
    "@",
    "@/#",
    "#/@/#",
    "#/@#",
    "#/@/#/#",
    ".#/.@/##",
    "#/@#/#",
    "@#/##",
    "#@/.##",
    "#/#/@/#/#",
    ".#/.#/.@/##",
    ".#/.#/#@/#",
    ".#/#@/##",
    "##/.@/##",
    "#/@#/#/#",
    ".#/.@/###",
    "#/#/@##",
    "##/.@#/..#",
    "#/#@#/..#",
    "#/#@#/.#",
    ".#/#@#/.#",
];

/// A piece in one orientation.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) size: u8,
    /// What each of its cells adds to the `@`, modulo 256.
    pub(crate) steps: [u8; MOST_CELLS],
}

/// Every shape, at 8 × its piece + its orientation.
pub(crate) const fn shapes() -> [Shape; PIECES * ORIENTATIONS] {
    let mut shapes = [Shape { size: 0, steps: [0; MOST_CELLS] }; PIECES * ORIENTATIONS];
    let mut number = 0;
    while number < shapes.len() {
        let (shape, picture) = (&mut shapes[number], PICTURES[number / ORIENTATIONS].as_bytes());
        let (mut at, mut x, mut y, mut centre) = (0, 0_i8, 0_i8, 0);
        while at < picture.len() {
            let turns = [(x, y), (-x, y), (-y, x), (y, x), (-x, -y), (x, -y), (y, -x), (-y, -x)];
            let (right, down) = turns[number % ORIENTATIONS];
            if let glyph @ (b'#' | b'@') = picture[at] {
                let step = (down * ROW as i8 + right) as u8;
                shape.steps[shape.size as usize] = step;
                shape.size += 1;
                centre = if glyph == b'@' { step } else { centre };
            }
            (x, y) = if picture[at] == b'/' { (0, y + 1) } else { (x + 1, y) };
            at += 1;
        }
        let mut cell = 0;
        while cell < shape.size as usize {
            shape.steps[cell] = shape.steps[cell].wrapping_sub(centre);
            cell += 1;
        }
        number += 1;
    }
    shapes
}

/// In flash, a shape is its size and then its steps.
const SHAPE_BYTES: usize = 1 + MOST_CELLS;

in_flash! {
    static SHAPES: [u8; PIECES * ORIENTATIONS * SHAPE_BYTES] = {
        let (shapes, mut bytes, mut at) = (shapes(), [0; PIECES * ORIENTATIONS * SHAPE_BYTES], 0);
        while at < bytes.len() {
            let Shape { size, steps } = shapes[at / SHAPE_BYTES];
            bytes[at] = if at % SHAPE_BYTES == 0 { size } else { steps[at % SHAPE_BYTES - 1] };
            at += 1;
        }
        bytes
    };
}

/// One of the two cells where a side starts. `!square` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    /// (5,5), or e10.
    Five,
    /// (a,a), or j5.
    Ten,
}

impl Square {
    pub(crate) fn cell(self) -> u8 {
        match self {
            Self::Five => 0x55,
            Self::Ten => 0xaa,
        }
    }
}

impl Not for Square {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Five { Self::Ten } else { Self::Five }
    }
}

/// A move as the contest writes it. Part of it may lie off the board.
///
/// ```
/// # use plyworks_contest::{Move, Square};
/// let cross = Move::from_code(*b"56u0").unwrap();
/// assert!(cross.covers(Square::Five) && cross.code() == *b"56u0");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) centre: u8,
    pub(crate) shape: u8,
}

impl Move {
    /// The move that places nothing, `0000`.
    pub const PASS: Self = Self { centre: 0, shape: 0 };

    /// Reads x, y, piece and orientation, in either case.
    pub fn from_code(code: [u8; 4]) -> Option<Self> {
        let line = |digit: u8| match digit {
            b'1'..=b'9' => Some(digit - b'0'),
            b'a'..=b'e' => Some(digit - b'a' + 10),
            _ => None,
        };
        match code.map(|byte| byte.to_ascii_lowercase()) {
            [b'0', b'0', b'0', b'0'] => Some(Self::PASS),
            [x, y, piece @ b'a'..=b'u', orientation @ b'0'..=b'7'] => Some(Self {
                centre: line(y)? * ROW + line(x)?,
                shape: (piece - b'a') * ORIENTATIONS as u8 + (orientation - b'0'),
            }),
            _ => None,
        }
    }

    /// Its four characters.
    pub fn code(self) -> [u8; 4] {
        let digit = |line: u8| if line < 10 { b'0' + line } else { b'a' + line - 10 };
        let piece = if self == Self::PASS { b'0' } else { b'a' + self.piece() };
        let orientation = digit(self.shape % ORIENTATIONS as u8);
        [digit(self.centre % ROW), digit(self.centre / ROW), piece, orientation]
    }

    /// Whether it covers a start.
    pub fn covers(self, square: Square) -> bool {
        self.cells().any(|cell| cell == square.cell())
    }

    pub(crate) fn piece(self) -> u8 {
        self.shape / ORIENTATIONS as u8
    }

    /// Its cells are joined, so one that leaves the board has a cell in the border.
    pub(crate) fn cells(self) -> impl Iterator<Item = u8> + Clone {
        let start = usize::from(self.shape) * SHAPE_BYTES;
        let size = if self == Self::PASS { 0 } else { usize::from(SHAPES.at(start)) };
        (start + 1..start + 1 + size).map(move |step| self.centre.wrapping_add(SHAPES.at(step)))
    }
}
