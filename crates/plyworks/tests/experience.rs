//! Past games know nothing of this game's history.
#![cfg(feature = "chess")]

use plyworks::*;

/// In every position, Kb6 has won a hundred games.
struct Kb6;

impl Experience for Kb6 {
    fn recall(&self, _: &str, _: &[u8]) -> Result<Vec<Played>, BadInput> {
        let mut played = Played::default();
        (played.mv, played.wins, played.quickest_win) = ("c6b6".into(), 100, Some(3));
        Ok(vec![played])
    }
}

#[test]
fn a_past_win_is_not_followed_into_a_third_repetition() {
    let registry = Registry::standard().with_experience(|_| Ok(Box::new(Kb6)));
    let mut game = registry.game("chess").unwrap();
    game.set_position("k7/8/1K6/8/8/8/8/7R b").unwrap();
    let choice = |game: &dyn AnyGame, policy| {
        let mut player = game.player(&format!("pvs:db=past,policy={policy}")).unwrap();
        game.think(&mut player, &Limits::new().depth(2)).unwrap().mv
    };
    game.play_moves("Kb8 Kc6 Ka8").unwrap();
    assert_eq!(choice(&*game, "ladder"), "c6b6");
    game.play_moves("Kb6 Kb8 Kc6 Ka8").unwrap();
    assert!(choice(&*game, "ladder") != "c6b6" && choice(&*game, "weighed") != "c6b6");
}
