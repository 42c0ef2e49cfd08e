use plyworks_core::{Evaluator, Game, Notation, Rng, Weights};
use plyworks_games::chess::{Chess, Classical, Move};

use crate::{at, random_positions};

/// The same position with the colours swapped, and without castling rights.
fn swapped(game: &Chess) -> [Chess; 2] {
    let fen = game.to_string();
    let [men, side, ..] = fen.split(' ').collect::<Vec<_>>()[..] else { unreachable!() };
    let other_case = |c: char| if c.is_alphabetic() { (c as u8 ^ 32) as char } else { c };
    let flipped: String =
        men.split('/').rev().collect::<Vec<_>>().join("/").chars().map(other_case).collect();
    let other_side = if side == "w" { "b" } else { "w" };
    [at(&format!("{men} {side}")), at(&format!("{flipped} {other_side}"))]
}

#[test]
fn neither_colour_is_favoured_and_the_terms_add_up() {
    let mut evaluator = Classical::new();
    for game in random_positions(40) {
        let [value, mirrored] = swapped(&game).map(|game| evaluator.evaluate(&game));
        let mut sum = 0;
        evaluator.terms(&game, |_, value| sum += value);
        assert_eq!((mirrored, sum), (value, value), "{game}");
    }
}

#[test]
fn features_predict_what_a_change_of_weights_does() {
    let (mut old, mut new, mut rng) = (Classical::new(), Classical::new(), Rng::new(1));
    let weights = Weights::of(&old);
    let changes: Vec<_> = weights.values().iter().map(|_| rng.below(7) as i32 - 3).collect();
    new.set_weights(&weights.values().iter().zip(&changes).map(|(a, b)| a + b).collect::<Vec<_>>());
    let (mut right, mut all) = (0, 0);
    for game in random_positions(20) {
        let mut expected = old.evaluate(&game) as f32;
        old.features(&game, |place, amount| expected += amount * changes[place] as f32);
        right += usize::from((new.evaluate(&game) as f32 - expected).abs() < 2.5);
        all += 1;
    }
    // The rest are where the change hands the lead, and so the ending's scale, to the other side.
    assert!(100 * right > 98 * all, "{right} of {all}");
}

#[test]
fn the_noisy_moves_are_the_captures_and_new_queens() {
    let evaluator = Classical::new();
    for game in random_positions(60) {
        let by_text = |&mv: &Move| {
            let san = game.show_move(mv);
            if san.contains('=') { san.contains("=Q") } else { san.contains('x') }
        };
        let (mut noisy, legal) = (Vec::new(), game.legal_moves());
        evaluator.noisy_moves(&game, |mv| noisy.push(mv));
        assert_eq!(noisy.len(), legal.iter().copied().filter(by_text).count(), "{game}");
        for mv in &legal {
            assert_eq!([noisy.contains(mv), evaluator.is_noisy(&game, *mv)], [by_text(mv); 2]);
        }
    }
}

#[test]
fn an_exchange_is_worth_what_is_left_after_the_trades() {
    let evaluator = Classical::new();
    for (fen, mv, worth) in [
        ("4k3/8/8/3p4/8/8/8/3QK3 w", "Qxd5", 100),
        ("4k3/8/2p5/3p4/8/8/8/3QK3 w", "Qxd5", 100 - 980),
        ("4k3/8/2p5/3n4/4P3/8/8/4K3 w", "exd5", 330 - 100),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100 - 520),
        ("8/8/4k3/3p4/8/8/B2R4/4K3 w", "Rxd5", 100),
        ("8/8/4k3/3p4/8/8/3R4/4K3 w", "Rxd5", 100 - 520),
        ("4k3/8/4p3/8/8/2N5/8/4K3 w", "Nd5", -330),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", 100),
        ("1r2k3/P7/8/8/8/8/8/4K3 w", "a8=Q", -100),
    ] {
        let game = at(fen);
        let gains = |threshold| evaluator.gains(&game, game.read_move(mv).unwrap(), threshold);
        assert!(gains(worth) && !gains(worth + 1), "{mv} in {fen}");
    }
}
