//! One side's men. Its points are numbered in its own way: it moves from 24 down to 1.

pub(super) const MEN: u8 = 15;
pub(super) const OFF: u8 = 0;
pub(super) const BAR: u8 = 25;
/// The highest point of the home board.
pub(super) const HOME: u8 = 6;

/// The other side's number for a point.
#[inline]
pub(super) fn opposite(point: u8) -> u8 {
    BAR - point
}

/// How many men are borne off, on each point, and on the bar, in four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Men {
    counts: u128,
    /// A bit for each of those that has any.
    held: u32,
}

impl Men {
    pub(super) fn start() -> Self {
        Self::new([(24, 2), (13, 5), (8, 3), (6, 5)]).expect("they are fifteen")
    }

    /// So many on each of some points, and the rest borne off; `None` if they are too many.
    pub(super) fn new(stacks: impl IntoIterator<Item = (u8, u8)>) -> Option<Self> {
        let mut men = Self { counts: MEN.into(), held: 1 };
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
    }

    /// The point of its last man, or [`OFF`].
    #[inline]
    pub(super) fn rearmost(self) -> u8 {
        (self.held | 1).ilog2() as u8
    }

    /// The points on which it has at least so many men, as the other side numbers them.
    #[inline]
    pub(super) fn facing(self, least: u8) -> u32 {
        (1..BAR).fold(0, |set, point| set | u32::from(self.on(point) >= least) << opposite(point))
    }

    pub(super) fn pips(self) -> u32 {
        (1..=BAR).map(|point| u32::from(point) * u32::from(self.on(point))).sum()
    }
}
