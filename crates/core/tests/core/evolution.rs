use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plyworks_core::{Rng, *};
use proptest::prelude::*;

use crate::cases;

/// Twelve digits, scored by a function of their sum and the seed.
struct Digits {
    score: fn(f64, u64) -> f64,
    noisy: bool,
    calls: AtomicU64,
}

fn digits(score: fn(f64, u64) -> f64, noisy: bool) -> Digits {
    Digits { score, noisy, calls: AtomicU64::new(0) }
}

fn sum(genes: &[u8]) -> f64 {
    genes.iter().map(|&digit| f64::from(digit)).sum()
}

impl Problem for Digits {
    type Gene = u8;

    fn length(&self) -> usize {
        12
    }

    fn random_gene(&self, _: usize, rng: &mut Rng) -> u8 {
        rng.below(10) as u8
    }

    fn fitness(&self, genes: &[u8], seed: u64) -> f64 {
        self.calls.fetch_add(1, Relaxed);
        let luck = genes.iter().fold(seed, |seed, &digit| Rng::stream(seed, digit.into()).bits());
        (self.score)(sum(genes), luck)
    }

    fn is_noisy(&self) -> bool {
        self.noisy
    }
}

/// One digit, which is its own score. It counts the digits that are drawn.
#[derive(Default)]
struct Digit(Arc<AtomicU64>);

impl Problem for Digit {
    type Gene = u8;

    fn length(&self) -> usize {
        1
    }

    fn random_gene(&self, _: usize, rng: &mut Rng) -> u8 {
        self.0.fetch_add(1, Relaxed);
        rng.below(10) as u8
    }

    fn fitness(&self, genes: &[u8], _: u64) -> f64 {
        sum(genes)
    }
}

fn run<P: Problem>(evolution: &mut Evolution<P>, until: &Until) -> Solution<P::Gene> {
    evolution.run_by(until, &Default::default, |_| {})
}

const SELECTIONS: [Selection; 3] = [Selection::Rank, Selection::Roulette, Selection::Tournament(3)];
const CROSSOVERS: [Crossover; 4] =
    [Crossover::Alternating, Crossover::OnePoint, Crossover::Uniform, Crossover::Own];

#[test]
fn every_selection_and_crossover_reaches_the_top() {
    let pairs = SELECTIONS.map(|selection| CROSSOVERS.map(|crossover| (selection, crossover)));
    for (selection, crossover) in pairs.concat() {
        let mut breeding = Breeding::classic();
        (breeding.selection, breeding.crossover) = (selection, crossover);
        let mut evolution = Evolution::new(digits(|sum, _| sum - 200.0, false), breeding);
        let best = run(&mut evolution, &Until::new().target(-92.0).generations(2000));
        assert_eq!(best.genes, [9; 12]);
        let history = evolution.history();
        assert!(history.is_sorted_by(|a, b| a.best <= b.best));
        assert!((history[0].diversity - 0.9).abs() < 0.02);
        assert!(evolution.problem().calls.load(Relaxed) < evolution.evaluations());
    }
}

#[test]
fn parents_are_drawn_as_often_as_their_selection_says() {
    // Unchanged children of digits from 0 to 9: 4.5 by chance, 57/9 by their worth, and about 6.15
    // by rank and 6.975 as the best of three.
    for (selection, expected) in SELECTIONS.into_iter().zip([6.15, 57.0 / 9.0, 6.975]) {
        let mut breeding = Breeding::default();
        (breeding.population, breeding.selection) = (20_000, selection);
        (breeding.crossover_rate, breeding.mutation_rate) = (0.0, 0.0);
        let mut evolution = Evolution::new(Digit::default(), breeding);
        run(&mut evolution, &Until::new().generations(2));
        assert!((evolution.history()[1].mean - expected).abs() < 0.07, "{:?}", evolution.history());
    }
}

#[test]
fn each_limit_stops_it() {
    let count = |until: Until| {
        let mut evolution = Evolution::new(digits(|_, _| 1.0, false), Breeding::classic());
        run(&mut evolution, &until);
        (evolution.history().len(), evolution.evaluations())
    };
    assert_eq!(count(Until::new().generations(3)), (3, 148));
    assert_eq!(count(Until::new().evaluations(120)), (2, 120));
    assert_eq!(count(Until::new().stagnation(4)), (5, 246));
    assert_eq!(count(Until::new().target(1.0)), (1, 50));
    assert_eq!(count(Until::new().time(Default::default())), (0, 1));
}

#[test]
fn a_climb_that_a_limit_cuts_short_keeps_its_gains() {
    let climb = |until: Until| {
        let mut breeding = Breeding::classic();
        (breeding.population, breeding.local_search) = (1, 100_000);
        let mut evolution = Evolution::new(digits(|sum, _| sum, false), breeding);
        let best = run(&mut evolution, &until);
        assert_eq!(evolution.evaluations(), evolution.problem().calls.load(Relaxed));
        assert!(best.fitness > 100.0, "{best:?}");
        evolution.evaluations()
    };
    assert_eq!(climb(Until::new().evaluations(2000)), 2000);
    let asked = AtomicU64::new(0);
    assert!(climb(Until::new().stop_when(move || asked.fetch_add(1, Relaxed) >= 2000)) < 2000);
}

#[test]
fn breeding_a_large_population_hears_the_stop() {
    // The stop comes in the first generation, and then among the children of the second.
    for stop in [10, 5010] {
        let (made, mut breeding) = (Arc::new(AtomicU64::new(0)), Breeding::classic());
        (breeding.population, breeding.mutation_rate) = (5000, 1.0);
        let (mut evolution, seen) = (Evolution::new(Digit(made.clone()), breeding), made.clone());
        run(&mut evolution, &Until::new().stop_when(move || seen.load(Relaxed) >= stop));
        assert!(made.load(Relaxed) < stop + 5);
    }
}

#[test]
fn a_lucky_score_makes_no_champion() {
    // One score in fifty is 100 too high. The reported fitness is right to within its own noise.
    let mut excess = 0.0;
    for seed in 0..20 {
        let mut breeding = Breeding::default();
        breeding.seed = seed;
        let lucky = digits(|sum, seed| sum + 100.0 * f64::from(seed % 50 == 0), true);
        let mut evolution = Evolution::new(lucky, breeding);
        let best = run(&mut evolution, &Until::new().generations(60));
        assert!(sum(&best.genes) >= 95.0, "{best:?}");
        excess += (best.fitness - sum(&best.genes) - 2.0) / 20.0;
    }
    assert!(excess < 10.0, "{excess}");
}

#[test]
fn a_checkpoint_that_is_foreign_or_damaged_is_refused() {
    let new = |breeding| Evolution::new(digits(|sum, _| sum, false), breeding);
    let mut evolution = new(Breeding::default());
    run(&mut evolution, &Until::new().generations(2));
    let bytes = evolution.checkpoint();
    let refusal = |bytes: &[u8], breeding| new(breeding).resume(bytes).unwrap_err().to_string();
    assert!(refusal(&bytes, Breeding::classic()).contains("other settings"));
    assert!(refusal(b"plyworks-checkpoint 2\n", Breeding::default()).contains("version `2`"));
    for place in (0..bytes.len()).step_by(41) {
        let mut flipped = bytes.clone();
        flipped[place] ^= 4;
        refusal(&flipped, Breeding::default());
        refusal(&bytes[..place], Breeding::default());
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn one_seed_gives_one_result_however_it_is_run(
        seed: u64, population in prop::sample::select(&[1, 2, 7][..]), elites in 0..9_usize, islands in 1..4_usize,
        selection in 0..3_usize, crossover in 0..4_usize, local_search in 0..3_usize, restart in prop::option::of(0..4_u64),
        score in 0..6_usize, pause in 0..150_u64,
    ) {
        let scores: [fn(f64, u64) -> f64; 6] = [
            |sum, _| -sum,
            |_, _| 0.0,
            |_, _| f64::NAN,
            |sum, _| [f64::NAN, f64::INFINITY, f64::MAX, f64::MIN][sum as usize % 4],
            |sum, seed| sum + (seed % 9) as f64,
            |sum, seed| if seed % 3 == 0 { f64::NAN } else { sum },
        ];
        let mut breeding = Breeding::classic();
        (breeding.seed, breeding.population, breeding.elites, breeding.islands, breeding.migration) = (seed, population, elites, islands, 3);
        (breeding.selection, breeding.crossover, breeding.local_search, breeding.restart) = (SELECTIONS[selection], CROSSOVERS[crossover], local_search, restart);
        let (new, until) = (|| Evolution::new(digits(scores[score], score >= 4), breeding), Until::new().generations(9));

        let mut whole = new();
        let best = run(&mut whole, &until.clone().threads(1));
        prop_assert_eq!(whole.population().count(), population * islands);
        prop_assert!(score >= 4 || best.fitness == whole.problem().fitness(&best.genes, 0).max(f64::NEG_INFINITY));

        let (mut first, mut second, asked) = (new(), new(), Arc::new(AtomicU64::new(0)));
        run(&mut first, &until.clone().threads(2).stop_when(move || asked.fetch_add(1, Relaxed) >= pause));
        second.resume(&first.checkpoint()).unwrap();
        prop_assert_eq!(run(&mut second, &until.threads(2)), best);
        prop_assert_eq!(second.checkpoint(), whole.checkpoint());
    }
}
