use super::*;

const GAMES: &str = r#"[White "Ann"][Black "Öz, Bo"][Date "2024.03.15"]
1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Öz, Bo"][Black "Ann"][Date "2024.??.??"][Opening "Barnes Opening: Fool's Mate"]
1. f3 e5 2. g4 Qh4# 0-1

[White "Öz, Bo"][Black "Cy"][UTCDate "2025.01.02"]
1. Nf3 Nc6 2. e4 e5 1/2-1/2

[White "Cy"][Black "Ann"]
1. e4 e5 2. Nf3 Nc6 *
"#;

fn database() -> Folder {
    let folder = Folder::with(&[("games.pgn", GAMES.as_bytes())]);
    folder.json("db import games.db games.pgn");
    folder
}

#[test]
fn a_move_and_an_error_have_reasons() {
    let folder = database();
    let fork = folder.report("best chess --from r3k3/8/8/3N4/8/8/4P3/4K3\tw --depth 8");
    let expected = json!({"kind": "fork", "squares": ["c7", "e8", "a8"]});
    assert_fields(&fork["reasons"][0], expected);
    let review = folder.report("review games.pgn --game 1 --depth 6 --out notes.pgn");
    let text = "Nf6 allows Qxf7#, which wins at once: checkmate.";
    let expected = json!({"kind": "allows-win", "text": text, "line": ["g8f6", "h5f7"]});
    assert_fields(&review["moves"][5]["reasons"][0], expected);
    assert!(folder.read("notes.pgn").replace('\n', " ").contains(text));
}

#[test]
fn a_trade_is_neither_a_gift_nor_a_loss() {
    let games = "1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. Nxd4 Bc5 5. Be3 d6 *";
    let folder = Folder::with(&[("games.pgn", games.as_bytes())]);
    for command in ["review games.pgn", "best chess --moves e4,e5,Nf3,Nc6,Bb5,a6,Bxc6"] {
        let text = folder.run(&format!("{command} --nodes 3000")).out;
        assert!(!text.contains("in material") && !text.contains("undefended"), "{text}");
    }
}

#[test]
fn a_second_review_keeps_what_the_players_reported() {
    let folder = Folder::new();
    folder.json("match connect4 random level:1 --games 2 --out games.jsonl");
    folder.json("review games.jsonl --nodes 300 --out once.jsonl");
    folder.json("review once.jsonl --nodes 300 --out twice.jsonl");
    let [once, twice] = ["once.jsonl", "twice.jsonl"].map(|name| lines_of_json(&folder.read(name)));
    assert!(once[0]["moves"].to_string().contains("nodes"));
    assert_eq!(once[0]["moves"], twice[0]["moves"]);
}

#[test]
fn an_error_is_tried_again_until_a_good_move_is_found() {
    let args = "review games.pgn --game 1 --depth 6 --try-again --side black";
    let run = database().feed(args, "Nf6\nKe3\nhint\na6\ng6\n");
    let said = [
        "Nf6 is an error too",
        "a6 allows Qxf7#",
        "The opponent has a threat.",
        "You corrected 1 of 1.",
    ];
    assert!(said.iter().all(|words| run.out.contains(words)), "{}", run.out);
    assert!(run.status == 0 && run.err.starts_with("error: line 2: move `Ke3`"), "{}", run.err);
}

#[test]
fn filters_choose_games_for_every_command() {
    let folder = database();
    for (filters, expected) in [
        ("--player ann", json!([4, 2, 1])),
        ("--player öz,bo --colour White", json!([3, 2])),
        ("--player Ann --result win", json!([2, 1])),
        ("--color black --result loss", json!([1])),
        ("--result 0-1", json!([2])),
        ("--result unfinished", json!([4])),
        ("--since 2024 --until 2024", json!([2, 1])),
        ("--since 2024-03-15", json!([3, 1])),
        ("--until 2024.02", json!([])),
        ("--moves e4,e5,Nf3,Nc6", json!([4, 3])),
    ] {
        let listed = folder.report(&format!("db list games.db {filters}"))["games"].take();
        let ids: Value = listed.as_array().unwrap().iter().map(|game| game["id"].clone()).collect();
        assert_eq!(ids, expected, "{filters}");
        let exported = folder.run(&format!("db export games.db {filters}")).out;
        assert_eq!(exported.matches("[White ").count(), ids.as_array().unwrap().len(), "{filters}");
    }
    let explore = |filters| folder.report(&format!("db explore games.db chess{filters}"));
    assert_eq!(explore(" --player cy --colour white")["moves"][0]["unfinished"], 1);
    folder.json("db export games.db ann.pgn --player ann");
    folder.json("db import ann.db ann.pgn");
    assert_eq!(explore(" --player ann"), folder.report("db explore ann.db chess"));

    for (filters, complaint) in [
        ("--player bo", "did you mean `Öz, Bo`?"),
        ("--result win", "needs a player or a colour"),
        ("--player ann --colour pink", "White, Black"),
        ("--player bo,öz", "did you mean"),
        ("--since 2024-02-30", "calendar"),
        ("--since 2025 --until 2024", "later than"),
        ("--since 15.03.2024", "begins with its year"),
    ] {
        assert!(
            folder.run(&format!("db list games.db {filters}")).complains(complaint),
            "{filters}"
        );
    }
}

#[test]
fn a_player_is_summed_up() {
    let summary = database().report("db player games.db öz,bo --depth 6");
    assert_fields(
        &summary,
        json!({"player": "Öz, Bo", "games": 3, "draws": 1, "losses": 2, "reviewed": 3}),
    );
    let openings = summary["openings"].as_array().unwrap();
    let names: Vec<_> = openings
        .iter()
        .map(|it| format!("{} {}", it["colour"], it["opening"]).replace('"', ""))
        .collect();
    assert_eq!(names, ["Black e4 e5", "White Barnes Opening", "White Nf3 Nc6"]);
    assert_fields(&summary["phases"][0], json!({"phase": "opening", "moves": 7, "blunders": 2}));
    assert_eq!(summary["errors"][0], json!({"kind": "win", "allowed": 2, "missed": 0}));
}
