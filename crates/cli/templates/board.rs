//! Five in a row: the sides place stones in turn, and the first line of five wins.

use plyworks::{BadInput, Game, Grid, Kit, Notation, Options, Outcome, Registry, Side};

const SIZE: usize = 9;
const LINE: usize = 5;

/// A position. Searches copy it for every move, so keep it small.
#[derive(Clone, Hash)]
struct FiveInARow {
    cells: [[Option<Side>; SIZE]; SIZE],
    stones: usize,
    turn: Side,
    winner: Option<Side>,
}

/// A column and a row, from 0 at the bottom left.
type Cell = [u8; 2];

impl FiveInARow {
    fn new() -> Self {
        Self { cells: [[None; SIZE]; SIZE], stones: 0, turn: Side::First, winner: None }
    }

    /// How many of the mover's stones follow a cell in one direction.
    fn run(&self, [column, row]: Cell, [right, up]: [isize; 2]) -> usize {
        let stone = |steps: isize| {
            let column = usize::from(column).checked_add_signed(right * steps)?;
            let row = usize::from(row).checked_add_signed(up * steps)?;
            *self.cells.get(row)?.get(column)?
        };
        (1..).take_while(|&steps| stone(steps) == Some(self.turn)).count()
    }
}

impl Game for FiveInARow {
    type Move = Cell;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, mut emit: impl FnMut(Cell)) {
        for (row, cells) in (0..).zip(&self.cells) {
            (0..)
                .zip(cells)
                .filter(|(_, cell)| cell.is_none())
                .for_each(|(column, _)| emit([column, row]));
        }
    }

    fn play(&mut self, cell: Cell) {
        for [right, up] in [[1, 0], [0, 1], [1, 1], [1, -1]] {
            if 1 + self.run(cell, [right, up]) + self.run(cell, [-right, -up]) >= LINE {
                self.winner = Some(self.turn);
            }
        }
        self.cells[usize::from(cell[1])][usize::from(cell[0])] = Some(self.turn);
        self.stones += 1;
        self.turn = !self.turn;
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win).or((self.stones == SIZE * SIZE).then_some(Outcome::Draw))
    }
}

impl Notation for FiveInARow {
    const NAME: &str = "my-game";
    const ABOUT: &str = "Place a stone in turn; five in a row win";
    const SIDES: [&str; 2] = ["Black", "White"];

    fn start(_: &Options) -> Result<Self, BadInput> {
        Ok(Self::new())
    }

    /// A move whose text names a square is made by picking that square.
    fn write_move(&self, [column, row]: Cell) -> String {
        format!("{}{}", char::from(b'a' + column), row + 1)
    }

    /// `X` and `O` are drawn as the sides' stones. A network learns from this too.
    fn grid(&self) -> Option<Grid> {
        Some(Grid::new(SIZE, SIZE, |column, row| {
            self.cells[row][column].map(|side| ['X', 'O'][side.index()])
        }))
    }
}

fn main() -> std::process::ExitCode {
    plyworks_cli::run(&Registry::default().with(Kit::<FiveInARow>::new()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_games_show_no_mistake() {
        plyworks::check_notation(&FiveInARow::new(), 2000).unwrap();
    }

    #[test]
    fn five_in_a_row_win() {
        let mut game = FiveInARow::new();
        for mv in game.read_moves("a1 a2 b2 a3 d4 a4 e5 a5 c3").unwrap() {
            assert_eq!(game.outcome(), None);
            game.play(mv);
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Side::First)));
    }
}
