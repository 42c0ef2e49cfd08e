//! Each command, on games with dice, cards, and one or several seats.

use serde_json::{Value, json};

use crate::Program;

/// The first seat holds the two highest trumps, and is to bid.
const DEAL: &str = "oh-hell:seats=3,tricks=2 --moves AS_2H_3H_KS_4H_5H_7S";

#[test]
fn show_tells_of_chance_views_and_rewards() {
    let program = Program::new();
    let shown = program.json("show pig --moves roll");
    assert_eq!(
        (&shown["turn"], &shown["moves"][5], &shown["odds"][5]),
        (&json!("chance"), &json!("6"), &json!(1.0 / 6.0))
    );

    let seen = program.json(&format!("show {DEAL} --seat second"));
    assert_eq!((&seen["position"], &seen["moves"]), (&json!("? 2H ? ? 4H ? 7S"), &json!([])));
    assert!(
        !seen.to_string().contains("AS")
            && program.json(&format!("show {DEAL}")).to_string().contains("KS AS")
    );
    assert!(program.refusal(&format!("show {DEAL} --seat fourth")).contains("no fourth seat"));

    let end = program.json(&format!("show {DEAL}_1_0_0_AS_2H_3H_KS_4H_5H"));
    assert_eq!(
        (&end["points"], &end["winners"]),
        (&json!([2, 10, 10]), &json!(["second", "third"]))
    );
    assert_eq!((&end["outcome"], &end["turn"]), (&json!("second"), &Value::Null));
    assert!((end["rewards"][0].as_f64().unwrap() - 2.0 / 12.0).abs() < 1e-6);
    assert_eq!(program.json("perft pig 3")["leaves"], 6 * 2 + 6 + 2);
}

#[test]
fn best_thinks_as_the_seat_to_move() {
    let program = Program::new();
    assert_eq!(program.json(&format!("best {DEAL} --nodes 2000"))["move"], "2");
    assert!(!program.typed(&format!("best {DEAL} --nodes 200"), "").contains("2H"));
    assert_eq!(
        program.json("best pegs --nodes 200k")["proven"],
        json!({"outcome": "win", "plies": 13})
    );
    for player in ["strong", "expectimax", "paranoid", "maxn"] {
        let best = |moves: &str| {
            program.json(&format!("best pig --player {player} --depth 4 --moves {moves}"))["move"]
                .clone()
        };
        assert_eq!([best("roll_6"), best(&"roll_6_".repeat(7))], ["roll", "hold"]);
    }
}

#[test]
fn what_cannot_be_done_says_why() {
    for (args, why) in [
        ("best pig --moves roll", "chance is to move"),
        ("best oh-hell --moves AS_?", "any move that fits"),
        ("best pig --player pvs", "pig has chance; try `expectimax`"),
        ("best pegs --player alphabeta", "pegs has one seat"),
        ("best pig:seats=3 --player expectimax", "pig has 3; try `paranoid`"),
        ("match oh-hell maxn mcts", "oh-hell has hidden information"),
        ("best pig --player mcts:eval=heuristic", "an estimator"),
        ("best pig --player mcts:db=games.db", "pig has chance"),
        ("match oh-hell mcts random --resign 500,3", "two seats"),
        ("play pig --third human", "no third seat"),
        ("fit pegs", "pegs has one seat"),
    ] {
        let refusal = Program::new().refusal(args);
        assert!(refusal.contains(why), "{args}: {refusal}");
    }
}

#[test]
fn games_are_stored_whole_and_explored() {
    let program = Program::new();
    for (game, file) in [("pig:seats=3", "a"), ("oh-hell", "b"), ("pegs", "c")] {
        program.json(&format!(
            "match {game} random mcts --games 30 --nodes 10 --out {file}.jsonl --db games.db"
        ));
    }
    program.typed("play pig:seats=3 --third level:1,name=Ann", "roll\nsave d.jsonl\n");
    program.json("db import games.db a.jsonl b.jsonl c.jsonl d.jsonl");
    program.typed("db export games.db all.jsonl", "");
    let all = program.read("all.jsonl");
    assert_eq!(
        all,
        ["a", "b", "c", "d"].map(|file| program.read(&format!("{file}.jsonl"))).concat()
    );
    assert!(
        all.contains("Ann")
            && program.typed("play pig:seats=3 --load d.jsonl", "").contains("to move")
    );

    let wins = program.records("a.jsonl").iter().filter(|game| game.result[0] == 1.0).count();
    let explored = program.json("db explore games.db pig:seats=3");
    let explored_wins =
        explored["moves"].as_array().unwrap().iter().map(|it| it["wins"].as_u64().unwrap());
    assert!(explored["games"] == 31 && explored_wins.sum::<u64>() >= wins as u64);
    let stats = program.json("db stats games.db");
    assert_eq!(
        Vec::from_iter(stats["kinds"].as_array().unwrap().iter().map(|it| &it["unfinished"])),
        [0, 0, 1]
    );
}

#[test]
fn a_record_that_contradicts_itself_is_named() {
    let program = Program::new();
    program.json("match oh-hell:seats=3,tricks=1 random random --games 2 --out a.jsonl");
    let good: Value =
        serde_json::from_str(program.read("a.jsonl").lines().next().unwrap()).unwrap();
    assert_eq!(good["version"], 2);
    for (key, value, why) in [
        ("rewards", json!([1, 0]), "`rewards`"),
        ("rewards", json!([2, 0, 0]), "`rewards`"),
        ("result", json!("eighth"), "`result`"),
        ("points", json!([1]), "`points`"),
        ("players", json!([]), "0 players"),
    ] {
        let mut bad = good.clone();
        bad[key] = value;
        program.write("bad.jsonl", &format!("{bad}\n"));
        let refusal = program.refusal("review bad.jsonl");
        assert!(refusal.contains(why) && refusal.contains("line 1"), "{refusal}");
    }
}

#[test]
fn a_review_tells_luck_from_errors() {
    let program = Program::new();
    let review = |game: &str| {
        program.typed(&format!("show {game} --out game.jsonl --force"), "");
        program.json("review game.jsonl --nodes 20k")
    };
    // Rolling with 6 at stake is right whatever comes, and with 72 it is wrong even if it goes well.
    let unlucky = review("pig --moves roll_6_roll_1");
    assert!(
        unlucky["loss"][0] == 0.0 && unlucky["rolls"][1]["luck"][0].as_f64() < Some(-0.03),
        "{unlucky}"
    );
    let reckless = review(&format!("pig --moves {}", "roll_6_".repeat(13)));
    assert!(
        reckless["moves"][12]["verdict"] != "best"
            && reckless["moves"][12]["loss"].as_f64() > Some(0.03),
        "{reckless}"
    );
    assert!(reckless["luck"][0].as_f64() > Some(0.5) && reckless["luck"][1].as_f64() < Some(-0.5));

    // A bid is judged alike, whatever the others hold.
    let [one, other] = ["2H_3H_KS_4H_5H", "QS_JS_KS_TS_9S"]
        .map(|cards| review(&format!("oh-hell:seats=3,tricks=2 --moves AS_{cards}_7S_0")));
    assert!(
        one["moves"][0]["verdict"] == "blunder"
            && one["moves"][0]["loss"] == other["moves"][0]["loss"],
        "{one}"
    );
}

#[test]
fn a_solved_puzzle_has_no_errors() {
    let program = Program::new();
    let line = program.json("best pegs --nodes 200k")["line"].clone();
    let line = Vec::from_iter(line.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()));
    program.typed(&format!("show pegs --moves {} --out game.jsonl", line.join("_")), "");
    for nodes in [30, 100, 1000] {
        assert_eq!(program.json(&format!("review game.jsonl --nodes {nodes}"))["loss"][0], 0.0);
    }
}

#[test]
fn a_review_is_written_as_records_resumed_and_replaced() {
    let program = Program::new();
    program.json("match oh-hell:seats=3,tricks=3 random random --games 2 --out games.jsonl");
    let review = |from: &str, to: &str| {
        program.typed(&format!("review {from}.jsonl --nodes 300 --out {to}.jsonl"), "");
        program.read(&format!("{to}.jsonl"))
    };
    let once = review("games", "once");
    assert!(once.contains("was best") && once.contains("\"branches\":true"), "{once}");
    assert_eq!(review("games", "once"), once);
    let notes = |text: &str| [text.matches("was best").count(), text.matches("branches").count()];
    assert_eq!(notes(&review("once", "twice")), notes(&once));
    program.json("db import games.db twice.jsonl");
    program.typed("db export games.db back.jsonl", "");
    assert_eq!(program.read("back.jsonl"), program.read("twice.jsonl"));
}

#[test]
fn tune_finds_that_more_simulations_are_better() {
    let args = "tune oh-hell:seats=3,tricks=3 mcts:nodes=2 --vary nodes=2..60 --generations 3 --games 8 --confirm 200";
    assert_eq!(Program::new().json(args)["confirmed"], true);
}

#[test]
fn players_who_both_hold_with_nothing_at_stake_do_not_go_round_for_ever() {
    let report = Program::new().json("match pig random level:1,variety=500 --games 40");
    assert_eq!(report["adjudicated"], 0);
}

#[test]
fn every_game_can_be_watched_to_its_end() {
    for game in ["pig --second level:1", "oh-hell --level 1", "pegs"] {
        assert!(
            Program::new()
                .typed(&format!("play {game} --first level:2"), "")
                .contains("Game over: ")
        );
    }
}
