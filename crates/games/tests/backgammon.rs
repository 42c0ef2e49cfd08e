//! Backgammon. `tests/python` compares it with GNU Backgammon and OpenSpiel.

mod common;

use std::collections::{BTreeSet, HashSet};

use common::any_rules::*;
use common::assert_refused;
use plyworks_core::{Rules, RulesNotation, Seat, Transcript, Turn, check_rules_notation};
use plyworks_games::backgammon::{Backgammon, mat};

/// A position in which Black is to play. Each side's men are on its own points; 25 is the bar.
fn position(black: &[usize], white: &[usize], dice: &str) -> Backgammon {
    start::<Backgammon>("backgammon:gammons=on")
        .read_position(&xgid(black, white, dice))
        .unwrap()
        .unwrap()
}

fn xgid(black: &[usize], white: &[usize], dice: &str) -> String {
    let letter = |point: usize| {
        let count = |men: &[usize], point| men.iter().filter(|&&it| it == point).count() as u8;
        match (count(black, point), count(white, 25 - point)) {
            (0, 0) => '-',
            (0, count) => char::from(b'a' - 1 + count),
            (count, _) => char::from(b'A' - 1 + count),
        }
    };
    format!("XGID={}:0:0:1:{dice}:0:0:0:0:10", String::from_iter((0..26).map(letter)))
}

type Men = [Vec<usize>; 2];

/// The rules word for word: where each order of the dice can lead, with the dice that it used.
fn literal(
    men: &Men,
    dice: &[usize],
    used: (usize, usize),
    ends: &mut BTreeSet<((usize, usize), Men)>,
) {
    ends.insert((used, men.clone()));
    let Some((&die, rest)) = dice.split_first() else { return };
    let [own, other] = men;
    let rearmost = own.iter().copied().max().unwrap_or(0);
    for from in BTreeSet::from_iter(own.iter().copied()) {
        let to = from.saturating_sub(die);
        let may_land = match to {
            0 => rearmost <= 6 && (from == die || from == rearmost),
            _ => other.iter().filter(|&&it| it == 25 - to).count() < 2,
        };
        if may_land && (rearmost < 25 || from == 25) {
            let mut own = own.clone();
            *own.iter_mut().find(|it| **it == from).unwrap() = to;
            own.retain(|&it| it > 0);
            let other = other.iter().map(|&it| if it == 25 - to { 25 } else { it }).collect();
            let mut next = [own, other];
            next.iter_mut().for_each(|men| men.sort_unstable());
            literal(&next, rest, (used.0 + 1, used.1 + die), ends);
        }
    }
}

#[test]
fn the_plays_are_those_of_the_rules_word_for_word() {
    let mut rng = plyworks_core::Rng::new(1);
    for _ in 0..3000 {
        // Crowding a few points gives primes and bearing off.
        let (far, sizes) = (1 + rng.below(25), [1 + rng.below(15), 1 + rng.below(15)]);
        let mut own = Vec::from_iter((0..sizes[0]).map(|_| 1 + rng.below(far)));
        own[0] = if rng.below(5) == 0 { 25 } else { own[0] };
        let spread = 1 + rng.below(24);
        let other =
            (0..sizes[1]).map(|_| 24 - rng.below(spread)).filter(|it| !own.contains(&(25 - it)));
        let other = other.chain([25]).take(15).collect();
        let (mut men, [one, two]) = ([own, other], [0; 2].map(|_| 1 + rng.below(6)));
        men.iter_mut().for_each(|men| men.sort_unstable());
        let Ok(game) = xgid(&men[0], &men[1], &format!("{one}{two}")).parse::<Backgammon>() else {
            continue;
        };

        let mut ends = BTreeSet::new();
        for dice in [[one, two], [two, one]] {
            literal(&men, &dice.repeat(1 + usize::from(one == two)), (0, 0), &mut ends);
        }
        let most = ends.last().unwrap().0;
        let men_of = |game: &Backgammon| {
            let mut key = Vec::new();
            game.encode(&mut key);
            key[..25].to_vec()
        };
        let ends = ends.iter().filter(|end| end.0 == most);
        let expected =
            Vec::from_iter(ends.map(|(_, [own, other])| men_of(&position(own, other, "00"))));
        let found =
            Vec::from_iter(game.legal_moves().into_iter().map(|mv| men_of(&game.after(mv))));
        assert_eq!(found.len(), expected.len(), "{game}");
        assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(expected), "{game}");
    }
}

#[test]
fn it_passes_the_check() {
    for spec in ["backgammon", "backgammon:gammons=on"] {
        check_rules_notation(&start::<Backgammon>(spec), 2000).unwrap();
    }
    assert_eq!(stored_digest(Backgammon::default()), "ff2ab14ae5dd9e53");
}

#[test]
fn parts_in_any_order_lead_to_just_the_legal_plays() {
    fn wholes(game: &Backgammon, made: &[String], seen: &mut HashSet<String>) -> BTreeSet<String> {
        let midway = game.midway(made).unwrap();
        assert!(midway.whole.is_some() == midway.parts.is_empty(), "{game} {made:?}");
        let mut found = BTreeSet::from_iter(midway.whole);
        for (part, _) in
            Some(midway.parts).filter(|_| seen.insert(midway.diagram)).into_iter().flatten()
        {
            found.extend(wholes(game, &[made, &[part]].concat(), seen));
        }
        found
    }
    let games = (0..4).flat_map(|seed| random_game(Backgammon::default(), seed));
    for game in games.filter(|game| game.turn().seat().is_some() && game.legal_moves().len() < 40) {
        assert_eq!(
            wholes(&game, &[], &mut HashSet::new()),
            BTreeSet::from_iter(move_names(&game)),
            "{game}"
        );
    }
    let game = after(&Backgammon::default(), "31");
    let whole = game.midway(&["6/5".into(), "8/5".into()]).unwrap().whole;
    assert_eq!((whole.as_deref(), game.midway(&["6/4".into()])), (Some("8/5,6/5"), None));
}

#[test]
fn plays_are_read_as_players_type_them() {
    let opening = Backgammon::default();
    let written = after(&opening, "65 24/18,18/13 44 8/4,8/4,6/2,6/2");
    for typed in ["5-6: 24/13 44 8/4(2) 6/2(2)", "56 24/18/13\n44 6/2, 8/4 , 6/2 8/4"] {
        assert_eq!(after(&opening, typed), written);
    }
    let game = position(&[25, 13], &[3, 18], "31");
    assert_eq!(after(&game, "25/22 13/12"), after(&game, "BAR/22*,13/12"));
    assert_eq!(game.write_move(game.read_move("bar/21").unwrap()), "bar/24,24/21");
    assert_eq!(game.write_move(game.read_move("bar/22*/21").unwrap()), "bar/22*,22/21");
    assert_eq!(points(&after(&position(&[6, 5], &[1], "65"), "6/0 5/off")), [0, 1]);

    let stuck = position(&[25], &[6, 6, 1], "66");
    assert_eq!(after(&stuck, "21"), after(&stuck, "pass 21"));
}

#[test]
fn an_illegal_move_is_told_its_fault() {
    for (moves, complaint) in [
        ("33", "never a double"),
        ("71", "write a roll"),
        ("31 8/5", "not a whole play of the roll 31"),
        ("31 7/4 6/5", "no man on its point 7"),
        ("51 24/19 6/5", "the point 19 is closed"),
        ("31 5/8", "from a higher point to a lower"),
        ("31 bar/22", "no man on the bar"),
        ("61 6/off 6/5", "only when all are home"),
        ("31 pass", "only when no man can move"),
        ("31 8/x", "`8/x` is not a man's move"),
        ("31 8/5(9)", "not a man's move"),
    ] {
        assert_illegal(&Backgammon::default(), moves, complaint);
    }
    assert_illegal(&position(&[25, 13], &[1], "43"), "13/6", "must enter first");
    assert_illegal(&position(&[13], &[13, 14], "21"), "13/10", "which man it hits");
}

#[test]
fn ids_are_read_with_their_labels() {
    let shown = " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n   Match ID   : MAEmAAAAAAAE";
    assert_eq!(shown.parse(), Ok(after(&Backgammon::default(), "41")));
}

#[test]
fn a_bad_position_is_told_its_fault() {
    let shut_out = Vec::from_iter((1..=6).flat_map(|point| [point; 2]).chain([25]));
    for (text, complaint) in [
        ("4HPwATDgc/ABMA", "a Match ID must follow"),
        ("4HPwATDgc/AB:MAEmAAAAAAAE", "not a Position ID"),
        ("4HPwATDgc/ABMA:MAEm", "not a Match ID"),
        ("/////////////w:MAEmAAAAAAAE", "more than 15 men"),
        ("AAAAAAAAAAAAAA:MAEmAAAAAAAE", "no men"),
        ("4HPwATDgc/ABMA:MIEnAAAAAAAE", "cannot show 7"),
        ("XGID=-b----E-C---eE---c-e----B:0:0:1:00", "25 letters"),
        ("XGID=Ab----E-C---eE---c-e----B-:0:0:1:00", "letter 1"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:2:00", "turn"),
        (&xgid(&shut_out, &shut_out, "00"), "neither can ever move"),
    ] {
        assert_refused::<Backgammon>(text, complaint);
    }
}

#[test]
fn gammons_count_only_if_asked() {
    for (white, stake) in [(&[24; 14][..], 1), (&[18; 15], 2), (&[19; 15], 3), (&[25; 15], 3)] {
        let end = after(&position(&[2], white, "21"), "2/off");
        assert_eq!((end.turn(), points(&end)), (Turn::Over, vec![0, stake]));
        assert!((end.reward(Seat::First) - (3 - stake) as f32 / 6.0).abs() < 1e-6);
        let plain: Backgammon = end.to_string().parse().unwrap();
        assert_eq!((points(&plain), plain.reward(Seat::Second)), (vec![0, 1], 1.0));
    }
}

const MATCH: &str = r#"; [Site "Home"]

 3 point match

 Game 1
 Ann Lee : 0                    Bob : 0
  1)                             16: 13/7 8/7
  2) 55: 13/3(2)                  Doubles => 2
  3)  Takes                      42: 8/4 6/4
  4)  Doubles => 4                Drops
  5)  Wins 2 points

 Game 2
 Ann Lee : 2                    Bob : 0
  1) 31: 8/5 6/5                 65: 24/13
# brave
  2) 21: ???                      Wins 1 point
"#;

fn read(text: &str) -> Vec<Result<Transcript, String>> {
    let games = mat::read(text.lines().map(|line| Ok(line.into())));
    games.map(|(_, game)| game.map_err(|error| error.to_string())).collect()
}

#[test]
fn a_match_is_read_with_its_cube_and_written_again() {
    let games = Vec::from_iter(read(MATCH).into_iter().map(Result::unwrap));
    let winners = games.iter().map(|game| game.result.unwrap().winner().unwrap());
    assert!(winners.eq([Seat::First, Seat::Second]));
    assert_eq!((games[0].sides(), games[1].tag("Site")), (["Ann Lee", "Bob"], Some("Home")));
    assert_eq!(games[0].steps[3].comments, ["Black: Doubles => 2", "White: Takes"]);
    let start: Backgammon = games[0].start.as_ref().unwrap().parse().unwrap();
    assert_eq!(after(&start, "61").turn(), Turn::Seat(Seat::Second));

    let written = String::from_iter(games.iter().map(|game| mat::write(game).unwrap()));
    assert_eq!(read(&written), read(MATCH));
    assert_eq!(read(&MATCH.replace("  ", "\u{a0}\u{a0}")), read(MATCH));
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    for (old, new, complaint) in [
        ("13/3(2)", "13/3", "line 8: `55: 13/3`: it is not a whole play"),
        ("13/3(2)", "       ", "line 9: `42: 8/4 6/4`: the roll before it has no play"),
        ("Takes", "Hmm  ", "line 9: `Hmm`: it is neither"),
        ("5)  Wins", "5)                        Wins", "line 11: `Wins 2 points`: the other side"),
        (" Game 1", "", "line 7: no line such as `Game 1`"),
    ] {
        let games = read(&MATCH.replace(old, new));
        assert!(games[0].as_ref().unwrap_err().contains(complaint), "{games:?}");
        assert_eq!(games[1], read(MATCH)[1]);
    }
    let other = read(&MATCH.replace("Site \"Home", "Variation \"Nackgammon"));
    assert!(other[0].as_ref().unwrap_err().contains("only backgammon"));
}

#[test]
fn no_game_ends_above_a_best_reward_that_it_had_on_the_way() {
    let mut tight = 0;
    for seed in 0..300 {
        let games = random_game(start::<Backgammon>("backgammon:gammons=on"), seed);
        let games = Vec::from_iter(games);
        for seat in [Seat::First, Seat::Second] {
            let reward = games.last().unwrap().reward(seat);
            assert!(games.iter().all(|game| game.best_reward(seat) >= reward), "{seed}");
            tight += u32::from(reward < 1.0 && games[games.len() - 2].best_reward(seat) == reward);
        }
    }
    assert!(tight > 100, "{tight}");
}
