//! Hex: join your two sides of the board.

use plyworks::{BadInput, Board, Game, Notation, Options, Outcome, Piece, Side};

use super::{name, ray};

const WIDTH: u8 = 9;
const WAYS: [[i8; 2]; 6] = [[1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1], [0, -1]];

#[derive(Clone, Hash)]
pub struct Hex {
    cells: [Option<Side>; 81],
    turn: Side,
    winner: Option<Side>,
}

impl Hex {
    fn joins_sides(&self, stone: u8) -> bool {
        let (mut seen, mut waiting, mut sides) = ([false; 81], vec![stone], [false; 2]);
        while let Some(cell) = waiting.pop() {
            let line = if self.turn == Side::First { cell / WIDTH } else { cell % WIDTH };
            sides = [sides[0] || line == 0, sides[1] || line == WIDTH - 1];
            for next in WAYS.into_iter().filter_map(|way| ray(WIDTH, cell, way).next()) {
                if self.cells[usize::from(next)] == Some(self.turn) && !seen[usize::from(next)] {
                    seen[usize::from(next)] = true;
                    waiting.push(next);
                }
            }
        }
        sides == [true; 2]
    }
}

impl Game for Hex {
    type Move = u8;
    fn turn(&self) -> Side {
        self.turn
    }
    fn moves(&self, emit: impl FnMut(u8)) {
        (0..81).filter(|&cell| self.cells[usize::from(cell)].is_none()).for_each(emit);
    }
    fn play(&mut self, cell: u8) {
        self.cells[usize::from(cell)] = Some(self.turn);
        self.winner = self.joins_sides(cell).then_some(self.turn);
        self.turn = !self.turn;
    }
    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win)
    }
}

impl Notation for Hex {
    const NAME: &str = "hex";
    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self { cells: [None; 81], turn: Side::First, winner: None })
    }
    fn write_move(&self, cell: u8) -> String {
        name(WIDTH, cell)
    }
    fn board(&self) -> Option<Board> {
        Some(Board::rhombus(9, 9, |column, row| self.cells[9 * row + column].map(Piece::stone)))
    }
}
