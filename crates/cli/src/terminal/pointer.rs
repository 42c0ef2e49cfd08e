//! Choosing a move with the cursor, or from a list in a game without a grid.
//!
//! The legal moves' squares tell how. Moves of one or two squares are picked square by square; a
//! column is enough where the text names no square; larger ones are pieces to turn and place.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use plyworks::AnyGame;

type Cell = (i32, i32);
/// Cells in order, with the least column and row at 0.
type Shape = Vec<Cell>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Squares,
    Columns,
    Pieces,
}

#[derive(Default)]
pub(super) struct Pointer {
    size: (i32, i32),
    cursor: Option<Cell>,
    by_column: bool,
    moves: Vec<(String, Vec<Cell>)>,
    picked: Vec<Cell>,
    /// Each piece that fits somewhere, the largest first, with the orientations in which it does.
    pieces: Vec<Vec<Shape>>,
    held: (usize, usize),
    /// The moves that share the squares picked, such as promotions, the offered one first.
    pub(super) choices: Vec<String>,
}

fn shape(cells: impl Iterator<Item = Cell> + Clone) -> Shape {
    let least = |part: fn(Cell) -> i32| cells.clone().map(part).min().unwrap_or(0);
    let (left, bottom) = (least(|cell| cell.0), least(|cell| cell.1));
    let mut shape: Shape = cells.map(|(x, y)| (x - left, y - bottom)).collect();
    shape.sort_unstable();
    shape
}

/// The same for all of a piece's orientations.
fn piece(cells: &[Cell]) -> Option<Shape> {
    let turned = |way: i32| {
        let sign = |bit: i32| if way & bit == 0 { 1 } else { -1 };
        let cells = cells.iter().map(move |&(x, y)| (sign(1) * x, sign(2) * y));
        shape(cells.map(move |(x, y)| if way & 4 == 0 { (x, y) } else { (y, x) }))
    };
    (0..8).map(turned).min()
}

impl Pointer {
    /// Takes in a new position. The cursor stays where it is, unless it holds a piece.
    pub(super) fn reset(&mut self, game: &dyn AnyGame) {
        let Some(grid) = game.grid() else {
            *self = Self { choices: game.legal_moves(), ..Self::default() };
            return;
        };
        let width = grid.width() as i32;
        let cell = |place: usize| (place as i32 % width, place as i32 / width);
        let with_cells = |mv: String| {
            let cells = game.squares(&mv).into_iter().map(cell).collect();
            (mv, cells)
        };
        let moves: Vec<(_, Vec<_>)> = game.legal_moves().into_iter().map(with_cells).collect();
        let size = (width, grid.height() as i32);
        let is_dropped =
            |(mv, cells): &(String, Vec<Cell>)| cells.len() == 1 && grid.named_in(mv).is_empty();
        let by_column = !moves.is_empty() && moves.iter().all(is_dropped);
        let mut pieces = BTreeMap::<_, Vec<Shape>>::new();
        // Late in a game the large pieces may be gone, but a piece's squares still have commas.
        if moves.iter().any(|(mv, cells)| cells.len() > 2 || (cells.len() == 2 && mv.contains(',')))
        {
            for (_, cells) in moves.iter().filter(|(_, cells)| !cells.is_empty()) {
                let ways = pieces.entry((Reverse(cells.len()), piece(cells))).or_default();
                let way = shape(cells.iter().copied());
                ways.extend((!ways.contains(&way)).then_some(way));
            }
        }
        let cursor = self.cursor.filter(|_| size == self.size);
        let pieces = pieces.into_values().collect();
        *self = Self { size, cursor, by_column, moves, pieces, ..Self::default() };
        if cursor.is_none() || self.manner() != Manner::Squares {
            self.snap();
        }
    }

    pub(super) fn manner(&self) -> Manner {
        match () {
            () if self.by_column => Manner::Columns,
            () if self.pieces.is_empty() => Manner::Squares,
            () => Manner::Pieces,
        }
    }

    pub(super) fn cursor(&self) -> Cell {
        self.cursor.unwrap_or((self.size.0 / 2, self.size.1 / 2))
    }

    fn held_shape(&self) -> Option<&Shape> {
        self.pieces.get(self.held.0)?.get(self.held.1)
    }

    /// The cells under the cursor, or under the piece that it holds by its middle cell.
    pub(super) fn covered(&self) -> Vec<Cell> {
        let (x, y) = self.cursor();
        let Some(shape) = self.held_shape() else { return vec![(x, y)] };
        let grip = shape[shape.len() / 2];
        shape.iter().map(|cell| (x + cell.0 - grip.0, y + cell.1 - grip.1)).collect()
    }

    /// Where the cursor can go to make, or go on with, a legal move.
    pub(super) fn targets(&self) -> Vec<Cell> {
        let target = |(_, cells): &(String, Vec<Cell>)| match self.held_shape() {
            Some(held) => {
                let mut cells = cells.clone();
                cells.sort_unstable();
                (shape(cells.iter().copied()) == *held).then(|| cells[cells.len() / 2])
            }
            None => cells.strip_prefix(&self.picked[..])?.first().copied(),
        };
        let mut targets: Vec<_> = self.moves.iter().filter_map(target).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    pub(super) fn picked(&self) -> &[Cell] {
        &self.picked
    }

    /// Goes to the nearest target.
    fn snap(&mut self) {
        let (x, y) = self.cursor();
        let rows = i32::from(!self.by_column);
        let distance = |cell: &Cell| (cell.0 - x).pow(2) + rows * (cell.1 - y).pow(2);
        self.cursor = self.targets().into_iter().min_by_key(distance).or(self.cursor);
    }

    pub(super) fn step(&mut self, (right, up): Cell) {
        let (x, y) = self.cursor();
        if !self.choices.is_empty() {
            self.cycle(right + up > 0);
        } else if self.by_column && right != 0 {
            self.cycle(right > 0);
        } else if !self.by_column && !self.moves.is_empty() {
            self.cursor =
                Some(((x + right).clamp(0, self.size.0 - 1), (y + up).clamp(0, self.size.1 - 1)));
        }
    }

    /// Goes to the next choice, piece or target, or to the one before.
    pub(super) fn cycle(&mut self, forwards: bool) {
        let next =
            |place: usize, count: usize| (place + if forwards { 1 } else { count - 1 }) % count;
        let targets = self.targets();
        if !self.choices.is_empty() {
            let place = next(0, self.choices.len());
            self.choices.rotate_left(place);
        } else if !self.pieces.is_empty() {
            self.held = (next(self.held.0, self.pieces.len()), 0);
            self.snap();
        } else if let Some(place) = targets.iter().position(|&cell| cell == self.cursor()) {
            self.cursor = Some(targets[next(place, targets.len())]);
        } else {
            self.snap();
        }
    }

    /// Takes the piece's next orientation that fits somewhere.
    pub(super) fn turn(&mut self) {
        self.held.1 = (self.held.1 + 1) % self.pieces.get(self.held.0).map_or(1, Vec::len);
        self.snap();
    }

    pub(super) fn cancel(&mut self) {
        self.picked.clear();
        self.choices.retain(|_| self.moves.is_empty());
    }

    /// The moves that picking here would complete.
    pub(super) fn completed(&self) -> Vec<&str> {
        let wanted = [&self.picked[..], &self.covered()].concat();
        let is_wanted = |cells: &[Cell]| match self.manner() {
            Manner::Pieces => {
                cells.len() == wanted.len() && wanted.iter().all(|cell| cells.contains(cell))
            }
            _ => cells == wanted,
        };
        self.moves.iter().filter(|(_, cells)| is_wanted(cells)).map(|(mv, _)| &**mv).collect()
    }

    /// Picks what is under the cursor, and gives the move if that completes one.
    /// Where nothing can be picked, the cursor goes to the nearest place where something can.
    pub(super) fn pick(&mut self) -> Option<String> {
        let mut completed: Vec<String> = self.completed().into_iter().map(String::from).collect();
        let cursor = self.cursor();
        if !self.choices.is_empty() {
            return self.choices.first().cloned();
        } else if completed.len() == 1 {
            return completed.pop();
        } else if !completed.is_empty() {
            // A queen comes before the lesser promotions.
            completed.sort_by_key(|mv| !mv.ends_with('q'));
            self.choices = completed;
        } else if self.pieces.is_empty()
            && self.moves.iter().any(|(_, cells)| cells.first() == Some(&cursor))
        {
            self.picked = if self.picked == [cursor] { Vec::new() } else { vec![cursor] };
        } else {
            self.snap();
        }
        None
    }
}
