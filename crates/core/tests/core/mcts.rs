use plyworks_core::*;
use proptest::prelude::*;

use crate::games::*;
use crate::{cases, follow, think};

fn options(memory: usize) -> MctsOptions {
    let mut options = MctsOptions::default();
    options.memory = memory;
    options
}

/// The first move picks an arm. After eleven more, the first side wins if their sum modulo ten is
/// below the arm, so rollouts win as many times in ten as its number.
#[derive(Clone, Hash, Default)]
struct Bandit {
    ply: u8,
    arm: u8,
    sum: u8,
}

impl Game for Bandit {
    type Move = u8;

    fn turn(&self) -> Side {
        [Side::First, Side::Second][usize::from(self.ply % 2)]
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        (0..10).for_each(emit);
    }

    fn play(&mut self, mv: u8) {
        self.arm = if self.ply == 0 { mv } else { self.arm };
        (self.ply, self.sum) = (self.ply + 1, (self.sum + mv) % 10);
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = if self.sum < self.arm { Side::First } else { Side::Second };
        (self.ply == 12).then_some(Outcome::Win(winner))
    }

    const MOVE_INDICES: usize = 10;

    fn move_index(&self, mv: u8) -> usize {
        mv.into()
    }
}

/// Knows each arm's true mean, so that a search has no noise.
fn arm_mean(game: &Bandit) -> i32 {
    let for_first = 60 * i32::from(game.arm) - 270;
    if game.turn() == Side::First { for_first } else { -for_first }
}

fn visits(report: &Report<u8>) -> Vec<u64> {
    let candidate = |arm| report.candidates.iter().find(|candidate| candidate.mv == arm).unwrap();
    (0..10).map(|arm| candidate(arm).visits.unwrap()).collect()
}

#[test]
fn visits_follow_a_literal_ucb1() {
    let means: Vec<_> =
        (0..10).map(|arm| 1.0 / (1.0 + (f64::from(60 * arm - 270) / -300.0).exp())).collect();
    let mut pulls = [1_u64; 10];
    for total in 10..5000 {
        let bound =
            |&arm: &usize| means[arm] + (2.0 * f64::from(total).ln() / pulls[arm] as f64).sqrt();
        pulls[(0..10).max_by(|a, b| bound(a).total_cmp(&bound(b))).unwrap()] += 1;
    }
    let mut options = options(1 << 22);
    options.leaf = Leaf::Evaluation;
    let (mut player, limits) = (Mcts::with_options(arm_mean, options), Limits::new().nodes(5000));
    let report = think(&mut player, &Bandit::default(), &limits);
    for (ours, theirs) in visits(&report).into_iter().zip(pulls) {
        assert!(ours.abs_diff(theirs) <= 2 + theirs / 200, "{report:?}");
    }
}

#[test]
fn every_variant_finds_the_best_arm_and_its_worth() {
    for (rollouts, rave, priors, threads) in
        [(1, 0, false, 1), (4, 0, false, 2), (1, 100, false, 1), (1, 0, true, 1), (1, 100, true, 2)]
    {
        let mut options = options(1 << 22);
        (options.rollouts, options.rave, options.priors) = (rollouts, rave, priors);
        let mut player = Mcts::with_options(Blind, options);
        let limits = Limits::new().nodes(20_000).threads(threads);
        let report = think(&mut player, &Bandit::default(), &limits);
        assert_eq!((report.mv, visits(&report).iter().sum(), report.nodes), (9, 20_000, 20_000));
        let score = report.score;
        assert!((750..850).contains(&score.value()), "nine wins in ten are +800, not {score}");
    }
}

#[test]
fn widening_doubles_a_nodes_moves_as_its_visits_grow() {
    let mut options = options(1 << 22);
    options.widening = 2;
    for (nodes, width) in [(1, 2), (4, 4), (16, 8), (17, 10), (20_000, 10)] {
        let (mut player, limits) = (Mcts::with_options(Blind, options), Limits::new().nodes(nodes));
        let report = think(&mut player, &Bandit::default(), &limits);
        assert_eq!(report.candidates.len(), width);
        let visits = report.candidates.iter().filter_map(|candidate| candidate.visits);
        assert_eq!(visits.sum::<u64>(), nodes);
        assert!(nodes < 100 || report.mv == 9);
    }
}

/// Finds every position even, and gives each move the square of its number from 1 as its prior.
#[derive(Clone)]
struct Squares;

impl Evaluator<Bandit> for Squares {
    fn evaluate(&mut self, _: &Bandit) -> i32 {
        0
    }

    fn priors(&self, _: &Bandit) -> impl Fn(u8) -> f32 {
        |mv| f32::from(mv + 1).powi(2)
    }
}

fn visits_by_priors(temperature: f32, fpu: f32, nodes: u64) -> Vec<u64> {
    let mut options = options(1 << 22);
    (options.leaf, options.priors, options.exploration) = (Leaf::Evaluation, true, 0.1);
    (options.temperature, options.fpu) = (temperature, fpu);
    let mut player = Mcts::with_options(Squares, options);
    visits(&think(&mut player, &Bandit::default(), &Limits::new().nodes(nodes)))
}

#[test]
fn among_equal_moves_visits_follow_the_tempered_priors() {
    for temperature in [1.0, 2.0, 4.0] {
        let weights: Vec<_> = (1..=10).map(|mv| (mv as f32).powf(2.0 / temperature)).collect();
        for (visits, weight) in visits_by_priors(temperature, 0.0, 2000).into_iter().zip(&weights) {
            let due = 2000.0 * weight / weights.iter().sum::<f32>();
            assert!((visits as f32 - due).abs() < 2.0 + 0.07 * due, "{visits} for {due}");
        }
    }
}

#[test]
fn a_high_fpu_keeps_the_search_from_untried_moves() {
    assert_eq!(visits_by_priors(1.0, 0.0, 10), [1; 10]);
    assert_eq!(visits_by_priors(1.0, 1.0, 10), [0, 0, 0, 0, 0, 0, 0, 0, 0, 10]);
}

#[test]
fn a_full_tree_plays_on_within_its_memory() {
    let mut player = Mcts::with_options(Blind, options(2048));
    let report = think(&mut player, &Bandit::default(), &Limits::new().nodes(50_000));
    assert_eq!((report.mv, report.nodes), (9, 50_000));
    assert!(player.tree_bytes() <= 2048 && player.tree_bytes() <= 32 * player.tree_nodes());
}

#[test]
fn the_subtree_of_the_moves_played_is_kept() {
    let mut player = Mcts::with_options(Blind, options(1 << 24));
    let first = think(&mut player, &Bandit::default(), &Limits::new().nodes(20_000).tree_depth(4));
    let reply = &first.tree[0].replies[0];
    let game = follow(&Bandit::default(), &[first.tree[0].mv, reply.mv]);
    let second = think(&mut player, &game, &Limits::new().tree_depth(2).stop_when(|| true));
    let shape = |branches: &[Branch<u8>]| -> Vec<_> {
        branches.iter().map(|branch| (branch.mv, branch.visits, branch.replies.len())).collect()
    };
    assert_eq!(shape(&second.tree), shape(&reply.replies));
    assert_eq!(second.tree.len(), 10);

    player.forget();
    assert_eq!(visits(&think(&mut player, &game, &Limits::new().nodes(5))).iter().sum::<u64>(), 5);
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn proofs_are_sound_through_a_whole_game(
        seed: u64, nodes in 1..300_u64, memory in 256..20_000_usize, threads in 1..3_usize,
        priors: bool, rave in 0..2_u32, leaf in 0..3_usize, widening in 0..3_u32,
        switches: [bool; 5],
    ) {
        let mut options = options(memory);
        (options.priors, options.rave, options.widening) = (priors, 50 * rave, widening);
        [options.nst, options.decisive, options.anti_decisive, options.transpositions, options.shared] = switches;
        (options.mast, options.grave) = (0.5 * f32::from(options.nst), seed as u32 % 8);
        options.leaf = [Leaf::RandomRollouts, Leaf::GuidedRollouts, Leaf::Evaluation][leaf];
        let (mut game, mut player) = (Maze::new(seed, 9), Mcts::with_options(Meddler::default(), options));
        while game.outcome().is_none() {
            let report = think(&mut player, &game, &Limits::new().nodes(nodes).threads(threads));
            assert_sound(report.proven, textbook(&game, game.turn(), 0, 99));
            prop_assert!(widening > 0 || report.candidates.len() == game.move_count());
            for candidate in &report.candidates {
                assert_sound(candidate.proven, worth(&game, candidate.mv, 99));
                follow(&game, &candidate.line);
            }
            game.play(report.mv);
        }
    }
}
