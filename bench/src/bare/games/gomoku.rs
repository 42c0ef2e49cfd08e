//! Gomoku on a small board: make a line of five or more.

use plyworks::{BadInput, Game, Grid, Notation, Options, Outcome, Side};

use super::{WAYS, name, ray, stones};

const WIDTH: u8 = 11;

#[derive(Clone, Hash)]
pub struct Gomoku {
    cells: [Option<Side>; 121],
    turn: Side,
    winner: Option<Side>,
}

impl Game for Gomoku {
    type Move = u8;
    fn turn(&self) -> Side {
        self.turn
    }
    fn moves(&self, emit: impl FnMut(u8)) {
        (0..121).filter(|&cell| self.cells[usize::from(cell)].is_none()).for_each(emit);
    }
    fn play(&mut self, cell: u8) {
        self.cells[usize::from(cell)] = Some(self.turn);
        let is_own = |next: &u8| self.cells[usize::from(*next)] == Some(self.turn);
        let runs = WAYS.map(|way| ray(WIDTH, cell, way).take_while(is_own).count());
        self.winner = (0..4).any(|way| runs[way] + runs[way + 4] >= 4).then_some(self.turn);
        self.turn = !self.turn;
    }
    fn outcome(&self) -> Option<Outcome> {
        let is_full = || self.cells.iter().all(Option::is_some).then_some(Outcome::Draw);
        self.winner.map(Outcome::Win).or_else(is_full)
    }
}

impl Notation for Gomoku {
    const NAME: &str = "gomoku";
    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self { cells: [None; 121], turn: Side::First, winner: None })
    }
    fn write_move(&self, cell: u8) -> String {
        name(WIDTH, cell)
    }
    fn grid(&self) -> Option<Grid> {
        Some(stones(WIDTH, &self.cells))
    }
}
