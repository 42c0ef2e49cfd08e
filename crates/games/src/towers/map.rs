//! The road, and the ground that towers take.

use std::sync::LazyLock;

use super::{Plan, Tower, TowerKind};

/// The map's width in cells.
pub const COLUMNS: usize = 26;
/// Its height.
pub const ROWS: usize = 18;
/// A cell's side in pixels.
pub const CELL: i32 = 60;
/// The cells at which the road turns.
pub const WAYPOINTS: [(i32, i32); 15] = [
    (15, 0),
    (15, 4),
    (20, 4),
    (22, 4),
    (22, 8),
    (10, 8),
    (10, 6),
    (4, 6),
    (4, 13),
    (12, 13),
    (12, 15),
    (17, 15),
    (17, 12),
    (21, 12),
    (21, 18),
];
pub(super) const ENTRANCE: (i32, i32) = (875, 0);
/// What a tower takes besides its own index. On the last row that wraps to the next columns.
const FOOTPRINT: [usize; 4] = [0, 1, ROWS, ROWS + 1];

/// The pixel that a monster heads for at a waypoint.
pub(super) fn goal((x, y): (i32, i32)) -> (i32, i32) {
    (CELL * x - CELL / 2, CELL * y - CELL / 2)
}

/// One step along x if that differs, and otherwise along y.
pub(super) fn step((x, y): (i32, i32), (to_x, to_y): (i32, i32), most: i32) -> (i32, i32) {
    if x != to_x {
        (x + (to_x - x).clamp(-most, most), y)
    } else {
        (x, y + (to_y - y).clamp(-most, most))
    }
}

impl Tower {
    /// The pixel that it shoots from.
    #[inline(always)]
    pub fn pixel(self) -> (i32, i32) {
        let (x, y) = self.cell();
        (CELL * x as i32, CELL * y as i32)
    }

    #[inline]
    pub(super) fn muzzle(self) -> (f32, f32) {
        (self.pixel().0 as f32, self.pixel().1 as f32)
    }

    #[inline]
    pub(super) fn reaches(self, (x, y): (i32, i32)) -> bool {
        let (from_x, from_y) = self.pixel();
        (x - from_x).pow(2) + (y - from_y).pow(2) <= self.kind.range().pow(2)
    }
}

impl Plan {
    /// The cells on which one more entry would not be dropped.
    pub fn open_cells(&self) -> Vec<(usize, usize)> {
        let mut ground = Ground::new();
        self.0.iter().for_each(|&tower| _ = ground.try_build(tower));
        let all = (0..COLUMNS * ROWS)
            .filter_map(|index| Tower::new(TowerKind::Slammer, index / ROWS, index % ROWS));
        all.filter(|&tower| ground.obstacle(tower).is_none()).map(Tower::cell).collect()
    }
}

/// What closes a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The road.
    Road,
    /// A tower that was built earlier.
    Tower(Tower),
}

/// The cells by index, and a column past them.
#[derive(Clone, Debug)]
pub(super) struct Ground([Option<Obstacle>; (COLUMNS + 1) * ROWS + 1]);

impl Ground {
    pub(super) fn new() -> Self {
        static BARE: LazyLock<Ground> = LazyLock::new(|| {
            let (mut ground, mut cell) = (Ground([None; _]), WAYPOINTS[0]);
            for waypoint in WAYPOINTS {
                while cell != waypoint {
                    cell = step(cell, waypoint, 1);
                    ground.0[ROWS * cell.0 as usize + cell.1 as usize] = Some(Obstacle::Road);
                }
            }
            ground
        });
        BARE.clone()
    }

    pub(super) fn obstacle(&self, tower: Tower) -> Option<Obstacle> {
        FOOTPRINT.into_iter().find_map(|step| self.0[usize::from(tower.index) + step])
    }

    pub(super) fn build(&mut self, tower: Tower) {
        FOOTPRINT.into_iter().for_each(|step| {
            self.0[usize::from(tower.index) + step] = Some(Obstacle::Tower(tower))
        });
    }

    /// Builds a tower if its cells are open, and says whether they were.
    pub(super) fn try_build(&mut self, tower: Tower) -> bool {
        self.obstacle(tower).is_none() && (self.build(tower), true).1
    }
}
