//! The fast simulator. It gives just what `battle` does, without looking at idle towers or flying shots.
//!
//! The loaded towers are a set of bits, and so are those near each stretch of road, so one AND finds
//! those that may shoot at a monster. When a shot will land is looked up as it is fired.

use super::Tower;
use super::map::Ground;
use super::road::{Road, Step, Track};
use super::waves::{Breed, LIVES, MONEY, TICKS_PER_TURN, Tally, Waves};
use crate::fast;

/// More ticks than any reload takes.
const WHEEL: usize = 128;

/// A bit for each tower built. The map has room for fewer than 128.
type Towers = u128;

struct Shot {
    tower: Tower,
    /// The tick in which it was fired, and its monster's step then.
    fired: (u32, usize),
    lands: u32,
}

struct Monster {
    breed: Breed,
    health: i32,
    track: &'static Track,
    /// The track's steps, kept at hand since every tick reads them.
    way: &'static [Step],
    /// The steps that it has taken.
    steps: usize,
    shots: Vec<Shot>,
    /// The tick in which the first of them lands.
    next_hit: u32,
    /// The ticks in which it stood still.
    hold_ups: Vec<u32>,
}

impl Monster {
    /// It stands still in this tick, so the shots that follow it take other ways.
    #[cold]
    fn hold_up(&mut self, tick: u32) {
        self.hold_ups.push(tick);
        for Shot { tower, fired: (fired, step), lands } in &mut self.shots {
            *lands = *fired
                + self.track.fly(*tower, *step, |ticks| self.hold_ups.contains(&(*fired + ticks)));
        }
        self.next_hit = self.shots.iter().map(|shot| shot.lands).min().unwrap_or(u32::MAX);
    }

    /// The damage of the shots that land in this tick.
    #[inline(always)]
    fn take_hits(&mut self, tick: u32) -> i32 {
        let mut damage = 0;
        self.next_hit = u32::MAX;
        self.shots.retain(|shot| {
            let flies_on = shot.lands > tick;
            damage += if flies_on { 0 } else { shot.tower.kind.damage() };
            self.next_hit = self.next_hit.min(if flies_on { shot.lands } else { u32::MAX });
            flies_on
        });
        damage
    }
}

struct Simulator {
    road: &'static Road,
    /// The entries that will not be dropped, and how many are built.
    towers: Vec<Tower>,
    built: usize,
    /// For each stretch of road, the towers that reach any of it.
    near: Vec<Towers>,
    loaded: Towers,
    /// The towers that are loaded again at each tick, modulo the wheel.
    reloading: [Towers; WHEEL],
    monsters: Vec<Monster>,
    /// The emptied lists of shots of monsters that are gone.
    spare: Vec<Vec<Shot>>,
    money: i32,
    lives: i32,
    tally: Tally,
}

/// Plays a plan to its end.
pub fn simulate(plan: &[Tower]) -> Tally {
    let (road, mut ground) = (Road::get(), Ground::new());
    let mut simulator = Simulator {
        road,
        towers: plan.iter().copied().filter(|&tower| ground.try_build(tower)).collect(),
        built: 0,
        near: vec![0; road.stretch_count],
        loaded: 0,
        reloading: [0; WHEEL],
        monsters: Vec::new(),
        spare: Vec::new(),
        money: MONEY,
        lives: LIVES,
        tally: Tally::default(),
    };
    fast!(simulator.run())
}

impl Simulator {
    #[inline(always)]
    fn run(&mut self) -> Tally {
        let (mut waves, mut ticks) = (Waves::new(), 0);
        while self.lives > 0 {
            for _ in 0..TICKS_PER_TURN {
                if let Some(breed) = waves.tick() {
                    let (track, shots) = (Track::of(breed), self.spare.pop().unwrap_or_default());
                    self.monsters.push(Monster {
                        breed,
                        health: breed.health,
                        track,
                        way: &track.steps,
                        steps: 0,
                        shots,
                        next_hit: u32::MAX,
                        hold_ups: Vec::new(),
                    });
                }
                self.loaded |= std::mem::take(&mut self.reloading[ticks as usize % WHEEL]);
                self.tick(ticks);
                ticks += 1;
            }
            self.build();
        }
        Tally { wave: waves.wave, ticks, towers: self.built, ..self.tally }
    }

    /// Each monster in turn moves, is shot at and is hit. No later one's fate depends on an earlier
    /// one's hits, since towers choose before any shot lands.
    #[inline(always)]
    fn tick(&mut self, tick: u32) {
        let (mut place, mut is_held_up) = (0, false);
        while let Some(monster) = self.monsters.get_mut(place) {
            if is_held_up {
                monster.hold_up(tick);
            } else if monster.steps + 1 < monster.way.len() {
                monster.steps += 1;
            } else {
                (self.lives, is_held_up) = (self.lives - monster.breed.lives, true);
                self.remove(place);
                continue;
            }
            let stretch = monster.way[monster.steps].stretch;
            let shooters = self.loaded & self.near[usize::from(stretch)];
            if shooters != 0 {
                self.shoot(place, shooters, tick);
            }
            let monster = &mut self.monsters[place];
            if monster.next_hit == tick {
                let taken = monster.take_hits(tick).min(monster.health);
                monster.health -= taken;
                self.tally.damage += taken as u64;
                if monster.health == 0 {
                    (self.money, self.tally.kills) =
                        (self.money + monster.breed.reward, self.tally.kills + 1);
                    self.remove(place);
                    continue;
                }
            }
            place += 1;
        }
    }

    /// Out of line, so that the far more common walk keeps its registers.
    #[inline(never)]
    fn shoot(&mut self, place: usize, mut shooters: Towers, tick: u32) {
        let monster = &mut self.monsters[place];
        let (step, Step { pixel, .. }) = (monster.steps, monster.way[monster.steps]);
        while shooters != 0 {
            let (tower, bit) = (
                self.towers[shooters.trailing_zeros() as usize],
                shooters & shooters.wrapping_neg(),
            );
            shooters ^= bit;
            if tower.reaches(pixel) {
                self.loaded ^= bit;
                self.reloading[(tick + tower.kind.reload()) as usize % WHEEL] |= bit;
                let lands = tick + monster.track.flight(tower, step);
                monster.shots.push(Shot { tower, fired: (tick, step), lands });
                monster.next_hit = monster.next_hit.min(lands);
            }
        }
    }

    fn remove(&mut self, place: usize) {
        let mut shots = self.monsters.remove(place).shots;
        shots.clear();
        self.spare.push(shots);
    }

    #[inline(always)]
    fn build(&mut self) {
        if let Some(tower) =
            self.towers.get(self.built).filter(|tower| tower.kind.cost() <= self.money)
        {
            let bit: Towers = 1 << self.built;
            (self.money, self.loaded, self.built) =
                (self.money - tower.kind.cost(), self.loaded | bit, self.built + 1);
            self.road.stretches[tower.number()]
                .iter()
                .for_each(|&stretch| self.near[usize::from(stretch)] |= bit);
        }
    }
}
