//! Connect Four against a literal twin and public test positions.

#[path = "../common/mod.rs"]
mod common;
mod rules;
mod solver;
mod strong;

use plyworks_core::{Blind, Game, Rng, alphabeta};
use plyworks_games::connect4::Connect4;

/// Unfinished positions with so many stones, from random play that passes up most wins.
fn random_positions(stones: u32) -> impl Iterator<Item = Connect4> {
    let mut rng = Rng::new(stones.into());
    let mut attempt = move || {
        (0..stones).try_fold(Connect4::default(), |game, _| {
            (0..5)
                .map(|_| game.after(game.random_move(&mut rng).unwrap()))
                .find(|next| next.outcome().is_none())
        })
    };
    std::iter::repeat_with(move || attempt().into_iter()).flatten()
}

/// Those in which nobody can win within three plies, so that there is something to search.
fn open_positions(stones: u32) -> impl Iterator<Item = Connect4> {
    random_positions(stones).filter(|game| {
        let mut room = game.legal_moves().repeat(21);
        let (_, score) = alphabeta(game, 3, &mut Blind, &mut room, || false).unwrap();
        score.proof().is_none()
    })
}
