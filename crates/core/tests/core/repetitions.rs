//! Proofs in games that repetition and idle moves draw, against the referee's rule taken literally.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use plyworks_core::{Rng, *};
use proptest::prelude::*;

use crate::cases;

const ROOMS: usize = 8;
const FLOORS: u8 = 2;

/// A random game from a seed. A token wanders among the rooms of a floor, where positions repeat,
/// or goes down a floor for good. As in chess, the count of idle plies is no part of the key.
#[derive(Clone, Debug)]
struct Cellar {
    seed: u64,
    idle_limit: u32,
    floor: u8,
    room: u8,
    turn: Side,
    idle: u32,
}

impl Cellar {
    fn dice(&self, purpose: u8) -> Rng {
        let bytes = [self.floor, self.room, self.turn as u8, purpose];
        Rng::stream(self.seed, u32::from_le_bytes(bytes).into())
    }
}

impl Hash for Cellar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.floor, self.room, self.turn).hash(state);
    }
}

impl Game for Cellar {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, emit: impl FnMut(u8)) {
        // The second side has little choice, which makes for long forced wins.
        (0..[3, 1 + u8::from(self.dice(100).below(4) == 0)][self.turn.index()]).for_each(emit);
    }

    fn play(&mut self, mv: u8) {
        let mut dice = self.dice(mv);
        let descends = dice.below(14) == 0;
        self.floor += u8::from(descends);
        self.idle = if descends { 0 } else { self.idle + 1 };
        self.room = dice.below(ROOMS) as u8;
        self.turn = if dice.below(12) == 0 { self.turn } else { !self.turn };
    }

    fn outcome(&self) -> Option<Outcome> {
        let mut dice = self.dice(101);
        if self.floor == FLOORS || (self.floor > 0 && dice.below(4) > 0) {
            Some(Outcome::Win(if dice.below(4) > 0 { Side::First } else { Side::Second }))
        } else {
            (self.plies_to_draw() == 0).then_some(Outcome::Draw)
        }
    }

    fn repetition_window(&self) -> usize {
        self.idle as usize
    }

    fn plies_to_draw(&self) -> u32 {
        self.idle_limit - self.idle
    }
}

/// A game with every position that has stood in it, the present one last.
#[derive(Clone)]
struct Referee(Vec<Cellar>);

impl Referee {
    fn game(&self) -> &Cellar {
        self.0.last().unwrap()
    }

    fn outcome(&self) -> Option<Outcome> {
        let place = |game: &Cellar| (game.floor, game.room, game.turn);
        let times = self.0.iter().filter(|game| place(game) == place(self.game())).count();
        self.game().outcome().or((times >= 3).then_some(Outcome::Draw))
    }

    fn with<T>(&mut self, mv: u8, look: impl FnOnce(&mut Self) -> T) -> T {
        self.0.push(self.game().after(mv));
        (look(self), self.0.pop()).0
    }

    /// Plays a random move that keeps the game going on this floor, if there is one.
    fn wander(&mut self, rng: &mut Rng) {
        let mut moves = self.game().legal_moves();
        moves.retain(|&mv| self.with(mv, |next| next.outcome().is_none() && next.game().idle > 0));
        let next = moves.get(rng.below(moves.len())).map(|&mv| self.game().after(mv));
        self.0.extend(next);
    }

    /// Whether `side` can force a win within so many plies.
    fn wins(&mut self, side: Side, plies: u32) -> bool {
        if let Some(outcome) = self.outcome() {
            return outcome == Outcome::Win(side);
        }
        let (chooses, mut moves) =
            (self.game().turn == side, self.game().legal_moves().into_iter());
        let wins = |mv| self.with(mv, |next| next.wins(side, plies - 1));
        plies > 0 && if chooses { moves.any(wins) } else { moves.all(wins) }
    }

    /// Whether a move forces what a proof says.
    fn bears_out(&mut self, mv: u8, proof: Proof) -> bool {
        let side = self.game().turn;
        self.with(mv, |next| match proof.outcome {
            Forced::Win => next.wins(side, proof.plies - 1),
            Forced::Loss => next.wins(!side, proof.plies - 1),
            // The check is slow, and a win that takes longer is rare.
            Forced::Draw => !next.wins(side, 10) && !next.wins(!side, 10),
        })
    }

    fn think(&self, player: &mut dyn Player<Cellar>, limits: &Limits) -> Report<u8> {
        let history: Vec<_> = self.0[..self.0.len() - 1].iter().map(Game::key).collect();
        let request = Request::new(self.game(), limits, &|| Duration::ZERO).unwrap();
        player.think(&request.with_history(&history))
    }
}

/// Prunes in every way, by an opinion that is nonsense.
#[derive(Clone)]
struct Reckless;

impl Evaluator<Cellar> for Reckless {
    fn evaluate(&mut self, game: &Cellar) -> i32 {
        game.dice(102).below(201) as i32 - 100
    }

    fn null_move(&self, game: &Cellar) -> Option<Cellar> {
        Some(Cellar { turn: !game.turn, idle: 0, ..game.clone() })
    }

    fn pruning(&self) -> Pruning {
        let mut pruning = Pruning::NONE;
        (pruning.reduction, pruning.late_moves, pruning.null_move) = (100, 1, 1);
        (pruning.futility, pruning.reverse_futility, pruning.singular) = (20, 20, 10);
        pruning
    }
}

fn players() -> Vec<(&'static str, Box<dyn Player<Cellar>>)> {
    let (mut pvs, mut mcts) = (PvsOptions::default(), MctsOptions::default());
    (pvs.memory, pvs.continuations) = (1 << 14, false);
    (mcts.memory, mcts.leaf) = (1 << 16, Leaf::Evaluation);
    let mut narrow = mcts;
    (narrow.widening, narrow.priors) = (1, true);
    let mut graph = mcts;
    (graph.transpositions, graph.rave) = (true, 50);
    let level = Handicapped::new(Pvs::with_options(Reckless, pvs), Handicap::LEVELS[1]);
    vec![
        ("minimax", Box::new(Minimax::new(Blind))),
        ("alphabeta", Box::new(AlphaBeta::new(Reckless))),
        ("exact pvs", Box::new(Pvs::with_options(Blind, pvs))),
        ("pruning pvs", Box::new(Pvs::with_options(Reckless, pvs))),
        ("mcts", Box::new(Mcts::with_options(Blind, mcts))),
        ("mcts with transpositions", Box::new(Mcts::with_options(Blind, graph))),
        ("widening mcts", Box::new(Mcts::with_options(Reckless, narrow))),
        ("level", Box::new(level)),
    ]
}

proptest! {
    #![proptest_config(cases(150))]

    /// The players keep their tables and trees while the game wanders on and is taken back.
    #[test]
    fn no_proof_is_false_whatever_the_history(seed: u64, idle_limit in 10..50_u32, nodes in 20..200_u64) {
        let start = Cellar { seed, idle_limit, floor: 0, room: 0, turn: Side::First, idle: 0 };
        let (mut referee, mut players, mut rng) = (Referee(vec![start]), players(), Rng::new(seed));
        for _ in 0..30 {
            for (name, player) in &mut players {
                let report = referee.think(player, &Limits::new().nodes(nodes).lines(1 + rng.below(2)));
                let claims = report.candidates.iter().map(|each| (each.mv, each.proven));
                for (mv, proof) in claims.chain([(report.mv, report.proven)]) {
                    prop_assert!(proof.is_none_or(|proof| referee.bears_out(mv, proof)), "{name}: {report:?}");
                }
                if let Some(proof) = report.score.proof().filter(|proof| proof.outcome == Forced::Loss) {
                    prop_assert!(referee.wins(!referee.game().turn, proof.plies), "{name}: {report:?}");
                }
            }
            if rng.below(2) == 0 {
                referee.0.truncate(1 + rng.below(referee.0.len()));
            }
            (0..=rng.below(8)).for_each(|_| referee.wander(&mut rng));
        }
    }
}

/// The first side may stall, which draws, or fight a long game that it nearly always loses.
#[derive(Clone, Hash)]
struct LostCause(u32);

impl Game for LostCause {
    type Move = u32;

    fn turn(&self) -> Side {
        Side::First
    }

    fn moves(&self, emit: impl FnMut(u32)) {
        (u32::from(self.0 > 0)..9).for_each(emit);
    }

    fn play(&mut self, step: u32) {
        self.0 += step;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 >= 200).then_some(Outcome::Win(Side::Second))
    }

    fn repetition_window(&self) -> usize {
        usize::MAX
    }
}

#[test]
fn mcts_takes_a_draw_by_repetition_and_seeks_no_depth_beyond_it() {
    let (game, limits) = (LostCause(0), Limits::new().depth(10).nodes(100_000));
    let (history, request) = ([game.key()], Request::new(&game, &limits, &|| Duration::ZERO));
    let report = Mcts::new().think(&request.unwrap().with_history(&history));
    assert_eq!((report.mv, report.score), (0, Score::ZERO));
    assert!(report.nodes < 10_000);
}
