//! The seats' colours.

use std::fmt;

use serde::{Serialize, Serializer};

/// In the order in which a game of three or more seats gets them.
const NAMED: [(&str, Colour); 8] = [
    ("blue", Colour(0x2269bd)),
    ("yellow", Colour(0xf7c92b)),
    ("red", Colour(0xd8382e)),
    ("green", Colour(0x12805c)),
    ("purple", Colour(0x7443c4)),
    ("orange", Colour(0xf39a2b)),
    ("black", Colour::BLACK),
    ("white", Colour::WHITE),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(u32);

impl Colour {
    const BLACK: Self = Self(0x33343a);
    const WHITE: Self = Self(0xfffdf7);

    /// Each seat has the colour that it is given, or is named for, or else the first that is free.
    pub(super) fn of_seats(given: &[u32], names: &[&str]) -> Vec<Self> {
        let own = |(seat, name): (usize, &&str)| {
            let named = NAMED.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
            given.get(seat).map(|&rgb| Self(rgb)).or(named.map(|named| named.1))
        };
        let own: Vec<_> = names.iter().enumerate().map(own).collect();
        let first = if names.len() == 2 { NAMED.len() - 2 } else { 0 };
        let palette = NAMED[first..].iter().map(|named| named.1);
        let mut free = palette.filter(|&colour| !own.contains(&Some(colour)));
        own.iter().map(|own| own.or_else(|| free.next()).unwrap_or(Self::BLACK)).collect()
    }

    /// Whether it is black or white, which anyone can tell apart without an emblem.
    pub(super) fn is_plain(self) -> bool {
        self == Self::BLACK || self == Self::WHITE
    }

    /// The colour of what is drawn on it.
    pub(super) fn ink(self) -> &'static str {
        let [_, red, green, blue] = self.0.to_be_bytes().map(u32::from);
        if 3 * red + 6 * green + blue < 1400 { "#fff" } else { "#1c1c1e" }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0 & 0xff_ffff)
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
