//! Who plays in a game for any number of players.

use core::fmt;
use core::ops::{Index, IndexMut};

use crate::Side;

/// A player's place at the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Seat {
    #[default]
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
}

impl Seat {
    /// The most seats that a game may have.
    pub const MAX: usize = 8;
    /// Every seat, in order.
    pub const ALL: [Self; Self::MAX] = [
        Self::First,
        Self::Second,
        Self::Third,
        Self::Fourth,
        Self::Fifth,
        Self::Sixth,
        Self::Seventh,
        Self::Eighth,
    ];

    /// 0 for the first seat, 1 for the second and so on, to index an array.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The seats of a table for so many, in order.
    #[inline]
    pub fn all(seats: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::ALL[..seats.min(Self::MAX)].iter().copied()
    }

    /// `first`, `second` … `eighth`.
    pub const fn name(self) -> &'static str {
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"][self.index()]
    }

    /// The side that has this seat in a game for two.
    #[inline]
    pub const fn side(self) -> Side {
        if matches!(self, Self::First) { Side::First } else { Side::Second }
    }

    /// The next one round a table of so many seats.
    ///
    /// ```
    /// # use plyworks_core::Seat;
    /// assert_eq!(Seat::Third.next(3), Seat::First);
    /// ```
    #[inline]
    #[must_use]
    pub const fn next(self, seats: usize) -> Self {
        Self::ALL[if self.index() + 1 < seats { (self.index() + 1) % Self::MAX } else { 0 }]
    }
}

impl From<Side> for Seat {
    #[inline]
    fn from(side: Side) -> Self {
        Self::ALL[side.index()]
    }
}

/// Its [name](Seat::name).
impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A seat indexes an array or a slice.
impl<T> Index<Seat> for [T] {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T> IndexMut<Seat> for [T] {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}

/// Who moves now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A player.
    Seat(Seat),
    /// The dice or the deck.
    Chance,
    /// No one: the game has ended.
    Over,
}

impl Turn {
    /// The seat to move, if one is.
    #[inline]
    pub fn seat(self) -> Option<Seat> {
        if let Self::Seat(seat) = self { Some(seat) } else { None }
    }
}

impl From<Side> for Turn {
    fn from(side: Side) -> Self {
        Self::Seat(side.into())
    }
}

/// The seat, `chance` or `over`.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Seat(seat) => seat.name(),
            Self::Chance => "chance",
            Self::Over => "over",
        })
    }
}
