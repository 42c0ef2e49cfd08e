//! Making a generation's children: selection, crossover and mutation.

use alloc::vec::Vec;

use super::{Problem, Solution};
use crate::{BadInput, Rng};

/// How a parent is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// By rank: the best of n is n times as likely as the worst.
    Rank,
    /// By roulette wheel: in proportion to fitness, counted from the lowest if that is below zero.
    Roulette,
    /// The best of so many that are drawn at random.
    Tournament(usize),
}

/// How two parents make a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crossover {
    /// The genes come from each in turn.
    Alternating,
    /// The genes come from one up to a random place, and then from the other.
    OnePoint,
    /// Each gene comes from either, at random.
    Uniform,
    /// By [`Problem::cross`].
    Own,
}

/// How likely each mutation is, beside the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mutations {
    /// Two genes change places.
    pub swap: f32,
    /// A section is reversed.
    pub reverse: f32,
    /// [`Breeding::replaced`] genes are replaced by random ones.
    pub replace: f32,
    /// [`Problem::mutate`].
    pub own: f32,
}

/// The settings of an [`Evolution`](crate::Evolution).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Breeding {
    /// The solutions on each island; at least one.
    pub population: usize,
    /// How parents are chosen.
    pub selection: Selection,
    /// How many of an island's best live on unchanged. One place is always left for a child.
    pub elites: usize,
    /// How parents are crossed.
    pub crossover: Crossover,
    /// The share of children that have two parents. The others copy one.
    pub crossover_rate: f64,
    /// The share of children that get a mutation.
    pub mutation_rate: f64,
    /// Which one they get.
    pub mutations: Mutations,
    /// The genes that a replacement changes.
    pub replaced: usize,
    /// The populations that evolve side by side; at least one.
    pub islands: usize,
    /// Every so many generations, each island's best replaces the next island's worst; 0 for never.
    pub migration: u64,
    /// An island starts afresh once its best has not improved for this many generations.
    pub restart: Option<u64>,
    /// Local search: the mutations that each island's best tries in each generation, one after
    /// another, keeping each that is no worse. Noisy problems do without.
    pub local_search: usize,
    /// The seed of every random choice.
    pub seed: u64,
}

impl Default for Breeding {
    fn default() -> Self {
        Self {
            population: 50,
            selection: Selection::Tournament(3),
            elites: 2,
            crossover: Crossover::Uniform,
            crossover_rate: 0.7,
            mutation_rate: 0.8,
            mutations: Mutations { own: 1.0, ..Mutations::default() },
            replaced: 1,
            islands: 1,
            migration: 50,
            restart: None,
            local_search: 0,
            seed: 0,
        }
    }
}

impl Breeding {
    /// The most solutions that users may ask for on all the islands together, and the most of any other count.
    pub const MAX_COUNT: usize = 100_000;

    /// The textbook's: 50 solutions, rank selection, one elite, alternating crossover, and a 30%
    /// chance of a swap, a reversal or two replaced genes, as 1 : 1 : 3.
    pub fn classic() -> Self {
        Self {
            selection: Selection::Rank,
            elites: 1,
            crossover: Crossover::Alternating,
            crossover_rate: 1.0,
            mutation_rate: 0.3,
            mutations: Mutations { swap: 1.0, reverse: 1.0, replace: 3.0, own: 0.0 },
            replaced: 2,
            ..Self::default()
        }
    }

    /// The same settings, unless the islands would hold more than [`MAX_COUNT`](Self::MAX_COUNT).
    pub fn checked(self) -> Result<Self, BadInput> {
        let most = Self::MAX_COUNT;
        if self.population.saturating_mul(self.islands) > most {
            let cause = alloc::format!("the islands together may hold at most {most} solutions");
            return Err(BadInput::new(cause));
        }
        Ok(self)
    }

    /// The children of an island, which is sorted best first.
    pub(super) fn children<P: Problem>(
        &self,
        problem: &P,
        island: &[Solution<P::Gene>],
        rng: &mut Rng,
    ) -> impl Iterator<Item = Vec<P::Gene>> {
        let wheel = self.wheel(island);
        let parent = move |rng: &mut Rng| {
            let place = match self.selection {
                Selection::Tournament(size) => {
                    (0..size).map(|_| rng.below(island.len())).min().unwrap_or(0)
                }
                _ => {
                    let point = rng.fraction() * wheel[wheel.len() - 1];
                    wheel.partition_point(|&end| end <= point).min(wheel.len() - 1)
                }
            };
            &island[place].genes
        };
        std::iter::repeat_with(move || {
            let mother = parent(rng);
            let mut child = if rng.fraction() < self.crossover_rate {
                self.cross(problem, mother, parent(rng), rng)
            } else {
                mother.clone()
            };
            if rng.fraction() < self.mutation_rate {
                self.mutate(problem, &mut child, rng);
            }
            child
        })
    }

    /// Where each solution's part of the wheel ends.
    fn wheel<G>(&self, island: &[Solution<G>]) -> Vec<f64> {
        // A fitness that is not finite counts as the nearest that is, and no sum overflows.
        let finite =
            || island.iter().map(|solution| solution.fitness).filter(|fitness| fitness.is_finite());
        let (lowest, highest) = (finite().fold(0.0, f64::min), finite().fold(0.0, f64::max));
        let scale = highest.max(-lowest).max(f64::MIN_POSITIVE);
        let share = |(place, solution): (usize, &Solution<G>)| match self.selection {
            Selection::Roulette => {
                solution.fitness.clamp(lowest, highest) / scale - lowest / scale + 1e-12
            }
            _ => (island.len() - place) as f64,
        };
        let mut total = 0.0;
        island.iter().enumerate().map(share).map(|share| (total += share, total).1).collect()
    }

    fn cross<P: Problem>(
        &self,
        problem: &P,
        mother: &[P::Gene],
        father: &[P::Gene],
        rng: &mut Rng,
    ) -> Vec<P::Gene> {
        match self.crossover {
            Crossover::Alternating => mix(mother, father, |place| place % 2 == 0),
            Crossover::OnePoint => {
                let cut = 1 + rng.below(mother.len().saturating_sub(1));
                mix(mother, father, |place| place < cut)
            }
            Crossover::Uniform => mix(mother, father, |_| rng.below(2) == 0),
            Crossover::Own => problem.cross(mother, father, rng),
        }
    }

    pub(super) fn mutate<P: Problem>(&self, problem: &P, genes: &mut Vec<P::Gene>, rng: &mut Rng) {
        let Mutations { swap, reverse, replace, own } = self.mutations;
        let first = rng.below(genes.len());
        let second = (first + 1 + rng.below(genes.len().saturating_sub(1))) % genes.len().max(1);
        match rng.weighted([swap, reverse, replace, own].into_iter()) {
            3 => problem.mutate(genes, rng),
            _ if genes.is_empty() => {}
            0 => genes.swap(first, second),
            1 => genes[first.min(second)..=first.max(second)].reverse(),
            _ => (0..self.replaced).for_each(|_| replace_one(problem, genes, rng)),
        }
    }
}

/// A child as long as its mother, with her genes where `hers` says so or the father has none.
pub(super) fn mix<G: Clone>(
    mother: &[G],
    father: &[G],
    mut hers: impl FnMut(usize) -> bool,
) -> Vec<G> {
    let gene = |(place, gene): (usize, &G)| {
        if hers(place) { gene } else { father.get(place).unwrap_or(gene) }.clone()
    };
    mother.iter().enumerate().map(gene).collect()
}

pub(super) fn replace_one<P: Problem + ?Sized>(problem: &P, genes: &mut [P::Gene], rng: &mut Rng) {
    let place = rng.below(genes.len());
    if let Some(gene) = genes.get_mut(place) {
        *gene = problem.random_gene(place, rng);
    }
}
