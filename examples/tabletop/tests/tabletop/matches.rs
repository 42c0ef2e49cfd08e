//! Matches at tables of any size.

use std::collections::BTreeSet;

use plyworks::{Record, Turn};
use serde_json::Value;

use crate::Program;

fn rolls(record: &Record) -> Vec<&str> {
    record.moves.iter().filter(|mv| mv.side == Some(Turn::Chance)).map(|mv| &*mv.mv).collect()
}

fn seats(record: &Record) -> &[usize] {
    &record.fixture.as_ref().unwrap().seats
}

#[test]
fn each_deal_is_played_with_the_same_dice_and_each_player_in_each_seat() {
    let program = Program::new();
    for (game, players, rotations) in [
        ("pig", 2, 2),
        ("pig:seats=3", 2, 2),
        ("pig:seats=3", 4, 3),
        ("oh-hell", 3, 3),
        ("oh-hell", 4, 4),
    ] {
        program.json(&format!(
            "match {game}{} --games 24 --out games.jsonl --force",
            " random".repeat(players)
        ));
        let records = program.records("games.jsonl");
        let deals = BTreeSet::from_iter(records.iter().map(|record| rolls(record)[..10].to_vec()));
        assert_eq!(deals.len(), 24 / rotations);
        for deal in records.chunks(rotations) {
            assert!(
                deal.iter()
                    .all(|game| rolls(game).iter().zip(rolls(&deal[0])).all(|(a, b)| *a == b))
            );
            for seat in 0..deal[0].players.len() {
                assert_eq!(
                    BTreeSet::from_iter(deal.iter().map(|game| seats(game)[seat])).len(),
                    rotations
                );
            }
        }
        if players == 4 {
            assert_eq!(BTreeSet::from_iter(records.iter().map(seats)).len(), 24);
        }
    }
}

#[test]
fn the_score_and_the_points_are_those_of_the_records() {
    let program = Program::new();
    for (game, sign, games) in
        [("oh-hell:seats=3,tricks=4", 1.0, 200), ("pegs", -1.0, 40), ("pig:seats=4", 1.0, 40)]
    {
        let report = program.json(&format!(
            "match {game} strong random --games {games} --nodes 300 --random-plies 0 --out games.jsonl --force"
        ));
        let (mut rewards, mut points, mut count) = ([0.0; 2], [0.0; 2], 0.0);
        for record in program.records("games.jsonl") {
            for (seat, &player) in seats(&record).iter().enumerate() {
                rewards[player] += f64::from(record.result[seat]);
                points[player] += f64::from(record.points.as_ref().unwrap()[seat]);
                count += 0.5;
            }
        }
        let figure = |key: &str| report[key].as_f64().unwrap();
        assert!(
            (figure("score") - rewards[0] / (rewards[0] + rewards[1])).abs() < 1e-5,
            "{report}"
        );
        assert!(
            (figure("points") - sign * (points[0] - points[1]) / count).abs() < 1e-5,
            "{report}"
        );
        assert!(
            figure("points") > figure("points_error")
                && figure("elo") > 0.0
                && report["games"] == games,
            "{report}"
        );
    }
}

#[test]
fn three_players_are_rated_by_their_ranks_however_the_match_is_cut() {
    let (program, args) =
        (Program::new(), "match oh-hell:tricks=3 random mcts:nodes=200 mcts:nodes=8 --games 150");
    let results = |mut report: Value| {
        report["players"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|it| it["seconds_per_move"] = 0.into());
        report
    };
    let whole = results(program.json(args));
    let rating = |player: usize, sign: f64| {
        whole["players"][player]["rating"].as_f64().unwrap()
            + sign * whole["players"][player]["rating_error"].as_f64().unwrap()
    };
    assert!(rating(1, -1.0) > rating(2, 1.0) && rating(2, 0.0) > rating(0, 0.0), "{whole}");

    program.json(&format!("{args} --shard 1/2 --out a.jsonl --concurrency 2"));
    program.json(&format!("{args} --shard 2/2 --out b.jsonl"));
    let cut: String = program.read("b.jsonl").split_inclusive('\n').take(31).collect();
    program.write("b.jsonl", &cut);
    program.json(&format!("{args} --shard 2/2 --out b.jsonl"));
    assert_eq!(results(program.json("report b.jsonl a.jsonl")), whole);
}

#[test]
fn a_deal_that_comes_twice_is_still_evidence() {
    let report = Program::new().json("match oh-hell random random --games 400 --max-plies 1");
    assert!(
        report["distinct_games"].as_u64() < Some(105) && report["repeated_pairs"] == 0,
        "{report}"
    );
}

#[test]
fn a_sequential_test_decides_at_a_table_of_four() {
    let decision = |players| {
        Program::new().json(&format!("match oh-hell:tricks=2 {players} --sprt 0,50"))["sprt"]["decision"].clone()
    };
    assert_eq!([decision("mcts:nodes=50 random"), decision("random mcts:nodes=50")], ["H1", "H0"]);
}

#[cfg(unix)]
const BOT: &str = r#"while read -r line; do
    case $line in
    *'"ready"'*) echo $$ >> processes; echo ready ;;
    *) printf '%s\n' "$line" >> asked.jsonl; line=${line#*'"moves":["'}; echo "move ${1:-${line%%'"'*}}" ;;
    esac
done"#;

#[cfg(unix)]
#[test]
fn a_program_is_told_only_its_own_cards_and_has_its_own_clock() {
    let program = Program::new();
    program.write("bot.sh", BOT);
    program.json("match oh-hell:seats=3,tricks=4 pipe:cmd=sh,arg=bot.sh,clock=2/100+1 random random --games 3 --clock 5");
    let asked: Vec<Value> =
        program.read("asked.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(asked.len(), 15);
    assert_eq!(BTreeSet::from_iter(asked.iter().map(|it| it["seed"].to_string())).len(), 15);
    assert_eq!(BTreeSet::from_iter(program.read("processes").lines()).len(), 3);
    for game in asked.chunks(5) {
        assert_eq!(game[0]["position"].as_str().unwrap().matches('?').count(), 8);
        let clock = |it: &Value| {
            (
                (it["clock"].as_f64().unwrap() / 50.0).round() as u64,
                it["moves_to_go"].as_u64().unwrap(),
            )
        };
        assert_eq!(
            Vec::from_iter(game.iter().map(clock)),
            [(2, 2), (2, 1), (4, 2), (4, 1), (6, 2)]
        );
    }
}

#[cfg(unix)]
#[test]
fn a_forfeit_costs_every_seat_of_its_player() {
    let program = Program::new();
    program.write("bot.sh", BOT);
    let report = program.json(
        "match oh-hell pipe:cmd=sh,arg=bot.sh,arg=nonsense random --games 4 --out games.jsonl",
    );
    assert!(report["players"][0]["forfeits"] == 4 && report["score"] == 0.0, "{report}");
    assert_eq!(*program.records("games.jsonl")[0].result, [0.0, 0.5, 0.0, 0.5]);
}

#[test]
fn openings_can_be_shuffled_and_cut_and_standings_are_told() {
    let program = Program::new();
    program.write(
        "starts.txt",
        &(1..=6).map(|pips| format!("roll {pips} hold hold hold\n")).collect::<String>(),
    );
    let args = "match pig random random --games 12 --openings starts.txt --shuffle-openings --opening-plies 2";
    let told = program.typed(&format!("{args} --standings-every 4 --out games.jsonl"), "");
    assert!(told.contains("\n4 games") && told.contains("\n8 games"), "{told}");
    let records = program.records("games.jsonl");
    assert!(
        records.iter().all(|game| game.moves[1].side.is_none() && game.moves[2].side.is_some())
    );
    let order = Vec::from_iter(records.iter().step_by(2).map(|game| &game.moves[1].mv));
    assert!(!order.is_sorted() && BTreeSet::from_iter(&order).len() == 6, "{order:?}");
}
