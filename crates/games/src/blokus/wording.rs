//! What both games say alike: cells by name, and why a piece may not lie somewhere.

use plyworks_core::BadInput;

use super::bitboard::Bitboard;
use super::pieces::{Hand, Piece};

pub(super) const NO_SUCH_SHAPE: &str =
    "no piece has that shape: a piece is one to five cells, joined along their edges";
pub(super) const NO_CORNER: &str = "it touches no corner of its own side's pieces";
pub(super) const NO_PASS: &str = "a side may pass only when it can place no piece";

pub(super) fn cell_name([column, row]: [usize; 2]) -> String {
    format!("{}{row}", char::from(b'a' - 1 + column as u8))
}

impl<const WORDS: usize> Bitboard<WORDS> {
    /// The cells' names, by rising row and then column.
    pub(super) fn names(self) -> Vec<String> {
        let mut places = Vec::from_iter(self.places());
        places.sort_unstable_by_key(|&[column, row]| [row, column]);
        places.into_iter().map(cell_name).collect()
    }

    /// The text of the move that covers them.
    pub(super) fn write(self) -> String {
        if self.any() { self.names().join(",") } else { "pass".into() }
    }

    /// Reads such a text, in lower case. An error ends with the `advice`.
    pub(super) fn read(text: &str, advice: &str) -> Result<Self, BadInput> {
        let mut cells = Self::NONE;
        for name in text.split(|c: char| c == ',' || c.is_whitespace()).filter(|it| !it.is_empty())
        {
            let place = name.split_at_checked(1).and_then(|(column, row)| {
                let column = column.bytes().next().filter(u8::is_ascii_lowercase)?;
                Some([usize::from(column - b'a') + 1, row.parse().ok()?])
            });
            let (quoted, last) = (BadInput::quote(name), [Self::SIZE; 2]);
            return Err(BadInput::new(match place {
                None => format!("{quoted} is not a cell; {advice}"),
                Some(place) if place.iter().any(|line| !(1..=Self::SIZE).contains(line)) => {
                    format!("{quoted} is off the board, which runs from a1 to {}", cell_name(last))
                }
                Some(place) if (cells & Self::at(place)).any() => {
                    format!("{} is named twice", cell_name(place))
                }
                Some(place) => {
                    cells |= Self::at(place);
                    continue;
                }
            }));
        }
        Ok(cells)
    }

    /// Checks a piece on these cells by the rules that hold even in a position that is set up.
    pub(super) fn check(
        self,
        piece: Piece,
        hand: Hand,
        [own, filled]: [Self; 2],
    ) -> Result<(), BadInput> {
        let among = |others: Self| (self & others).names().into_iter().next();
        Err(BadInput::new(if let Some(cell) = among(filled) {
            format!("it overlaps a piece at {cell}")
        } else if !hand.has(piece) {
            format!("this side has already used its piece {}", piece.name())
        } else if let Some(cell) = among(own.beside()) {
            format!("it touches an edge of its own side's piece at {cell}")
        } else {
            return Ok(());
        }))
    }
}

/// A line of a diagram: the names of a side's pieces, largest first.
pub(super) fn holding(glyph: char, hand: Hand) -> String {
    let names = Vec::from_iter(hand.map(Piece::name)).join(" ");
    format!("\n{glyph} holds {}", if hand == Hand::EMPTY { "nothing" } else { &names })
}
