//! Chess against literal twins and public data. `tests/peers` checks it against other programs.

mod evaluation;
mod pgn;
mod rules;
mod search;
mod text;

use std::path::PathBuf;

use plyworks_core::{Game, Notation, Options, Rng};
use plyworks_games::chess::Chess;

fn at(fen: &str) -> Chess {
    fen.parse().unwrap()
}

fn after(game: &Chess, moves: &str) -> Chess {
    game.read_moves(moves).unwrap().into_iter().fold(game.clone(), |game, mv| game.after(mv))
}

/// The unfinished positions of so many random games, every other one of Chess960.
fn random_positions(games: usize) -> impl Iterator<Item = Chess> {
    (0..games).flat_map(|number| {
        let mut rng = Rng::new(number as u64);
        let option = if number % 2 == 0 { "off".into() } else { rng.below(960).to_string() };
        let spec = format!("chess:chess960={option}").parse().unwrap();
        let start = Chess::start(&Options::new(&spec, Chess::SETTINGS).unwrap()).unwrap();
        std::iter::successors(Some(start), move |game| {
            Some(game.after(game.random_move(&mut rng)?))
        })
        .take_while(|game| game.outcome().is_none())
        .take(200)
    })
}

/// A file of the public data. A test that needs it is marked `#[ignore]`.
fn data(name: &str) -> PathBuf {
    let folder = std::env::var_os("PLYWORKS_TEST_DATA").expect("PLYWORKS_TEST_DATA is not set");
    PathBuf::from(folder).join("chess").join(name)
}
