//! The graded opponents. `cargo xtask bench levels` measures the steps between them.
#![cfg(feature = "archive")]

use std::collections::BTreeSet;

use plyworks::*;

const FREE_QUEEN: &str = "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 1";

fn chosen(game: &str, position: &str, player: &str) -> BTreeSet<String> {
    choices(game, position, player).into_iter().collect()
}

fn choices(game: &str, position: &str, player: &str) -> Vec<String> {
    let mut game = Registry::standard().game(game).unwrap();
    game.set_position(position).unwrap();
    let choose =
        |seed| game.think(&mut game.player(player).unwrap(), &Limits::new().seed(seed)).unwrap().mv;
    (0..40).map(choose).collect()
}

#[test]
fn every_level_takes_a_win_in_one() {
    for level in (1..=10).map(|level| format!("level:{level}")) {
        assert_eq!(chosen("connect4", "171717", &level), ["1".into()].into());
        let back_rank = "6k1/5ppp/8/7q/8/8/4B3/R3K3 w - - 0 1";
        assert_eq!(chosen("chess", back_rank, &level), ["a1a8".into()].into());
    }
}

#[test]
fn a_beginner_varies_and_takes_bait_but_does_not_play_at_random() {
    assert!(chosen("chess", "start", "level:1").len() > 8);
    assert_eq!(chosen("chess", "start", "level:10").len(), 1);
    let bait = "4k3/8/2p5/3r4/8/8/8/3QK3 w - - 0 1";
    assert!(chosen("chess", bait, "level:1").contains("d1d5"));
    assert!(!chosen("chess", bait, "level:4").contains("d1d5"));
    assert!(
        choices("chess", FREE_QUEEN, "level:2").iter().filter(|mv| *mv == "f3h4").count() >= 34
    );
}

#[test]
fn a_low_level_favours_natural_moves() {
    let italian = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";
    let castles =
        |player| choices("chess", italian, player).iter().filter(|mv| *mv == "e1g1").count();
    assert!(castles("level:2") > castles("level:2,intuition=0") + 3);
}

#[test]
fn backgammon_opens_as_the_books_do() {
    let plays = [("31", "8/5,6/5"), ("42", "8/4,6/4"), ("61", "13/7,8/7"), ("53", "8/3,6/3")];
    for spec in ["backgammon", "backgammon:gammons=on"] {
        for (roll, play) in plays {
            assert_eq!(chosen(spec, roll, "level:10"), [play.into()].into(), "{spec}");
        }
    }
}

#[test]
fn hearts_throws_the_queen_on_a_trick_that_it_cannot_win() {
    // The queen has one guard. With three, keeping her would be about as good.
    let deal = "N:AKT.K75.J4.A7652 952.J8.K98765.94 J8764.AQ96.AQ32. Q3.T432.T.KQJT83";
    let position = format!("{deal} moves 2C 9C AD 8C 9D 3D TD JD 4D 5D 2D");
    for spec in ["hearts:pass=none", "hearts:pass=none,to=100"] {
        assert_eq!(chosen(spec, &position, "level:10"), ["QS".into()].into(), "{spec}");
    }
}

#[test]
fn the_memory_can_be_limited_whichever_search_a_level_stands_for() {
    let registry = Registry::standard();
    for game in registry.games().map(|game| registry.game(game.name).unwrap()) {
        game.player("level:3,memory=16MiB").unwrap();
        game.player("strong:memory=16MiB").unwrap();
    }
}

#[test]
fn a_level_is_a_bare_value_or_an_option() {
    let bare = chosen("blokus", "start", "LEVEL:2.5");
    assert_eq!(bare, chosen("blokus", "start", "level:level=2.5"));
    let game = Registry::standard().game("chess").unwrap();
    for (spec, complaint) in
        [("level:0", "from 1 to 10"), ("level:NaN", "from 1 to 10"), ("level:3,level=4", "twice")]
    {
        let error = game.player(spec).err().expect(spec);
        assert!(error.to_string().contains(complaint), "{spec}");
    }
}

#[test]
fn even_one_node_looks_a_ply_ahead() {
    assert_eq!(chosen("chess", FREE_QUEEN, "level:10,nodes=1"), ["f3h4".into()].into());
}
