//! The statistics against another program's figures, and against simulated matches.

use plyworks::Rng;
use plyworks_lab::{Counts, Decision, EloModel, Estimate, Sprt};

#[test]
#[ignore = "it needs the public data that PLYWORKS_TEST_DATA names"]
fn the_numbers_agree_with_the_reference_table() {
    let data = std::env::var_os("PLYWORKS_TEST_DATA").expect("PLYWORKS_TEST_DATA is not set");
    let table =
        std::fs::read_to_string(std::path::Path::new(&data).join("match-statistics.tsv")).unwrap();
    assert!(table.lines().count() > 10);
    for line in table.lines().skip(1) {
        let cells: Vec<_> = line.split('\t').collect();
        let counts: Vec<u64> = cells[0].split(',').map(|count| count.parse().unwrap()).collect();
        let counts = counts[..]
            .try_into()
            .map_or_else(|_| Counts::Games(counts[..].try_into().unwrap()), Counts::Pairs);
        let number = |column: usize| cells[column].parse::<f64>().unwrap();
        let check = |found: f64, column| {
            let is_close = (found - number(column)).abs() <= 0.01 * number(column).abs() + 0.005;
            assert!(is_close, "{found} in column {column} of {line}");
        };
        if cells[1] == "-" {
            let Estimate { elo, elo_error, nelo, nelo_error, los, .. } =
                Estimate::of(counts).unwrap();
            let figures = [elo, elo_error, nelo, nelo_error, 100.0 * los];
            figures.into_iter().zip(5..).for_each(|(found, column)| check(found, column));
        } else {
            let mut sprt = Sprt::new(number(2), number(3));
            sprt.model =
                if cells[1] == "logistic" { EloModel::Logistic } else { EloModel::Normalised };
            check(sprt.llr(counts), 4);
        }
    }
}

/// The chances of each pair result between two imagined players.
#[derive(Clone, Copy)]
struct Truth([f64; 5]);

impl Truth {
    /// Every start favours the first mover, so the games of a pair are far from independent.
    fn new(edge: f64) -> Self {
        let game = |lead: f64| {
            let [win, loss] = [lead, -lead].map(|lead| 1.0 / (1.0 + (0.6 - lead).exp()));
            [loss, 1.0 - win - loss, win]
        };
        let (first, second) = (game(edge + 1.0), game(edge - 1.0));
        Self(std::array::from_fn(|sum| {
            (0..3).filter_map(|a| Some(first[a] * second.get(sum.checked_sub(a)?)?)).sum()
        }))
    }

    /// The players whose difference is `elo` by some measure.
    fn with(measure: fn(Self) -> f64, elo: f64) -> Self {
        let (mut low, mut high) = (-5.0, 5.0);
        for _ in 0..50 {
            let middle = (low + high) / 2.0;
            *(if measure(Self::new(middle)) < elo { &mut low } else { &mut high }) = middle;
        }
        Self::new(low)
    }

    fn moment(self, power: i32) -> f64 {
        (0..5).map(|sum| self.0[sum] * (sum as f64 / 4.0).powi(power)).sum()
    }

    fn elo(self) -> f64 {
        -400.0 * (1.0 / self.moment(1) - 1.0).log10()
    }

    fn nelo(self) -> f64 {
        (self.moment(1) - 0.5) / (2.0 * (self.moment(2) - self.moment(1).powi(2))).sqrt() * 800.0
            / 10_f64.ln()
    }

    fn play(self, pairs: &mut [u64; 5], rng: &mut Rng) {
        let mut luck = rng.bits() as f64 / u64::MAX as f64;
        let sum = self.0.iter().position(|chance| {
            luck -= chance;
            luck < 0.0
        });
        pairs[sum.unwrap_or(4)] += 1;
    }
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let mut rng = Rng::new(1);
    for (elo, length) in
        [(0.0, 50), (30.0, 500), (-200.0, 100), (100.0, 1), (100.0, 5), (400.0, 10)]
    {
        let (truth, mut covered) = (Truth::with(Truth::elo, elo), [0, 0]);
        for _ in 0..4000 {
            let mut pairs = [0; 5];
            (0..length).for_each(|_| truth.play(&mut pairs, &mut rng));
            let found = Estimate::of(Counts::Pairs(pairs)).unwrap();
            covered[0] += u32::from((found.elo - elo).abs() <= found.elo_error);
            covered[1] += u32::from((found.nelo - truth.nelo()).abs() <= found.nelo_error);
        }
        // A handful of games may only err on the safe side. Normalised Elo's error is for close matches.
        let expected = if length < 50 { 3740..=4000 } else { 3740..=3860 };
        assert!(expected.contains(&covered[0]), "{covered:?} at {elo} Elo over {length} pairs");
        assert!(elo.abs() > 50.0 || expected.contains(&covered[1]), "{covered:?} at {elo} Elo");
    }
}

#[test]
fn the_sequential_test_errs_5_times_in_100() {
    let mut rng = Rng::new(2);
    for (model, measure, elo1) in [
        (EloModel::Normalised, Truth::nelo as fn(Truth) -> f64, 60.0),
        (EloModel::Logistic, Truth::elo, 40.0),
    ] {
        let mut sprt = Sprt::new(0.0, elo1);
        sprt.model = model;
        for (elo, wrong) in [(0.0, Decision::H1), (elo1, Decision::H0)] {
            let truth = Truth::with(measure, elo);
            let mut run = || {
                let mut pairs = [0; 5];
                let mut step = || {
                    truth.play(&mut pairs, &mut rng);
                    sprt.decide(sprt.llr(Counts::Pairs(pairs)))
                };
                std::iter::repeat_with(&mut step).flatten().next().unwrap()
            };
            let errors = (0..1000).filter(|_| run() == wrong).count();
            assert!((25..=68).contains(&errors), "{errors} errors in 1000 at {elo} in {model:?}");
        }
    }
}

#[test]
fn lopsided_and_tiny_results_give_finite_figures_with_real_errors() {
    let pairs = [
        [0, 0, 0, 0, 5],
        [5, 0, 0, 0, 0],
        [0, 0, 50, 0, 0],
        [0, 0, 1, 0, 0],
        [0, 0, 0, 1, 0],
        [0, 0, 0, 0, 1],
        [0, 0, 0, 0, 50_000_000],
    ];
    let (games, sprt) = ([[0, 0, 1], [0, 9, 0]].map(Counts::Games), Sprt::new(0.0, 5.0));
    for counts in pairs.map(Counts::Pairs).into_iter().chain(games) {
        let Estimate { elo, elo_error, nelo, nelo_error, los, .. } = Estimate::of(counts).unwrap();
        let figures = [elo, elo_error, nelo, nelo_error, los, sprt.llr(counts)];
        assert!(figures.iter().all(|figure| figure.is_finite()));
        assert!(elo_error > 10.0 && nelo_error > 0.0, "{counts:?}");
    }
    let none = Counts::Pairs([0; 5]);
    assert_eq!((Estimate::of(none), sprt.llr(none)), (None, 0.0));
}
