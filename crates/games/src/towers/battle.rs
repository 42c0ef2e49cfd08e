//! The rules, step by step as they are written. This explains and shows a game, and is the twin
//! against which the fast simulator is tested.

use super::map::{ENTRANCE, Ground, Obstacle, WAYPOINTS, goal, step};
use super::waves::{Breed, LIVES, MONEY, MonsterKind, TICKS_PER_TURN, Tally, Waves, shot_step};
use super::{Plan, Tower};

/// What became of an entry of the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// Its turn or its money has not come.
    Waiting,
    /// It was dropped for an obstacle.
    Dropped(Obstacle),
    /// It was built.
    Built {
        /// After this tick.
        tick: u32,
        /// In this wave.
        wave: u32,
        /// The monsters that its shots finished.
        kills: u32,
        /// The health that they took.
        damage: u64,
    },
}

/// A monster on the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monster {
    /// Its number, which counts up from 0 as they come.
    pub id: u32,
    /// Its pixel.
    pub at: (i32, i32),
    /// The health that it has left.
    pub health: i32,
    breed: Breed,
    waypoint: usize,
}

impl Monster {
    /// Its kind.
    pub fn kind(&self) -> MonsterKind {
        self.breed.kind
    }

    /// The health that it came with.
    pub fn full_health(&self) -> i32 {
        self.breed.health
    }
}

/// A shot in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Its pixel.
    pub at: (f32, f32),
    /// The entry of the plan that shot it.
    pub entry: usize,
    /// The monster that it follows.
    pub monster: u32,
}

/// A game of tower defence, frame by frame.
///
/// ```
/// # use plyworks_games::towers::Battle;
/// let mut battle = Battle::new(&[]);
/// while battle.tick() {
///     // Draw `battle.monsters()`, `battle.shots()` and `battle.entries()` here.
/// }
/// assert_eq!((battle.tally().score(), battle.tally().ticks), (40, 2940));
/// ```
#[derive(Clone, Debug)]
pub struct Battle {
    entries: Vec<(Tower, Fate)>,
    /// The first entry that is waiting.
    next: usize,
    ground: Ground,
    /// Each tower's entry and its reload counter.
    towers: Vec<(usize, u32)>,
    waves: Waves,
    monsters: Vec<Monster>,
    monsters_seen: u32,
    shots: Vec<Shot>,
    money: i32,
    lives: i32,
    tally: Tally,
}

impl Battle {
    /// A game of a plan, before its first tick.
    pub fn new(plan: &[Tower]) -> Self {
        Self {
            entries: plan.iter().map(|&tower| (tower, Fate::Waiting)).collect(),
            next: 0,
            ground: Ground::new(),
            towers: Vec::new(),
            waves: Waves::new(),
            monsters: Vec::new(),
            monsters_seen: 0,
            shots: Vec::new(),
            money: MONEY,
            lives: LIVES,
            tally: Tally::default(),
        }
    }

    /// The game of a plan, played to its end.
    pub fn finished(plan: &[Tower]) -> Self {
        let mut battle = Self::new(plan);
        while battle.tick() {}
        battle
    }

    /// Plays a tick, a sixtieth of a second, unless the game is over. Says whether it did.
    pub fn tick(&mut self) -> bool {
        if self.lives <= 0 && self.tally.ticks.is_multiple_of(TICKS_PER_TURN) {
            return false;
        }
        if let Some(breed) = self.waves.tick() {
            let (id, health) = (self.monsters_seen, breed.health);
            self.monsters.push(Monster { id, at: ENTRANCE, health, breed, waypoint: 0 });
            self.monsters_seen += 1;
        }
        self.move_monsters();
        self.shoot();
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| self.fly(shot));
        self.shots = shots;
        self.tally.ticks += 1;
        if self.tally.ticks.is_multiple_of(TICKS_PER_TURN) {
            self.build();
        }
        true
    }

    fn move_monsters(&mut self) {
        for (place, monster) in self.monsters.iter_mut().enumerate() {
            match WAYPOINTS.get(monster.waypoint).copied().map(goal) {
                Some(goal) if goal == monster.at => monster.waypoint += 1,
                Some(goal) => monster.at = step(monster.at, goal, monster.breed.speed),
                None => {
                    // Those behind it stand still in this tick.
                    self.lives -= self.monsters.remove(place).breed.lives;
                    return;
                }
            }
        }
    }

    fn shoot(&mut self) {
        for (entry, reload) in &mut self.towers {
            let tower = self.entries[*entry].0;
            *reload = reload.saturating_sub(1);
            if *reload == 0
                && let Some(monster) =
                    self.monsters.iter().find(|monster| tower.reaches(monster.at))
            {
                self.shots.push(Shot { at: tower.muzzle(), entry: *entry, monster: monster.id });
                *reload = tower.kind.reload();
            }
        }
    }

    /// Says whether the shot flies on.
    fn fly(&mut self, shot: &mut Shot) -> bool {
        let place = self.monsters.iter().position(|monster| monster.id == shot.monster);
        let Some(place) = place else { return false };
        let monster = &mut self.monsters[place];
        if let Some(next) = shot_step(shot.at, monster.at, monster.breed.shot_speed()) {
            shot.at = next;
            return true;
        }
        let (tower, fate) = &mut self.entries[shot.entry];
        let taken = tower.kind.damage().min(monster.health);
        monster.health -= taken;
        self.tally.damage += taken as u64;
        if let Fate::Built { kills, damage, .. } = fate {
            (*kills, *damage) = (*kills + u32::from(monster.health == 0), *damage + taken as u64);
        }
        if monster.health == 0 {
            self.money += self.monsters.remove(place).breed.reward;
            self.tally.kills += 1;
        }
        false
    }

    fn build(&mut self) {
        while let Some((tower, fate)) = self.entries.get_mut(self.next) {
            if let Some(obstacle) = self.ground.obstacle(*tower) {
                (*fate, self.next) = (Fate::Dropped(obstacle), self.next + 1);
                continue;
            } else if self.money >= tower.kind.cost() {
                self.money -= tower.kind.cost();
                self.ground.build(*tower);
                self.towers.push((self.next, 0));
                let (tick, wave) = (self.tally.ticks, self.waves.wave);
                *fate = Fate::Built { tick, wave, kills: 0, damage: 0 };
                self.next += 1;
            }
            return;
        }
    }

    /// The figures so far.
    pub fn tally(&self) -> Tally {
        Tally { wave: self.waves.wave, towers: self.towers.len(), ..self.tally }
    }

    /// Each entry of the plan, with what has become of it.
    pub fn entries(&self) -> &[(Tower, Fate)] {
        &self.entries
    }

    /// The towers that have been built, in their order.
    pub fn built(&self) -> Plan {
        Plan(self.towers.iter().map(|&(entry, _)| self.entries[entry].0).collect())
    }

    /// The monsters, oldest first.
    pub fn monsters(&self) -> &[Monster] {
        &self.monsters
    }

    /// The shots, oldest first.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The money in hand.
    pub fn money(&self) -> i32 {
        self.money
    }

    /// The lives left, which may fall below zero.
    pub fn lives(&self) -> i32 {
        self.lives
    }
}
