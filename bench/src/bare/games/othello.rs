//! Othello: trap rows of discs to turn them over. More discs win.

use plyworks::{BadInput, Game, Grid, Notation, Options, Outcome, Side};

use super::{WAYS, name, ray, stones};

#[derive(Clone, Hash)]
pub struct Othello {
    cells: [Option<Side>; 64],
    turn: Side,
}

impl Othello {
    /// How many discs a side would trap one way from a cell.
    fn trapped(&self, side: Side, cell: u8, way: [i8; 2]) -> usize {
        for (passed, next) in ray(8, cell, way).enumerate() {
            match self.cells[usize::from(next)] {
                None => break,
                Some(owner) if owner == side => return passed,
                Some(_) => {}
            }
        }
        0
    }

    fn placements(&self, side: Side) -> impl Iterator<Item = u8> {
        let empty = (0..64).filter(|&cell| self.cells[usize::from(cell)].is_none());
        empty.filter(move |&cell| WAYS.iter().any(|&way| self.trapped(side, cell, way) > 0))
    }
}

impl Game for Othello {
    /// A cell, or a pass.
    type Move = Option<u8>;
    fn turn(&self) -> Side {
        self.turn
    }
    fn moves(&self, mut emit: impl FnMut(Option<u8>)) {
        if self.placements(self.turn).map(|cell| emit(Some(cell))).count() == 0 {
            emit(None);
        }
    }
    fn play(&mut self, mv: Option<u8>) {
        if let Some(cell) = mv {
            for way in WAYS {
                let trapped = ray(8, cell, way).take(self.trapped(self.turn, cell, way));
                trapped.for_each(|next| self.cells[usize::from(next)] = Some(self.turn));
            }
            self.cells[usize::from(cell)] = Some(self.turn);
        }
        self.turn = !self.turn;
    }
    fn outcome(&self) -> Option<Outcome> {
        let mut placements = self.placements(self.turn).chain(self.placements(!self.turn));
        placements.next().map_or_else(|| self.points().map(Outcome::by_points), |_| None)
    }
    fn points(&self) -> Option<[i32; 2]> {
        let discs = |side| self.cells.iter().filter(|&&cell| cell == Some(side)).count() as i32;
        Some([Side::First, Side::Second].map(discs))
    }
}

impl Notation for Othello {
    const NAME: &str = "othello";
    fn start(_: &Options) -> Result<Self, BadInput> {
        let disc = |cell| match cell {
            28 | 35 => Some(Side::First),
            27 | 36 => Some(Side::Second),
            _ => None,
        };
        Ok(Self { cells: std::array::from_fn(disc), turn: Side::First })
    }
    fn write_move(&self, mv: Option<u8>) -> String {
        mv.map_or("pass".into(), |cell| name(8, cell))
    }
    fn grid(&self) -> Option<Grid> {
        Some(stones(8, &self.cells))
    }
}
