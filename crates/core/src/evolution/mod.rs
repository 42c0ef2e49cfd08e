//! A genetic algorithm for any [`Problem`].
//!
//! Each generation follows from the last, the seed and its number alone. That is why neither
//! threads nor a stop and a restart can change the result.

mod breeding;
mod checkpoint;
mod contenders;
mod judging;
mod names;
mod problem;
mod until;

use std::time::Duration;
use std::vec::Vec;

pub use self::breeding::{Breeding, Crossover, Mutations, Selection};
use self::contenders::{Contender, RETESTS};
use self::judging::{Job, Judge, words};
pub use self::problem::{Gene, Problem};
pub use self::until::Until;
use crate::Rng;

/// Some genes with their fitness.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<G> {
    /// The genes.
    pub genes: Vec<G>,
    /// Their fitness. For the best of a noisy problem, it is the mean of scores that were found
    /// after it was picked out.
    pub fitness: f64,
}

/// The figures of one generation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generation {
    /// The evaluations up to its end.
    pub evaluations: u64,
    /// The best fitness so far.
    pub best: f64,
    /// The mean of its finite fitnesses.
    pub mean: f64,
    /// The chance that two of its solutions differ in a gene, from 0 to 1.
    pub diversity: f64,
}

#[derive(Clone)]
struct Island<G> {
    /// Best first.
    solutions: Vec<Solution<G>>,
    /// The generations since its best improved.
    stale: u64,
}

/// All that a checkpoint holds.
struct State<G> {
    islands: Vec<Island<G>>,
    /// The best first. Without noise there is only that one.
    contenders: Vec<Contender<G>>,
    stale: u64,
    history: Vec<Generation>,
}

/// A problem's solutions as they evolve. Most programs run it through `plyworks::Evolve`.
///
/// ```
/// # use plyworks_core::{Breeding, Evolution, Problem, Rng, Until};
/// struct Ones;
///
/// impl Problem for Ones {
///     type Gene = bool;
///     fn length(&self) -> usize { 40 }
///     fn random_gene(&self, _: usize, rng: &mut Rng) -> bool { rng.below(2) == 1 }
///     fn fitness(&self, bits: &[bool], _: u64) -> f64 { bits.iter().filter(|&&bit| bit).count() as f64 }
/// }
///
/// let mut evolution = Evolution::new(Ones, Breeding::default());
/// let best = evolution.run_by(&Until::new().target(40.0), &Default::default, |_| {});
/// assert_eq!(best.genes, [true; 40]);
/// ```
pub struct Evolution<P: Problem> {
    problem: P,
    breeding: Breeding,
    state: State<P::Gene>,
    judge: Judge,
    /// The evaluations of a generation that a limit cut short. A later run does it again in full.
    unfinished: u64,
}

impl<P: Problem> Evolution<P> {
    /// An evolution that has not begun.
    pub fn new(problem: P, mut breeding: Breeding) -> Self {
        (breeding.population, breeding.islands) =
            (breeding.population.max(1), breeding.islands.max(1));
        breeding.elites = breeding.elites.min(breeding.population - 1);
        let islands = std::vec![Island { solutions: Vec::new(), stale: 0 }; breeding.islands];
        let state = State { islands, contenders: Vec::new(), stale: 0, history: Vec::new() };
        Self { problem, breeding, state, judge: Judge::default(), unfinished: 0 }
    }

    /// The problem.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The figures of each whole generation.
    pub fn history(&self) -> &[Generation] {
        &self.state.history
    }

    /// The solutions judged so far.
    pub fn evaluations(&self) -> u64 {
        self.history().last().map_or(0, |last| last.evaluations) + self.unfinished
    }

    /// The best solution of all the whole generations.
    pub fn best(&self) -> Option<&Solution<P::Gene>> {
        self.state.contenders.first().map(|contender| &contender.solution)
    }

    /// The last whole generation, island by island and best first.
    pub fn population(&self) -> impl Iterator<Item = &Solution<P::Gene>> {
        self.state.islands.iter().flat_map(|island| &island.solutions)
    }

    /// Breeds until a limit is reached, and gives the best solution; at least one is judged.
    /// `timer` gives the time since the run began, and `watch` is called after each generation.
    pub fn run_by(
        &mut self,
        until: &Until,
        timer: &(dyn Fn() -> Duration + Sync),
        mut watch: impl FnMut(&Self),
    ) -> Solution<P::Gene> {
        let threads = until
            .threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        loop {
            self.unfinished = 0;
            if let Some(best) = self.best().filter(|best| self.has_reached(until, best)) {
                return best.clone();
            }
            let (is_late, is_first) = (|| until.is_late(timer()), self.best().is_none());
            let Plan { mut next, mut jobs, owners, is_whole } = self.plan(is_late);
            let planned: u64 = jobs.iter().map(Job::evaluations).sum();
            let mut left = until.evaluations.map_or(u64::MAX, |most| {
                most.saturating_sub(self.evaluations()).max(is_first.into())
            });
            jobs.retain_mut(|job| job.fit(&mut left));
            let stop = |place| (place > 0 || !is_first) && is_late();
            let results = self.judge.run(&self.problem, &self.breeding, &jobs, threads, stop);
            let (results, made): (Vec<_>, Vec<_>) = results.into_iter().flatten().unzip();
            self.unfinished = made.into_iter().sum();
            if !is_whole || self.unfinished < planned {
                let unproven = results.iter().filter(|_| is_first || !self.problem.is_noisy());
                let best = fittest(self.best().into_iter().chain(unproven));
                return best.expect("the very first job is always done").clone();
            }
            for (owner, solution) in owners.into_iter().zip(results) {
                match owner {
                    Owner::Island(island) => next.islands[island].solutions.push(solution),
                    Owner::Contender(contender) => next.contenders[contender].add(solution.fitness),
                }
            }
            self.advance(next);
            watch(self);
        }
    }

    fn has_reached(&self, until: &Until, best: &Solution<P::Gene>) -> bool {
        until.generations.is_some_and(|most| self.history().len() as u64 >= most)
            || until.target.is_some_and(|target| best.fitness >= target)
            || until.stagnation.is_some_and(|most| self.state.stale >= most)
    }

    /// Breeding a large population takes long, so it ends early if it `is_late`, after one job at least.
    fn plan(&self, is_late: impl Fn() -> bool) -> Plan<P::Gene> {
        let (problem, breeding, state) = (&self.problem, &self.breeding, &self.state);
        let (mut rng, is_noisy) =
            (Rng::stream(breeding.seed, state.history.len() as u64), problem.is_noisy());
        let (contenders, stale) = (state.contenders.clone(), state.stale);
        let mut next = State { islands: Vec::new(), contenders, stale, history: Vec::new() };
        let (mut jobs, seed, mut is_whole) = (Vec::new(), rng.bits(), true);
        for (number, Island { solutions, stale }) in state.islands.iter().enumerate() {
            let mut add = |job| {
                jobs.push((job, Owner::Island(number)));
                is_whole = is_whole && !is_late();
                is_whole
            };
            if solutions.is_empty() || breeding.restart.is_some_and(|most| *stale >= most) {
                (0..breeding.population).all(|_| add(Job::Judge(problem.random(&mut rng), seed)));
                next.islands.push(Island { solutions: Vec::new(), stale: 0 });
                continue;
            }
            let (mut elites, mut children) =
                (solutions[..breeding.elites].to_vec(), breeding.population - breeding.elites);
            if is_noisy {
                elites.drain(..).all(|elite| add(Job::Judge(elite.genes, seed)));
            } else if breeding.local_search > 0 {
                // The climber takes its own place among the elites, or else a child's.
                add(Job::Climb(solutions[0].clone(), breeding.local_search, rng.bits()));
                children -= usize::from(elites.drain(..elites.len().min(1)).len() == 0);
            }
            let brood = breeding.children(problem, solutions, &mut rng);
            brood.take(children).all(|child| add(Job::Judge(child, seed)));
            next.islands.push(Island { solutions: elites, stale: stale + 1 });
        }
        let challenger = || self.population().max_by(|a, b| a.fitness.total_cmp(&b.fitness));
        if is_noisy && let Some(challenger) = challenger() {
            next.contenders.retain(|contender| contender.scores > 0);
            contenders::admit(&mut next.contenders, &challenger.genes);
            for seed in (0..RETESTS).map(|_| rng.bits()) {
                let retest = |(number, contender): (usize, &Contender<P::Gene>)| {
                    (Job::Judge(contender.solution.genes.clone(), seed), Owner::Contender(number))
                };
                jobs.extend(next.contenders.iter().enumerate().map(retest));
            }
        }
        // The long jobs go first, so that the threads end together.
        jobs.sort_by_key(|(job, _)| matches!(job, Job::Judge(..)));
        let (jobs, owners) = jobs.into_iter().unzip();
        Plan { next, jobs, owners, is_whole }
    }

    /// Makes a generation that has all its results the present one.
    fn advance(&mut self, mut next: State<P::Gene>) {
        for (island, old) in next.islands.iter_mut().zip(&self.state.islands) {
            // Among equals the newest comes first, so that a population drifts across a plateau.
            island.solutions.reverse();
            island.solutions.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
            if old.solutions.first().is_some_and(|old| island.solutions[0].fitness > old.fitness) {
                island.stale = 0;
            }
        }
        let leaders: Vec<_> =
            next.islands.iter().map(|island| island.solutions[0].clone()).collect();
        contenders::rank(&mut next.contenders);
        let (best, is_noisy) = (self.best(), self.problem.is_noisy());
        if let Some(leader) = fittest(leaders.iter())
            && best.is_none_or(|best| !is_noisy && leader.fitness > best.fitness)
        {
            next.contenders =
                std::vec![Contender { solution: leader.clone(), scores: 0, squares: 0.0 }];
        }
        let champion = &next.contenders[0].solution;
        let is_new = best.is_none_or(|best| words(&best.genes) != words(&champion.genes));
        next.stale = if is_new { 0 } else { next.stale + 1 };

        let (generations, period) = (self.history().len() as u64 + 1, self.breeding.migration);
        if leaders.len() > 1 && period > 0 && generations.is_multiple_of(period) {
            let migrants = leaders.into_iter().cycle().skip(self.breeding.islands - 1);
            for (Island { solutions, .. }, migrant) in next.islands.iter_mut().zip(migrants) {
                solutions.pop();
                let place = solutions.partition_point(|native| native.fitness >= migrant.fitness);
                solutions.insert(place, migrant);
            }
        }
        let evaluations = self.evaluations();
        next.history = std::mem::take(&mut self.state.history);
        (self.state, self.unfinished) = (next, 0);
        let fitnesses = self.population().map(|solution| solution.fitness);
        let finite: Vec<_> = fitnesses.filter(|fitness| fitness.is_finite()).collect();
        let mean = finite.iter().sum::<f64>() / finite.len() as f64;
        let (best, diversity) = (self.state.contenders[0].solution.fitness, self.diversity());
        self.state.history.push(Generation { evaluations, best, mean, diversity });
    }

    fn diversity(&self) -> f64 {
        let (mut pairs, mut alike) = (0, 0);
        for place in 0..self.population().map(|solution| solution.genes.len()).max().unwrap_or(0) {
            let genes = self.population().filter_map(|solution| solution.genes.get(place));
            let mut genes: Vec<_> = genes.map(Gene::to_word).collect();
            genes.sort_unstable();
            let pairs_among = |genes: &[u64]| genes.len() as u64 * (genes.len() as u64 - 1);
            pairs += pairs_among(&genes);
            alike += genes.chunk_by(u64::eq).map(pairs_among).sum::<u64>();
        }
        (pairs - alike) as f64 / pairs.max(1) as f64
    }
}

/// The first of the solutions with the highest fitness.
fn fittest<'a, G>(solutions: impl Iterator<Item = &'a Solution<G>>) -> Option<&'a Solution<G>> {
    solutions.reduce(|best, next| if next.fitness > best.fitness { next } else { best })
}

enum Owner {
    Island(usize),
    Contender(usize),
}

/// A generation's survivors, the jobs that complete it, and who gets each result.
struct Plan<G> {
    next: State<G>,
    jobs: Vec<Job<G>>,
    owners: Vec<Owner>,
    /// Whether there was time to breed every solution.
    is_whole: bool,
}
