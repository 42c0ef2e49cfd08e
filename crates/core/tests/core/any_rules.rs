//! Games with chance, hidden cards and any number of seats.

use std::collections::BTreeMap;
use std::time::Duration;

use plyworks_core::*;

pub(crate) fn think<R: Rules>(
    player: &mut impl Player<InfoSet<R>>,
    game: &R,
    limits: &Limits,
) -> Report<R::Move> {
    let known = InfoSet::of(game).unwrap();
    player.think(&Request::new(&known, limits, &|| Duration::ZERO).unwrap())
}

/// A random tree, in which each position's turn, moves, weights and rewards follow from its number.
#[derive(Clone, Hash, Debug)]
struct Maze<const HIDDEN: bool = false> {
    number: u64,
    /// If it is hidden, this bars some of the later moves, and changes the rewards.
    secret: u8,
    /// Whether it ends in a plain win, draw or loss.
    is_plain: bool,
    has_begun: bool,
    plies: u8,
    seats: usize,
    teams: usize,
}

impl<const HIDDEN: bool> Maze<HIDDEN> {
    fn draw(&self, purpose: u64, bound: usize) -> usize {
        Rng::stream(self.number, purpose).below(bound)
    }

    fn all(plies: u8) -> impl Iterator<Item = Self> {
        let tables = [(1, 1), (2, 2), (3, 3), (4, 2), (8, 8)].into_iter().cycle();
        let mazes = (0..150).zip(tables).map(move |(number, (seats, teams))| Self {
            number,
            secret: 0,
            is_plain: false,
            has_begun: false,
            plies,
            seats,
            teams,
        });
        mazes.filter(|maze| matches!(maze.turn(), Turn::Seat(_)))
    }
}

impl<const HIDDEN: bool> Rules for Maze<HIDDEN> {
    type Move = u8;
    fn seats(&self) -> usize {
        self.seats
    }
    fn turn(&self) -> Turn {
        match self.draw(0, 10) {
            _ if self.plies == 0 => Turn::Over,
            0..3 => Turn::Chance,
            _ => Turn::Seat(Seat::ALL[self.draw(1, self.seats)]),
        }
    }
    fn moves(&self, emit: impl FnMut(u8)) {
        (0..=self.draw(2, 4) as u8)
            .filter(|&mv| !self.has_begun || mv == 0 || mv != self.secret)
            .for_each(emit)
    }
    fn play(&mut self, mv: u8) {
        self.has_begun = true;
        (self.number, self.plies) =
            (Rng::stream(self.number, 100 + u64::from(mv)).bits(), self.plies - 1)
    }
    fn reward(&self, seat: Seat) -> f32 {
        match self.is_plain {
            true => (self.team(seat).min(1) as f32 - self.draw(3, 3) as f32 / 2.0).abs(),
            false => {
                self.draw(1000 * u64::from(self.secret) + 10 + self.team(seat) as u64, 100_000)
                    as f32
                    / 1e5
            }
        }
    }
    const HIDDEN: bool = HIDDEN;
    fn redeal(&mut self, _: Seat, rng: &mut Rng) {
        self.secret = if HIDDEN { rng.below(4) as u8 } else { 0 };
    }
    fn sees(&self, seat: Seat, mv: u8) -> bool {
        !HIDDEN || mv < 1 || self.turn() == Turn::Seat(seat)
    }
    fn weight(&self, mv: u8) -> f32 {
        1.0 + self.draw(20 + u64::from(mv), 5) as f32
    }
    fn team(&self, seat: Seat) -> usize {
        seat.index() % self.teams
    }
}

/// The slow literal twin. With `paranoid`, the other teams play against that seat.
fn literal(game: &Maze, depth: u32, paranoid: Option<Seat>) -> Vec<f32> {
    let below = |mv, depth| literal(&game.after(mv), depth, paranoid);
    match game.turn() {
        Turn::Chance => {
            let total: f32 = game.legal_moves().iter().map(|&mv| game.weight(mv)).sum();
            let parts: Vec<_> = game
                .legal_moves()
                .iter()
                .map(|&mv| (game.weight(mv) / total, below(mv, depth)))
                .collect();
            (0..game.seats)
                .map(|seat| parts.iter().map(|(chance, rewards)| chance * rewards[seat]).sum())
                .collect()
        }
        Turn::Seat(mover) if depth > 0 => {
            let worth = |rewards: &Vec<f32>| match paranoid {
                Some(seat) if game.team(seat) != game.team(mover) => -rewards[seat.index()],
                _ => rewards[mover.index()],
            };
            game.legal_moves()
                .iter()
                .map(|&mv| below(mv, depth - 1))
                .max_by(|a, b| worth(a).total_cmp(&worth(b)))
                .unwrap()
        }
        _ => Seat::ALL[..game.seats].iter().map(|&seat| game.reward(seat)).collect(),
    }
}

#[test]
fn rules_that_are_sound_pass_the_check() {
    Maze::<false>::all(6).take(5).for_each(|maze| check_rules(&maze).unwrap());
}

#[test]
fn depth_first_searches_find_the_literal_value_and_star1_prunes() {
    let (mut pruned, mut full) = (0, 0);
    for (maze, depth) in Maze::<false>::all(8).zip((1..=6).cycle()) {
        let (seat, limits) = (InfoSet::of(&maze).unwrap().seat(), Limits::new().depth(depth));
        let paranoid = think(&mut Paranoid::new(Maze::reward), &maze, &limits);
        let max_n = think(&mut MaxN::new(Maze::reward), &maze, &limits);
        for (report, against) in [(&paranoid, Some(seat)), (&max_n, None)] {
            let best = literal(&maze, depth, against)[seat.index()];
            assert!((report.chances - best).abs() < 1e-3, "{maze:?}");
            assert!(
                (literal(&maze.after(report.mv), depth - 1, against)[seat.index()] - best).abs()
                    < 1e-5,
                "{maze:?}"
            );
        }
        (pruned, full) = (pruned + paranoid.nodes, full + max_n.nodes);
    }
    assert!(pruned < full * 4 / 5, "{pruned} of {full}");
}

/// The moves after which the mover's own reward looks highest, the best first.
fn promising(game: &Maze, mover: Seat) -> Vec<u8> {
    let mut moves = game.legal_moves();
    moves.sort_by(|&a, &b| game.after(b).reward(mover).total_cmp(&game.after(a).reward(mover)));
    moves
}

/// The literal twin of max-n that tries only so many moves.
fn literal_beam(game: &Maze, depth: u32, width: usize) -> Rewards {
    let below = |mv, depth| literal_beam(&game.after(mv), depth, width);
    match game.turn() {
        Turn::Chance => expected(game, |mv| below(mv, depth)),
        Turn::Seat(mover) if depth > 0 => {
            let tried = promising(game, mover).into_iter().take(width);
            tried
                .map(|mv| below(mv, depth - 1))
                .max_by(|a, b| a[mover].total_cmp(&b[mover]))
                .unwrap()
        }
        _ => game.rewards(),
    }
}

fn expected(game: &Maze, rewards: impl Fn(u8) -> Rewards) -> Rewards {
    let total: f32 = game.legal_moves().iter().map(|&mv| game.weight(mv)).sum();
    let parts = game.legal_moves().into_iter().map(|mv| rewards(mv) * (game.weight(mv) / total));
    parts.reduce(|sum, part| sum + part).unwrap()
}

#[test]
fn a_beam_search_is_like_its_literal_twin() {
    for (maze, depth) in Maze::<false>::all(12).zip((1..=3).cycle()) {
        let (seat, limits) = (maze.turn().seat().unwrap(), Limits::new().depth(depth));
        for width in 1..=3 {
            let value = |mv| literal_beam(&maze.after(mv), depth - 1, width)[seat];
            let best = maze.legal_moves().into_iter().map(value).fold(0.0, f32::max);
            let mut reports =
                vec![think(&mut MaxN::new(Maze::reward).width(width), &maze, &limits)];
            // With one move to try, nobody can choose to do harm.
            let paranoid = &mut Paranoid::new(Maze::reward).width(1);
            reports.extend((width == 1).then(|| think(paranoid, &maze, &limits)));
            for report in reports {
                assert!(
                    (report.chances - best).abs() < 1e-3 && value(report.mv) == best,
                    "{maze:?}"
                );
            }
        }
    }
}

#[test]
fn a_beam_widens_until_it_has_seen_all_of_an_ending() {
    for maze in Maze::<false>::all(5) {
        let seat = maze.turn().seat().unwrap();
        let report = think(&mut Paranoid::new(Maze::reward).width(1), &maze, &Limits::infinite());
        let best = literal(&maze, 5, Some(seat))[seat.index()];
        assert!((report.chances - best).abs() < 1e-3, "{maze:?}");
    }
}

/// What a seat can expect if all play greedily until it has had so many turns.
fn literal_greedy(game: &Maze, seat: Seat, turns: u32) -> Rewards {
    match game.turn() {
        Turn::Chance if turns > 0 => {
            expected(game, |mv| literal_greedy(&game.after(mv), seat, turns))
        }
        Turn::Seat(mover) if turns > 0 => {
            let next = game.after(promising(game, mover)[0]);
            literal_greedy(&next, seat, turns - u32::from(mover == seat))
        }
        _ => game.rewards(),
    }
}

#[test]
fn greedy_rollouts_come_to_the_literal_value() {
    let mut compared = 0;
    for maze in Maze::<false>::all(8).filter(|maze| maze.legal_moves().len() > 1) {
        let (seat, limits) = (maze.turn().seat().unwrap(), Limits::new().nodes(60_000).lines(4));
        let plain = think(&mut Greedy::new(Maze::reward, 0), &maze, &limits);
        assert_eq!(Vec::from_iter(plain.candidates.iter().map(|it| it.mv)), promising(&maze, seat));
        let report = think(&mut Greedy::new(Maze::reward, 2), &maze, &limits);
        // Without chance there is one rollout, and the first estimate keeps a share.
        for candidate in report.candidates.iter().filter(|_| report.nodes == 60_000) {
            let truth = literal_greedy(&maze.after(candidate.mv), seat, 2)[seat];
            assert!((candidate.chances - truth).abs() < 0.05, "{maze:?}: {candidate:?}, {truth}");
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

/// Textbook MCTS for any game: a map from what has been seen to its visits, rewards and availability.
fn literal_mcts<const HIDDEN: bool>(
    root: &Maze<HIDDEN>,
    simulations: u64,
    rng: &mut Rng,
) -> Vec<f32> {
    let (known, mut nodes) = (InfoSet::of(root).unwrap(), BTreeMap::<Vec<_>, [f32; 3]>::new());
    for _ in 0..simulations {
        let (mut game, mut seen, mut path) = (known.sample(rng), Vec::new(), Vec::new());
        while game.turn() != Turn::Over && (seen.is_empty() || nodes[&seen][0] > 0.0) {
            let key = |mv| [&seen[..], &[game.sees(known.seat(), mv).then_some(mv)]].concat();
            let mut moves = match game.turn() {
                Turn::Chance => vec![game.random_move(rng).unwrap()],
                _ => game.legal_moves(),
            };
            rng.shuffle(&mut moves);
            let arms = BTreeMap::from_iter(moves.iter().map(|&mv| (key(mv), mv)));
            moves.retain(|&mv| arms[&key(mv)] == mv);
            rng.shuffle(&mut moves);
            moves.iter().for_each(|&mv| nodes.entry(key(mv)).or_default()[2] += 1.0);
            let bound = |&mv: &u8| match nodes[&key(mv)] {
                [0.0, ..] => f32::INFINITY,
                [visits, rewards, available] => {
                    rewards / visits + (2.0 * available.ln() / visits).sqrt()
                }
            };
            let mv = moves.into_iter().max_by(|a, b| bound(a).total_cmp(&bound(b))).unwrap();
            seen = key(mv);
            path.push((seen.clone(), game.turn().seat().unwrap_or(Seat::First)));
            game.play(mv);
        }
        while game.turn() != Turn::Over {
            game.play(game.random_move(rng).unwrap());
        }
        for (seen, mover) in path {
            let node = nodes.get_mut(&seen).unwrap();
            (node[0], node[1]) = (node[0] + 1.0, node[1] + game.reward(mover));
        }
    }
    let figures =
        |mv| [nodes[&vec![Some(mv)]]].map(|it| [it[0] / simulations as f32, it[1] / it[0]])[0];
    root.legal_moves().into_iter().flat_map(figures).collect()
}

/// The two draw other random numbers, so each move's share of the visits and mean reward are
/// compared on average. Ours must be about as near to the twin as the twin is to itself.
fn assert_mcts_is_like_its_twin<const HIDDEN: bool>() {
    const SEEDS: u64 = 24;
    let (mut our_gap, mut own_gap) = (0.0, 0.0);
    for maze in Maze::<HIDDEN>::all(4).filter(|maze| maze.legal_moves().len() > 1).take(25) {
        let total = |run: &dyn Fn(u64) -> Vec<f32>| {
            let add = |a: Vec<f32>, b: Vec<f32>| a.iter().zip(b).map(|(a, b)| a + b).collect();
            (0..SEEDS).map(run).reduce(add).unwrap()
        };
        let ours = total(&|seed| {
            let limits = Limits::new().nodes(600).seed(seed);
            let mut moves = think(&mut Mcts::new(), &maze, &limits).candidates;
            moves.sort_by_key(|candidate| candidate.mv);
            moves.iter().flat_map(|it| [it.visits.unwrap() as f32 / 600.0, it.chances]).collect()
        });
        let [twin, again] = [0, SEEDS]
            .map(|first| total(&|seed| literal_mcts(&maze, 600, &mut Rng::new(first + seed))));
        let gap = |other: &[f32]| twin.iter().zip(other).map(|(a, b)| (a - b).abs()).sum::<f32>();
        (our_gap, own_gap) = (our_gap + gap(&ours), own_gap + gap(&again));
    }
    assert!(our_gap < 1.4 * own_gap, "{our_gap} beside {own_gap}");
}

#[test]
fn mcts_with_chance_and_any_seats_is_like_its_literal_twin() {
    assert_mcts_is_like_its_twin::<false>();
}

#[test]
fn information_set_mcts_is_like_its_literal_twin() {
    assert_mcts_is_like_its_twin::<true>();
}

/// Its estimate is the reward as it stands, which says nothing of how a maze will end.
fn with_priors() -> impl Player<InfoSet<Maze>> {
    let mut options = MctsOptions::default();
    (options.priors, options.leaf, options.exploration) = (true, Leaf::Evaluation, 0.25);
    options.memory = 1 << 20;
    Mcts::with_options(|game: &Maze, seat| game.reward(seat), options)
}

#[test]
fn an_estimator_s_priors_judge_each_move_once_and_try_the_best_first() {
    for maze in Maze::<false>::all(4) {
        let (report, seat) =
            (think(&mut with_priors(), &maze, &Limits::new().nodes(1)), maze.turn().seat());
        assert_eq!((report.mv, report.nodes), (promising(&maze, seat.unwrap())[0], 1));
        for candidate in &report.candidates[1..] {
            let estimate = maze.after(candidate.mv).reward(seat.unwrap());
            assert!((candidate.chances - estimate).abs() < 1e-3, "{maze:?}: {candidate:?}");
        }
    }
}

#[test]
fn mcts_with_such_priors_sees_through_a_misleading_estimate() {
    let regret = |nodes| -> f32 {
        let of_maze = |maze: Maze| {
            let mv = think(&mut with_priors(), &maze, &Limits::new().nodes(nodes)).mv;
            let seat = maze.turn().seat().unwrap().index();
            literal(&maze, 9, None)[seat] - literal(&maze.after(mv), 9, None)[seat]
        };
        Maze::all(3).map(of_maze).sum()
    };
    let [greedy, searched] = [1, 3000].map(regret);
    assert!(searched < greedy / 2.0, "{searched} and {greedy}");
}

#[test]
fn mcts_proves_only_what_no_dice_can_change() {
    let mut proofs = 0;
    for maze in
        Maze::<false>::all(3).chain(Maze::all(5)).map(|maze| Maze { is_plain: true, ..maze })
    {
        let (limits, seat) = (Limits::new().nodes(3000), maze.turn().seat());
        let reports =
            [think(&mut Mcts::new(), &maze, &limits), think(&mut with_priors(), &maze, &limits)];
        for candidate in reports.into_iter().flat_map(|report| report.candidates) {
            let Some(proof) = candidate.proven else { continue };
            let truth = literal(&maze.after(candidate.mv), 9, seat)[seat.unwrap().index()];
            assert!((truth - proof.outcome.reward()).abs() < 1e-5, "{maze:?}: {candidate:?}");
            proofs += 1;
        }
    }
    assert!(proofs > 50, "{proofs}");
}

#[test]
fn a_search_with_only_a_depth_ends_in_a_small_game() {
    let maze = Maze::<false>::all(2).next().unwrap();
    assert!(think(&mut Mcts::new(), &maze, &Limits::new().depth(50)).depth <= 2);
    assert_eq!(think(&mut Paranoid::new(Blind), &maze, &Limits::infinite()).noise, 0.0);
}
