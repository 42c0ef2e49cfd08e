//! What can be worked out once: each speed's way along the road, and each shot's flight.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

use super::Tower;
use super::map::{COLUMNS, ENTRANCE, ROWS, WAYPOINTS, goal, step};
use super::waves::{Breed, shot_step};

/// The road is cut into stretches of this many pixels.
const STRETCH: usize = 16;
/// No game gets past wave 26, whose first monster outlasts any towers and takes every life.
const SPEEDS: usize = 512;
/// The flight of a shot whose monster leaves first.
const NEVER: u16 = u16::MAX;

pub(super) struct Road {
    pub(super) stretch_count: usize,
    /// By a tower's number, the stretches that it reaches any part of.
    pub(super) stretches: Vec<Vec<u16>>,
}

impl Road {
    pub(super) fn get() -> &'static Self {
        static ROAD: LazyLock<Road> = LazyLock::new(|| {
            let steps = walk(1);
            let reached = |tower: Tower| {
                let in_range = steps.iter().filter(|step| tower.reaches(step.pixel));
                let mut stretches: Vec<_> = in_range.map(|step| step.stretch).collect();
                stretches.dedup();
                stretches
            };
            Road {
                stretch_count: steps.last().map_or(0, |last| usize::from(last.stretch) + 1),
                stretches: (0..Tower::COUNT).map(Tower::with_number).map(reached).collect(),
            }
        });
        &ROAD
    }
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) pixel: (i32, i32),
    pub(super) stretch: u16,
}

/// Where a monster comes, and is after each tick in which it is not held up, until it leaves.
fn walk(speed: i32) -> Vec<Step> {
    let (mut steps, mut pixel, mut along) =
        (vec![Step { pixel: ENTRANCE, stretch: 0 }], ENTRANCE, 0);
    for goal in WAYPOINTS.map(goal) {
        let mut is_turning = false;
        while !is_turning {
            let next = step(pixel, goal, speed);
            along += (next.0.abs_diff(pixel.0) + next.1.abs_diff(pixel.1)) as usize;
            (is_turning, pixel) = (next == pixel, next);
            steps.push(Step { pixel, stretch: (along / STRETCH) as u16 });
        }
    }
    steps
}

/// The way of the monsters of one speed.
pub(super) struct Track {
    pub(super) steps: Vec<Step>,
    shot_speed: f32,
    /// By cell and step, the ticks that a shot takes plus one; 0 until it is first needed.
    flights: Vec<AtomicU16>,
}

impl Track {
    pub(super) fn of(breed: Breed) -> &'static Self {
        static TRACKS: [OnceLock<Track>; SPEEDS] = [const { OnceLock::new() }; SPEEDS];
        TRACKS[breed.speed as usize].get_or_init(|| {
            let steps = walk(breed.speed);
            let flights = (0..COLUMNS * ROWS * steps.len()).map(|_| AtomicU16::new(0)).collect();
            Self { steps, shot_speed: breed.shot_speed(), flights }
        })
    }

    /// The ticks until a shot at a monster on `step` hits it, if nothing holds the monster up.
    #[inline(always)]
    pub(super) fn flight(&self, tower: Tower, step: usize) -> u32 {
        let known = &self.flights[usize::from(tower.index) * self.steps.len() + step];
        let mut ticks = known.load(Relaxed);
        if ticks == 0 {
            ticks = self.fly(tower, step, |_| false) as u16 + 1;
            known.store(ticks, Relaxed);
        }
        u32::from(ticks - 1)
    }

    /// The same if the monster stands still so many ticks after the shot as `is_held_up` says.
    #[cold]
    pub(super) fn fly(
        &self,
        tower: Tower,
        mut step: usize,
        is_held_up: impl Fn(u32) -> bool,
    ) -> u32 {
        let (mut shot, mut ticks) = (tower.muzzle(), 0);
        while let Some(monster) = self.steps.get(step) {
            let Some(next) = shot_step(shot, monster.pixel, self.shot_speed) else { return ticks };
            (shot, ticks) = (next, ticks + 1);
            step += usize::from(!is_held_up(ticks));
        }
        u32::from(NEVER - 1)
    }
}
