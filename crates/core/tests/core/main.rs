//! The searches against literal twins, on games made to trip them.

mod any_rules;
mod check;
mod depth_first;
mod evolution;
mod games;
mod general_game_playing;
mod hidden;
mod limits;
mod mcts;
mod network;
mod repetitions;
mod spec;

use std::time::Duration;

use plyworks_core::*;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Thinks with a timer that stands still.
fn think<G: Game>(player: &mut impl Player<G>, game: &G, limits: &Limits) -> Report<G::Move> {
    player.think(&Request::new(game, limits, &|| Duration::ZERO).unwrap())
}

/// Plays a line, which must be legal.
fn follow<G: Game>(game: &G, line: &[G::Move]) -> G {
    line.iter().fold(game.clone(), |game, mv| {
        assert!(game.legal_moves().contains(mv), "an illegal move in a line");
        game.after(*mv)
    })
}

/// One of each searching player, with small tables.
fn searchers<G>() -> Vec<Box<dyn Player<G>>>
where
    G: Game<Move: Send + Sync> + Send + Sync + 'static,
{
    let (mut pvs, mut mcts) = (PvsOptions::default(), MctsOptions::default());
    (pvs.memory, mcts.memory) = (1 << 16, 1 << 20);
    vec![
        Box::new(Minimax::new(Blind)),
        Box::new(AlphaBeta::new(Blind)),
        Box::new(AlphaBeta::new(Rollouts::new(4))),
        Box::new(Pvs::with_options(Blind, pvs)),
        Box::new(Pvs::with_options(Rollouts::new(4), pvs)),
        Box::new(Mcts::with_options(Blind, mcts)),
    ]
}
