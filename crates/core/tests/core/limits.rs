use std::hash::{Hash, Hasher};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use plyworks_core::*;

use crate::games::{Maze, Stones};
use crate::{searchers, think};

/// Too long and too even for any player to finish.
#[derive(Clone, Hash, Default)]
struct Marathon(u32, u64);

impl Game for Marathon {
    type Move = u64;

    fn turn(&self) -> Side {
        [Side::First, Side::Second][self.0 as usize % 2]
    }

    fn moves(&self, emit: impl FnMut(u64)) {
        (0..5).for_each(emit);
    }

    fn play(&mut self, mv: u64) {
        *self = Self(self.0 + 1, self.1.wrapping_mul(5).wrapping_add(mv));
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 60).then_some(Outcome::Draw)
    }
}

const MILLI: Duration = Duration::from_millis(1);

/// How long each player thinks by a timer that moves on 100 µs whenever it is read.
fn fake_times(limits: &Limits) -> Vec<Duration> {
    let time = |player: &mut Box<dyn Player<Marathon>>| {
        let readings = AtomicU32::new(0);
        let timer = || MILLI / 10 * readings.fetch_add(1, Relaxed);
        player.think(&Request::new(&Marathon::default(), limits, &timer).unwrap()).elapsed
    };
    searchers().iter_mut().map(time).collect()
}

#[test]
fn a_fixed_time_is_used_but_not_passed() {
    for time in fake_times(&Limits::new().time(100 * MILLI)) {
        assert!((90 * MILLI..=100 * MILLI).contains(&time), "{time:?}");
    }
    for time in fake_times(&Limits::new()) {
        assert!((990 * MILLI..=1000 * MILLI).contains(&time), "{time:?}");
    }
}

/// A game of 1,500 plies whose timer is the work done: a microsecond for each move played.
#[derive(Clone)]
struct Slog<'a>(Marathon, &'a AtomicU32);

impl Hash for Slog<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl Game for Slog<'_> {
    type Move = u64;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn moves(&self, emit: impl FnMut(u64)) {
        (0..20).for_each(emit);
    }

    fn play(&mut self, mv: u64) {
        self.1.fetch_add(1, Relaxed);
        self.0.play(mv);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0.0 == 1500).then_some(Outcome::Draw)
    }
}

#[test]
fn rollouts_hear_the_stop_however_many_and_long() {
    let (work, rollouts, mut options) =
        (AtomicU32::new(0), Rollouts::new(100), MctsOptions::default());
    (options.memory, options.rollouts) = (1 << 20, 100);
    let mcts = |leaf| {
        let mut options = options;
        options.leaf = leaf;
        Mcts::with_options(rollouts, options)
    };
    let players: [&mut dyn Player<Slog>; 7] = [
        &mut Minimax::new(rollouts),
        &mut AlphaBeta::new(Learned::new::<Slog>(rollouts, None)),
        &mut Pvs::new(rollouts),
        &mut Handicapped::new(Pvs::new(rollouts), Handicap::LEVELS[0]),
        &mut mcts(Leaf::RandomRollouts),
        &mut mcts(Leaf::GuidedRollouts),
        &mut mcts(Leaf::Evaluation),
    ];
    let (game, timer) = (Slog(Marathon::default(), &work), || MILLI / 1000 * work.load(Relaxed));
    for player in players {
        // One leaf takes 150 ms, so time runs out in the first, and then in a later one.
        for time in [MILLI, 200 * MILLI] {
            work.store(0, Relaxed);
            player.think(&Request::new(&game, &Limits::new().time(time), &timer).unwrap());
            assert!((time * 9 / 10..time + MILLI / 5).contains(&timer()), "{:?}", timer());
        }
    }
}

#[test]
fn a_tree_that_would_take_too_long_to_keep_is_given_up() {
    let mut options = MctsOptions::default();
    options.leaf = Leaf::Evaluation;
    let visits = |time| {
        let (mut player, game) = (Mcts::with_options(Blind, options), Marathon::default());
        let game = game.after(think(&mut player, &game, &Limits::new().nodes(100_000)).mv);
        let (limits, timer) = (Limits::new().time(time).nodes(10), || 6 * MILLI);
        let report = player.think(&Request::new(&game, &limits, &timer).unwrap());
        report.candidates.iter().filter_map(|candidate| candidate.visits).sum::<u64>()
    };
    assert!(visits(20 * MILLI) > 10_000 && visits(10 * MILLI) == 10);
}

#[test]
fn a_clock_is_rationed_and_its_increment_is_not_spent_early() {
    for time in fake_times(&Limits::new().clock(Clock::new(10_000 * MILLI, Duration::ZERO))) {
        assert!((100 * MILLI..2500 * MILLI).contains(&time), "{time:?}");
    }
    for time in fake_times(&Limits::new().clock(Clock::new(100 * MILLI, 60_000 * MILLI))) {
        assert!(time < 50 * MILLI, "{time:?}");
    }
}

#[test]
fn no_time_to_think_still_gives_a_legal_move() {
    let game = Stones::new(40);
    let empty_clock = Clock::new(Duration::ZERO, Duration::ZERO);
    let new = Limits::new;
    for limits in [
        new().nodes(1),
        new().nodes(0),
        new().stop_when(|| true),
        new().time(Duration::ZERO),
        new().clock(empty_clock),
    ] {
        for threads in [0, 1, 3] {
            for mut player in searchers() {
                let report = think(&mut player, &game, &limits.clone().threads(threads));
                assert!(game.legal_moves().contains(&report.mv) && report.nodes <= 3);
            }
        }
    }
}

#[test]
fn a_node_limit_is_met_exactly() {
    for mut player in searchers() {
        let report = think(&mut player, &Marathon::default(), &Limits::new().nodes(12_345));
        assert_eq!(report.nodes, 12_345);
    }
}

#[test]
fn a_listener_hears_of_progress_and_can_stop_an_endless_search() {
    for mut player in searchers() {
        let heard = std::sync::Arc::new(Mutex::new(Vec::new()));
        let (readings, seen) = (AtomicU32::new(0), heard.clone());
        let limits =
            Limits::infinite().threads(2).stop_when(move || seen.lock().unwrap().len() >= 3);
        let (game, timer) = (Marathon::default(), || MILLI * readings.fetch_add(1, Relaxed));
        let listener = |report: Report<u64>| heard.lock().unwrap().push(report.nodes);
        player.think(&Request::new(&game, &limits, &timer).unwrap().with_listener(&listener));
        assert!(heard.lock().unwrap().is_sorted_by(|a, b| a < b));
    }
}

#[test]
fn a_player_that_forgets_answers_as_a_new_one() {
    let (game, limits) = (Maze::new(5, 30), Limits::new().nodes(3000).seed(9));
    for mut player in searchers() {
        let first = think(&mut player, &game, &limits);
        think(&mut player, &game, &Limits::new().nodes(5000));
        player.forget();
        assert_eq!(think(&mut player, &game, &limits), first);
    }
}

#[test]
fn a_request_can_leave_out_the_best_move() {
    let (game, limits) = (Stones::new(3), Limits::new().nodes(1000));
    for mut player in searchers() {
        assert_eq!(think(&mut player, &game, &limits).mv, 3);
        let request = Request::new(&game, &limits, &|| Duration::ZERO).unwrap();
        let report = player.think(&request.among(|take| take != 3));
        assert_eq!((report.score, report.candidates.len()), (Score::loss_in(2), 2));
        assert_eq!(think(&mut player, &game, &limits).mv, 3);
    }
    assert!(Request::new(&Stones::new(0), &limits, &|| Duration::ZERO).is_none());
}
