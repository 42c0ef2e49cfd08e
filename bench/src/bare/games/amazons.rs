//! Amazons on a small board: move a queen, which then shoots an arrow. A side with no move loses.

use plyworks::{BadInput, Game, Grid, Notation, Options, Outcome, Side};

use super::{WAYS, name, ray};

const WIDTH: u8 = 6;

#[derive(Clone, Hash)]
pub struct Amazons {
    queens: [[u8; 2]; 2],
    arrows: [bool; 36],
    turn: Side,
}

impl Amazons {
    /// The free cells in a line from one, once a queen has `left` its own.
    fn reach(&self, from: u8, left: u8) -> impl Iterator<Item = u8> {
        let is_free = move |cell: &u8| {
            let has_queen = self.queens.as_flattened().contains(cell) && *cell != left;
            !has_queen && !self.arrows[usize::from(*cell)]
        };
        WAYS.into_iter().flat_map(move |way| ray(WIDTH, from, way).take_while(is_free))
    }
}

impl Game for Amazons {
    /// Where the queen is, where it goes, and where its arrow lands.
    type Move = [u8; 3];
    fn turn(&self) -> Side {
        self.turn
    }
    fn moves(&self, mut emit: impl FnMut([u8; 3])) {
        for from in self.queens[self.turn.index()] {
            for to in self.reach(from, from) {
                self.reach(to, from).for_each(|arrow| emit([from, to, arrow]));
            }
        }
    }
    fn play(&mut self, [from, to, arrow]: [u8; 3]) {
        let queens = &mut self.queens[self.turn.index()];
        queens[usize::from(queens[1] == from)] = to;
        (self.arrows[usize::from(arrow)], self.turn) = (true, !self.turn);
    }
    fn outcome(&self) -> Option<Outcome> {
        let is_stuck = |&queen: &u8| self.reach(queen, queen).next().is_none();
        self.queens[self.turn.index()].iter().all(is_stuck).then_some(Outcome::Win(!self.turn))
    }
}

impl Notation for Amazons {
    const NAME: &str = "amazons";
    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self { queens: [[1, 34], [11, 24]], arrows: [false; 36], turn: Side::First })
    }
    fn write_move(&self, mv: [u8; 3]) -> String {
        mv.map(|cell| name(WIDTH, cell)).join("-")
    }
    fn grid(&self) -> Option<Grid> {
        Some(Grid::new(6, 6, |column, row| {
            let cell = 6 * row + column;
            let owner = self.queens.iter().position(|queens| queens.contains(&(cell as u8)));
            owner.map(|side| ['X', 'O'][side]).or(self.arrows[cell].then_some('#'))
        }))
    }
}
