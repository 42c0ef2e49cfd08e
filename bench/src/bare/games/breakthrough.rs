//! Breakthrough: men step forwards and capture diagonally. The first to cross the board wins.

use plyworks::{BadInput, Game, Grid, Notation, Options, Outcome, Side};

use super::{name, ray, stones};

#[derive(Clone, Hash)]
pub struct Breakthrough {
    cells: [Option<Side>; 64],
    turn: Side,
}

impl Game for Breakthrough {
    type Move = (u8, u8);
    fn turn(&self) -> Side {
        self.turn
    }
    fn moves(&self, mut emit: impl FnMut((u8, u8))) {
        let up = if self.turn == Side::First { 1 } else { -1 };
        for from in (0..64).filter(|&cell| self.cells[usize::from(cell)] == Some(self.turn)) {
            for right in [-1, 0, 1] {
                let Some(to) = ray(8, from, [right, up]).next() else { continue };
                if self.cells[usize::from(to)].is_none_or(|side| side != self.turn && right != 0) {
                    emit((from, to));
                }
            }
        }
    }
    fn play(&mut self, (from, to): (u8, u8)) {
        self.cells[usize::from(to)] = self.cells[usize::from(from)].take();
        self.turn = !self.turn;
    }
    fn outcome(&self) -> Option<Outcome> {
        let goal = if self.turn == Side::First { &self.cells[..8] } else { &self.cells[56..] };
        let has_lost = goal.contains(&Some(!self.turn)) || !self.cells.contains(&Some(self.turn));
        has_lost.then_some(Outcome::Win(!self.turn))
    }
}

impl Notation for Breakthrough {
    const NAME: &str = "breakthrough";
    fn start(_: &Options) -> Result<Self, BadInput> {
        let man = |cell| match cell {
            ..16 => Some(Side::First),
            48.. => Some(Side::Second),
            _ => None,
        };
        Ok(Self { cells: std::array::from_fn(man), turn: Side::First })
    }
    fn write_move(&self, (from, to): (u8, u8)) -> String {
        name(8, from) + &name(8, to)
    }
    fn grid(&self) -> Option<Grid> {
        Some(stones(8, &self.cells))
    }
}
