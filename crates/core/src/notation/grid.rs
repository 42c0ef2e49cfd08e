//! A position as glyphs on a rectangle of squares.

use std::string::String;
use std::vec::Vec;
use std::{fmt, format};

use crate::board::letter;
use crate::{Board, Piece, Seat};

/// What stands on each square of a board. It prints as a small diagram.
///
/// ```
/// # use plyworks_core::Grid;
/// let grid = Grid::new(3, 2, |column, row| (column == row).then_some('X'));
/// assert_eq!(grid.to_string(), " 2  . X .\n 1  X . .\n    a b c");
/// assert_eq!((grid.cells()[4], grid.name(4)), (Some('X'), "b2".into()));
/// assert_eq!(grid.named_in("c1-b2"), [2, 4]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    cells: Vec<Option<char>>,
}

impl Grid {
    /// A board on which `glyph` is asked for each column and row, from 0 at the bottom left.
    pub fn new(width: usize, height: usize, glyph: impl Fn(usize, usize) -> Option<char>) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        (0..height).for_each(|row| cells.extend((0..width).map(|column| glyph(column, row))));
        Self { width: width.max(1), cells }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The squares, row by row from the bottom left.
    pub fn cells(&self) -> &[Option<char>] {
        &self.cells
    }

    /// The name of one of those, such as `e4`.
    pub fn name(&self, cell: usize) -> String {
        format!("{}{}", letter(cell % self.width), cell / self.width + 1)
    }

    /// The squares that a text names, in order: `e2e4` names two.
    pub fn named_in(&self, text: &str) -> Vec<usize> {
        let square = |(at, name): (usize, char)| {
            let column = (0..self.width).find(|&column| letter(column) == name)?;
            let rest = &text[at + name.len_utf8()..];
            let row: usize = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            (1..=self.height()).contains(&row).then(|| (row - 1) * self.width + column)
        };
        text.char_indices().filter_map(square).collect()
    }
}

/// `X` and `O` become the sides' stones, and any other glyph stays as it is.
impl From<Grid> for Board {
    fn from(grid: Grid) -> Self {
        Self::squares(grid.width, grid.height(), |column, row| {
            grid.cells[row * grid.width + column].map(|glyph| match glyph {
                'X' | '●' => Piece::stone(Seat::First),
                'O' | '○' => Piece::stone(Seat::Second),
                _ => Piece::text(glyph),
            })
        })
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, cells) in self.cells.chunks(self.width).enumerate().rev() {
            let glyphs: String = cells.iter().flat_map(|cell| [' ', cell.unwrap_or('.')]).collect();
            writeln!(f, "{:2} {glyphs}", row + 1)?;
        }
        let letters: String = (0..self.width).flat_map(|column| [' ', letter(column)]).collect();
        write!(f, "   {letters}")
    }
}
