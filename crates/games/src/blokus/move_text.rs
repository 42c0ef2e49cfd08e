//! Moves as text: their cells, the contest's codes, and why one is illegal.

use std::fmt;
use std::str::FromStr;

use plyworks_core::BadInput;

use super::Blokus;
use super::cells::{Cell, Cells, SIZE};
use super::pieces::{Hand, Move, PIECES, Piece};
use super::rules::STARTS;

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
        let cells: Vec<_> = self.cells().sorted().iter().map(Cell::to_string).collect();
        f.pad(&if cells.is_empty() { "pass".into() } else { cells.join(",") })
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
            None => read_cells(&text)?,
        };
        let why = "no piece has that shape: a piece is one to five cells, joined along their edges";
        Self::covering(cells).ok_or_else(|| BadInput::new(why))
    }
}

fn read_cells(text: &str) -> Result<Cells, BadInput> {
    let mut cells = Cells::NONE;
    for name in text.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty())
    {
        let lines = name.split_at_checked(1).and_then(|(column, row)| {
            let column = column.bytes().next().filter(u8::is_ascii_lowercase)?;
            Some((i32::from(column - b'a') + 1, row.parse().ok()?))
        });
        let quoted = BadInput::quote(name);
        let (column, row) = lines.ok_or_else(|| {
            BadInput::new(format!(
                "{quoted} is not a cell; write cells as in e8,d9,e9,f9,e10, a code as in 56u0, or pass"
            ))
        })?;
        let cell = Cell::new(column, row).ok_or_else(|| {
            BadInput::new(format!("{quoted} is off the board, which runs from a1 to n14"))
        })?;
        if cells.has(cell) {
            return Err(BadInput::new(format!("{cell} is named twice")));
        }
        cells |= Cells::of(cell);
    }
    Ok(cells)
}

impl Blokus {
    /// Names the rule that a move of the side to move breaks, if it breaks one.
    pub(super) fn check(&self, mv: Move) -> Result<(), BadInput> {
        if self.is_legal(mv) {
            return Ok(());
        } else if mv == Move::PASS && self.contest {
            return Err(BadInput::new("a side may not pass on its first move"));
        } else if mv == Move::PASS {
            return Err(BadInput::new("a side may pass only when it can place no piece"));
        }
        self.check_set_up(mv)?;
        let ([first, second], own) = (STARTS, STARTS[self.turn.index()]);
        Err(BadInput::new(match self.hand(self.turn).len() {
            PIECES if self.contest => {
                format!("it has no corner: a first piece must cover {first} or {second}")
            }
            PIECES => format!("it has no corner: this side's first piece must cover {own}"),
            _ => "it touches no corner of its own side's pieces".into(),
        }))
    }

    /// The same for the rules that hold even in a position that is set up.
    pub(super) fn check_set_up(&self, mv: Move) -> Result<(), BadInput> {
        let among = |others: Cells| (mv.cells() & others).sorted().first().copied();
        let used =
            mv.shape().map(|shape| shape.piece).filter(|&piece| !self.hand(self.turn).has(piece));
        Err(BadInput::new(if let Some(cell) = among(self.filled()) {
            format!("it overlaps a piece at {cell}")
        } else if let Some(piece) = used {
            format!("this side has already used its piece {}", piece.name())
        } else if let Some(cell) = among(self.placed[self.turn.index()].beside()) {
            format!("it touches an edge of its own side's piece at {cell}")
        } else {
            return Ok(());
        }))
    }
}

/// The names of some pieces, largest first.
pub(super) fn names(hand: Hand) -> String {
    hand.map(Piece::name).collect::<Vec<_>>().join(" ")
}
