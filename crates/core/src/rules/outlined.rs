//! The rules as calls, for code that is not hot. Games have theirs inlined for the searches' sake,
//! and each copy takes time to compile.

use crate::{Game, Outcome, Rng};

/// [`Game::after`].
#[inline(never)]
pub fn after<G: Game>(game: &G, mv: G::Move) -> G {
    game.after(mv)
}

/// [`Game::outcome`].
#[inline(never)]
pub fn outcome<G: Game>(game: &G) -> Option<Outcome> {
    game.outcome()
}

/// [`Game::key`].
#[inline(never)]
pub fn key<G: Game>(game: &G) -> u64 {
    game.key()
}

/// [`Game::move_count`].
#[inline(never)]
pub fn move_count<G: Game>(game: &G) -> usize {
    game.move_count()
}

/// [`Game::random_move`].
#[inline(never)]
pub fn random_move<G: Game>(game: &G, rng: &mut Rng) -> Option<G::Move> {
    game.random_move(rng)
}
