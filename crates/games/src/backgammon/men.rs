//! One side's men. Its points are numbered in its own way: it moves from 24 down to 1.

pub(super) const MEN: u8 = 15;
pub(super) const OFF: u8 = 0;
pub(super) const BAR: u8 = 25;
/// The highest point of the home board.
pub(super) const HOME: u8 = 6;
/// A bit for each of the 24 points.
pub(super) const POINTS: u32 = (1 << BAR) - 2;

/// The other side's number for a point.
#[inline]
pub(super) fn opposite(point: u8) -> u8 {
    BAR - point
}

/// The same for a bit for each of some points.
#[inline]
pub(super) fn all_opposite(points: u32) -> u32 {
    (points & POINTS).reverse_bits() >> (u32::BITS - 1 - u32::from(BAR))
}

/// How many men are borne off, on each point, and on the bar, in four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Men {
    counts: u128,
    /// A bit for each of those that has any, and for each that has more than one.
    held: u32,
    made: u32,
    pips: u32,
}

impl Men {
    pub(super) fn start() -> Self {
        Self::new([(24, 2), (13, 5), (8, 3), (6, 5)]).expect("they are fifteen")
    }

    /// So many on each of some points, and the rest borne off; `None` if they are too many.
    pub(super) fn new(stacks: impl IntoIterator<Item = (u8, u8)>) -> Option<Self> {
        let mut men = Self { counts: MEN.into(), held: 1, made: 1, pips: 0 };
        for (point, count) in stacks {
            (count <= men.on(OFF)).then(|| (0..count).for_each(|_| men.shift(OFF, point)))?;
        }
        Some(men)
    }

    #[inline]
    pub(super) fn on(self, point: u8) -> u8 {
        (self.counts >> (4 * point)) as u8 & 15
    }

    /// A bit for each point that has a man, and for the bar.
    #[inline]
    pub(super) fn held(self) -> u32 {
        self.held & !1
    }

    #[inline]
    pub(super) fn shift(&mut self, from: u8, to: u8) {
        self.counts = self.counts - (1 << (4 * from)) + (1 << (4 * to));
        self.held = self.held & !(u32::from(self.on(from) == 0) << from) | 1 << to;
        self.made &= !(u32::from(self.on(from) < 2) << from);
        self.made |= u32::from(self.on(to) >= 2) << to;
        self.pips = self.pips + u32::from(to) - u32::from(from);
    }

    /// The point of its last man, or [`OFF`].
    #[inline]
    pub(super) fn rearmost(self) -> u8 {
        (self.held | 1).ilog2() as u8
    }

    /// A bit for each point on which it has two men or more.
    #[inline]
    pub(super) fn made(self) -> u32 {
        self.made & POINTS
    }

    #[inline]
    pub(super) fn pips(self) -> u32 {
        self.pips
    }
}
