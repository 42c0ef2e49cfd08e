//! Havannah: join two corners, or three sides, or make a ring.

use plyworks::{BadInput, Board, Game, Notation, Options, Outcome, Piece, Setting, Side};

/// A column and a row.
type Cell = [i8; 2];

const WAYS: [Cell; 6] = [[1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1], [0, -1]];
/// The columns of the largest board.
const WIDTH: usize = 19;

/// A set of cells, with a bit for each column of a row.
#[derive(Clone, Copy, Default, Hash)]
struct Cells([u32; WIDTH]);

impl Cells {
    fn has(&self, [column, row]: Cell) -> bool {
        self.0.get(row as usize).is_some_and(|bits| column >= 0 && bits >> column & 1 == 1)
    }

    fn add(&mut self, [column, row]: Cell) {
        self.0[row as usize] |= 1 << column;
    }
}

fn neighbours([column, row]: Cell) -> [Cell; 6] {
    WAYS.map(|[right, up]| [column + right, row + up])
}

#[derive(Clone, Hash)]
pub struct Havannah {
    /// The cells along a side.
    size: i8,
    stones: [Cells; 2],
    turn: Side,
    empty: u16,
    /// What the last stone has made.
    win: Option<&'static str>,
}

impl Havannah {
    /// How far a cell is from each of the six sides.
    fn distances(&self, [column, row]: Cell) -> [i8; 6] {
        let (last, slant) = (2 * self.size - 2, self.size - 1);
        [column, row, last - column, last - row, slant + column - row, slant + row - column]
    }

    fn is_cell(&self, cell: Cell) -> bool {
        self.distances(cell).iter().all(|&distance| distance >= 0)
    }

    /// A bit for each side that a cell lies on. A corner lies on two.
    fn sides(&self, cell: Cell) -> u8 {
        self.distances(cell).iter().fold(0, |sides, &distance| 2 * sides + u8::from(distance == 0))
    }

    /// The cells that can be reached from one, by way of those that are `open`.
    fn flood(&self, first: Cell, open: impl Fn(Cell) -> bool) -> impl Iterator<Item = Cell> {
        let (mut waiting, mut seen) = (vec![first], Cells::default());
        seen.add(first);
        std::iter::from_fn(move || {
            let cell = waiting.pop()?;
            for next in neighbours(cell) {
                if self.is_cell(next) && open(next) && !seen.has(next) {
                    seen.add(next);
                    waiting.push(next);
                }
            }
            Some(cell)
        })
    }

    /// What a new stone of the side to move makes.
    fn made_by(&self, stone: Cell) -> Option<&'static str> {
        let own = &self.stones[self.turn.index()];
        let (mut corners, mut sides) = (0, 0);
        for touched in self.flood(stone, |cell| own.has(cell)).map(|cell| self.sides(cell)) {
            corners += u8::from(touched.count_ones() == 2);
            sides |= if touched.count_ones() == 1 { touched } else { 0 };
        }
        // A new ring has one of the stone's neighbours inside, from which no way leads out.
        let is_ringed = |inner: Cell| {
            self.is_cell(inner)
                && self.flood(inner, |cell| !own.has(cell)).all(|cell| self.sides(cell) == 0)
        };
        let joins_two = neighbours(stone).into_iter().filter(|&cell| own.has(cell)).count() >= 2;
        let is_ring = joins_two && neighbours(stone).into_iter().any(is_ringed);
        let wins = [
            (corners >= 2, "a bridge between two corners"),
            (sides.count_ones() >= 3, "a fork between three sides"),
            (is_ring, "a ring"),
        ];
        wins.into_iter().find(|win| win.0).map(|win| win.1)
    }

    fn owner(&self, cell: Cell) -> Option<Side> {
        [Side::First, Side::Second].into_iter().find(|side| self.stones[side.index()].has(cell))
    }
}

impl Game for Havannah {
    type Move = Cell;
    fn turn(&self) -> Side {
        self.turn
    }
    fn moves(&self, emit: impl FnMut(Cell)) {
        let width = 2 * self.size - 1;
        let cells = (0..width).flat_map(|row| (0..width).map(move |column| [column, row]));
        cells.filter(|&cell| self.is_cell(cell) && self.owner(cell).is_none()).for_each(emit);
    }
    fn play(&mut self, cell: Cell) {
        self.stones[self.turn.index()].add(cell);
        self.win = self.made_by(cell);
        (self.turn, self.empty) = (!self.turn, self.empty - 1);
    }
    fn outcome(&self) -> Option<Outcome> {
        self.win.map(|_| Outcome::Win(!self.turn)).or((self.empty == 0).then_some(Outcome::Draw))
    }
}

impl Notation for Havannah {
    const NAME: &str = "havannah";
    const ABOUT: &str =
        "Place stones in turn. Join two corners, or three sides, or make a ring, to win";
    const SIDES: [&str; 2] = ["White", "Black"];
    const SETTINGS: &[Setting] =
        &[Setting::new("size", "5", "the cells along a side, from 3 to 10")];
    fn start(options: &Options) -> Result<Self, BadInput> {
        let size: u16 = options.number("size", 3..=10)?.unwrap_or(5);
        let (stones, empty) = (Default::default(), 3 * size * (size - 1) + 1);
        Ok(Self { size: size as i8, stones, turn: Side::First, empty, win: None })
    }
    fn write_move(&self, [column, row]: Cell) -> String {
        format!("{}{}", char::from(b'a' + column as u8), row + 1)
    }
    fn board(&self) -> Option<Board> {
        let stone = |column, row| self.owner([column as i8, row as i8]).map(Piece::stone);
        Some(Board::hexagon(self.size as usize, stone))
    }
    fn end_reason(&self) -> Option<String> {
        Some(self.win.unwrap_or("the board is full").into())
    }
}
