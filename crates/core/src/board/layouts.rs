//! The ready-made boards. Each asks `pieces` what stands at a column and a row, from 0 at the bottom
//! left, and names that place `a1`. An `Option` gives one piece or none, and a `Vec` a stack.

use compact_str::{CompactString, ToCompactString};

use super::{Board, Ground, Piece, Place, letter};

impl Board {
    /// A rectangle of squares. `pieces` gives an `Option` or a stack for each column and row, from
    /// 0 at the bottom left. The places are named `a1`, `b1` and so on.
    pub fn squares<P: IntoIterator<Item = Piece>>(
        width: usize,
        height: usize,
        pieces: impl Fn(usize, usize) -> P,
    ) -> Self {
        Self::lay(Ground::Squares, [width, height], |column, row| Some(pieces(column, row)))
    }

    /// The same as points, for [lines](Board::line) to join.
    pub fn points<P: IntoIterator<Item = Piece>>(
        width: usize,
        height: usize,
        pieces: impl Fn(usize, usize) -> P,
    ) -> Self {
        Self::squares(width, height, pieces).on(Ground::Points)
    }

    /// The same as a rhombus of hexagons, as in Hex. Besides those in its column and its row, a cell
    /// touches the two whose column and row are both one more, or both one less.
    pub fn rhombus<P: IntoIterator<Item = Piece>>(
        width: usize,
        height: usize,
        pieces: impl Fn(usize, usize) -> P,
    ) -> Self {
        Self::lay(Ground::Hexagons, [width, height], |column, row| Some(pieces(column, row)))
    }

    /// A hexagon of hexagons, with so many along a side. It is the middle of a [rhombus](Board::rhombus)
    /// of 2 × `side` − 1: the cells whose column and row differ by less than `side`.
    pub fn hexagon<P: IntoIterator<Item = Piece>>(
        side: usize,
        pieces: impl Fn(usize, usize) -> P,
    ) -> Self {
        Self::lay(Ground::Hexagons, [(2 * side).saturating_sub(1); 2], |column, row| {
            (column.abs_diff(row) < side).then(|| pieces(column, row))
        })
    }

    fn lay<P: IntoIterator<Item = Piece>>(
        ground: Ground,
        [width, height]: [usize; 2],
        pieces: impl Fn(usize, usize) -> Option<P>,
    ) -> Self {
        let (mut board, mut has_label) = (Self::default().on(ground), std::vec![false; width]);
        let lean = if ground == Ground::Hexagons { 0.5 } else { 0.0 };
        board.places.reserve(width * height);
        board.labels.reserve(width + height);
        for row in 0..height {
            let number = (row + 1).to_compact_string();
            let at = |column: usize, [right, up]: [f32; 2]| {
                [column as f32 + right - lean * (row as f32 + up), row as f32 + up]
            };
            let cells = (0..width).filter_map(|column| Some((column, pieces(column, row)?)));
            for (place, (column, pieces)) in cells.enumerate() {
                let mut name = CompactString::new(letter(column).encode_utf8(&mut [0; 4]));
                name.push_str(&number);
                board.places.push(Place::new(name, at(column, [0.0; 2]), pieces));
                if place == 0 {
                    board.labels.push((number.clone(), at(column, [-1.0, 0.0])));
                }
                if !std::mem::replace(&mut has_label[column], true) {
                    board
                        .labels
                        .push((letter(column).to_compact_string(), at(column, [0.0, -1.0])));
                }
            }
        }
        board
    }
}
