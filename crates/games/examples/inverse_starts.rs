//! Prints the middle games from which inverse chess starts. They were made once: the list is fixed,
//! since a seed must always give the same start.

use std::time::Duration;

use plyworks_core::{Game, Limits, Player, Pvs, Request, Rng};
use plyworks_games::chess::{Chess, Classical};
use plyworks_games::inverse::Inverse;

const STARTS: usize = 256;
const RANDOM_PLIES: usize = 4;

/// A level position some twenty moves into a game, unless the game does not reach one.
fn middle_game(seed: u64) -> Option<String> {
    let (mut game, mut rng, mut player) =
        (Chess::default(), Rng::new(seed), Pvs::new(Classical::new()));
    let (limits, mut score) = (Limits::new().nodes(5000), 0);
    for ply in 0..30 + rng.below(16) {
        let report = player.think(&Request::new(&game, &limits, &|| Duration::ZERO)?);
        game.play(if ply < RANDOM_PLIES { game.random_move(&mut rng)? } else { report.mv });
        score = report.score.value();
    }
    let fen = game.to_string().split(' ').take(4).collect::<Vec<_>>().join(" ");
    let [white, black] = fen.parse::<Inverse>().ok()?.points()?;
    (score.abs() <= 150 && !game.in_check() && (white - black).abs() <= 1).then_some(fen)
}

fn main() {
    (0..).filter_map(middle_game).take(STARTS).for_each(|fen| println!("{fen}"));
}
