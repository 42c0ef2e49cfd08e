//! Moves as text: their cells, the contest's codes, and why one is illegal.

use std::fmt;
use std::str::FromStr;

use plyworks_core::BadInput;

use super::Blokus;
use super::cells::{Cell, Cells, SIZE};
use super::pieces::{Move, PIECES, Piece};
use super::rules::STARTS;
use super::wording::{NO_CORNER, NO_PASS, NO_SUCH_SHAPE};

const PASS_CODE: &str = "0000";

/// A placement as the contest writes it: x runs right and y down, each from 1. The fields are in
/// the order in which the `corners` player tries them, but for the piece.
#[derive(Clone, Copy)]
pub(super) struct Code {
    pub(super) piece: Piece,
    pub(super) y: i32,
    pub(super) x: i32,
    pub(super) orientation: usize,
}

impl Code {
    /// Every code of a piece, by y, x and orientation.
    pub(super) fn all(piece: Piece) -> impl Iterator<Item = Self> {
        let lines = || 1..=SIZE as i32;
        lines().flat_map(move |y| {
            lines()
                .flat_map(move |x| (0..8).map(move |orientation| Self { piece, y, x, orientation }))
        })
    }

    /// `None` if any lies off the board.
    pub(super) fn cells(self) -> Option<Cells> {
        let row = SIZE as i32 + 1 - self.y;
        let steps = self.piece.turned(self.orientation);
        steps.map(|(right, up)| Cell::new(self.x + right, row + up)).collect()
    }

    fn read(text: &str) -> Option<Self> {
        let &[x, y, piece @ b'a'..=b'u', orientation @ b'0'..=b'7'] = text.as_bytes() else {
            return None;
        };
        let line = |digit| char::from(digit).to_digit(16).map(|line| line as i32);
        let (piece, orientation) = (Piece(piece - b'a'), usize::from(orientation - b'0'));
        Some(Self { piece, y: line(y)?, x: line(x)?, orientation })
    }
}

impl Move {
    /// The move as the contest's four characters.
    pub fn code(self) -> String {
        let codes = self.shape().into_iter().flat_map(|shape| Code::all(shape.piece));
        let fitting = codes.filter(|code| code.cells() == Some(self.cells()));
        let code = fitting.min_by_key(|code| code.orientation);
        code.map_or(PASS_CODE.into(), |Code { piece, y, x, orientation }| {
            format!("{x:x}{y:x}{}{orientation}", char::from(b'a' + piece.0))
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.cells().write())
    }
}

impl FromStr for Move {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let text = text.trim().to_ascii_lowercase();
        let off_board = || BadInput::new("part of it is off the board");
        let cells = match Code::read(&text) {
            _ if text == "pass" || text == PASS_CODE => return Ok(Self::PASS),
            Some(code) => code.cells().ok_or_else(off_board)?,
            None => {
                Cells::read(&text, "write cells as in e8,d9,e9,f9,e10, a code as in 56u0, or pass")?
            }
        };
        Self::covering(cells).ok_or_else(|| BadInput::new(NO_SUCH_SHAPE))
    }
}

impl Blokus {
    /// Names the rule that a move of the side to move breaks, if it breaks one.
    pub(super) fn check(&self, mv: Move) -> Result<(), BadInput> {
        if self.is_legal(mv) {
            return Ok(());
        } else if mv == Move::PASS && self.contest {
            return Err(BadInput::new("a side may not pass on its first move"));
        } else if mv == Move::PASS {
            return Err(BadInput::new(NO_PASS));
        }
        self.check_set_up(mv)?;
        let ([first, second], own) = (STARTS, STARTS[self.turn.index()]);
        Err(BadInput::new(match self.hand(self.turn).len() {
            PIECES if self.contest => {
                format!("it has no corner: a first piece must cover {first} or {second}")
            }
            PIECES => format!("it has no corner: this side's first piece must cover {own}"),
            _ => NO_CORNER.into(),
        }))
    }

    /// The same for the rules that hold even in a position that is set up.
    pub(super) fn check_set_up(&self, mv: Move) -> Result<(), BadInput> {
        let (turn, filled) = (self.turn, self.filled());
        let check =
            |piece| mv.cells().check(piece, self.hand(turn), [self.placed[turn.index()], filled]);
        mv.shape().map_or(Ok(()), |shape| check(shape.piece))
    }
}
