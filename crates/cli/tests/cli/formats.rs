//! Files of games and positions, as other programs write them and people type them.

use super::*;

/// A folder with the files of `tests/formats`, and some more.
fn folder(more: &[(&str, &str)]) -> Folder {
    let folder = Folder::copy_of("formats");
    more.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

impl Folder {
    /// A file's games as records.
    fn exported(&self, name: &str) -> Vec<Value> {
        let run = self.run(&format!("export {name} {name}.jsonl"));
        assert_eq!(run.status, 0, "{name}: {}", run.err);
        lines_of_json(&self.read(&format!("{name}.jsonl")))
    }

    /// The start and the given moves of each of a match's first pairs.
    fn starts(&self, game: &str, name: &str, pairs: usize) -> Vec<(Value, String)> {
        let players = format!("{game} random random --max-plies 12 --games {}", 2 * pairs);
        self.json(&format!("match {players} --openings {name} --out {name}.jsonl"));
        let mut games = lines_of_json(&self.read(&format!("{name}.jsonl")));
        games.sort_by_key(|game| game["match"]["number"].as_u64());
        games.iter().step_by(2).map(|game| (game["start"].clone(), moves(game))).collect()
    }
}

/// The moves of a record that no player of ours chose.
pub(crate) fn moves(record: &Value) -> String {
    let given = record["moves"].as_array().unwrap().iter().filter(|mv| mv["side"].is_null());
    given.map(|mv| mv["move"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn column(records: &[Value], field: &str) -> Value {
    records.iter().map(|record| record[field].clone()).collect()
}

#[test]
fn games_without_moves_tags_or_a_winner_stay_apart() {
    let folder = folder(&[]);
    let games = folder.exported("no-moves.pgn");
    assert_eq!(column(&games, "players"), json!([["Ann", "Bob"], ["Cy", "Di"], ["Ed", "Flo"]]));
    assert_eq!(column(&games, "result"), json!(["first", "second", "draw"]));
    let lines = |name| folder.exported(name).iter().map(moves).collect::<Vec<_>>();
    assert_eq!(lines("no-tags.pgn"), ["e2e4 e7e5 g1f3 b8c6", "d2d4 d7d5 c2c4 g8f6"]);
    let games = folder.exported("double-forfeit.pgn");
    assert_eq!(column(&games, "result"), json!([null, null]));
    assert_eq!([moves(&games[0]), moves(&games[1])], ["", "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5"]);
}

#[test]
fn small_marks_and_names_of_variants_are_read() {
    let folder = folder(&[]);
    assert_eq!(
        folder.exported("small-marks.pgn").iter().map(moves).collect::<Vec<_>>(),
        ["e2e4 e7e5 g1f3", "e2e4 e7e5", "e2e4 f7f5 e4f5", "a7a8q", "", "e2e4 e7e5", "e2e4"]
    );
    folder.json("export small-marks.pgn again.pgn");
    assert!(folder.read("again.pgn").contains("(2. Qh5+ {-- Qxh7})"));
    let games = folder.exported("variant-names.pgn");
    assert_eq!(column(&games, "game"), json!(["chess:chess960=on", "chess"]));
}

#[test]
fn stale_rights_are_dropped() {
    let games = folder(&[]).exported("stale-rights.pgn");
    assert_eq!(column(&games, "game"), json!(["chess", "chess"]));
    assert!(games.iter().all(|game| game["start"].as_str().unwrap().ends_with(" - - 0 1")));
}

#[test]
fn other_letters_and_wrong_results_are_named() {
    let folder = folder(&[("dutch.txt", "1. e4 e5 2. Pf3 Pc6")]);
    folder.assert_complains("export dutch.pgn out", &["line 4", "Dutch", "`--letters dutch`"]);
    folder.assert_complains("match chess random random --openings dutch.txt", &["Nf3 in Dutch"]);
    let complaints = ["line 5: the result is given as 1-0", "checkmate", "line 11", "end in 0-1"];
    folder.assert_complains("db import games.db wrong-result.pgn", &complaints);
}

#[test]
fn a_game_with_few_tags_is_cut_short_if_its_like_end_in_their_results() {
    let whole = "[White \"A\"]\n[Result \"1-0\"]\n1. e4 e5 1-0\n\n";
    let cut = "[White \"B\"]\n[Result \"0-1\"]\n1. d4 d5\n\n";
    for (text, line) in [([whole, cut].concat(), "line 7"), ([cut, whole].concat(), "line 3")] {
        folder(&[("a.pgn", &text)]).assert_complains("export a.pgn b.pgn", &[line, "cut short"]);
    }
    for typed in [cut.repeat(2), format!("[Site \"Other tags\"]\n{whole}{cut}")] {
        assert_eq!(folder(&[("a.pgn", &typed)]).exported("a.pgn").len(), 2);
    }
}

#[test]
fn pentobis_older_files_are_read() {
    let folder = folder(&[]);
    for (name, expected) in [
        ("old-colours", "e10 j5"),
        ("long-names", "e10 j5"),
        ("listed-points", "e9,f9,e10 j5,j6"),
        ("ended-line", "e10 j5"),
    ] {
        assert_eq!(moves(&folder.exported(&format!("{name}.blksgf"))[0]), expected);
    }
    folder.json("export ended-line.blksgf again.blksgf");
    let variation = "(;W[j5]C[the game ended here])(;W[j5];B[f9,g9];W[h6,i6])";
    assert!(folder.read("again.blksgf").replace('\n', "").contains(variation));
}

#[test]
fn a_record_says_why_a_game_ended() {
    let ending = |result| format!("(;GM[Blokus Duo]RE[{result}];B[e10])\n");
    let sgf = ["B+Resign", "W+T", "B+F", "W+3"].map(ending).concat();
    let pgn = "1. e4 1-0\n1. f3 e5 2. g4 Qh4# 0-1\n[Termination \"Time forfeit\"]\n1. e4 0-1\n\
        1. e4 1/2-1/2\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2";
    let folder = folder(&[("ends.blksgf", &sgf), ("ends.pgn", pgn)]);
    let reasons = |name| column(&folder.exported(name), "reason");
    assert_eq!(reasons("resigned.blksgf"), json!(["resignation"]));
    assert_eq!(reasons("ends.blksgf"), json!(["resignation", "time", "forfeit", "adjudication"]));
    let expected = json!(["resignation", "rules", "time", "adjudication", "rules"]);
    assert_eq!(reasons("ends.pgn"), expected);
    folder.json("export ends.blksgf.jsonl again.blksgf");
    assert_contains(&folder.read("again.blksgf"), &["RE[B+Resign]", "RE[W+T]", "RE[B+F]"]);
}

#[test]
fn a_record_keeps_comments() {
    let folder = folder(&[("said.pgn", "{Blitz} 1. e4 {took 30s} e5 {+0.10 0.5s 7n} {even} 1-0")]);
    assert_eq!(folder.exported("unfinished.blksgf")[0]["result"], json!(null));
    folder.json("export unfinished.blksgf.jsonl again.blksgf");
    assert!(folder.read("again.blksgf").contains(";B[e10]C[a small start]"));
    assert_eq!(
        folder.exported("said.pgn")[0]["moves"],
        json!([
            {"move": "e2e4", "comments": ["took 30s"]},
            {"move": "e7e5", "score": 10, "seconds": 0.5, "nodes": 7, "side": "second", "comments": ["+0.10 0.5s 7n", "even"]}
        ])
    );
    folder.json("export said.pgn.jsonl again.pgn");
    let moves = "{Blitz} 1. e4 {took 30s} 1... e5 {+0.10 0.5s 7n} {even} 1-0";
    assert!(folder.read("again.pgn").contains(moves));

    let inverse = include_str!("../samples/inverse-1.pgn").replacen(" *\n", " {my note} *\n", 1);
    let folder = Folder::with(&[("inverse.pgn", inverse.as_bytes())]);
    let game = folder.exported("inverse.pgn").remove(0);
    assert_eq!(game["moves"][0]["comments"], json!(["my note"]));
}

#[test]
fn openings_are_read_from_games_tables_and_positions_with_moves() {
    let folder = folder(&[
        ("dance.txt", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4\n"),
        ("puzzles.csv", "id,fen,moves\n7,4k3/8/8/8/8/8/4P3/4K3 w - - 0 1,e2e4 e8e7\n"),
        ("thousands.txt", "44,556\n"),
    ]);
    let dance = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1";
    for (name, expected) in [
        ("openings-repetition.pgn", &[dance, "d2d4 d7d5"][..]),
        ("dance.txt", &[dance]),
        ("openings-table.tsv", &["e2e4 e7e5"]),
    ] {
        let starts: Vec<_> = expected.iter().map(|&moves| (json!(null), moves.into())).collect();
        assert_eq!(folder.starts("chess", name, expected.len()), starts);
    }
    for (name, men) in [
        ("fen-and-moves.txt", "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w"),
        ("puzzles.csv", "8/4k3/8/8/4P3/8/8/4K3 w"),
    ] {
        let (start, moves) = folder.starts("chess", name, 1).remove(0);
        let mut show = command("show chess --json --moves");
        let shown = finish(show.args([&moves, "--from", start.as_str().unwrap_or("-")]), b"").out;
        assert!(shown.contains(men), "{shown}");
    }
    assert_eq!(folder.starts("connect4", "thousands.txt", 1)[0].1, "4 4 5 5 6");
    assert_eq!(folder.starts("connect4", "id-column.csv", 1)[0].1, "4 4 5 5");
    let start = json!("14/14/14/14/4X9/14/14/14/14/14/14/14/14/14 w");
    assert_eq!(folder.starts("blokus", "set-up.blksgf", 1), [(start, "j5 f9,g9".into())]);
}

#[test]
fn an_opening_that_ends_in_mate_is_cut_before_it() {
    let start = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
    for (line, position, moves) in [
        ("1. f3 e5 2. g4 Qh4#".into(), json!(null), "f2f3 e7e5 g2g4"),
        ("1. f3 e5 2. g4 Qh4# 0-1".into(), json!(null), "f2f3 e7e5 g2g4"),
        (format!("{start} moves e1e2 g8h8 a1a8"), json!(start), "e1e2 g8h8"),
        (format!("{start} 1. Ra8#"), json!(start), ""),
        (format!("{start} 1. Ke2 Kh8 2. Ra8# 1-0"), json!("7k/5ppp/8/8/8/8/4K3/R7 w - - 2 2"), ""),
    ] {
        let starts = folder(&[("mate", &line)]).starts("chess", "mate", 1);
        assert_eq!(starts, [(position, moves.into())], "{line}");
    }
    let mated = folder(&[("mated", "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1")]);
    mated.assert_complains("match chess random random --openings mated", &["already over"]);
}

#[test]
fn a_first_opening_with_a_slip_is_no_title() {
    let folder =
        folder(&[("first", "Nf9 d5\ne4\n"), ("uci", "position startpos moves e2e5\ne4\n")]);
    for (name, mv) in [("openings-typo.txt", "`Nf9`"), ("first", "`Nf9`"), ("uci", "`e2e5`")] {
        let args = format!("match chess random random --openings {name}");
        folder.assert_complains(&args, &["line 1", &format!(", {mv}")]);
    }
}

#[test]
fn moves_after_a_position_are_played() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    for from in [
        format!("{start} 0 1 moves e2e4 e7e5"),
        format!("{start} 1. e4 e5"),
        format!("{start} 0 1; e4 e5"),
        format!("position fen {start} moves e4 e5"),
        "startpos moves e2e4 e7e5".into(),
    ] {
        let shown = finish(command("show chess --json --from").arg(&from), b"").out;
        assert!(shown.contains("/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"), "{from}");
    }
}

#[test]
fn a_header_says_which_column_is_solved() {
    let solve = |text: &str| feed("solve connect4", text);
    for text in [
        &*folder(&[]).read("id-column.csv"),
        "My table\n#;Position;score\n1;\"4,455\";3\n2;4 4 5 5 6;\n",
        "note,moves\n\"two\nlines\",4455.0\nOpening,44556\n",
        ",moves\n0,4455\n1,44556\n",
        "| no | moves |\n|---|---|\n| 1 | 4455 |\n| 2 | 44556 |\n",
        "id moves\n1 4455\nid moves\n2 44556\n",
    ] {
        assert_eq!(solve(text).out, "4455 18\n44556 -18\n", "{text}");
    }
    for text in ["1,4455\n", "1\t445\n", "id,code\n1,44\n", "id,moves\n1,\n"] {
        assert_eq!((solve(text).status, &*solve(text).out), (2, ""), "{text}");
    }
}

#[test]
fn a_suite_has_mates_for_either_side_and_skips_what_it_cannot_count() {
    let wrong = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm #-1;\n7k/8/6K1/8/8/8/8/R7 b - - bm #1;\n";
    let folder = folder(&[("wrong.epd", wrong)]);
    let counts = |name| {
        let report = folder.report(&format!("suite {name} --depth 3"));
        ["positions", "solved", "skipped"].map(|field| report[field].as_u64().unwrap())
    };
    let files = ["mates.epd", "wrong.epd", "deep-perft.epd"];
    assert_eq!(files.map(counts), [[4, 4, 0], [2, 0, 0], [0, 0, 1]]);
    assert!(folder.run("suite deep-perft.epd --depth 3").out.contains("skipped 1"));
}

#[test]
fn uci_searches_the_position_with_the_rights_that_can_be_used() {
    let said = feed("uci", folder(&[]).read("uci-stale-rights.txt")).out;
    let mv = said.split("bestmove ").nth(1).unwrap();
    assert!(!said.contains("error") && matches!(mv.as_bytes()[1], b'7' | b'8'), "{said}");
}

#[test]
fn a_contest_has_no_pass_as_a_first_move() {
    for moves in ["pass", "e10;pass"] {
        let args = format!("show blokus:rules=contest --moves {moves}");
        folder(&[]).assert_complains(&args, &["may not pass on its first move"]);
    }
}

#[test]
fn a_stored_contest_with_a_pass_as_a_first_move_still_opens() {
    let record = r#"{"format":"plyworks-game","version":1,"game":"blokus:rules=contest","start":null,"players":["a","b"],"moves":[{"move":"pass"},{"move":"j5"},{"move":"e10"}],"result":"first","reason":"time"}"#;
    let folder = folder(&[("old.jsonl", record)]);
    folder.json("export old.jsonl old.blksgf");
    assert_eq!(moves(&folder.exported("old.blksgf")[0]), "pass j5 e10");
    assert_eq!(folder.report("db import games.db old.jsonl")["imported"], 1);
    assert_eq!(folder.report("review old.jsonl --nodes 20")["moves"][0]["move"], "pass");
}
