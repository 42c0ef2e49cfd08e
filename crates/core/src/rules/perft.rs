//! Counting the move tree, to compare rules with another implementation.

use crate::Game;
use crate::machine::Cpu;

/// The number of ways to play exactly `depth` plies. A finished game has no moves, unless
/// [`Game::PLAYS_PAST_DRAWS`].
pub fn perft<G: Game>(game: &G, depth: u32) -> u64 {
    if depth == 0 { 1 } else { leaves(Cpu::detect(), game, depth) }
}

fn leaves<G: Game>(cpu: Cpu, game: &G, depth: u32) -> u64 {
    #[inline(always)]
    fn is_closed<G: Game>(game: &G) -> bool {
        !G::PLAYS_PAST_DRAWS && game.outcome().is_some()
    }

    #[inline(always)]
    fn open_moves<G: Game>(game: &G) -> u64 {
        if is_closed(game) { 0 } else { game.move_count() as u64 }
    }

    cpu.run(
        #[inline(always)]
        || {
            let mut total = 0;
            match depth {
                1 => total = open_moves(game),
                _ if is_closed(game) => {}
                2 => game.moves(|mv| total += open_moves(&game.after(mv))),
                _ => game.moves(|mv| total += leaves(cpu, &game.after(mv), depth - 1)),
            }
            total
        },
    )
}
