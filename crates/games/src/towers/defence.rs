//! Tower defence as a problem for the genetic algorithm.

use plyworks_core::{Breeding, Crossover, Problem, Rng, Selection};

use super::map::Ground;
use super::road::Road;
use super::{Tower, TowerKind, simulate};

/// More than the damage of any game, so that a tie-break never adds a whole point.
const MOST_DAMAGE: f64 = 1e7;
/// A new entry is the one that covers the most road for its money, of so many random ones.
const DRAWS: usize = 4;

/// The search for a plan. A gene is a tower; the whole part of a fitness is the plan's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defence {
    /// The entries of a plan.
    pub entries: usize,
    /// Whether random plans have no entry that is dropped, and damage breaks ties between scores.
    pub guided: bool,
}

impl Default for Defence {
    fn default() -> Self {
        Self { entries: 52, guided: true }
    }
}

impl Defence {
    /// The textbook's problem: 30 entries, any anywhere, and the bare score.
    pub fn classic() -> Self {
        Self { entries: 30, guided: false }
    }

    /// The settings that suit the default problem.
    pub fn breeding() -> Breeding {
        let mut breeding = Breeding::default();
        (breeding.population, breeding.elites, breeding.selection) =
            (32, 1, Selection::Tournament(3));
        (breeding.crossover, breeding.crossover_rate, breeding.mutation_rate) =
            (Crossover::Own, 0.3, 1.0);
        breeding.islands = 4;
        breeding
    }

    /// The entries that can be built, and then new ones until there are enough or the map is full.
    fn repaired(&self, entries: impl Iterator<Item = Tower>, rng: &mut Rng) -> Vec<Tower> {
        let mut ground = Ground::new();
        let new = std::iter::repeat_with(|| promising(rng)).take(4 * self.entries);
        entries.chain(new).filter(|&tower| ground.try_build(tower)).take(self.entries).collect()
    }
}

fn any_tower(rng: &mut Rng) -> Tower {
    Tower::with_number(rng.below(Tower::COUNT))
}

fn promising(rng: &mut Rng) -> Tower {
    let worth = |tower: &Tower| {
        let road = Road::get().stretches[tower.number()].len() as i32;
        1000 * road * tower.kind.damage() / (tower.kind.reload() as i32 * tower.kind.cost())
    };
    (0..DRAWS).map(|_| any_tower(rng)).max_by_key(worth).unwrap_or_else(|| any_tower(rng))
}

impl Problem for Defence {
    type Gene = Tower;

    fn length(&self) -> usize {
        self.entries
    }

    fn random_gene(&self, _: usize, rng: &mut Rng) -> Tower {
        if self.guided { promising(rng) } else { any_tower(rng) }
    }

    fn fitness(&self, plan: &[Tower], _: u64) -> f64 {
        let tally = simulate(plan);
        f64::from(tally.score())
            + if self.guided { (tally.damage as f64 / MOST_DAMAGE).min(0.5) } else { 0.0 }
    }

    fn name(&self) -> String {
        format!("towers with {} entries{}", self.entries, if self.guided { ", guided" } else { "" })
    }

    fn random(&self, rng: &mut Rng) -> Vec<Tower> {
        if self.guided {
            self.repaired(std::iter::empty(), rng)
        } else {
            (0..self.entries).map(|_| any_tower(rng)).collect()
        }
    }

    /// One parent's first towers, and then those of the other that still fit.
    fn cross(&self, mother: &[Tower], father: &[Tower], rng: &mut Rng) -> Vec<Tower> {
        let first = &mother[..rng.below(mother.len() + 1)];
        self.repaired(first.iter().chain(father).copied(), rng)
    }

    /// Nudges a tower, changes its kind, builds it sooner or later, or adds, drops or replaces one.
    /// Early towers are picked more often, since late ones may never be built.
    fn mutate(&self, plan: &mut Vec<Tower>, rng: &mut Rng) {
        let (one, other) = (rng.below(plan.len()), rng.below(plan.len()));
        let place = one.min(other);
        if place < plan.len() {
            let (tower, kind) = (plan[place], TowerKind::ALL[rng.below(3)]);
            let (x, y) = tower.cell();
            let nudged = |kind, rng: &mut Rng| {
                let [x, y] = [x, y].map(|line| (line + rng.below(3)).wrapping_sub(1));
                Tower::new(kind, x, y).unwrap_or(tower)
            };
            match rng.below(12) {
                0..=1 => plan[place] = nudged(tower.kind, rng),
                2 => plan[place] = nudged(kind, rng),
                3 => {
                    plan[place].kind = TowerKind::ALL[(tower.kind as usize + 1 + rng.below(2)) % 3]
                }
                4 => plan[place..=one.max(other)].rotate_left(1),
                5 => plan[place..=one.max(other)].rotate_right(1),
                6..=7 => {
                    let near = (place + 1 + rng.below(4)).min(plan.len() - 1);
                    plan.swap(place, near);
                }
                8..=9 => plan.insert(place, promising(rng)),
                10 => plan[place] = promising(rng),
                _ => drop(plan.remove(place)),
            }
        }
        *plan = self.repaired(plan.iter().copied(), rng);
    }
}
