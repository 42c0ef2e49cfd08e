//! What stands on a place.

use std::fmt;
use std::string::{String, ToString};

use crate::Seat;

/// A stone, a man, a card, a die or a number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What kind it is.
    pub look: Look,
    /// Whose colour it has.
    pub seat: Option<Seat>,
    /// The way that an arrow on it points, in quarter turns anticlockwise from the right.
    pub facing: Option<u8>,
}

/// A kind of [`Piece`], whose constructors explain them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the constructors say it")]
pub enum Look {
    Stone,
    Block,
    Man(char),
    Figure(&'static Figure),
    Card(String),
    FaceDown,
    Die(u8),
    Text(String),
}

/// A man that is drawn by SVG paths, in a box from 0 to 100 with y downwards.
#[derive(Debug, PartialEq, Eq)]
pub struct Figure {
    /// What a screen reader calls it.
    pub name: &'static str,
    /// What stands for it in text.
    pub letter: char,
    /// The shapes that are filled in its colour, from the back to the front.
    pub parts: &'static [&'static str],
    /// The lines that are drawn on those.
    pub lines: &'static str,
}

impl Piece {
    fn new(look: Look, seat: Option<Seat>) -> Self {
        Self { look, seat, facing: None }
    }

    /// A round stone.
    pub fn stone(seat: impl Into<Seat>) -> Self {
        Self::new(Look::Stone, Some(seat.into()))
    }

    /// A small stone that is no one's.
    pub fn neutral() -> Self {
        Self::new(Look::Stone, None)
    }

    /// A square that fills its cell.
    pub fn block(seat: impl Into<Seat>) -> Self {
        Self::new(Look::Block, Some(seat.into()))
    }

    /// A stone with a letter on it, such as `K` for a king.
    pub fn man(seat: impl Into<Seat>, letter: char) -> Self {
        Self::new(Look::Man(letter), Some(seat.into()))
    }

    /// A man of your own drawing.
    pub fn figure(seat: impl Into<Seat>, figure: &'static Figure) -> Self {
        Self::new(Look::Figure(figure), Some(seat.into()))
    }

    /// A card, face up. A rank and a suit, as in `AS`, `TD` or `10♦`, make a playing card; any other text is printed on it.
    pub fn card(text: impl Into<String>) -> Self {
        Self::new(Look::Card(text.into()), None)
    }

    /// A card, face down.
    pub fn face_down() -> Self {
        Self::new(Look::FaceDown, None)
    }

    /// A die. Above six it shows a number.
    pub fn die(pips: u8) -> Self {
        Self::new(Look::Die(pips), None)
    }

    /// A few characters, such as the number of seeds in a pit.
    pub fn text(text: impl ToString) -> Self {
        Self::new(Look::Text(text.to_string()), None)
    }

    /// The same with an arrow, which is turned so many quarters anticlockwise from the right.
    #[must_use]
    pub fn facing(self, quarters: u8) -> Self {
        Self { facing: Some(quarters % 4), ..self }
    }
}

/// As it stands in a diagram. The first seat's stone is `X` and its men are capitals; the second's are `O` and small letters.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.look, self.seat) {
            (Look::Stone | Look::Block, None) => write!(f, "*"),
            (Look::Stone | Look::Block, Some(seat)) => {
                write!(f, "{}", &"XO#@%&+="[seat.index()..=seat.index()])
            }
            (&Look::Man(letter) | &Look::Figure(&Figure { letter, .. }), seat) => match seat {
                Some(Seat::First) | None => write!(f, "{}", letter.to_uppercase()),
                Some(Seat::Second) if letter.is_alphabetic() => {
                    write!(f, "{}", letter.to_lowercase())
                }
                Some(seat) => write!(f, "{letter}{}", seat.index() + 1),
            },
            (Look::Card(text) | Look::Text(text), _) => write!(f, "{text}"),
            (Look::FaceDown, _) => write!(f, "??"),
            (Look::Die(pips), _) => write!(f, "{pips}"),
        }?;
        self.facing
            .iter()
            .try_for_each(|&way| write!(f, "{}", ['>', '^', '<', 'v'][usize::from(way % 4)]))
    }
}
