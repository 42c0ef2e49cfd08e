//! What a review proves, and when it stops.
#![cfg(feature = "connect4")]

use plyworks::*;

fn opening() -> Box<dyn AnyGame> {
    Registry::standard().game("connect4").unwrap()
}

/// Both sides move at random, but miss no win or loss in one, so a double threat decides.
fn random_game(seed: u64) -> Box<dyn AnyGame> {
    let (mut game, limits) = (opening(), Limits::new().depth(2).seed(seed));
    let mut player = game.player("alphabeta:rollouts=0").unwrap();
    while let Ok(report) = game.think(&mut player, &limits) {
        game.play(&report.mv).unwrap();
    }
    game
}

fn review(
    game: &dyn AnyGame,
    player: &mut AnyPlayer,
    limits: &Limits,
) -> Result<Review, ReviewError> {
    Review::new(&game.transcript(), &*opening(), player, limits, || {})
}

#[test]
fn proofs_are_carried_back_further_than_the_reviewer_sees_and_are_true() {
    let player = |spec| opening().player(spec).unwrap();
    let (mut judge, mut longest) = (player("pvs:pruning=off,net=off,memory=1"), 0);
    for mut game in (0..20).map(random_game) {
        let review = review(&*game, &mut player("alphabeta:net=off"), &Limits::new().depth(1));
        for mv in review.unwrap().moves.iter().rev() {
            if let Some(proof) = mv.score.and_then(Score::proof) {
                let score =
                    game.think(&mut judge, &Limits::new().depth(proof.plies)).unwrap().score;
                let truth = if game.side() == Side::First { score } else { -score };
                assert_eq!(truth.proof().map(|truth| truth.outcome), Some(proof.outcome));
                longest = longest.max(proof.plies);
            }
            game.take_back();
        }
    }
    assert!(longest >= 3);
}

#[test]
fn a_review_that_is_stopped_gives_no_verdicts_and_leaves_the_player_its_limits() {
    let mut player = opening().player("pvs:nodes=7").unwrap();
    let stopped = review(&*random_game(0), &mut player, &Limits::new().stop_when(|| true));
    assert_eq!(stopped, Err(ReviewError::Stopped));
    assert_eq!(player.limits(&Limits::new()).nodes, Some(7));
}
