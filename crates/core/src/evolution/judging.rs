//! Finding a generation's fitness, on several threads and with a cache.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::vec::Vec;

use super::{Breeding, Gene, Problem, Solution};
use crate::Rng;
use crate::machine::in_parallel;

/// The cache is emptied when it holds more genes than this.
const MAX_CACHED_GENES: usize = 4 << 20;

pub(super) enum Job<G> {
    /// A solution's fitness with a seed.
    Judge(Vec<G>, u64),
    /// So many steps of local search from a solution, with a seed.
    Climb(Solution<G>, usize, u64),
}

impl<G> Job<G> {
    pub(super) fn evaluations(&self) -> u64 {
        match self {
            Self::Judge(..) => 1,
            Self::Climb(_, steps, _) => *steps as u64,
        }
    }

    /// Takes its evaluations from those that are left, and says whether it got any. A climb that
    /// cannot have them all is shortened.
    pub(super) fn fit(&mut self, left: &mut u64) -> bool {
        let granted = self.evaluations().min(*left);
        if let Self::Climb(_, steps, _) = self {
            *steps = granted as usize;
        }
        *left -= granted;
        granted > 0
    }
}

/// The best solution that a job found, and the evaluations that it made.
pub(super) type Finding<G> = (Solution<G>, u64);

#[derive(Default)]
pub(super) struct Judge {
    cache: HashMap<Vec<u64>, f64>,
    cached_genes: usize,
}

pub(super) fn words<G: Gene>(genes: &[G]) -> Vec<u64> {
    genes.iter().map(Gene::to_word).collect()
}

fn fitness<P: Problem>(problem: &P, genes: &[P::Gene], seed: u64) -> f64 {
    // `max` passes over a NaN.
    problem.fitness(genes, seed).max(f64::NEG_INFINITY)
}

impl Judge {
    /// Each job's finding, or `None` where `stop` came first. It is asked with the job's place.
    pub(super) fn run<P: Problem>(
        &mut self,
        problem: &P,
        breeding: &Breeding,
        jobs: &[Job<P::Gene>],
        threads: usize,
        stop: impl Fn(usize) -> bool + Sync,
    ) -> Vec<Option<Finding<P::Gene>>> {
        // A twin of an earlier job waits for that one's result.
        let mut firsts = HashMap::new();
        let first_of = |(place, job): (usize, &Job<P::Gene>)| match job {
            Job::Judge(genes, _) if !problem.is_noisy() => {
                *firsts.entry(words(genes)).or_insert(place)
            }
            _ => place,
        };
        let sources: Vec<_> = jobs.iter().enumerate().map(first_of).collect();
        let work = |place: usize| match &jobs[place] {
            _ if sources[place] != place || stop(place) => None,
            Job::Judge(genes, seed) => {
                let known = self.cache.get(&words(genes)).copied();
                let fitness = known.unwrap_or_else(|| fitness(problem, genes, *seed));
                Some((Solution { fitness, genes: genes.clone() }, 1))
            }
            Job::Climb(from, steps, seed) => {
                let (mut best, mut rng, mut made) = (from.clone(), Rng::new(*seed), 0);
                while made < *steps && !stop(place) {
                    let mut genes = best.genes.clone();
                    breeding.mutate(problem, &mut genes, &mut rng);
                    let next = Solution { fitness: fitness(problem, &genes, 0), genes };
                    (best, made) =
                        (if next.fitness >= best.fitness { next } else { best }, made + 1);
                }
                Some((best, made as u64))
            }
        };

        let (next, mut shares) =
            (AtomicUsize::new(0), std::vec![Vec::new(); threads.clamp(1, jobs.len().max(1))]);
        in_parallel(&mut shares, |_, share| {
            let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&place| place < jobs.len());
            share.extend(places.map(|place| (place, work(place))));
        });
        let mut results = std::vec![None; jobs.len()];
        shares.into_iter().flatten().for_each(|(place, result)| results[place] = result);

        if self.cached_genes > MAX_CACHED_GENES {
            *self = Self::default();
        }
        for (genes, place) in firsts {
            self.cached_genes += genes.len() + 8;
            self.cache.extend(results[place].as_ref().map(|(found, _)| (genes, found.fitness)));
        }
        sources.into_iter().map(|source| results[source].clone()).collect()
    }
}
