//! The same for games with dice, cards or more seats.

use plyworks_core::*;
use sha2::{Digest, Sha256};

pub(crate) fn start<R: RulesNotation>(spec: &str) -> R {
    R::start(&Options::new(&spec.parse().unwrap(), R::SETTINGS).unwrap()).unwrap()
}

pub(crate) fn try_after<R: RulesNotation>(game: &R, moves: &str) -> Result<R, String> {
    let moves = game.read_moves(moves).map_err(|error| error.to_string())?;
    Ok(moves.into_iter().fold(game.clone(), |game, mv| game.after(mv)))
}

pub(crate) fn after<R: RulesNotation>(game: &R, moves: &str) -> R {
    try_after(game, moves).unwrap()
}

pub(crate) fn assert_illegal<R: RulesNotation>(game: &R, moves: &str, complaint: &str) {
    let error = try_after(game, moves).err().unwrap_or_else(|| panic!("{moves} was accepted"));
    assert!(error.contains(complaint), "{moves}: {error}");
}

/// The positions of a random game, its last included.
pub(crate) fn random_game<R: Rules>(start: R, seed: u64) -> Vec<R> {
    let mut rng = Rng::new(seed);
    let next = |game: &R| {
        (game.turn() != Turn::Over).then(|| game.after(game.random_move(&mut rng).unwrap()))
    };
    std::iter::successors(Some(start), next).collect()
}

pub(crate) fn move_names<R: RulesNotation>(game: &R) -> Vec<String> {
    game.legal_moves().into_iter().map(|mv| game.write_move(mv)).collect()
}

pub(crate) fn points(game: &impl Rules) -> Vec<i32> {
    Seat::all(game.seats()).map(|seat| game.points(seat).unwrap()).collect()
}

pub(crate) fn hash(text: &str) -> String {
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A hash of the order of moves, on which shards rest, and of the keys in a database.
pub(crate) fn stored_digest<R: RulesNotation>(mut game: R) -> String {
    let (mut names, mut keys) = (Vec::new(), Vec::new());
    while game.turn() != Turn::Over && names.len() < 200 {
        let moves = game.legal_moves();
        names.push(move_names(&game));
        game.encode(&mut keys);
        game.play(moves[names.len().pow(2) % moves.len()]);
    }
    hash(&format!("{names:?} {keys:?}"))
}
