//! The board as data: its places, where they lie, and what is on each.

mod layouts;
mod piece;
mod text;

use std::string::String;
use std::vec::Vec;

use compact_str::CompactString;
use smallvec::SmallVec;

pub use self::piece::{Figure, Look, Piece};
use crate::Seat;

/// What a position looks like. From this a game gets its picture in the page, in SVG files and in
/// notebooks, its clicks, and a diagram in plain text.
///
/// Start from a ready-made layout or from [`Board::default`], and add what else there is.
///
/// ```
/// # use plyworks_core::{Board, Piece, Seat};
/// let stone = |column, row| (column == row).then(|| Piece::stone(Seat::First));
/// let mut board = Board::points(2, 2, stone);
/// board.line("a1", "b2");
/// board.tray("Dice", [("", Piece::die(6))]);
/// assert_eq!(board.to_string(), "2   .   X\n      /\n1   X   .\n    a   b\nDice: 6");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Board {
    /// How its places are drawn.
    pub ground: Ground,
    /// The places on it.
    pub places: Vec<Place>,
    /// The lines between two places each, by their indices, with the seat whose colour they have.
    pub lines: Vec<([usize; 2], Option<Seat>)>,
    /// The runs of places that are edged in a seat's colour.
    pub edges: Vec<(Vec<usize>, Seat)>,
    /// The coordinates beside it, each with where it stands.
    pub labels: Vec<(CompactString, [f32; 2])>,
    /// The rows of pieces below it, each with its label.
    pub trays: Vec<(String, Vec<Place>)>,
    /// Each seat's colour, such as `0xd8382e`. By default, a seat that is named for a colour has that.
    pub colours: &'static [u32],
}

/// How a board's places are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// As points on wood, with any lines between them.
    #[default]
    Points,
    /// As squares of one colour.
    Squares,
    /// As light and dark squares; a1 is dark.
    Chequered,
    /// As pale tiles with gaps between them.
    Tiles,
    /// As holes in an upright rack.
    Rack,
    /// As hexagons. Their rows are closer than their columns.
    Hexagons,
    /// As a backgammon board, in two rows whose stacks reach towards each other. Columns 0 to 5 and
    /// 7 to 12 are its points, 6 is the bar, and 13 is for the men that are off.
    Backgammon,
    /// As a card table. A place has room for a card, which is 0.9 wide and 1.25 high, and the labels may be any words.
    Felt,
}

/// A cell, a point, or a slot in a tray. Most take no allocation, since a network may look at a
/// board in every node of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// What moves call it. It is empty if it cannot be picked.
    pub name: CompactString,
    /// Where it lies, to the right and upwards.
    pub at: [f32; 2],
    /// The stack on it, from the bottom.
    pub pieces: SmallVec<[Piece; 1]>,
    /// What belongs on it. That is drawn faintly, until it is there.
    pub goal: Option<Piece>,
}

impl Place {
    #[inline]
    fn new(name: CompactString, at: [f32; 2], pieces: impl IntoIterator<Item = Piece>) -> Self {
        let mut stack = SmallVec::new();
        pieces.into_iter().for_each(|piece| stack.push(piece));
        Self { name, at, pieces: stack, goal: None }
    }
}

impl Board {
    /// Adds a place anywhere, to the right and upwards. Any scale will do.
    pub fn place(
        &mut self,
        name: impl Into<String>,
        at: [f32; 2],
        pieces: impl IntoIterator<Item = Piece>,
    ) {
        self.places.push(Place::new(name.into().into(), at, pieces));
    }

    /// Draws a line between two places.
    ///
    /// # Panics
    /// If there is no such place.
    pub fn line(&mut self, from: &str, to: &str) {
        self.lines.push(([self.index(from), self.index(to)], None));
    }

    /// Edges a run of neighbouring places in a seat's colour, as the sides of a board of Hex are.
    ///
    /// # Panics
    /// If there is no such place.
    pub fn edge(&mut self, seat: impl Into<Seat>, run: impl IntoIterator<Item = impl AsRef<str>>) {
        let run = run.into_iter().map(|name| self.index(name.as_ref())).collect();
        self.edges.push((run, seat.into()));
    }

    /// Adds a row below the board: a hand of cards, the dice, or pieces that are still to be placed.
    /// Each piece comes with the name by which a move picks it, or with `""`.
    pub fn tray(
        &mut self,
        label: impl Into<String>,
        pieces: impl IntoIterator<Item = (impl Into<String>, Piece)>,
    ) {
        let places =
            pieces.into_iter().map(|(name, it)| Place::new(name.into().into(), [0.0; 2], [it]));
        self.trays.push((label.into(), places.collect()));
    }

    /// The same board on another ground.
    #[must_use]
    pub fn on(self, ground: Ground) -> Self {
        Self { ground, ..self }
    }

    /// The same board with these colours for its seats.
    #[must_use]
    pub fn coloured(self, colours: &'static [u32]) -> Self {
        Self { colours, ..self }
    }

    /// The places on the board, and then those in its trays.
    pub fn all_places(&self) -> impl Iterator<Item = &Place> + Clone {
        self.places.iter().chain(self.trays.iter().flat_map(|tray| &tray.1))
    }

    /// The places that a move's text names, in order.
    ///
    /// ```
    /// # use plyworks_core::Board;
    /// let board = Board::squares(3, 12, |_, _| None);
    /// assert_eq!(board.named_in("a12xb1q"), ["a12", "b1"]);
    /// assert!(board.named_in("pass").is_empty());
    /// ```
    pub fn named_in(&self, text: &str) -> Vec<String> {
        let (mut names, mut start) = (Vec::new(), 0);
        while let Some(first) = text[start..].chars().next() {
            let (before, rest) = text.split_at(start);
            let named = self.all_places().map(|place| &place.name).filter(|name| {
                rest.strip_prefix(&***name).is_some_and(|after| stands_alone(before, name, after))
            });
            let name = named.max_by_key(|name| name.len());
            start += name.map_or(first.len_utf8(), CompactString::len);
            names.extend(name.map(|name| name.as_str().into()));
        }
        names
    }

    fn index(&self, name: &str) -> usize {
        let index = self.places.iter().position(|place| place.name == name);
        index.unwrap_or_else(|| panic!("the board has no place `{name}`"))
    }
}

/// Whether a name is no mere part of a longer number, or, if it ends in a letter, of a longer word.
fn stands_alone(before: &str, name: &str, after: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    if name.ends_with(is_digit) {
        !(after.starts_with(is_digit) || (name.starts_with(is_digit) && before.ends_with(is_digit)))
    } else {
        let is_joined =
            before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
        !name.is_empty() && !is_joined
    }
}

/// A column's letter.
#[inline]
pub(crate) fn letter(column: usize) -> char {
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ".get(column).map_or('?', |&it| it.into())
}
