//! The monsters, and when they come.

/// A kind of monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MonsterKind {
    /// Slow and tough.
    Slow,
    /// Between the two.
    Regular,
    /// Fast and frail.
    Fast,
}

impl MonsterKind {
    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["slow", "regular", "fast"][self as usize]
    }
}

use MonsterKind::{Fast, Regular, Slow};

/// The clock values at which monsters come, and last the one at which the wave ends.
type Schedule = &'static [(u32, Option<MonsterKind>)];

#[rustfmt::skip]
const FIRST_WAVE: Schedule = &[
    (100, Some(Regular)), (150, Some(Slow)), (200, Some(Fast)), (250, Some(Regular)), (300, Some(Slow)),
    (350, Some(Regular)), (400, Some(Fast)), (450, Some(Regular)), (500, Some(Regular)), (550, Some(Fast)),
    (1000, None),
];
#[rustfmt::skip]
const LATER_WAVES: Schedule = &[
    (50, Some(Slow)), (75, Some(Fast)), (100, Some(Regular)), (150, Some(Slow)), (175, Some(Slow)),
    (200, Some(Fast)), (250, Some(Regular)), (300, Some(Slow)), (350, Some(Regular)), (400, Some(Fast)),
    (450, Some(Fast)), (475, Some(Regular)), (500, Some(Fast)), (550, Some(Fast)), (900, None),
];

pub(super) const MONEY: i32 = 100;
pub(super) const LIVES: i32 = 50;
/// Towers are built, and the game may end, after every so many ticks.
pub(super) const TICKS_PER_TURN: u32 = 10;
/// A shot aims this far right of and below its monster's pixel, and hits from nearer than `HIT`.
const AIM: i32 = 60;
const HIT: f32 = 20.0;

/// Where a shot is after a tick's flight towards a monster's pixel, or `None` if it hits.
#[inline]
pub(super) fn shot_step((x, y): (f32, f32), monster: (i32, i32), speed: f32) -> Option<(f32, f32)> {
    let (dx, dy) = ((monster.0 + AIM) as f32 - x, (monster.1 + AIM) as f32 - y);
    let distance = (dx * dx + dy * dy).sqrt();
    (distance >= HIT).then(|| (x + dx / distance * speed, y + dy / distance * speed))
}

/// A monster's figures, scaled for its wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Breed {
    pub(super) kind: MonsterKind,
    pub(super) health: i32,
    pub(super) speed: i32,
    pub(super) reward: i32,
    pub(super) lives: i32,
}

impl Breed {
    #[inline]
    pub(super) fn shot_speed(self) -> f32 {
        (self.speed as f32 + 3.5).max(8.0)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Waves {
    pub(super) wave: u32,
    scale: f32,
    clock: u32,
    /// What is still to come in this wave.
    coming: Schedule,
}

impl Waves {
    pub(super) fn new() -> Self {
        Self { wave: 1, scale: 1.0, clock: 90, coming: FIRST_WAVE }
    }

    /// The monster that comes in this tick, if one does.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Option<Breed> {
        let (due, kind) = self.coming[0];
        self.clock += 1;
        if self.clock <= due {
            return None;
        }
        self.coming = &self.coming[1..];
        if kind.is_none() {
            self.scale *= if self.wave == 1 { 1.1 } else { 1.2 };
            (self.wave, self.clock, self.coming) = (self.wave + 1, 1, LATER_WAVES);
        }
        let figures =
            [[60.0, 3.0, 1.0, 3.0], [30.0, 4.0, 2.0, 2.0], [15.0, 5.0, 3.0, 1.0]][kind? as usize];
        let [health, speed, reward, lives] =
            figures.map(|figure: f32| (figure * self.scale) as i32);
        Some(Breed { kind: kind?, health, speed, reward, lives })
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The wave that it reached.
    pub wave: u32,
    /// The monsters killed.
    pub kills: u32,
    /// The ticks that it lasted.
    pub ticks: u32,
    /// The towers built.
    pub towers: usize,
    /// The health that all the shots took.
    pub damage: u64,
}

impl Tally {
    /// 10 × wave + kills.
    pub fn score(self) -> u32 {
        10 * self.wave + self.kills
    }
}
