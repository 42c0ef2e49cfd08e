//! The stones, their links, and groups by flood fill.

use std::hash::{Hash, Hasher};

use plyworks_core::Side;

use super::bits::Bits;

/// Quarter turns anticlockwise from facing right: 0 right, 1 up, 2 left, 3 down.
pub(super) type Facing = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board<B> {
    pub(super) width: u32,
    pub(super) all: B,
    /// The cells that have a neighbour to their right.
    inner: B,
    /// The low and the high bit of each stone's facing.
    facings: [B; 2],
    pub(super) owned: [B; 2],
}

impl<B: Bits> Hash for Board<B> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let ([low, high], [green, red]) = (self.facings, self.owned);
        (self.width << 16 | self.all.count(), low, high, green, red).hash(state);
    }
}

impl<B: Bits> Board<B> {
    /// A board of stones, row by row from the bottom left.
    #[inline(never)]
    pub(super) fn new(width: usize, stones: &[(Facing, Option<Side>)]) -> Self {
        let cells = |holds: &dyn Fn(usize) -> bool| {
            (0..stones.len())
                .filter(|&cell| holds(cell))
                .fold(B::default(), |set, cell| set | B::of(cell))
        };
        Self {
            width: width as u32,
            all: cells(&|_| true),
            inner: cells(&|cell| cell % width + 1 < width),
            facings: [1, 2].map(|bit| cells(&|cell| stones[cell].0 & bit != 0)),
            owned: [Side::First, Side::Second]
                .map(|side| cells(&|cell| stones[cell].1 == Some(side))),
        }
    }

    pub(super) fn stone(&self, cell: usize) -> (Facing, Option<Side>) {
        let [low, high] = self.facings.map(|bits| usize::from(bits.has(cell)));
        let owner =
            [Side::First, Side::Second].into_iter().find(|side| self.owned[side.index()].has(cell));
        (2 * high + low, owner)
    }

    /// The stones that face each way.
    #[inline(always)]
    fn by_facing(&self) -> [B; 4] {
        let [low, high] = self.facings;
        [self.all & !low & !high, low & !high, !low & high, low & high]
    }

    /// The cells that some stones would face after so many quarter turns each.
    #[inline(always)]
    pub(super) fn faced(&self, stones: B, turns: usize) -> B {
        let by_facing = self.by_facing();
        let facing = |way: Facing| stones & by_facing[(way + 4 - turns) % 4];
        (facing(0) & self.inner).raised(1)
            | (facing(1).raised(self.width) & self.all)
            | (facing(2).lowered(1) & self.inner)
            | facing(3).lowered(self.width)
    }

    /// The cells that share an edge with any of some.
    #[inline(always)]
    pub(super) fn beside(&self, cells: B) -> B {
        (cells & self.inner).raised(1)
            | (cells.lowered(1) & self.inner)
            | (cells.raised(self.width) & self.all)
            | cells.lowered(self.width)
    }

    /// The stones that would face any of some cells after one quarter turn.
    #[inline(always)]
    pub(super) fn aimed_at(&self, cells: B) -> B {
        let [right, up, left, down] = self.by_facing();
        (down & self.inner & cells.lowered(1))
            | (right & cells.lowered(self.width))
            | (up & (cells & self.inner).raised(1))
            | (left & cells.raised(self.width))
    }

    #[inline(always)]
    pub(super) fn links(&self) -> Links<B> {
        let [right, up, left, down] = self.by_facing();
        Links {
            across: (right | left.lowered(1)) & self.inner,
            upward: (up | down.lowered(self.width)) & self.all.lowered(self.width),
            width: self.width,
        }
    }

    /// Turns a stone, and gives the group that it is then in.
    #[inline(always)]
    pub(super) fn rotate(&mut self, cell: usize) -> B {
        let ([low, high], stone) = (self.facings, B::of(cell));
        self.facings = [low ^ stone, high ^ (low & stone)];
        self.links().group(stone)
    }

    #[inline]
    pub(super) fn give(&mut self, side: Side, stones: B) {
        self.owned[side.index()] = self.owned[side.index()] | stones;
        self.owned[(!side).index()] = self.owned[(!side).index()] & !stones;
    }

    #[inline]
    pub(super) fn neutral(&self) -> B {
        self.all & !(self.owned[0] | self.owned[1])
    }
}

/// The cells that are linked with their neighbour to the right, and with the one above.
pub(super) struct Links<B> {
    across: B,
    upward: B,
    width: u32,
}

impl<B: Bits> Links<B> {
    /// All that links connect with any of some stones.
    #[inline(always)]
    pub(super) fn group(&self, mut stones: B) -> B {
        loop {
            let wider =
                stones | (stones & self.across).raised(1) | (stones.lowered(1) & self.across);
            let taller = wider
                | (wider & self.upward).raised(self.width)
                | (wider.lowered(self.width) & self.upward);
            if taller == stones {
                return stones;
            }
            stones = taller;
        }
    }

    /// Gives the group of each of some stones, once.
    #[inline(always)]
    pub(super) fn each_group(&self, mut stones: B, mut emit: impl FnMut(B)) {
        while let Some(cell) = stones.first() {
            let group = self.group(B::of(cell));
            emit(group);
            stones = stones & !group;
        }
    }

    /// How many groups some whole groups make. Each stone brings at most one link, so a group has
    /// one link fewer than stones, or as many if they close a ring; a ring is not counted.
    #[inline(always)]
    pub(super) fn count_trees(&self, stones: B) -> u32 {
        stones
            .count()
            .saturating_sub((stones & self.across).count() + (stones & self.upward).count())
    }
}
