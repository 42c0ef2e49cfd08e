//! The referee's dice and deals are fair, and no player sees another's cards.

use std::collections::BTreeMap;

use plyworks::{Dice, Limits, Registry};

/// Pearson's statistic must lie within five standard deviations of its mean.
fn assert_fits(counts: &BTreeMap<String, f64>, cells: usize, share: impl Fn(&str) -> f64) {
    let total: f64 = counts.values().sum();
    let term = |(name, count): (&String, &f64)| {
        (count - total * share(name)).powi(2) / (total * share(name))
    };
    let (statistic, mean) = (counts.iter().map(term).sum::<f64>(), cells as f64 - 1.0);
    assert_eq!(counts.len(), cells);
    assert!((statistic - mean).abs() < 5.0 * (2.0 * mean).sqrt(), "{statistic} for {cells} cells");
}

#[test]
fn each_pair_of_rolls_comes_as_often_as_with_real_dice() {
    let (opening, mut counts) = (Registry::standard().game("backgammon").unwrap(), BTreeMap::new());
    for seed in 0..20_000 {
        let (mut game, dice) = (opening.clone(), Dice::new(seed));
        assert!(dice.roll(&mut *game) && game.play_place(0) && dice.roll(&mut *game));
        let played = game.played();
        *counts.entry(format!("{}{}", played[0], played[2])).or_default() += 1.0;
    }
    let ways = |rolls: &str| if rolls[2..3] == rolls[3..] { 1.0 } else { 2.0 };
    assert_fits(&counts, 15 * 21, |rolls| ways(rolls) / 36.0 / 15.0);
}

#[test]
fn each_card_is_as_likely_to_go_to_any_seat() {
    let (opening, mut counts) = (Registry::standard().game("hearts").unwrap(), BTreeMap::new());
    for seed in 0..2000 {
        let (mut game, dice) = (opening.clone(), Dice::new(seed));
        while dice.roll(&mut *game) {}
        for (place, card) in game.played().iter().enumerate() {
            *counts.entry(format!("{card}{}", place % 4)).or_default() += 1.0;
        }
    }
    assert_fits(&counts, 52 * 4, |_| 1.0 / 208.0);
}

#[test]
fn no_player_of_hearts_thinks_otherwise_if_unseen_cards_change_hands() {
    let deal = "N:AKT.K75.J4.A7652 952.J8.K98765.94 876.AQ9632.AQ32. QJ43.T4.T.KQJT83";
    let other = deal.replace("952.", "Q52.").replace("QJ43", "J943");
    let passes = "AS KS KH 2S JH KD AH QH AD 3S KC QC";
    for (moves, spec) in [("", "strong"), (passes, "mcts"), (passes, "level:3"), (passes, "strong")]
    {
        let reports = [deal, &other].map(|deal| {
            let mut game = Registry::standard().game("hearts").unwrap();
            game.set_position(deal).and_then(|()| game.play_moves(moves)).unwrap();
            let seen = game.seen_by(game.mover().unwrap());
            let think = |game: &dyn plyworks::AnyGame| {
                let report = game.think(&mut game.player(spec).unwrap(), &Limits::new().nodes(500));
                format!("{:?}", report.unwrap().candidates)
            };
            assert_eq!(think(&*game), think(&*seen));
            (think(&*game), seen.view(), seen.start(), seen.board())
        });
        assert_eq!(reports[0], reports[1]);
    }
}
