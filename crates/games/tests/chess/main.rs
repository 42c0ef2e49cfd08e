//! Chess against literal twins and public data. `tests/peers` checks it against other programs.

#[path = "../common/mod.rs"]
mod common;
mod evaluation;
mod pgn;
mod rules;
mod search;
mod text;

use plyworks_core::{Game, Rng};
use plyworks_games::chess::Chess;

fn at(fen: &str) -> Chess {
    fen.parse().unwrap()
}

/// The unfinished positions of so many random games, every other one of Chess960.
fn random_positions(games: usize) -> impl Iterator<Item = Chess> {
    (0..games).flat_map(|number| {
        let mut rng = Rng::new(number as u64);
        let option = if number % 2 == 0 { "off".into() } else { rng.below(960).to_string() };
        let start: Chess = common::start(&format!("chess:chess960={option}"));
        let next = move |game: &Chess| Some(game.after(game.random_move(&mut rng)?));
        let line = std::iter::successors(Some(start), next);
        line.take_while(|game| game.outcome().is_none()).take(200)
    })
}
