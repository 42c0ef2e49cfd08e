//! Chess in `show`, `best`, `match` and `suite`.

use super::*;

#[test]
fn a_third_repetition_ends_the_game() {
    let dance = "Nf3,Nf6,Ng1,Ng8,Nf3,Nf6,Ng1";
    assert_eq!(json(&format!("show chess --moves {dance}"))["outcome"], json!(null));
    assert_eq!(json(&format!("show chess --moves {dance},Ng8"))["outcome"], "draw");
    assert_refused(&format!("show chess --moves {dance},Ng8,e4"), "already over");
}

#[test]
fn best_shows_its_terms_in_words_and_its_moves_in_uci() {
    let text = out("best chess --moves 1.f3,e5,2.g4 --depth 3");
    assert_contains(&text, &["Qh4#", "material", "placement", "mobility", "pawns", "king safety"]);
    let report = json("best chess --moves f3,e5,g4 --depth 3");
    assert_fields(&report, json!({"move": "d8h4", "proven": {"outcome": "win", "plies": 1}}));
}

#[test]
fn a_match_in_pgn_resumes_and_reports_like_one_in_records() {
    let starts = b"1. e4 e5 *\n\n[FEN \"4k3/pp6/8/8/8/8/PP6/4K3 b\"]\n1... Kd7 *";
    let folder = Folder::with(&[("starts.pgn", starts)]);
    let args = "match chess pvs pvs:depth=1 --nodes 500 --openings starts.pgn";
    let play = |games, out| {
        let report = folder.report(&format!("{args} --games {games} --out {out}"));
        [report["pairs"].clone(), report["players"][0]["nodes_per_move"].clone()]
    };
    play(2, "games.pgn");
    let whole = play(4, "games.jsonl");
    assert_eq!(play(4, "games.pgn"), whole);
    assert_eq!(folder.report("report games.pgn")["pairs"], whole[0]);
    let pgn = folder.read("games.pgn");
    let counts = ["[Event ", "1. e4 e5 2.", "1... Kd7 2."].map(|part| pgn.matches(part).count());
    assert_eq!(counts, [4, 2, 2]);
    assert!(folder.run("match connect4 pvs pvs --out four.pgn").err.contains("PGN holds chess"));
}

#[test]
fn a_uci_engine_is_a_player() {
    let folder =
        Folder::with(&[("starts.epd", b"rk2r3/pp6/8/8/8/8/PP6/RK2R3 w KQkq - id \"960\";\n")]);
    let best = "best chess --moves e4 --depth 6";
    let ours = folder.report(best);
    let theirs = folder.report(&format!("{best} --player uci:cmd=SELF,option.hash=16 --log log"));
    let keys = ["line", "score", "nodes"];
    assert_eq!(keys.map(|key| &theirs[key]), keys.map(|key| &ours[key]));
    assert!(folder.read("log").contains("> setoption name Hash value 16"));
    let play = "match chess uci:cmd=SELF random --games 2 --nodes 3000 --openings starts.epd";
    assert_fields(&folder.report(play), json!({"wins": 2, "forfeits": 0}));
    for (args, complaint) in [
        ("best chess --player uci:cmd=SELF,option.Hsah=1", "did you mean `Hash`?"),
        ("best connect4 --player uci:cmd=SELF", "UCI engines play chess"),
    ] {
        let run = folder.run(args);
        assert!(run.status != 0 && run.err.contains(complaint), "{}", run.err);
    }
}

#[test]
fn a_polyglot_book_is_played_while_it_lasts() {
    // The format's key of the opening position, then a2a4 with a weight of 1.
    let entry = 0x463b_9618_1691_fc9c_0218_0001_0000_0000_u128.to_be_bytes();
    let folder = Folder::with(&[("book.bin", &entry), ("short.bin", &entry[1..])]);
    let best = "best chess --player pvs:book=book.bin --depth 1";
    assert_fields(&folder.report(best), json!({"move": "a2a4", "source": "book"}));
    assert_eq!(folder.report(&format!("{best} --moves a4"))["source"], "search");
    let short = folder.run("best chess --player pvs:book=short.bin");
    assert_contains(&short.err, &["short.bin: it is not a Polyglot book"]);
}

#[test]
fn a_suite_lists_its_misses_and_its_bad_lines() {
    let lines = r#"My positions
6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; dm 1; id "easy";
6k1/5ppp/8/8/8/8/8/R3K3 w Q - am Ra8#; id "perverse";
6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Rb8;
4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66
4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 14
"#;
    let run =
        Folder::with(&[("tests.epd", lines.as_bytes())]).run("suite tests.epd --depth 4 --json");
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!([&report["positions"], &report["solved"], &report["misses"][1]["line"]], [4, 2, 6]);
    assert_eq!(report["misses"][0]["id"], "perverse");
    assert!(run.complains("tests.epd, line 4: bm `Rb8`"), "{run:?}");
}

#[test]
fn the_default_player_mates_a_bare_king() {
    let endings =
        ["R3K3", "3QK3", "2B1KB2"].map(|men| format!("8/8/8/4k3/8/8/8/{men} w - - 0 1\n"));
    let folder = Folder::with(&[("endings.txt", endings.concat().as_bytes())]);
    let report =
        &folder.report("match chess strong strong --nodes 10k --games 6 --openings endings.txt");
    assert_eq!(report["draws"], 0);
}
