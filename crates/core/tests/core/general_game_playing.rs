//! What general game playing adds to MCTS, each on a game that only it sees through.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use plyworks_core::*;

use crate::games::Stones;
use crate::think;

fn search<G>(game: &G, limits: &Limits, set: impl Fn(&mut MctsOptions)) -> Report<G::Move>
where
    G: Game<Move: Send + Sync> + Send + Sync,
{
    let mut options = MctsOptions::default();
    options.memory = 1 << 22;
    set(&mut options);
    think(&mut Mcts::with_options(Blind, options), game, limits)
}

/// The sides take eight of the numbers below 40 in turn, and the higher sum wins.
#[derive(Clone, Hash, Default)]
struct Draft<const INDICES: usize> {
    taken: u64,
    sums: [i32; 2],
}

impl<const INDICES: usize> Game for Draft<INDICES> {
    type Move = u8;

    fn turn(&self) -> Side {
        [Side::First, Side::Second][self.taken.count_ones() as usize % 2]
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        (0..40).filter(|number| self.taken >> number & 1 == 0).for_each(emit);
    }

    fn play(&mut self, number: u8) {
        self.sums[self.turn().index()] += i32::from(number);
        self.taken |= 1 << number;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.taken.count_ones() == 8).then(|| Outcome::by_points(self.sums))
    }

    fn points(&self) -> Option<[i32; 2]> {
        Some(self.sums)
    }

    const MOVE_INDICES: usize = INDICES;

    fn move_index(&self, number: u8) -> usize {
        number.into()
    }
}

/// The mean of the numbers that some searches take first; the best is 39.
fn mean_pick(game: &Draft<0>, threads: usize, set: impl Fn(&mut MctsOptions) + Copy) -> f32 {
    let limits = |seed| Limits::new().nodes(120).seed(seed).threads(threads);
    (0..400).map(|seed| f32::from(search(game, &limits(seed), set).mv)).sum::<f32>() / 400.0
}

#[test]
fn rave_finds_a_good_move_from_its_later_uses_on_any_number_of_threads() {
    let plain = mean_pick(&Draft::default(), 1, |options| options.exploration = 0.1);
    for (grave, threads) in [(0, 1), (30, 1), (30, 3)] {
        let with_rave = mean_pick(&Draft::default(), threads, |options| {
            (options.exploration, options.rave, options.grave, options.shared) =
                (0.1, 300, grave, true);
        });
        // RAVE gains 1.4 to 2.2, as the threads happen to take turns; threads alone gain nothing.
        assert!(with_rave > plain + 0.8 && with_rave > 33.0, "{with_rave} against {plain}");
    }
}

#[test]
fn moves_that_are_only_compared_are_learnt_as_if_they_had_an_index() {
    let set = |options: &mut MctsOptions| {
        (options.rave, options.mast, options.decisive, options.anti_decisive) =
            (100, 0.6, true, true);
    };
    let limits = Limits::new().nodes(3000);
    assert_eq!(
        search(&Draft::<0>::default(), &limits, set),
        search(&Draft::<40>::default(), &limits, set)
    );
}

#[test]
fn points_tell_moves_apart_where_all_of_them_win() {
    let won = Draft { sums: [200, 0], ..Draft::default() };
    assert!(mean_pick(&won, 1, |options| options.exploration = 0.01) < 26.0);
    assert!(
        mean_pick(&won, 1, |options| (options.exploration, options.margin) = (0.01, 0.5)) > 31.0
    );
    assert!(mean_pick(&won, 1, |options| (options.exploration, options.cutoff) = (0.01, 1)) > 31.0);
}

/// For twelve plies the sides name digits. The first wins at once by naming 7 at the eleventh, unless
/// the second has just named 3. Otherwise the second wins.
#[derive(Clone, Hash, Default)]
struct Password {
    named: Vec<u8>,
}

impl Game for Password {
    type Move = u8;

    fn turn(&self) -> Side {
        [Side::First, Side::Second][self.named.len() % 2]
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        (0..10).for_each(emit);
    }

    fn play(&mut self, digit: u8) {
        self.named.push(digit);
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.named[..] {
            [.., guard, 7] if self.named.len() == 11 && guard != 3 => {
                Some(Outcome::Win(Side::First))
            }
            _ => (self.named.len() == 12).then_some(Outcome::Win(Side::Second)),
        }
    }
}

/// The first side's mean reward, in rollouts from so early that the tree never sees the end.
fn password_chances(set: impl Fn(&mut MctsOptions)) -> f32 {
    let report = search(&Password::default(), &Limits::new().nodes(4000), set);
    let total = |each: &Candidate<u8>| each.chances * each.visits.unwrap() as f32;
    report.candidates.iter().map(total).sum::<f32>() / 4000.0
}

#[test]
fn rollouts_learn_to_take_a_win_and_to_prevent_one() {
    let near = |found: f32, expected: f32| {
        assert!((found - expected).abs() < 0.05, "{found} is not {expected}")
    };
    near(password_chances(|_| {}), 0.09);
    near(password_chances(|options| options.decisive = true), 0.9);
    near(password_chances(|options| (options.decisive, options.anti_decisive) = (true, true)), 0.0);
    // Half of each side's moves are 7 and 3, and the rest are random.
    near(password_chances(|options| options.mast = 0.5), 0.55 * 0.45);
}

#[test]
fn transpositions_prove_a_long_game_with_far_fewer_simulations() {
    let [tree, graph] = [false, true].map(|is_on| {
        search(&Stones::new(24), &Limits::new().nodes(1_000_000), |options| {
            options.transpositions = is_on
        })
    });
    assert_eq!(graph.proven.unwrap().outcome, tree.proven.unwrap().outcome);
    assert!(4 * graph.nodes < tree.nodes, "{} against {}", graph.nodes, tree.nodes);
}

#[test]
fn a_player_that_has_forgotten_thinks_as_a_new_one() {
    let mut options = MctsOptions::default();
    (options.rave, options.mast, options.nst, options.decisive) = (100, 0.5, true, true);
    (options.transpositions, options.margin) = (true, 0.2);
    let (mut player, limits) = (Mcts::with_options(Blind, options), Limits::new().nodes(100_000));
    let first = think(&mut player, &Draft::<0>::default(), &limits);
    player.forget();
    assert!(first == think(&mut player, &Draft::<0>::default(), &limits));
}

#[test]
fn threads_that_share_a_tree_count_each_simulation_once() {
    for widening in [0, 2] {
        let limits = Limits::new().nodes(6000).threads(3).tree_depth(2);
        let report = search(&Draft::<0>::default(), &limits, |options| {
            (options.shared, options.widening) = (true, widening);
        });
        // The sketch is of one tree alone.
        assert_eq!(report.tree.iter().map(|branch| branch.visits.unwrap()).sum::<u64>(), 6000);
        for branch in &report.tree {
            let below: u64 = branch.replies.iter().map(|reply| reply.visits.unwrap()).sum();
            assert!(branch.visits.unwrap() - below <= 1, "{branch:?}");
        }
    }
}

#[test]
fn a_panic_of_the_rules_in_a_shared_tree_reaches_the_caller() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    for fatal in [1, 2, 50, 51, 400, 401] {
        CALLS.store(0, Relaxed);
        let mut options = MctsOptions::default();
        (options.shared, options.priors, options.leaf, options.memory) =
            (true, true, Leaf::Evaluation, 1 << 20);
        let result = std::panic::catch_unwind(move || {
            let limits = Limits::new().nodes(2000).threads(2);
            think(&mut Mcts::with_options(Brittle(fatal), options), &Draft::<0>::default(), &limits)
        });
        assert_eq!(result.unwrap_err().downcast_ref(), Some(&"broken"));
    }

    /// It is asked for priors with the tree held, and for an evaluation without.
    #[derive(Clone)]
    struct Brittle(u32);

    impl Evaluator<Draft<0>> for Brittle {
        fn evaluate(&mut self, game: &Draft<0>) -> i32 {
            self.priors(game)(0) as i32
        }

        fn priors(&self, _: &Draft<0>) -> impl Fn(u8) -> f32 {
            assert!(CALLS.fetch_add(1, Relaxed) + 1 != self.0, "broken");
            |_| 1.0
        }
    }
}
